//! How a round ended. It is made once, when the round closes, and never changes.

use serde::{Deserialize, Serialize};

use super::{ByPlayer, End, Millis, SeatKind};

/// Screens, points, standings, head starts and replays all read this, and not the seats, which come and go.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub closed_at: Millis,
    /// Everyone who played, by rank.
    pub placings: ByPlayer<Placing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placing {
    /// Equal results share a rank.
    pub rank: u32,
    pub kind: SeatKind,
    pub end: End,
    /// The time that decided the rank, where the player finished while the server was down.
    pub placed_ms: Option<Millis>,
    /// Right cells less wrong ones.
    pub net_right: i32,
    pub filled: u16,
    pub head_start: u16,
    /// From entering the round until the run ended, with penalties.
    pub played_ms: Millis,
    pub has_moved: bool,
    /// Too fast to believe.
    pub doubted: bool,
    pub points: u32,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub team: Option<u8>,
    /// In a team: how many of its grid's digits are theirs.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub own_cells: Option<u16>,
}

impl Placing {
    /// The time by which a finisher is ranked.
    pub fn ranked_ms(&self) -> Option<Millis> {
        self.placed_ms.or(self.end.how.time_ms())
    }
}
