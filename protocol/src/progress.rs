//! How a player is doing: their rating, their times, and how one result compares.

use macro_rules_attribute::apply;

use crate::Spent;

/// What a player's quick races say of their speed.
#[apply(wire_struct)]
pub struct Rating {
    pub value: i64,
    /// It rests on too few races to be on the `rating` board.
    pub provisional: bool,
    pub races: u32,
}

/// `GET /api/me/stats?size=6`: the caller's solves of that size's usual puzzle. Times include pauses.
#[apply(wire_struct)]
pub struct Stats {
    pub solves: u32,
    pub best_ms: Option<i64>,
    /// Of the latest five, without their best and worst. Null until there are five.
    pub average_of_5_ms: Option<i64>,
    pub average_of_12_ms: Option<i64>,
    /// The latest 100, the earliest first.
    pub times: Vec<Time>,
    /// Over the latest 12 that have a replay, the slowest for each move first.
    pub techniques: Vec<Spent>,
}

/// One solve.
#[apply(wire_struct)]
pub struct Time {
    pub round_id: String,
    pub finished_at: i64,
    pub time_ms: i64,
}

/// `GET /api/me/results/ROUND_ID`: how the caller's round compares. A field is null where it does not apply.
#[apply(wire_struct)]
pub struct Comparison {
    /// The caller's time with pauses, if it was a solve that counts.
    pub time_ms: Option<i64>,
    /// Their best before it, on the same kind of puzzle.
    pub earlier_best_ms: Option<i64>,
    /// The share of the others on the day's `fastest` or `daily` board who were slower. Null with fewer than four.
    pub faster_than_percent: Option<u8>,
    /// The rating after a quick race, once the round has closed.
    pub rating: Option<Rating>,
    pub rating_change: Option<i64>,
    /// It waits for review, and is on no board meanwhile.
    #[builder(default)]
    #[serde(default)]
    pub held: bool,
    /// Its moves fell between those of another game, so it is on no time board.
    #[builder(default)]
    #[serde(default)]
    pub interleaved: bool,
}
