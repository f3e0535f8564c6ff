//! One player's solve of one puzzle.

use binrace_puzzle::{Difficulty, Technique, Variant};
use serde::{Deserialize, Serialize};

use super::{Daily, Millis, PlayerId, PuzzleKind, RoundId, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Race,
    Solo,
    Daily,
    Tournament,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub player: PlayerId,
    pub round_id: RoundId,
    pub finished_at: Millis,
    pub mode: Mode,
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub technique: Option<Technique>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub head_start: bool,
    pub time_ms: Millis,
    /// The pauses and absences that `time_ms` leaves out.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub stopped_ms: Millis,
    pub hints: u32,
    pub mistakes: u32,
    pub daily: Option<DailyMark>,
    /// What it adds to the boards. Empty when it counts for none.
    pub scores: Vec<Score>,
    /// It would have scores, but its room is kept off the boards.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub unranked: bool,
    /// It was solved on a team's grid.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub together: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyMark {
    #[serde(flatten)]
    pub puzzle: Daily,
    pub keeps_streak: bool,
    /// It was the first attempt, and begun on its day.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub on_the_day: bool,
}

impl GameResult {
    /// A player has at most one result under a key. A day's puzzle is one puzzle, whichever round it was played in.
    pub fn key(&self) -> String {
        self.daily.map_or_else(|| self.round_id.to_string(), |mark| mark.puzzle.key())
    }

    pub fn kind(&self) -> PuzzleKind {
        let Self { width, height, difficulty, variant, technique, .. } = *self;
        PuzzleKind { width, height, difficulty, variant, technique }
    }

    /// The time with pauses, if it can be set beside other solves: of a whole generated puzzle, and believed.
    pub fn comparable_ms(&self) -> Option<Millis> {
        ((self.unranked || !self.scores.is_empty()) && !self.head_start).then_some(self.time_ms + self.stopped_ms)
    }

    /// Those of one kind that can be set beside each other, each with its time.
    pub fn solves(results: &[Self], kind: PuzzleKind) -> impl Iterator<Item = (&Self, Millis)> {
        let of_kind = results.iter().filter(move |result| result.kind() == kind);
        of_kind.filter_map(|result| Some((result, result.comparable_ms()?)))
    }
}
