//! Solving as a person would: one cell at a time, by the easiest technique, with the reason in words.

mod chain;
mod deduction;
#[cfg(test)]
mod examples;
mod forced;
mod lookahead;
mod reason;
mod step;
mod wording;

use deduction::{DIRECT, Deduction};
pub use reason::Reason;
pub use step::Step;

use crate::line::LineId;
use crate::position::Position;
use crate::{Cell, Grid, Puzzle};

impl Puzzle {
    /// One step for each empty cell, each by the easiest technique that the steps before it allow.
    pub fn steps(&self) -> Vec<Step> {
        let mut position = self.draft().position();
        let next = || next_step(self, &position).inspect(|step| position.set(step.cell, step.value));
        std::iter::from_fn(next).collect()
    }

    /// The next step from a player's grid, or `None` if it is solved. A wrong digit is corrected before anything is
    /// added. The work has a fixed bound, of a few milliseconds.
    pub fn hint(&self, grid: &Grid) -> Option<Step> {
        let mut position = self.draft().position();
        let mut wrong = Vec::new();
        for (cell, digit) in grid.filled() {
            match self.solution().reveal().get(cell) {
                Some(right) if right == digit => position.set(cell, digit),
                Some(_) if position.get(cell).is_none() => wrong.push(cell),
                _ => {}
            }
        }
        if wrong.is_empty() {
            return next_step(self, &position);
        }
        let step = step_among(self, &position, &wrong)?;
        Some(Step::new(step.technique, step.because, step.reason.correcting()))
    }
}

fn next_step(puzzle: &Puzzle, position: &Position) -> Option<Step> {
    direct_step(position, |_| u64::MAX)
        .or_else(|| lookahead::step(position, puzzle.solution(), &position.empty_cells().collect::<Vec<_>>()))
}

/// The easiest step that fills one of `cells`.
fn step_among(puzzle: &Puzzle, position: &Position, cells: &[Cell]) -> Option<Step> {
    let mut masks = [0; crate::position::MAX_LINES];
    for &cell in cells {
        for id in LineId::through(cell) {
            masks[position.slot(id)] |= 1 << id.place_of(cell);
        }
    }
    direct_step(position, |id| masks[position.slot(id)]).or_else(|| lookahead::step(position, puzzle.solution(), cells))
}

/// The easiest step that needs no guess, among the cells that `wanted` masks in each line.
fn direct_step(position: &Position, wanted: impl Fn(LineId) -> u64) -> Option<Step> {
    let by = |&technique| position.line_ids().find_map(|id| Deduction::find(position, id, technique, wanted(id)));
    let deduction = DIRECT.iter().find_map(by)?;
    let because = deduction.evidence.cells(position).collect();
    Some(Step::new(deduction.technique, because, Reason::direct(&deduction, position)))
}
