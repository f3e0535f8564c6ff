//! From one pasted text to a playable puzzle, or a sentence on why it is none.

use super::{ReadError, Reader};
use crate::{Cell, NoSolution, Puzzle, Variant, Verdict};

/// Why a text is not one playable puzzle. It displays as a sentence for whoever pasted it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAPuzzle {
    #[error("The puzzle cannot be read: {0}.")]
    Unreadable(#[from] ReadError),
    #[error("The text holds more than one puzzle: a second starts at line {line}. Paste one at a time.")]
    MoreThanOne { line: usize },
    #[error("The puzzle has {0}.")]
    NoSolution(NoSolution),
    #[error("The puzzle has several solutions: {0} can be either digit. Is a given missing?")]
    Several(Cell),
    #[error("The grid is full, so there is nothing left to fill.")]
    Full,
    #[error("The puzzle is too hard to judge in time. Is a given missing?")]
    TooHard,
}

/// Reads exactly one puzzle, in any form that a [`Reader`] reads, and proves that it has one solution.
///
/// `variant` counts where the text does not say whether lines may repeat. `keep_going` is called often, and the
/// judging stops when it says false.
pub fn read_one(
    text: &str,
    variant: Option<Variant>,
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<Puzzle, NotAPuzzle> {
    let mut reader = Reader::new(variant);
    reader.feed(text.as_bytes());
    reader.finish();
    let draft = reader.next_entry().unwrap_or_else(|| Err(ReadError::no_puzzle()))?.draft;
    if let Some(second) = reader.next_entry() {
        return Err(NotAPuzzle::MoreThanOne { line: second?.line });
    }
    match draft.judge(keep_going).ok_or(NotAPuzzle::TooHard)? {
        Verdict::NoSolution => Err(NotAPuzzle::NoSolution(draft.why_no_solution(keep_going))),
        Verdict::Several(cell) => Err(NotAPuzzle::Several(cell)),
        Verdict::Unique(puzzle) if puzzle.givens().is_full() => Err(NotAPuzzle::Full),
        Verdict::Unique(puzzle) => Ok(puzzle),
    }
}
