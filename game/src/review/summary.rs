//! A run in a few figures, for a table of many. It asks the solver once, where a review asks it about every move.

use binrace_protocol::Activity;
use binrace_puzzle::Puzzle;

use super::activity_on;
use super::waits::{deliberate_moves, waits};
use crate::records::{Millis, ReplayRun, is_wrong, start_grid, wrong_cells};

pub struct RunSummary {
    /// The right digits at the end, without givens.
    pub right: usize,
    /// The wrong digits that were entered, whether or not a Check found them.
    pub mistakes: u32,
    /// The longest wait for a move, and what it would have taken to end it.
    pub stall: Option<(Activity, Millis)>,
}

pub fn summarise(puzzle: &Puzzle, run: &ReplayRun) -> RunSummary {
    let waits = waits(run, &deliberate_moves(&run.moves, &run.absences));
    let longest =
        waits.iter().enumerate().filter(|(_, wait)| wait.duration_ms > 0).max_by_key(|(_, it)| it.duration_ms);
    let mut grid = start_grid(puzzle, &run.head_start);
    let (mut mistakes, mut stall) = (0, None);
    for (index, wait) in waits.iter().enumerate() {
        if longest.is_some_and(|(longest, _)| longest == index) {
            stall = puzzle.hint(&grid).map(|step| (activity_on(puzzle, &grid, step.technique), wait.duration_ms));
        }
        if let Some(played) = wait.ends_in {
            grid.set(played.cell, played.value);
            mistakes += u32::from(is_wrong(puzzle, &grid, played.cell));
        }
    }
    let right = puzzle.givens().empty_count() - grid.empty_count() - wrong_cells(puzzle, &grid).count();
    RunSummary { right, mistakes: mistakes.max(run.mistakes), stall }
}
