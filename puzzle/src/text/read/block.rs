//! Rows that belong together, and the puzzles that they make: one grid, a puzzle to a line, or a sheet of grids.

use super::row::Row;
use super::trial::is_puzzle;
use super::{Entry, Found, Place, ReadError, drawn, sheet};
use crate::shape::{check_fillable, check_sides};
use crate::{MAX_SIDE, MIN_SIDE, Variant};

/// What a size line said, and where.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub sides: [usize; 2],
    pub place: Place,
}

impl Size {
    /// The height that goes with a width. Some write the width first and some the height.
    pub fn height_for(self, width: usize) -> Option<usize> {
        self.sides.iter().position(|&side| side == width).map(|index| self.sides[1 - index])
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub rows: Vec<Row>,
    pub size: Option<Size>,
    pub variant: Option<Variant>,
    /// Titles and comments that touch the rows. One of them may be a row gone wrong.
    pub neighbours: Vec<Row>,
}

/// The width of a puzzle that is written on one line with no size.
pub(super) fn width_of_one_line(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    let square = side * side == cells && (MIN_SIDE.into()..=MAX_SIDE.into()).contains(&side);
    if square { Some(side) } else { (cells == 30 * 40).then_some(30) }
}

impl Block {
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Row::width)
    }

    /// Whether it has fewer rows than its size line says, or else than a square has.
    pub fn is_short(&self) -> bool {
        let (width, height) = self.extent(self.is_drawing());
        Some(height) < self.size.map_or(Some(width), |size| size.height_for(width))
    }

    pub fn is_drawing(&self) -> bool {
        drawn::has_signs(&self.rows, self.variant == Some(Variant::Signs))
    }

    /// Its width and height in cells.
    pub fn extent(&self, as_drawing: bool) -> (usize, usize) {
        if as_drawing { drawn::size(&self.rows) } else { (self.width(), self.rows.len()) }
    }

    /// Whether a grid of this size can be filled by the block's rules.
    pub fn fits(&self, width: usize, height: usize) -> bool {
        fillable(width, height, self.variant.is_none_or(Variant::unique_lines))
    }

    /// Reads all its puzzles.
    pub fn read(mut self, found: &mut Found, keep_going: &mut dyn FnMut() -> bool) -> Result<(), ReadError> {
        while !self.rows.is_empty() {
            self.read_first(found, keep_going)?;
        }
        Ok(())
    }

    /// Reads and removes at least one puzzle from the top.
    pub fn read_first(&mut self, found: &mut Found, keep_going: &mut dyn FnMut() -> bool) -> Result<(), ReadError> {
        drawn::drop_padding(&mut self.rows);
        if !self.is_drawing() {
            if let Some(lines) = self.puzzles_on_lines(keep_going) {
                for row in &self.rows[..lines] {
                    found.push_back(self.one_line(row)?);
                }
                self.rows.drain(..lines);
                return Ok(());
            }
            if let Some((rows, used)) = sheet::first_grid(self, keep_going)? {
                self.rows.drain(..used);
                found.extend((!rows.is_empty()).then(|| self.entry(rows)).transpose()?);
                return Ok(());
            }
        }
        let rows = std::mem::take(&mut self.rows);
        found.push_back(self.entry(rows)?);
        Ok(())
    }

    fn line_width(&self, row: &Row) -> Option<usize> {
        let cells = row.marks.len();
        match self.size {
            Some(Size { sides: [width, height], .. }) => (width * height == cells).then_some(width),
            None => row.group.or_else(|| width_of_one_line(cells)),
        }
    }

    fn one_line(&self, row: &Row) -> Result<Entry, ReadError> {
        let width = self.line_width(row).unwrap_or(1);
        self.entry(row.marks.chunks(width).map(|marks| Row::new(row.line, marks.to_vec())).collect())
    }

    /// How many of the first rows are each a whole puzzle. Lines of 16, 25 or 36 cells could as well be the rows of
    /// one grid: then what solves decides.
    fn puzzles_on_lines(&self, keep_going: &mut dyn FnMut() -> bool) -> Option<usize> {
        let whole = self.rows.iter().take_while(|row| self.line_width(row).is_some()).count();
        let (first, all_whole) = (self.rows[..whole].first()?, whole == self.rows.len());
        let (width, longest) = (first.marks.len(), usize::from(MAX_SIDE));
        let cannot_be_rows = self.size.is_some()
            || whole < MIN_SIDE.into() && all_whole
            || self.rows[..whole].iter().any(|row| row.marks.len() != width)
            || !first.sheet && (width > longest || whole > longest);
        if cannot_be_rows {
            return Some(whole);
        }
        let mut solves = |entry: Result<Entry, ReadError>| entry.is_ok_and(|entry| is_puzzle(&entry.draft, keep_going));
        let sample = &self.rows[..whole.min(longest)];
        let solved = sample.iter().filter(|row| solves(self.one_line(row))).count();
        // One row of 16 in four solves as a 4x4 by chance. Longer ones hardly ever do.
        let quarters = if width == 16 { 3 } else { 1 };
        let convincing = 4 * solved >= quarters * sample.len() && (all_whole || width > 16 || whole > 16);
        (convincing && !solves(self.entry(self.rows.clone()))).then_some(whole)
    }
}

/// Whether the sides are in range, and some grid of that size keeps the rules.
pub(super) fn fillable(width: usize, height: usize, unique_lines: bool) -> bool {
    let sides = u32::try_from(width).ok().zip(u32::try_from(height).ok());
    let sides = sides.and_then(|(width, height)| check_sides(width, height).ok());
    sides.is_some_and(|(width, height)| check_fillable(width, height, unique_lines).is_ok())
}
