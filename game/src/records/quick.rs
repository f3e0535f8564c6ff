//! What quick races keep: the pool of puzzles with their ghosts, and each player's rating.

use std::sync::Arc;

use binrace_puzzle::{Puzzle, Symmetry};
use serde::{Deserialize, Serialize};

use super::{DAY_MS, Millis, PlayerId, PuzzleId, RoundId, stored_puzzle};

/// A ghost's moves are read from its replay. Where that is kept for less, a computer takes its lane.
const POOLED_FOR_MS: Millis = 60 * DAY_MS;

/// Where a quick race's puzzle stands in the pool, or will once someone has solved it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PoolPlace {
    pub slot: u16,
    pub puzzle: PuzzleId,
    /// What was done to the pooled puzzle for this race.
    pub symmetry: Symmetry,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PooledPuzzle {
    pub slot: u16,
    pub id: PuzzleId,
    #[serde(with = "stored_puzzle::puzzle")]
    pub puzzle: Arc<Puzzle>,
    pub first_raced_at: Millis,
    pub runs: Vec<PooledRun>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PooledRun {
    pub player: PlayerId,
    pub round_id: RoundId,
    pub symmetry: Symmetry,
    pub time_ms: Millis,
}

impl PooledPuzzle {
    /// For each width. A new puzzle replaces the oldest.
    pub const SLOTS: u16 = 128;

    pub fn key(width: u8, slot: u16) -> String {
        format!("quick-pool:{width}:{slot}")
    }

    pub fn expires_at(&self) -> Millis {
        self.first_raced_at + POOLED_FOR_MS
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RatingHistory {
    pub races: u32,
    /// The latest races, the earliest first.
    pub steps: Vec<RatingStep>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RatingStep {
    pub round_id: RoundId,
    pub before: Skill,
    pub after: Skill,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skill {
    pub mean: f32,
    pub deviation: f32,
}

impl RatingHistory {
    pub fn key(player: &PlayerId) -> String {
        format!("rating:{player}")
    }
}
