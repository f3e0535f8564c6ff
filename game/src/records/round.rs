//! One puzzle played in a room.

use std::sync::Arc;

use binrace_puzzle::{Cell, Puzzle};
use serde::{Deserialize, Serialize};

use super::{Millis, Naming, Outcome, PlayerId, PuzzleKind, Racer, RoundId, Runs, Spectators, stored_puzzle};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub id: RoundId,
    pub number: u32,
    pub terms: Terms,
    /// Spectators saw the digits until the host hid them.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub showed_digits: bool,
    #[serde(with = "stored_puzzle::puzzle")]
    pub puzzle: Arc<Puzzle>,
    /// The solver's order of cells, which head starts are taken from. Empty when nobody needs it.
    pub path: Vec<Cell>,
    pub starts_at: Millis,
    pub ends_at: Option<Millis>,
    pub stage: Stage,
    pub runs: Runs,
    /// Set when the round closes. Format 1 has none, so it is worked out when such a round is loaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// The store has its replay and standings.
    #[serde(rename = "filed")]
    pub written: bool,
}

impl Round {
    /// The others who play on this player's grid.
    pub fn teammates<'a>(&'a self, player: &'a PlayerId) -> impl Iterator<Item = Racer<'a>> {
        let team = (self.terms.teams > 0).then(|| self.runs.racer(player)?.participant.team).flatten();
        team.into_iter().flat_map(|team| self.runs.team(team)).filter(move |racer| racer.id != player)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.stage, Stage::Closed { .. })
    }
}

/// The settings that a round is played under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub origin: Origin,
    pub kind: PuzzleKind,
    pub assists: bool,
    pub spectators: Spectators,
    pub handicap: bool,
    /// Cleared by the first finish, which opens the window.
    pub finish_window_s: Option<u32>,
    pub time_limit_s: Option<u32>,
    #[serde(default = "super::is_ranked_by_default", skip_serializing_if = "Clone::clone")]
    pub ranked: bool,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub names: Naming,
    /// 0 has everyone play alone.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub teams: u8,
}

impl Terms {
    /// A challenge's ghosts must each have played the whole puzzle alone.
    pub fn allows_challenge(self) -> bool {
        self.origin != Origin::CarriedOn && self.teams == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Generated,
    Pasted,
    Daily,
    Challenge,
    CarriedOn,
    Reused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Countdown,
    Racing,
    Closed { at: Millis },
}
