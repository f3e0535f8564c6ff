//! Finds the grid in a spreadsheet, where an empty row may be a row of blanks, a margin or a gap between puzzles.
//!
//! The cells are taken as they stand if they make a puzzle. Otherwise a reading without some empty edges is taken if
//! that makes one, or if the sheet's own size is impossible.

use std::cmp::Reverse;
use std::ops::Range;

use super::ReadError;
use super::block::{Block, fillable, is_puzzle};
use super::marks::{EMPTY, Row};

/// More empty lines than this at one edge leave a puzzle with several solutions.
const MAX_EMPTY_EDGE: usize = 2;

/// The rows of the sheet's first grid, and how many rows that uses up. `None` to take the block as it stands.
pub(super) fn first_grid(block: &Block) -> Result<Option<(Vec<Row>, usize)>, ReadError> {
    let (rows, width) = (&block.rows, block.width());
    if !rows.iter().all(|row| row.sheet) {
        return Ok(None);
    }
    let Some(filled_rows) = filled(rows.len(), |row| !rows[row].is_all(EMPTY)) else {
        return Ok((!fillable(width, rows.len(), false)).then(|| (Vec::new(), rows.len())));
    };
    if rows.iter().any(|row| row.marks.len() != width) {
        return Ok(None);
    }
    let has_gap = filled_rows.clone().any(|row| rows[row].is_all(EMPTY));
    let has_margin = filled_rows.len() < rows.len() || filled_columns(rows).len() < width;
    if !has_gap && !has_margin || block.entry(rows.clone()).is_ok_and(|entry| is_puzzle(&entry.draft)) {
        return Ok(None);
    }

    // Square puzzles one above another, with empty rows between.
    for end in filled_rows.clone().filter(|&row| rows[row].is_all(EMPTY)).take(usize::from(crate::MAX_SIDE)) {
        let columns = filled_columns(&rows[..end]).len();
        let about_square = (end - filled_rows.start).abs_diff(columns) <= MAX_EMPTY_EDGE;
        if about_square
            && filled_rows.end - end + MAX_EMPTY_EDGE > columns
            && let Some(best) = readings(block, &rows[..end]).into_iter().next().filter(|best| best.square)
            && (best.solves || !block.fits(width, rows.len()) && best.rows.len() == width)
        {
            return Ok(Some((best.rows, end + 1)));
        }
    }

    let impossible =
        !block.fits(width, rows.len()) || block.size.is_some_and(|size| size.height_for(width) != Some(rows.len()));
    let mut readings = readings(block, rows).into_iter();
    let Some(best) = readings.next().filter(|best| impossible || best.solves && (best.square || rows.len() != width))
    else {
        return Ok(None);
    };
    if readings.next().is_some_and(|next| next.rank() == best.rank()) {
        return Err(rows[0].place(0).error(format!(
            "the sheet is {width}x{} with empty edges, and it is unclear which belong to the grid. Write each blank as a dot",
            rows.len()
        )));
    }
    Ok(Some((best.rows, rows.len())))
}

struct Reading {
    rows: Vec<Row>,
    solves: bool,
    square: bool,
    /// A table starts at the top left, or below the empty row under its title.
    usual_place: bool,
}

impl Reading {
    fn rank(&self) -> impl Ord + use<> {
        Reverse((self.solves, self.square, self.rows.len() * self.rows[0].marks.len(), self.usual_place))
    }
}

/// Every possible grid that the rows leave without some of their empty edges, likeliest first.
fn readings(block: &Block, rows: &[Row]) -> Vec<Reading> {
    let Some(filled_rows) = filled(rows.len(), |row| !rows[row].is_all(EMPTY)) else { return Vec::new() };
    let titled = block.neighbours.iter().any(|title| title.line < rows[0].line);
    let mut readings = Vec::new();
    for down in widened(filled_rows, rows.len()) {
        for across in widened(filled_columns(rows), rows[0].marks.len())
            .filter(|across| fillable(across.len(), down.len(), false))
        {
            let cut: Vec<Row> =
                rows[down.clone()].iter().map(|row| Row::new(row.line, row.marks[across.clone()].to_vec())).collect();
            if let Ok(entry) = block.entry(cut.clone()) {
                let usual_place = down.start == usize::from(titled) && across.start == 0;
                readings.push(Reading {
                    solves: is_puzzle(&entry.draft),
                    square: across.len() == down.len(),
                    rows: cut,
                    usual_place,
                });
            }
        }
    }
    readings.sort_by_key(Reading::rank);
    readings
}

fn filled(count: usize, is_filled: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    Some((0..count).find(|&index| is_filled(index))?..(0..count).rfind(|&index| is_filled(index))? + 1)
}

fn filled_columns(rows: &[Row]) -> Range<usize> {
    let width = rows.first().map_or(0, |row| row.marks.len());
    filled(width, |col| rows.iter().any(|row| row.marks[col].symbol != EMPTY)).unwrap_or(0..0)
}

/// The range with each number of empty lines that may be kept on each side.
fn widened(range: Range<usize>, limit: usize) -> impl Iterator<Item = Range<usize>> {
    let ends = range.end..=limit.min(range.end + MAX_EMPTY_EDGE);
    (range.start.saturating_sub(MAX_EMPTY_EDGE)..=range.start)
        .flat_map(move |start| ends.clone().map(move |end| start..end))
}
