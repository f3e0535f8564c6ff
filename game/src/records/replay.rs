//! A closed round. Each run is stored apart, so that a reader of a large tournament fetches eleven and not 10,000.

use std::sync::Arc;

use binrace_puzzle::{Cell, Puzzle};
use serde::{Deserialize, Serialize};

use super::{
    End, Ghost, Millis, Move, PlayerId, Purpose, Retention, RoomCode, RoundId, Script, SeatKind, Span, TeamReplay,
    Terms, stored_puzzle,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    pub round_id: RoundId,
    pub purpose: Purpose,
    pub terms: Terms,
    #[serde(with = "stored_puzzle::puzzle")]
    pub puzzle: Arc<Puzzle>,
    pub starts_at: Millis,
    pub closed_at: Millis,
    /// The runs that every reader sees, by rank.
    pub shown: Vec<PlayerId>,
    /// The runs of their members have no moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<TeamReplay>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplayRun {
    pub player: PlayerId,
    pub kind: SeatKind,
    pub head_start: Vec<Cell>,
    pub moves: Vec<Move>,
    pub end: End,
    pub rank: u32,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub placed_ms: Option<Millis>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub entered_ms: Millis,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub absences: Vec<Span>,
    pub checks: u32,
    pub hints: u32,
    pub mistakes: u32,
    /// One person's finish, in a time that can be believed.
    pub credible: bool,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub team: Option<u8>,
    /// Where a host may have given the player a name.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub room: Option<RoomCode>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub generated_name: Option<String>,
}

impl Replay {
    /// For a team's member, the team's run as if one player had played it. Any other run stays as it is.
    pub fn with_team_moves(&self, run: ReplayRun) -> ReplayRun {
        let Some(team) = self.teams.iter().find(|team| Some(team.team) == run.team) else { return run };
        let last_ms = team.moves.last().map_or(0, |played| played.elapsed_ms);
        let end = End { elapsed_ms: run.end.elapsed_ms.max(last_ms), ..run.end };
        ReplayRun { moves: team.moves.clone(), end, entered_ms: 0, absences: Vec::new(), ..run }
    }

    /// The players whose runs this reader sees.
    pub fn shown_to(&self, reader: Option<&PlayerId>) -> Vec<PlayerId> {
        self.shown.iter().chain(reader.filter(|reader| !self.shown.contains(reader))).cloned().collect()
    }

    pub fn key(round: &RoundId) -> String {
        format!("replay:{round}")
    }

    /// Of the list of its players beyond `shown`, by rank. Only a round that has such players has one.
    pub fn others_key(round: &RoundId) -> String {
        format!("others:{round}")
    }

    pub fn expires_at(&self, retention: Retention) -> Millis {
        self.closed_at + retention.replays_ms
    }
}

impl ReplayRun {
    pub fn key(round: &RoundId, player: &PlayerId) -> String {
        format!("run:{round}:{player}")
    }
}

impl From<ReplayRun> for Ghost {
    fn from(run: ReplayRun) -> Self {
        let script = Script { moves: run.moves.into(), time_ms: run.end.how.time_ms() };
        Self { of: run.player, head_start: run.head_start, script }
    }
}
