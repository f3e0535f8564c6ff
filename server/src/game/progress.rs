//! Whose grids have changed since the room was last told, and who has heard of it early.
//!
//! A write costs far more than the bytes in it, so a mover gets the progress so far with their answer. If nobody moves
//! after them, the room's next `progress` passes them by.

use std::collections::BTreeMap;

use binrace_protocol::ServerMessage;
use indexmap::IndexMap;

use super::{Room, SocketId};
use crate::records::PlayerId;

#[derive(Default)]
pub(super) struct Progress {
    /// For each changed grid, the number of the last change to its count. It is 0 where the count is the same.
    moved: IndexMap<PlayerId, u64>,
    changes: u64,
    /// Those who were told early, and up to which change.
    told: IndexMap<SocketId, u64>,
}

impl Progress {
    pub fn note(&mut self, player: &PlayerId, count_changed: bool) {
        let last_change = self.moved.entry(player.clone()).or_default();
        if count_changed {
            self.changes += 1;
            *last_change = self.changes;
        }
    }

    fn counts_changed<'a>(&self, player: &'a PlayerId, since: u64) -> Option<&'a PlayerId> {
        self.moved.get(player).is_some_and(|&change| change > since).then_some(player)
    }
}

impl Room {
    /// Once at most between two `progress` to the room, so that a burst of moves does not get one each.
    pub(super) fn send_progress_early(&mut self, socket: SocketId) {
        let progress = &self.news.progress;
        if !progress.told.contains_key(&socket)
            && let Some(message) = self.shown_progress(progress, 0)
        {
            self.news.progress.told.insert(socket, self.news.progress.changes);
            self.answer(socket, message);
        }
    }

    pub(super) fn send_progress(&mut self, progress: &Progress, sockets: &[SocketId], to_galleries: bool) {
        let mut untold = Vec::with_capacity(sockets.len());
        for &socket in sockets {
            let told = progress.told.get(&socket).copied();
            untold.extend(told.is_none().then_some(socket));
            let message = match told {
                Some(told) => self.shown_progress(progress, told),
                None => self.unshown_progress(progress, socket),
            };
            message.into_iter().for_each(|message| self.answer(socket, message));
        }
        if let Some(message) = self.shown_progress(progress, 0) {
            self.broadcast(untold, self.visitors.galleries().filter(|_| to_galleries).collect(), message);
        }
    }

    /// The changed grids that everyone sees.
    pub(super) fn shown_movers<'a>(&'a self, progress: &'a Progress) -> impl Iterator<Item = &'a PlayerId> {
        let in_a_race = (!self.is_tournament()).then(|| progress.moved.keys()).into_iter().flatten();
        let leaders = self.news.lineup.leaders().filter(|player| progress.moved.contains_key(*player));
        in_a_race.filter(|player| self.is_shown(player)).chain(leaders)
    }

    fn shown_progress(&self, progress: &Progress, since: u64) -> Option<ServerMessage> {
        if since == progress.changes {
            return None;
        }
        self.counts_of(self.shown_movers(progress).filter_map(|player| progress.counts_changed(player, since)))
    }

    /// An entrant outside the leading ten hears of their own count too.
    fn unshown_progress(&self, progress: &Progress, socket: SocketId) -> Option<ServerMessage> {
        let player = self.is_tournament().then(|| self.visitors.seat_of(socket))??;
        self.counts_of(progress.counts_changed(player, 0).filter(|player| !self.is_shown(player)).into_iter())
    }

    /// The counts are those of this moment, so they never fall behind a `state` that went before.
    fn counts_of<'a>(&self, players: impl Iterator<Item = &'a PlayerId>) -> Option<ServerMessage> {
        let mut filled = BTreeMap::new();
        filled.extend(players.filter_map(|player| Some((player.to_string(), self.run_of(player)?.filled))));
        (!filled.is_empty()).then_some(ServerMessage::Progress { filled })
    }
}
