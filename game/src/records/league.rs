//! A league, and what it keeps of the days that are over.

use std::collections::VecDeque;

use indexmap::IndexSet;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{ByPlayer, DailyKind, LeagueCode, LeagueId, Millis, PlayerId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct League {
    pub id: LeagueId,
    pub code: LeagueCode,
    pub name: String,
    pub kind: DailyKind,
    pub founded: Date,
    /// Each with the day on which they joined. The first is the owner, and the next takes over if the owner goes.
    pub members: ByPlayer<Date>,
    /// They cannot come back by the present link.
    pub removed: IndexSet<PlayerId>,
}

/// It is worked out from the members' results, so that a reader need not fetch those of every day again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeagueHistory {
    /// The last day that it covers.
    pub through: Date,
    /// Each member's latest days, from `through` backwards. 0 is a day without a time.
    pub times: ByPlayer<VecDeque<Millis>>,
    /// The latest first.
    pub winners: VecDeque<WeekWinners>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeekWinners {
    pub monday: Date,
    pub players: Vec<PlayerId>,
    pub points: u32,
}

impl League {
    pub fn key(id: &LeagueId) -> String {
        format!("league:{id}")
    }

    /// Holds the id of the league that has or had this code.
    pub fn code_key(code: &LeagueCode) -> String {
        format!("league-code:{code}")
    }

    /// Holds the ids of the player's leagues, and perhaps of some that they are no longer in.
    pub fn memberships_key(player: &PlayerId) -> String {
        format!("leagues-of:{player}")
    }
}

impl LeagueHistory {
    pub fn key(id: &LeagueId) -> String {
        format!("league-history:{id}")
    }
}
