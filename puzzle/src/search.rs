//! Search for solutions where deduction stops: it branches where conflicts have been, and restarts.

use std::ops::ControlFlow;

use crate::line::{Line, LineId, bits};
use crate::position::{Conflict, History, MAX_LINES, Position};
use crate::{Cell, Digit, Grid, Technique};

const FIRST_RESTART: u64 = 100;
const BRANCHES_PER_POLL: u64 = 32;

/// The caller stopped the search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

/// What outlasts one search: related searches fail in the same lines.
pub(crate) struct Search {
    weights: [f32; MAX_LINES],
    bump: f32,
    history: History,
    branches: Vec<(Cell, Digit)>,
}

impl Search {
    pub fn new() -> Search {
        Search { weights: [1.0; MAX_LINES], bump: 1.0, history: History::default(), branches: Vec::new() }
    }

    /// Up to `wanted` different solutions. `first_try` picks the digit to try first in a cell.
    pub fn solutions(
        &mut self,
        mut position: Position,
        wanted: usize,
        mut first_try: impl FnMut(&Position, Cell) -> Digit,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Grid>, GaveUp> {
        let mut found: Vec<Grid> = Vec::new();
        let (mut conflicts, mut restart_at, mut branched) = (0, FIRST_RESTART, 0u64);
        let end = loop {
            match position.settle(Technique::UniqueLine) {
                Ok(()) if position.is_solved() => {
                    if found.iter().all(|grid| grid.row_lines() != position.rows()) {
                        found.push(position.to_grid());
                    }
                    if found.len() == wanted {
                        break Ok(found);
                    }
                }
                Ok(()) => {
                    if conflicts >= restart_at {
                        (conflicts, restart_at) = (0, restart_at + restart_at / 2);
                        self.unwind(&mut position);
                    }
                    branched += 1;
                    if branched % BRANCHES_PER_POLL == 0 && !keep_going() {
                        break Err(GaveUp);
                    }
                    let cell = self.pick(&position);
                    let digit = match found.first().and_then(|grid| grid.get(cell)) {
                        // A second solution is most often a small change to the first.
                        Some(digit) => digit,
                        None => first_try(&position, cell),
                    };
                    position.save(&mut self.history);
                    self.branches.push((cell, digit));
                    position.set(cell, digit);
                    continue;
                }
                Err(Conflict(line)) => {
                    conflicts += 1;
                    self.blame(position.slot(line));
                }
            }
            if self.backtrack(&mut position).is_break() {
                break Ok(found);
            }
        };
        self.unwind(&mut position);
        end
    }

    fn backtrack(&mut self, position: &mut Position) -> ControlFlow<()> {
        let Some((cell, digit)) = self.branches.pop() else { return ControlFlow::Break(()) };
        position.restore(&mut self.history);
        position.set(cell, digit.flipped());
        ControlFlow::Continue(())
    }

    fn unwind(&mut self, position: &mut Position) {
        while self.branches.pop().is_some() {
            position.restore(&mut self.history);
        }
    }

    fn blame(&mut self, slot: usize) {
        self.weights[slot] += self.bump;
        self.bump *= 1.02;
        if self.bump > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight * 1e-20).max(1e-10));
            self.bump *= 1e-20;
        }
    }

    /// The empty cell where the most troubled line meets the most troubled of those that cross it.
    fn pick(&self, position: &Position) -> Cell {
        let best = |axis, among: u64| {
            let mut best = (LineId { axis, index: 0 }, -1.0);
            for id in bits(among).map(|index| LineId { axis, index }) {
                let score = self.weights[position.slot(id)] / position.empty(id).count_ones() as f32;
                if score > best.1 {
                    best = (id, score);
                }
            }
            best
        };
        let (row, column) = (best(0, position.unfinished(0)), best(1, position.unfinished(1)));
        let line = if row.1 >= column.1 { row.0 } else { column.0 };
        line.cell(best(1 - line.axis, position.empty(line)).0.index)
    }
}

/// The digit that a cell's row and column are shorter of.
pub(crate) fn likelier_digit(position: &Position, cell: Cell) -> Digit {
    let surplus = |line: Line| line.zeros.count_ones() as i32 - line.ones.count_ones() as i32;
    Digit::one_if(LineId::through(cell).iter().map(|&id| surplus(position.line(id))).sum::<i32>() > 0)
}
