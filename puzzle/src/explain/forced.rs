//! All that can be seen at once on a grid.

use super::deduction::Deduction;
use crate::line::{bits, propagate};
use crate::position::Position;
use crate::{Grid, Puzzle, Technique};

impl Puzzle {
    /// `grid` after one round of line logic: with every digit that a row or a column forces on its own, by the basics
    /// and the techniques up to `hardest`, but never by lookahead. It does not look at the solution, so wrong digits
    /// have their consequences. A line that cannot be finished gives nothing.
    ///
    /// # Panics
    /// If the grid is of another size than the puzzle.
    pub fn forced(&self, grid: &Grid, hardest: Technique) -> Grid {
        assert_eq!((grid.width(), grid.height()), (self.givens().width(), self.givens().height()));
        let (position, mut forced) = (Position::new(grid, self.unique_lines(), self.signs()), grid.clone());
        for id in position.line_ids() {
            let exact = hardest >= Technique::AvoidTriple;
            let Some(line) = propagate(position.line(id), position.size(id.axis), position.signs(id), exact) else {
                continue;
            };
            for place in bits(line.known() & position.empty(id)) {
                forced.set(id.cell(place), line.get(place));
            }
            for place in bits(position.empty(id) & !line.known()).filter(|_| hardest >= Technique::UniqueLine) {
                if let Some(found) = Deduction::find(&position, id, Technique::UniqueLine, 1 << place) {
                    forced.set(found.cell, Some(found.value));
                }
            }
        }
        forced
    }
}
