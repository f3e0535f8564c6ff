//! What a room keeps of its closed rounds, and the whole list of a tournament's entrants.

use macro_rules_attribute::apply;

use crate::{PlayerName, SeatKind, Status, Terms};

/// `GET /api/rooms/CODE/rounds`
#[apply(wire_struct)]
pub struct RoundList {
    /// The latest first.
    pub rounds: Vec<PastRound>,
}

/// A closed round, which has a replay.
#[apply(wire_struct)]
pub struct PastRound {
    pub round_id: String,
    /// Each of a club's tournaments counts from 1 again.
    pub round: u32,
    pub starts_at: i64,
    pub terms: Terms,
    /// Those of its replay, by rank.
    pub players: Vec<RoundPlayer>,
}

/// One player's place in a closed round.
#[apply(wire_struct)]
pub struct RoundPlayer {
    pub id: String,
    pub name: String,
    pub kind: SeatKind,
    pub status: Status,
    pub rank: u32,
    pub time_ms: Option<i64>,
}

/// `GET /api/rooms/CODE/entrants?name=`
#[apply(wire_struct)]
pub struct EntrantList {
    /// How many have `name` in their name.
    pub total: u32,
    /// The first 100 of them, the longest seated first.
    pub entrants: Vec<PlayerName>,
}
