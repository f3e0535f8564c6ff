//! Tells scripts from people: what one solve shows, and how that adds up over a player's runs.
//!
//! No recording of a real person has tuned these numbers, so every doubt goes to the player.

mod beat;
mod guesses;
mod interleaving;
mod suspicion;

use std::sync::Arc;

use binrace_puzzle::{Grid, Puzzle};

use crate::records::{Evidence, Millis, Move, Racer, Round, Span, start_grid};
use crate::review::deliberate_moves;

/// A finished run, apart from its room, so that it can be judged on another thread.
#[derive(Debug)]
pub struct Solve {
    pub puzzle: Arc<Puzzle>,
    pub start: Grid,
    pub moves: Vec<Move>,
    pub absences: Vec<Span>,
    pub starts_at: Millis,
    pub paused_ms: Millis,
}

impl Solve {
    pub(crate) fn of(round: &Round, Racer { participant, run, .. }: Racer) -> Self {
        Self {
            puzzle: round.puzzle.clone(),
            start: start_grid(&round.puzzle, &run.head_start),
            moves: run.moves.clone(),
            absences: participant.absences.clone(),
            starts_at: round.starts_at,
            paused_ms: run.paused_ms,
        }
    }

    pub fn examine(&self) -> Evidence {
        let moves = deliberate_moves(&self.moves, &self.absences);
        let guesses = guesses::count(&self.puzzle, &self.start, &moves);
        let cells = self.start.empty_count() as u16;
        Evidence {
            cells,
            unforced: guesses.right,
            far: guesses.far,
            wrong_guesses: guesses.wrong,
            beat: beat::steadiest(&moves, &guesses.hard_steps),
            burst: self.absences.is_empty() && beat::is_burst(&moves, cells, self.paused_ms),
        }
    }
}
