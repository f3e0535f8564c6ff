//! Leagues: private groups that compare their times on a daily puzzle.

use macro_rules_attribute::apply;

use crate::{DailyKind, PlayerName};

/// Sent to `POST /api/leagues`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewLeague {
    pub name: String,
    #[builder(default)]
    pub kind: Option<DailyKind>,
}

/// Sent to `PATCH /api/leagues/CODE` by its owner.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct LeagueChange {
    #[builder(default)]
    pub name: Option<String>,
    /// The id of the member who takes the league over.
    #[builder(default)]
    pub owner: Option<String>,
}

/// What a league's link tells anyone who has it. Also `GET /api/leagues/CODE/invite`.
#[apply(wire_struct)]
pub struct LeagueSummary {
    pub code: String,
    pub name: String,
    pub kind: DailyKind,
    pub member_count: u32,
}

/// `GET /api/leagues`: the caller's.
#[apply(wire_struct)]
pub struct LeagueList {
    pub leagues: Vec<LeagueSummary>,
}

/// `GET /api/leagues/CODE`, for its members.
#[apply(wire_struct)]
pub struct League {
    /// The present one, which may be newer than the one that was asked for.
    pub code: String,
    pub name: String,
    pub kind: DailyKind,
    /// A member's id.
    pub owner: String,
    pub members: Vec<PlayerName>,
    /// Today.
    pub date: String,
    pub today: Vec<LeagueTime>,
    pub yesterday: Vec<LeagueTime>,
    /// This week's Monday.
    pub week_starts: String,
    /// Those who have played this week.
    pub week: Vec<LeaguePoints>,
    /// The latest first.
    pub winners: Vec<LeagueWinners>,
    /// The caller's, over the last 28 days, against each member who played on the same day as they did.
    pub head_to_head: Vec<HeadToHead>,
}

/// A member's time on one day.
#[apply(wire_struct)]
pub struct LeagueTime {
    pub rank: u32,
    pub player: PlayerName,
    pub value: i64,
    /// For its replay. Null until the caller has solved that puzzle.
    pub round_id: Option<String>,
}

/// A member's week.
#[apply(wire_struct)]
pub struct LeaguePoints {
    pub rank: u32,
    pub player: PlayerName,
    /// The sum of their best six days.
    pub value: u32,
    /// The points of each day from Monday to today. A day without a time has 0.
    pub days: Vec<u32>,
}

/// Who won a past week. Several may share it.
#[apply(wire_struct)]
pub struct LeagueWinners {
    pub week_starts: String,
    pub players: Vec<PlayerName>,
    pub points: u32,
}

/// On how many days the caller was faster than another member, and on how many slower.
#[apply(wire_struct)]
pub struct HeadToHead {
    pub player: PlayerName,
    pub wins: u32,
    pub losses: u32,
}
