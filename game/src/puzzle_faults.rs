//! The engine's errors as reasons to refuse.

use binrace_puzzle::{NoSolution, NotAPuzzle, RecipeError, ShapeError};

use crate::reason::Reason;

impl From<RecipeError> for Reason {
    fn from(error: RecipeError) -> Self {
        let cause = error.to_string();
        match error {
            RecipeError::Shape(ShapeError::OddSide { width, height }) => Self::OddSide { width, height, cause },
            RecipeError::Shape(ShapeError::TooFewLines { width, height, legal_lines }) => {
                Self::TooFewLines { width, height, legal_lines, cause }
            }
            RecipeError::TooLargeForExpert { width, height } => Self::TooLargeForExpert { width, height, cause },
            RecipeError::TooSmallForHard => Self::TooSmallForHard { cause },
            RecipeError::NoDrill { technique, width, height, variant, .. } => {
                Self::NoDrill { technique, width, height, variant, cause }
            }
            RecipeError::DrillDifficulty { technique, difficulty, .. } => {
                Self::DrillDifficulty { technique, difficulty, cause }
            }
            _ => Self::NoSuchPuzzle { cause },
        }
    }
}

impl From<NotAPuzzle> for Reason {
    fn from(fault: NotAPuzzle) -> Self {
        let cause = fault.to_string();
        match fault {
            NotAPuzzle::Unreadable(error) => {
                Self::PasteUnreadable { line: error.line, column: error.column, kind: error.kind, cause }
            }
            NotAPuzzle::MoreThanOne { line } => Self::PasteHasTwo { line, cause },
            NotAPuzzle::NoSolution(NoSolution::UnlessLinesRepeat { unique }) => {
                Self::PasteNeedsRepeats { unique, cause }
            }
            NotAPuzzle::NoSolution(NoSolution::Shape(ShapeError::OddSide { width, height })) => {
                Self::PasteOddSide { width, height, cause }
            }
            NotAPuzzle::NoSolution(NoSolution::Givens(rule, from, to)) => {
                Self::PasteBreaksRule { rule, from, to, cause }
            }
            NotAPuzzle::Several(cell) => Self::PasteAmbiguous { cell, cause },
            NotAPuzzle::Full => Self::PasteFull { cause },
            NotAPuzzle::TooHard => Self::PasteTooHard { cause },
            _ => Self::PasteUnsolvable { cause },
        }
    }
}
