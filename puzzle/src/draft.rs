//! Givens and rules that are well formed, but not yet known to have one solution.

use std::collections::HashSet;

use crate::position::Position;
use crate::search::{Search, likelier_digit};
use crate::shape::{check_fillable, check_sides};
use crate::{Cell, Grid, Puzzle, Rule, ShapeError, Sign, Violation, rules};

/// What may be a puzzle. [`Draft::judge`] finds out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub(crate) givens: Grid,
    pub(crate) unique_lines: bool,
    pub(crate) signs: Vec<Sign>,
}

/// Why some givens and signs are not a [`Draft`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DraftError {
    /// A side is out of range.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// This end of a sign is outside the grid.
    #[error("a sign ends at {0}, which is outside the grid")]
    SignOutside(Cell),
    /// The ends of a sign are not neighbours.
    #[error("a sign joins {0} to {1}, but it must join neighbours in a row or a column")]
    SignApart(Cell, Cell),
    /// Two signs join the same cells.
    #[error("two signs join {0} to {1}, but there is room for one")]
    SignTwice(Cell, Cell),
}

/// Why a grid does not solve a [`Draft`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotASolution {
    /// It has another width or height.
    #[error("the solution is not the size of the puzzle")]
    Size,
    /// It has empty cells.
    #[error("the solution has empty cells")]
    Unfinished,
    /// It differs from this given.
    #[error("the solution differs from the given at {0}")]
    ChangesGiven(Cell),
    /// It breaks this rule.
    #[error("the solution breaks the {0} rule")]
    Breaks(Rule),
}

/// How many solutions a [`Draft`] has.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// None. [`Draft::why_no_solution`] says why.
    NoSolution,
    /// Exactly one.
    Unique(Puzzle),
    /// More than one. Two of them differ in this cell.
    Several(Cell),
}

impl Draft {
    /// Checks that each side is 4 to 40, and that each sign joins two neighbours.
    pub fn new(givens: Grid, unique_lines: bool, signs: Vec<Sign>) -> Result<Draft, DraftError> {
        check_sides(givens.width().into(), givens.height().into())?;
        let mut joined = HashSet::new();
        for &Sign { cells: [a, b], .. } in &signs {
            if let Some(outside) = [a, b].into_iter().find(|&cell| !givens.contains(cell)) {
                return Err(DraftError::SignOutside(outside));
            }
            if a.row.abs_diff(b.row) + a.col.abs_diff(b.col) != 1 {
                return Err(DraftError::SignApart(a, b));
            }
            if !joined.insert((a.min(b), a.max(b))) {
                return Err(DraftError::SignTwice(a, b));
            }
        }
        Ok(Draft { givens, unique_lines, signs })
    }

    /// The cells that are filled from the start.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Whether two full rows, or two full columns, must differ.
    pub fn unique_lines(&self) -> bool {
        self.unique_lines
    }

    /// The signs between its cells.
    pub fn signs(&self) -> &[Sign] {
        &self.signs
    }

    /// Rebuilds a puzzle that was judged before. It checks the solution, and trusts that there is no other.
    pub fn with_solution(self, solution: Grid) -> Result<Puzzle, NotASolution> {
        if (solution.width(), solution.height()) != (self.givens.width(), self.givens.height()) {
            return Err(NotASolution::Size);
        }
        if !solution.is_full() {
            return Err(NotASolution::Unfinished);
        }
        if let Some((cell, _)) = self.givens.filled().find(|&(cell, digit)| solution.get(cell) != Some(digit)) {
            return Err(NotASolution::ChangesGiven(cell));
        }
        match self.violations(&solution).first() {
            Some(violation) => Err(NotASolution::Breaks(violation.rule)),
            None => Ok(Puzzle::proven(self, solution)),
        }
    }

    /// Solves it, and looks for a second solution. `None` if `keep_going`, which is called often, says to stop.
    pub fn judge(&self, keep_going: &mut dyn FnMut() -> bool) -> Option<Verdict> {
        if self.check_shape().is_err() {
            return Some(Verdict::NoSolution);
        }
        let mut found = Search::new().solutions(self.position(), 2, likelier_digit, keep_going).ok()?.into_iter();
        let Some(first) = found.next() else { return Some(Verdict::NoSolution) };
        let differing = found.next().and_then(|second| first.cells().find(|&cell| first.get(cell) != second.get(cell)));
        Some(differing.map_or_else(|| Verdict::Unique(Puzzle::proven(self.clone(), first)), Verdict::Several))
    }

    pub(crate) fn check_shape(&self) -> Result<(), ShapeError> {
        check_fillable(self.givens.width(), self.givens.height(), self.unique_lines)
    }

    pub(crate) fn violations(&self, grid: &Grid) -> Vec<Violation> {
        rules::violations(grid, self.unique_lines, &self.signs)
    }

    pub(crate) fn position(&self) -> Position {
        Position::new(&self.givens, self.unique_lines, &self.signs)
    }
}
