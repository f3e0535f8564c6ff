//! The daily puzzles, and a player's attempts at them.

use macro_rules_attribute::apply;

use crate::{DailyKind, Status};

/// How far the caller is with a puzzle that allows one attempt. Also `GET /api/challenges/ID/attempt`.
#[apply(wire_struct)]
pub struct Attempt {
    /// `waiting` until it is begun.
    pub status: Status,
    /// Null until it is begun.
    pub round_id: Option<String>,
    /// False for a daily that was given up and carried on, and for a challenge whose round the caller played.
    pub ranked: bool,
}

/// Sent to `POST /api/daily`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct DailyChoice {
    #[builder(default)]
    pub date: Option<String>,
    #[builder(default)]
    pub kind: Option<DailyKind>,
}

/// Answers `POST /api/daily`.
#[apply(wire_struct)]
pub struct DailyRoom {
    pub code: String,
    pub date: String,
}

/// `GET /api/daily`: the caller's solved dailies, the earliest first.
#[apply(wire_struct)]
pub struct DailyHistory {
    pub solved: Vec<SolvedDaily>,
    /// How many are solved, also where `month` leaves some out of `solved`.
    #[serde(default)]
    #[builder(default)]
    pub total: u32,
    /// The latest attempt at today's puzzle. Null once that puzzle is in `solved`.
    #[builder(default)]
    pub today: Option<Attempt>,
    /// This and the next three are as in `Me`, for the kind that was asked for.
    #[serde(default)]
    #[builder(default)]
    pub streak: u32,
    #[serde(default)]
    #[builder(default)]
    pub best_streak: u32,
    #[serde(default)]
    #[builder(default)]
    pub streak_to_save: u32,
    #[serde(default)]
    #[builder(default)]
    pub streak_broken: bool,
}

/// One day's puzzle that the caller solved.
#[apply(wire_struct)]
pub struct SolvedDaily {
    pub date: String,
    pub time_ms: i64,
    /// It is on that day's board.
    pub ranked: bool,
    pub keeps_streak: bool,
    #[builder(default)]
    #[serde(default)]
    pub finished_at: i64,
}
