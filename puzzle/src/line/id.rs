//! Which row or column a line is, and where its cells are in the grid.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::masks::bits;
use crate::{Cell, Sign};

/// Names a row (axis 0) or a column (axis 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineId {
    pub axis: usize,
    pub index: u32,
}

impl LineId {
    /// A cell's row and its column.
    pub fn through(cell: Cell) -> [LineId; 2] {
        [LineId { axis: 0, index: cell.row.into() }, LineId { axis: 1, index: cell.col.into() }]
    }

    /// The line that holds both ends of a sign, and the place in it of the first end.
    pub fn of_sign(sign: Sign) -> (LineId, u32) {
        let [a, b] = sign.cells;
        let line = LineId::through(a)[usize::from(a.row != b.row)];
        (line, line.place_of(a.min(b)))
    }

    pub fn cell(self, place: u32) -> Cell {
        let (row, col) = if self.axis == 0 { (self.index, place) } else { (place, self.index) };
        Cell { row: row as u8, col: col as u8 }
    }

    pub fn cells(self, mask: u64) -> impl Iterator<Item = Cell> {
        bits(mask).map(move |place| self.cell(place))
    }

    pub fn place_of(self, cell: Cell) -> u32 {
        if self.axis == 0 { cell.col.into() } else { cell.row.into() }
    }

    pub fn noun(self) -> &'static str {
        ["row", "column"][self.axis]
    }
}

impl Serialize for LineId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut line = serializer.serialize_struct("Line", 2)?;
        line.serialize_field("axis", self.noun())?;
        line.serialize_field("index", &self.index)?;
        line.end()
    }
}

impl fmt::Display for LineId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.noun(), self.index + 1)
    }
}
