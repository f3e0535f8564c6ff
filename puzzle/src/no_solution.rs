//! What can be said of givens that have no solution.

use std::fmt;

use crate::{Cell, Draft, Rule, ShapeError, Verdict};

/// Why a [`Draft`] has no solution. It displays as what follows "the puzzle has".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoSolution {
    /// It can be solved if lines may repeat, in one way or in several.
    UnlessLinesRepeat {
        /// In one way.
        unique: bool,
    },
    /// No grid of its size keeps the rules.
    Shape(ShapeError),
    /// The givens themselves break a rule, from the first cell to the second.
    Givens(Rule, Cell, Cell),
    /// Every way to fill it breaks a rule.
    Contradiction,
}

impl Draft {
    /// The most useful reason why it was judged to have no solution. `keep_going` bounds a second search.
    pub fn why_no_solution(&self, keep_going: &mut dyn FnMut() -> bool) -> NoSolution {
        if self.unique_lines {
            match (Draft { unique_lines: false, ..self.clone() }).judge(keep_going) {
                Some(Verdict::Unique(_)) => return NoSolution::UnlessLinesRepeat { unique: true },
                Some(Verdict::Several(_)) => return NoSolution::UnlessLinesRepeat { unique: false },
                Some(Verdict::NoSolution) | None => {}
            }
        }
        if let Err(shape) = self.check_shape() {
            return NoSolution::Shape(shape);
        }
        let broken = self.violations(&self.givens).into_iter().next();
        let ends = broken.and_then(|broken| Some((broken.rule, *broken.cells.first()?, *broken.cells.last()?)));
        ends.map_or(NoSolution::Contradiction, |(rule, first, last)| NoSolution::Givens(rule, first, last))
    }
}

impl fmt::Display for NoSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no solution")?;
        match self {
            NoSolution::UnlessLinesRepeat { unique } => {
                let count = if *unique { "one" } else { "several" };
                write!(f, " by the classic rules, but it has {count} when lines may repeat (the repeats variant)")
            }
            NoSolution::Shape(shape) => write!(f, ": {shape}"),
            NoSolution::Givens(rule, first, last) => {
                write!(f, ": its givens break the {rule} rule, from {first} to {last}")
            }
            NoSolution::Contradiction => f.write_str(": every way to fill it breaks a rule"),
        }
    }
}
