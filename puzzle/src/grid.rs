//! A rectangle of cells, each empty or holding a digit.

use std::fmt;

use crate::line::{Line, bits};
use crate::{Cell, Digit, MAX_SIDE};

/// Givens, a racer's work or a solution. It takes 16 bytes a row, and need not keep any rule.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u8,
    rows: Box<[Line]>,
}

/// Why some rows are not a grid. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each field is")]
pub enum GridError {
    /// A side is 0, or over 40.
    #[error("a grid of {width}x{height} is out of range: each side must be 1 to {MAX_SIDE}")]
    Size { width: usize, height: usize },
    /// The rows differ in length.
    #[error("row {row} has {found} cells, but the rows above have {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    /// A character is not `0`, `1` or `.`.
    #[error("row {row}, column {col} holds {found:?}, but a cell is 0, 1 or a dot")]
    Symbol { row: usize, col: usize, found: char },
}

impl Grid {
    pub(crate) fn blank(width: u8, height: u8) -> Grid {
        Grid { width, rows: vec![Line::default(); height.into()].into() }
    }

    pub(crate) fn from_lines(width: u8, rows: &[Line]) -> Grid {
        Grid { width, rows: rows.into() }
    }

    /// Reads rows of `0`, `1` and `.`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Grid, GridError> {
        let (width, height) = (rows.first().map_or(0, |row| row.as_ref().chars().count()), rows.len());
        if [width, height].iter().any(|side| !(1..=MAX_SIDE.into()).contains(side)) {
            return Err(GridError::Size { width, height });
        }
        let mut grid = Grid::blank(width as u8, height as u8);
        for (row, text) in rows.iter().enumerate() {
            let found = text.as_ref().chars().count();
            if found != width {
                return Err(GridError::Ragged { row: row + 1, found, expected: width });
            }
            for (col, symbol) in text.as_ref().chars().enumerate() {
                match symbol {
                    '0' | '1' => grid.rows[row].fill(1 << col, Digit::one_if(symbol == '1')),
                    '.' => {}
                    found => return Err(GridError::Symbol { row: row + 1, col: col + 1, found }),
                }
            }
        }
        Ok(grid)
    }

    /// The rows as `0`, `1` and `.`.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |digit: Option<Digit>| digit.map_or('.', |digit| char::from(b'0' + u8::from(digit)));
        self.rows.iter().map(|row| (0..self.width.into()).map(|col| symbol(row.get(col))).collect()).collect()
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u8 {
        self.rows.len() as u8
    }

    /// Whether the cell is inside the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.height() && cell.col < self.width
    }

    /// The cell's digit: `None` if it is empty, or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        self.contains(cell).then(|| self.rows[usize::from(cell.row)].get(cell.col.into())).flatten()
    }

    /// Fills or empties a cell.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn set(&mut self, cell: Cell, value: Option<Digit>) {
        assert!(self.contains(cell), "{cell} is outside the grid");
        let row = &mut self.rows[usize::from(cell.row)];
        *row = row.without(1 << cell.col);
        if let Some(digit) = value {
            row.fill(1 << cell.col, digit);
        }
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height()).flat_map(move |row| (0..width).map(move |col| Cell { row, col }))
    }

    /// How many cells hold no digit.
    pub fn empty_count(&self) -> usize {
        self.cell_count() - self.rows.iter().map(|row| row.known().count_ones() as usize).sum::<usize>()
    }

    /// Whether every cell holds a digit.
    pub fn is_full(&self) -> bool {
        self.empty_count() == 0
    }

    pub(crate) fn cell_count(&self) -> usize {
        usize::from(self.width) * self.rows.len()
    }

    pub(crate) fn row_lines(&self) -> &[Line] {
        &self.rows
    }

    /// The filled cells, row by row.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        (0..).zip(&self.rows).flat_map(|(row, line)| {
            bits(line.known()).map(move |col| (Cell { row, col: col as u8 }, Digit::one_if(line.ones >> col & 1 == 1)))
        })
    }

    /// The columns, in the first `width` places.
    pub(crate) fn column_lines(&self) -> [Line; MAX_SIDE as usize] {
        let mut columns = [Line::default(); MAX_SIDE as usize];
        for (row, line) in self.rows.iter().enumerate() {
            bits(line.zeros).for_each(|col| columns[col as usize].zeros |= 1 << row);
            bits(line.ones).for_each(|col| columns[col as usize].ones |= 1 << row);
        }
        columns
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({})", self.rows().join(" "))
    }
}
