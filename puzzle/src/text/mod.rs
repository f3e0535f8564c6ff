//! Puzzles as text.

use crate::{Draft, Grid, Puzzle, Variant, Verdict};

/// Why a text is not one playable puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAPuzzle {
    #[error("The puzzle cannot be read: {0}.")]
    Unreadable(String),
    #[error("The puzzle has no solution.")]
    NoSolution,
    #[error("The puzzle has several solutions.")]
    Several,
    #[error("The grid is full, so there is nothing left to fill.")]
    Full,
    #[error("The puzzle is too hard to judge in time.")]
    TooHard,
}

/// Reads exactly one puzzle, and proves that it has one solution.
pub fn read_one(
    text: &str,
    variant: Option<Variant>,
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<Puzzle, NotAPuzzle> {
    let rows: Vec<&str> = text.split_whitespace().collect();
    let givens = Grid::from_rows(&rows).map_err(|error| NotAPuzzle::Unreadable(error.to_string()))?;
    let draft = Draft::new(givens, variant.is_none_or(Variant::unique_lines), Vec::new())
        .map_err(|error| NotAPuzzle::Unreadable(error.to_string()))?;
    match draft.judge(keep_going).ok_or(NotAPuzzle::TooHard)? {
        Verdict::NoSolution => Err(NotAPuzzle::NoSolution),
        Verdict::Several(_) => Err(NotAPuzzle::Several),
        Verdict::Unique(puzzle) if puzzle.givens().is_full() => Err(NotAPuzzle::Full),
        Verdict::Unique(puzzle) => Ok(puzzle),
    }
}
