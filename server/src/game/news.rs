//! Telling the room what has changed: what is gathered, for how long, and who gets it.

use std::collections::BTreeMap;

use binrace_protocol::ServerMessage;
use indexmap::IndexMap;

use super::commentary::Commentator;
use super::lineup::Lineup;
use super::view::{LEADERS, Reader, Sight};
use super::{Entrance, Room, SocketId};
use crate::records::{Millis, PlayerId, Purpose, SECOND_MS};

/// Both leave time for delivery within the promised 100 ms and 1 s.
const PROGRESS_WAIT_MS: Millis = 80;
const TOURNAMENT_PROGRESS_WAIT_MS: Millis = 800;
/// A `state` costs more the more seats there are, so a larger room gathers changes of seats for longer.
const SEATS_WAIT_PER_SEAT_MS: Millis = 8;
const LONGEST_SEATS_WAIT_MS: Millis = 900;
/// Results wait this long for their replay and standings to be stored, so that their links work.
const FILING_WAIT_MS: Millis = SECOND_MS;

#[derive(Default)]
pub(super) struct News {
    pub lineup: Lineup,
    pub commentator: Commentator,
    /// Rises with each change that calls for a `state`.
    revision: u64,
    state_due: Option<Millis>,
    state_sent_at: Millis,
    states_sent: u64,
    /// The grids that changed, and for each whether its count did.
    moved: IndexMap<PlayerId, bool>,
    all_grids_wanted: bool,
    progress_due: Option<Millis>,
    watching_due: Option<Millis>,
}

fn bring_forward(due: &mut Option<Millis>, at: Millis) {
    *due = Some(due.map_or(at, |due| due.min(at)));
}

impl Room {
    /// Rises whenever `summary` may have changed.
    pub fn states_sent(&self) -> u64 {
        self.news.states_sent
    }

    fn is_tournament(&self) -> bool {
        self.record.purpose == Purpose::Tournament
    }

    pub(super) fn state_changed(&mut self) {
        self.news.revision += 1;
        bring_forward(&mut self.news.state_due, self.now);
    }

    pub(super) fn seats_changed(&mut self) {
        let wait_ms = (self.record.seats.len() as Millis * SEATS_WAIT_PER_SEAT_MS).min(LONGEST_SEATS_WAIT_MS);
        self.news.revision += 1;
        bring_forward(&mut self.news.state_due, self.news.state_sent_at + wait_ms);
    }

    pub(super) fn seat_changed(&mut self, player: &PlayerId) {
        if self.is_tournament() && self.record.seats.contains_key(player) {
            self.news.lineup.append(player);
        }
        if !self.is_tournament() || self.is_shown(player) {
            self.seats_changed();
        }
    }

    /// The player did it themselves, so they hear of it even if nobody else sees their seat.
    pub(super) fn own_seat_changed(&mut self, player: &PlayerId) {
        self.seat_changed(player);
        if let Some(socket) = self.visitors.socket_of(player).filter(|_| !self.is_shown(player)) {
            self.send_state(socket);
        }
    }

    pub(super) fn spectators_changed(&mut self) {
        bring_forward(&mut self.news.watching_due, self.now + SECOND_MS / 2);
    }

    pub(super) fn grid_changed(&mut self, player: &PlayerId, count_changed: bool) {
        *self.news.moved.entry(player.clone()).or_default() |= count_changed;
        let wait_ms = if self.is_tournament() { TOURNAMENT_PROGRESS_WAIT_MS } else { PROGRESS_WAIT_MS };
        bring_forward(&mut self.news.progress_due, self.now + wait_ms);
    }

    pub(super) fn round_dealt(&mut self) {
        self.news.moved.clear();
        self.news.commentator = Commentator::default();
        self.state_changed();
    }

    pub(super) fn round_began(&mut self) {
        self.news.all_grids_wanted = true;
        self.news.commentator.wake(self.now);
        self.state_changed();
    }

    pub(super) fn announce_finish(&mut self, player: &PlayerId, time_ms: Millis) {
        let finished = ServerMessage::Finished { player: player.to_string(), time_ms };
        if self.is_tournament() && !self.is_shown(player) && self.has_unfinished_leader() {
            self.reorder();
            self.broadcast_state();
        }
        if self.is_shown(player) {
            self.tell_everyone(finished);
        } else {
            self.tell(player, finished);
        }
        self.own_seat_changed(player);
        if let Some(socket) = self.visitors.socket_of(player) {
            self.send_all_grids(socket);
        }
    }

    fn has_unfinished_leader(&self) -> bool {
        let finished = |player: &&PlayerId| self.run_of(player).is_some_and(|run| run.time_ms().is_some());
        self.news.lineup.leaders().filter(finished).count() < LEADERS
    }

    /// The first frames on a socket.
    pub(super) fn greet(&mut self, socket: SocketId) {
        self.send_state(socket);
        self.send_all_grids(socket);
    }

    fn reader_on(&self, socket: SocketId) -> Option<Reader<'_>> {
        self.visitors.get(socket).map(Reader::Visitor).or(self.visitors.gallery_of(socket).map(Reader::Gallery))
    }

    fn send_state(&mut self, socket: SocketId) {
        let Some(state) = self.reader_on(socket).map(|reader| self.state_for(reader)) else { return };
        if let Some(visitor) = self.visitors.get_mut(socket) {
            visitor.revision = self.news.revision;
        }
        self.answer(socket, ServerMessage::State(Box::new(state)));
    }

    fn send_all_grids(&mut self, socket: SocketId) {
        let Some(reader) = self.reader_on(socket) else { return };
        if let Some(sight) = self.sight_of(reader) {
            self.answer(socket, ServerMessage::Grids { grids: self.grids_view(self.shown_to(reader), sight) });
            self.news.commentator.wake(self.now);
        }
    }

    fn state_deadline(&self) -> Option<Millis> {
        let filed_by = self.unfiled_round().map_or(Millis::MIN, |(_, closed_at)| closed_at + FILING_WAIT_MS);
        self.news.state_due.map(|due| due.max(filed_by))
    }

    pub(super) fn news_deadline(&self) -> Option<Millis> {
        let news = &self.news;
        [self.state_deadline(), news.progress_due, news.watching_due, news.commentator.due].into_iter().flatten().min()
    }

    /// Sends whatever has waited long enough.
    pub(super) fn publish(&mut self) {
        let now = self.now;
        let has_come = |due: Option<Millis>| due.is_some_and(|due| due <= now);
        if has_come(self.news.progress_due) || has_come(self.state_deadline()) {
            let earlier = self.reorder();
            if has_come(self.state_deadline()) {
                self.broadcast_state();
            } else if let Some(earlier) = earlier {
                self.send_new_places(&earlier);
            }
        }
        if self.news.progress_due.take_if(|due| *due <= now).is_some() {
            self.send_progress();
        }
        if self.news.watching_due.take_if(|due| *due <= now).is_some() {
            self.tell_everyone(ServerMessage::Watching { count: self.visitors.spectator_count() as u32 });
        }
        if has_come(self.news.commentator.due) {
            self.comment();
        }
    }

    /// Brings a tournament's lineup up to date, and returns the one before.
    pub(super) fn reorder(&mut self) -> Option<Lineup> {
        let lineup = self.is_tournament().then(|| Lineup::of(&self.record))?;
        let earlier = std::mem::replace(&mut self.news.lineup, lineup);
        if !self.news.lineup.has_leaders_of(&earlier) {
            self.news.all_grids_wanted = true;
            self.state_changed();
        }
        Some(earlier)
    }

    fn broadcast_state(&mut self) {
        (self.news.state_due, self.news.state_sent_at) = (None, self.now);
        self.news.states_sent += 1;
        let behind = self.visitors.personal().filter(|(_, visitor)| visitor.revision != self.news.revision);
        for socket in behind.map(|(socket, _)| socket).collect::<Vec<_>>() {
            self.send_state(socket);
        }
        let galleries: Vec<_> = self.visitors.galleries().collect();
        if !galleries.is_empty() {
            let state = self.state_for(Reader::Gallery(Entrance::Code));
            self.broadcast(Vec::new(), galleries, ServerMessage::State(Box::new(state)));
        }
        if std::mem::take(&mut self.news.all_grids_wanted) {
            self.send_grids(&self.shown_to(Reader::Gallery(Entrance::Code)).cloned().collect::<Vec<_>>());
        }
    }

    fn send_new_places(&mut self, earlier: &Lineup) {
        let moved = self.visitors.personal_sockets().filter_map(|socket| {
            let player = self.visitors.seat_of(socket)?;
            Some((socket, self.news.lineup.place_of(player).filter(|&place| Some(place) != earlier.place_of(player))?))
        });
        for (socket, place) in moved.collect::<Vec<_>>() {
            self.answer(socket, ServerMessage::Place { place });
        }
    }

    fn send_progress(&mut self) {
        let mut shared = BTreeMap::new();
        let mut grids = Vec::new();
        for (player, count_changed) in std::mem::take(&mut self.news.moved) {
            let count = self.run_of(&player).filter(|_| count_changed).map(|run| (player.to_string(), run.filled));
            if self.is_shown(&player) {
                shared.extend(count);
                grids.push(player);
            } else if let Some(count) = count {
                self.tell(&player, ServerMessage::Progress { filled: [count].into() });
            }
        }
        if !shared.is_empty() {
            self.tell_everyone(ServerMessage::Progress { filled: shared });
        }
        self.send_grids(&grids);
    }

    fn send_grids(&mut self, players: &[PlayerId]) {
        for sight in [Sight::Cells, Sight::Digits] {
            let (sockets, galleries) = self.audience(sight);
            if sockets.is_empty() && galleries.is_empty() {
                continue;
            }
            let grids = self.grids_view(players.iter(), sight);
            if !grids.is_empty() {
                self.broadcast(sockets, galleries, ServerMessage::Grids { grids });
            }
        }
    }

    pub(super) fn audience(&self, sight: Sight) -> (Vec<SocketId>, Vec<Entrance>) {
        let sees = |reader| self.sight_of(reader) == Some(sight);
        let sockets = self.visitors.personal().filter(|(_, visitor)| sees(Reader::Visitor(visitor)));
        let galleries = self.visitors.galleries().filter(|&entrance| sees(Reader::Gallery(entrance)));
        (sockets.map(|(socket, _)| socket).collect(), galleries.collect())
    }
}
