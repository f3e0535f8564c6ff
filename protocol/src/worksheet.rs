//! Fresh puzzles with their answers, to print.

use macro_rules_attribute::apply;

use crate::{Difficulty, Puzzle, SentSettings};

/// Sent to `POST /api/worksheet`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct WorksheetChoice {
    /// 1 to 36, and 6 by default.
    #[builder(default)]
    pub count: Option<u32>,
    /// Its `width`, `height`, `difficulty`, `variant` and `technique` are used.
    #[builder(default)]
    pub settings: Option<SentSettings>,
}

/// Answers `POST /api/worksheet`.
#[apply(wire_struct)]
pub struct Worksheet {
    pub puzzles: Vec<WorksheetPuzzle>,
}

/// A puzzle that is played nowhere on the site.
#[apply(wire_struct)]
pub struct WorksheetPuzzle {
    pub puzzle: Puzzle,
    pub difficulty: Difficulty,
    pub solution: Vec<String>,
    pub puzzle_svg: String,
    pub solution_svg: String,
}
