//! The names that hosts have given a player. They are kept with the player, and not in any journal or replay, so that
//! erasing the player leaves none, and so that a new one holds in earlier replays too.

use serde::{Deserialize, Serialize};

use super::{PlayerId, RoomCode, WatchCode};

const MOST_KEPT: usize = 100;

/// The latest last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SeatNames(Vec<(RoomCode, WatchCode, String)>);

impl SeatNames {
    pub fn key(player: &PlayerId) -> String {
        format!("seat-names:{player}")
    }

    /// By either of the room's codes.
    pub fn in_room(&self, code: &str) -> Option<&str> {
        let found = self.0.iter().find(|(room, watch_code, _)| [room.as_str(), watch_code.as_str()].contains(&code));
        found.map(|(.., name)| name.as_str())
    }

    pub fn set(&mut self, code: &RoomCode, watch_code: &WatchCode, name: Option<&str>) {
        self.0.retain(|(room, ..)| room != code);
        self.0.extend(name.map(|name| (code.clone(), watch_code.clone(), name.to_owned())));
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
    }
}
