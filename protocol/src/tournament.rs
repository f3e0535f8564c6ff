//! Tournaments to come, under way and past.

use macro_rules_attribute::apply;

use crate::{Phase, RoundPlan, TournamentFormat};

/// `GET /api/tournaments`, and `GET /api/tournaments/past?series=&before=&limit=`, which lists the latest first.
#[apply(wire_struct)]
pub struct TournamentList {
    pub tournaments: Vec<Tournament>,
}

/// Also `GET /api/tournaments/ID`. Its standings are `GET /api/boards/tournament?id=ID`.
#[apply(wire_struct)]
pub struct Tournament {
    pub id: String,
    pub series: String,
    /// Null for a club's, whose link only its members have.
    pub code: Option<String>,
    pub starts_at: i64,
    pub phase: Phase,
    pub entrants: u32,
    /// Null until it has ended.
    pub outcome: Option<Outcome>,
    pub rounds: Vec<RoundPlan>,
    /// Of the closed rounds, for their replays.
    pub round_ids: Vec<String>,
    /// It ended before its last round, since the server was down for the rest of it.
    #[serde(default)]
    #[builder(default)]
    pub cut_short: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub title: Option<String>,
    #[serde(default)]
    #[builder(default)]
    pub format: TournamentFormat,
    /// In a knockout: how many of those on its board have reached each round. A value on that board is a place.
    #[serde(default)]
    #[builder(default)]
    pub fields: Vec<u32>,
}

/// How a tournament ended.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Outcome {
    Held,
    NotHeld,
}
