//! A store's contents in a form that belongs to neither store: the lines of a backup.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Board, GameResult, Millis, Player, RoomCode, SecretHash, SecretKind, WatchCode};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Player(Profile),
    Room { code: RoomCode, watch_code: WatchCode, snapshot: String, batches: Vec<String>, position: u64 },
    Due { code: RoomCode, at: Millis },
    Listing { code: RoomCode, listing: String, until: Millis },
    Document { key: String, text: String, expires_at: Option<Millis> },
    Mark { timeline: String, at: Millis },
}

/// All that is kept of one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub player: Player,
    pub banned: bool,
    /// Tokens and then recovery secrets, the oldest of each first.
    pub secrets: Vec<(SecretKind, SecretHash)>,
    /// The latest first.
    pub rooms: Vec<RoomCode>,
    /// The latest first.
    pub results: Vec<GameResult>,
    /// The keys of struck results, and of boards that the player was struck from. Sorted.
    pub struck: Vec<String>,
    /// Sorted by board.
    pub rows: Vec<ProfileRow>,
}

impl Profile {
    /// The rows that were set outright and not by results, such as a tournament's.
    pub fn standings(&self) -> impl Iterator<Item = &ProfileRow> {
        let fed: HashSet<&Board> = self.results.iter().flat_map(|result| &result.scores).map(|s| &s.board).collect();
        self.rows.iter().filter(move |row| !fed.contains(&row.board) && row.board.released_on().is_none())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProfileRow {
    pub board: Board,
    pub value: i64,
    pub reached_at: Millis,
}
