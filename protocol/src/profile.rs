//! A player's own games, finished and not.

use macro_rules_attribute::apply;

use crate::{DailyKind, Difficulty, LeagueSummary, Mode, RoomSummary, Variant};

/// `GET /api/me/profile`
#[apply(wire_struct)]
pub struct Profile {
    /// From the all-time `fastest` boards, the smallest size first.
    pub best_times: Vec<BestTime>,
    /// The latest first.
    pub recent: Vec<Game>,
    /// Games alone that were left in mid-puzzle: the latest first, and untouched solo games last.
    pub unfinished: Vec<Unfinished>,
    /// The tournament rooms that the player made.
    pub clubs: Vec<RoomSummary>,
    /// The rating after each of the last 100 quick races, the earliest first.
    #[serde(default)]
    #[builder(default)]
    pub ratings: Vec<i64>,
    #[serde(default)]
    #[builder(default)]
    pub leagues: Vec<LeagueSummary>,
    /// The races and clubs that the player lately made or joined, and may still enter. The latest first.
    #[serde(default)]
    #[builder(default)]
    pub rooms: Vec<RoomSummary>,
}

/// A player's fastest solve of one size.
#[apply(wire_struct)]
pub struct BestTime {
    pub width: u8,
    pub height: u8,
    pub time_ms: i64,
}

/// A solved puzzle.
#[apply(wire_struct)]
pub struct Game {
    pub round_id: String,
    pub finished_at: i64,
    pub mode: Mode,
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    pub time_ms: i64,
    pub hints: u32,
    pub mistakes: u32,
    /// It was solved on a team's grid.
    #[serde(default)]
    #[builder(default)]
    pub together: bool,
    /// A daily's.
    pub date: Option<String>,
    /// Present with `date`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub kind: Option<DailyKind>,
}

/// A solo game or a daily that waits in its room.
#[apply(wire_struct)]
pub struct Unfinished {
    pub code: String,
    pub mode: Mode,
    pub width: u8,
    pub height: u8,
    pub filled: u16,
    /// The cells that are not givens.
    pub empty: u16,
    /// A daily's.
    pub date: Option<String>,
    /// Present with `date`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub kind: Option<DailyKind>,
    /// When the player was last in its room.
    #[builder(default)]
    #[serde(default)]
    pub played_at: i64,
}
