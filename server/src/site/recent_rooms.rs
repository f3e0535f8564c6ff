//! The races and clubs that a player has been in lately, so that a lost link loses nothing.

use binrace_game::Entrance;
use binrace_game::records::{DAY_MS, Millis, PlayerId, Purpose, RoomCode};
use binrace_protocol::RoomSummary;
use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};

use super::{Site, SiteResult};
use crate::rooms::{document, update_document};

/// Of races and of clubs each, so that an evening of races does not push a weekly club out.
const MOST_KEPT: usize = 5;

#[derive(Serialize, Deserialize)]
struct Visit {
    code: RoomCode,
    is_club: bool,
    at: Millis,
}

pub(super) fn key(player: &PlayerId) -> String {
    format!("recent-rooms:{player}")
}

fn add(visits: &mut Vec<Visit>, visit: Visit) {
    // A reload should cost no write.
    if visits.first().is_some_and(|latest| latest.code == visit.code && visit.at - latest.at < DAY_MS) {
        return;
    }
    let mut alike = 1;
    visits.retain(|older| {
        let is_alike = older.is_club == visit.is_club;
        alike += usize::from(is_alike && older.code != visit.code);
        !is_alike || older.code != visit.code && alike <= MOST_KEPT
    });
    visits.insert(0, visit);
}

impl Site {
    /// It is written behind, since a join must neither wait for it nor fail with it.
    pub(super) fn note_visit(&self, player: &PlayerId, code: &RoomCode, purpose: &Purpose) {
        // The server's own tournament has a derived code, and a page of its own.
        if !matches!(purpose, Purpose::Race | Purpose::Tournament) || code.is_derived() {
            return;
        }
        let (store, key, code) = (self.node.store.clone(), key(player), code.clone());
        let (is_club, at, kept_ms) = (*purpose == Purpose::Tournament, self.now(), self.node.retention.rooms_ms);
        self.node.tasks.spawn(async move {
            let note = |visits: &mut Vec<Visit>| add(visits, Visit { code: code.clone(), is_club, at });
            if let Err(error) = update_document(store.as_ref(), key, Some(at + kept_ms), note).await {
                tracing::debug!(%error, "a visit to a room is not noted");
            }
        });
    }

    pub(super) async fn recent_rooms(&self, player: &PlayerId) -> SiteResult<Vec<RoomSummary>> {
        let visits: Vec<Visit> = document(self.store(), key(player)).await?.unwrap_or_default();
        let rooms = visits.iter().map(|visit| self.rooms.summary_for(&visit.code, Entrance::Code, player.clone()));
        let mut rooms: Vec<_> = try_join_all(rooms).await?.into_iter().flatten().collect();
        rooms.retain(|room| room.cannot_play.is_none());
        self.name_hosts(&mut rooms).await?;
        Ok(rooms)
    }
}
