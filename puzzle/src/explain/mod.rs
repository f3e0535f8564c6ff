//! Solving as a person would: one cell at a time, by the easiest technique, with the reason in words.

mod chain;
mod deduction;
mod lookahead;
mod wording;

use deduction::{DIRECT, Deduction};

use crate::line::LineId;
use crate::position::Position;
use crate::{Cell, Digit, Grid, Puzzle, Technique};

/// One cell, and why it holds its digit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cell that is filled.
    pub cell: Cell,
    /// Its digit.
    pub value: Digit,
    /// The easiest technique that shows it.
    pub technique: Technique,
    /// Filled cells that force it, with the puzzle's signs.
    pub because: Vec<Cell>,
    /// The reason, for a beginner. Rows and columns count from 1.
    pub text: String,
}

pub(crate) fn steps(puzzle: &Puzzle) -> Vec<Step> {
    let mut position = puzzle.draft().position();
    let next = || next_step(puzzle, &position).inspect(|step| position.set(step.cell, step.value));
    std::iter::from_fn(next).collect()
}

pub(crate) fn hint(puzzle: &Puzzle, grid: &Grid) -> Option<Step> {
    let mut position = puzzle.draft().position();
    let mut wrong = Vec::new();
    for (cell, digit) in grid.filled() {
        match puzzle.solution().reveal().get(cell) {
            Some(right) if right == digit => position.set(cell, digit),
            Some(_) if position.get(cell).is_none() => wrong.push(cell),
            _ => {}
        }
    }
    if wrong.is_empty() {
        return next_step(puzzle, &position);
    }
    let mut step = step_among(puzzle, &position, &wrong)?;
    step.text = wording::correction(&step);
    Some(step)
}

fn next_step(puzzle: &Puzzle, position: &Position) -> Option<Step> {
    match easiest(position, |_| u64::MAX) {
        Some(deduction) => Some(deduction.into_step(position)),
        None => lookahead::step(position, puzzle.solution(), &position.empty_cells().collect::<Vec<_>>()),
    }
}

/// The easiest step that fills one of `cells`.
fn step_among(puzzle: &Puzzle, position: &Position, cells: &[Cell]) -> Option<Step> {
    let mut masks = [0; crate::position::MAX_LINES];
    for &cell in cells {
        for id in LineId::through(cell) {
            masks[position.slot(id)] |= 1 << id.place_of(cell);
        }
    }
    match easiest(position, |id| masks[position.slot(id)]) {
        Some(deduction) => Some(deduction.into_step(position)),
        None => lookahead::step(position, puzzle.solution(), cells),
    }
}

fn easiest(position: &Position, wanted: impl Fn(LineId) -> u64) -> Option<Deduction> {
    let by = |&technique| position.line_ids().find_map(|id| Deduction::find(position, id, technique, wanted(id)));
    DIRECT.iter().find_map(by)
}
