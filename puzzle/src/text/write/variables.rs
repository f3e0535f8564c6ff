//! Numbers the cells for another solver.

use crate::line::LineId;
use crate::{Cell, Grid};

/// From 1, row by row.
pub(super) fn variable(grid: &Grid, cell: Cell) -> i32 {
    i32::from(cell.row) * i32::from(grid.width()) + i32::from(cell.col) + 1
}

/// The variables of each row, and of each column.
pub(super) fn variables_by_line(grid: &Grid) -> [Vec<Vec<i32>>; 2] {
    let sides = [grid.width(), grid.height()].map(u32::from);
    [0, 1].map(|axis| {
        let line = |index| (0..sides[axis]).map(|place| variable(grid, LineId { axis, index }.cell(place))).collect();
        (0..sides[1 - axis]).map(line).collect()
    })
}
