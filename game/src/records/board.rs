//! The boards, and what a result does to one.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{ChallengeId, Daily, TournamentId};

/// One leaderboard, known by its key. A date of `None` means all time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board(String);

impl Board {
    const SOLVED: &str = "solved:";
    const RATING: &str = "rating";
    const TOURNAMENT: &str = "tournament:";
    const RELEASED: &str = "released:";
    const ALL_TIME_FASTEST: &str = "fastest:all:";

    pub fn solved(date: Option<Date>) -> Self {
        Self(format!("{}{}", Self::SOLVED, period(date)))
    }

    pub fn fastest(date: Option<Date>, width: u8, height: u8) -> Self {
        Self(format!("fastest:{}:{width}x{height}", period(date)))
    }

    pub fn daily(daily: Daily) -> Self {
        Self(daily.key())
    }

    pub fn rating() -> Self {
        Self(Self::RATING.to_owned())
    }

    pub fn tournament(id: &TournamentId) -> Self {
        Self(format!("{}{id}", Self::TOURNAMENT))
    }

    pub fn challenge(id: &ChallengeId) -> Self {
        Self(format!("challenge:{id}"))
    }

    /// While a player is held, their row under this key takes the rank on this board, and their usual row does not.
    pub fn released(&self) -> Self {
        Self(format!("{}{}", Self::RELEASED, self.0))
    }

    /// The board that a `released` key belongs to.
    pub fn released_on(&self) -> Option<Self> {
        self.0.strip_prefix(Self::RELEASED).map(|key| Self(key.to_owned()))
    }

    pub fn from_key(key: String) -> Self {
        Self(key)
    }

    pub fn key(&self) -> &str {
        &self.0
    }

    /// Counts and ratings rank from the highest, times from the lowest.
    pub fn ranks_highest_first(&self) -> bool {
        let key = self.0.trim_start_matches(Self::RELEASED);
        key.starts_with(Self::SOLVED) || key == Self::RATING
    }

    /// Each row is the time of one run.
    pub fn ranks_single_runs(&self) -> bool {
        !self.ranks_highest_first() && !self.0.starts_with(Self::TOURNAMENT)
    }

    /// The width and height of an all-time `fastest` board.
    pub fn all_time_fastest_size(&self) -> Option<(u8, u8)> {
        let (width, height) = self.0.strip_prefix(Self::ALL_TIME_FASTEST)?.split_once('x')?;
        Some((width.parse().ok()?, height.parse().ok()?))
    }
}

fn period(date: Option<Date>) -> String {
    date.map_or_else(|| "all".to_owned(), |date| date.to_string())
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub board: Board,
    pub value: i64,
    pub keep: Keep,
}

/// How a score meets the row that the player already has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Sum,
    Lowest,
}
