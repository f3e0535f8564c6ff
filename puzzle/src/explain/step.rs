//! One step of an explanation.

use super::reason::Reason;
use crate::{Cell, Digit, Technique};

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
    /// What `text` is made from.
    pub reason: Reason,
}

impl Step {
    pub(super) fn new(technique: Technique, because: Vec<Cell>, reason: Reason) -> Self {
        Self { cell: reason.cell, value: reason.value, technique, because, text: reason.to_string(), reason }
    }
}
