//! Binary puzzles: the rules, a solver that explains itself, a grader, a generator and the text forms.
//! Nothing here does I/O or reads a clock.
//!
//! ```
//! use binrace_puzzle::{Difficulty, Recipe, Variant};
//!
//! let puzzle = Recipe::new(10, 10, Variant::Classic, None)?.generate([7; 32]);
//!
//! assert_eq!(puzzle.grade(), Difficulty::Hard);
//! assert_eq!(puzzle.steps().len(), puzzle.givens().empty_count());
//! # Ok::<(), binrace_puzzle::RecipeError>(())
//! ```
//!
//! A [`Recipe`] makes a [`Puzzle`]. Givens from outside are a [`Draft`] until they are judged: [`Reader`] reads drafts
//! from a stream, and [`read_one`] reads and judges one text. A [`Format`] writes them.

#![warn(missing_docs)]

mod cell;
mod draft;
mod explain;
mod generate;
mod grid;
mod judge;
mod kinds;
mod line;
mod names;
mod no_solution;
mod position;
mod puzzle;
mod rules;
mod search;
mod shape;
mod sign;
mod symmetry;
mod text;

pub use cell::{Cell, Digit, NotADigit};
pub use draft::{Draft, DraftError};
pub use explain::{Reason, Step};
pub use generate::{Recipe, RecipeError};
pub use grid::{Grid, GridError};
pub use judge::{NotASolution, Verdict};
pub use kinds::{Difficulty, Technique, Variant};
pub use names::UnknownName;
pub use no_solution::NoSolution;
pub use puzzle::{Puzzle, Solution};
pub use rules::{Rule, Violation};
pub use shape::{MAX_SIDE, MIN_SIDE, ShapeError};
pub use sign::{Sign, SignKind};
pub use symmetry::Symmetry;
pub use text::{Entry, Format, NotAPuzzle, ReadError, ReadErrorKind, Reader, Symbols, WriteError, read_one};
