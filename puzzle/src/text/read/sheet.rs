//! Finds the grid in a spreadsheet, where an empty row may be a row of blanks, a margin or a gap between puzzles.
//!
//! The cells are taken as they stand if they make a puzzle. Otherwise a reading without some empty edges is taken if
//! that makes one, or if the sheet's own size is impossible.

use std::cmp::Reverse;
use std::ops::Range;

use super::block::{Block, fillable};
use super::marks::EMPTY;
use super::row::Row;
use super::trial::is_puzzle;
use super::{ReadError, ReadErrorKind};
use crate::MIN_SIDE;

/// A puzzle with one solution hardly ever has more empty lines than this at one edge.
const MAX_EMPTY_EDGE: usize = 3;
/// A puzzle has few empty rows of its own, so the one that ends it is among the first.
const GAPS_TRIED: usize = 8;

/// The rows of the sheet's first grid, and how many rows that uses up. `None` to take the block as it stands.
pub(super) fn first_grid(
    block: &Block,
    keep_going: &mut dyn FnMut() -> bool,
) -> Result<Option<(Vec<Row>, usize)>, ReadError> {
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
    if !has_gap && !has_margin {
        return Ok(None);
    }
    // A stack of puzzles often solves as one tall grid too. It shows by its gaps, which come at even steps.
    let mut stack = top_of_stack(block, filled_rows.clone(), keep_going);
    let is_regular = |(top, used): &mut (Reading, usize)| {
        let height = top.rows.len();
        let mut gaps = (*used - 1..filled_rows.end).step_by(height + 1);
        top.solves
            && (top.square || gaps.len() > 1)
            && gaps.all(|gap| rows[gap].is_all(EMPTY) && rows.len() - gap > height)
    };
    if let Some((top, used)) = stack.take_if(is_regular) {
        return Ok(Some((top.rows, used)));
    }
    let mut solves_as_it_stands = || block.entry(rows.clone()).is_ok_and(|entry| is_puzzle(&entry.draft, keep_going));
    if width % 2 == 0 && !writes_blanks(rows) && solves_as_it_stands() {
        return Ok(None);
    }
    let readings = readings(block, rows, keep_going);
    if let Some((top, used)) = stack.filter(|_| !readings.first().is_some_and(|best| best.solves)) {
        return Ok(Some((top.rows, used)));
    }

    let impossible =
        !block.fits(width, rows.len()) || block.size.is_some_and(|size| size.height_for(width) != Some(rows.len()));
    let mut readings = readings.into_iter();
    let Some(best) =
        readings.next().filter(|best| impossible || best.tight || best.solves && (best.square || rows.len() != width))
    else {
        return Ok(None);
    };
    if readings.next().is_some_and(|next| next.rank() == best.rank()) {
        return Err(rows[0].place(0).error(format!(
            "the sheet is {width}x{} with empty edges, and it is unclear which belong to the grid. Write each blank as a dot",
            rows.len()
        )).of_kind(ReadErrorKind::Blanks));
    }
    Ok(Some((best.rows, rows.len())))
}

/// The first of several puzzles with empty rows between them, and how many rows it uses up.
fn top_of_stack(
    block: &Block,
    filled_rows: Range<usize>,
    keep_going: &mut dyn FnMut() -> bool,
) -> Option<(Reading, usize)> {
    let (rows, width) = (&block.rows, block.width());
    let shortest = filled_rows.start + usize::from(MIN_SIDE) / 2;
    let gaps = (shortest..filled_rows.end).filter(|&row| rows.len() > width && rows[row].is_all(EMPTY));
    let tops = gaps
        .take(GAPS_TRIED)
        .filter_map(|gap| Some((readings(block, &rows[..gap], keep_going).into_iter().next()?, gap + 1)));
    let is_likely = |(top, used): &(Reading, usize)| {
        let room_for_another = rows.len() - used >= top.rows.len();
        room_for_another && (top.solves || !block.fits(width, rows.len()) && top.square && top.rows.len() == width)
    };
    tops.filter(is_likely).min_by_key(|(top, _)| top.rank())
}

struct Reading {
    rows: Vec<Row>,
    solves: bool,
    /// It has no empty edge, in a sheet where blanks are written out.
    tight: bool,
    square: bool,
    /// A table starts at the left, and at the top or below the empty row under its title.
    usual_place: [bool; 2],
}

impl Reading {
    fn rank(&self) -> impl Ord + use<> {
        // Odd squares are rare, and an even one with a margin often solves as one.
        let (cells, even) = (self.rows.len() * self.rows[0].marks.len(), self.rows.len().is_multiple_of(2));
        Reverse((self.solves, self.tight, self.square, even, cells, self.usual_place))
    }
}

/// Every possible grid that the rows leave without some of their empty edges, likeliest first.
fn readings(block: &Block, rows: &[Row], keep_going: &mut dyn FnMut() -> bool) -> Vec<Reading> {
    let Some(filled_rows) = filled(rows.len(), |row| !rows[row].is_all(EMPTY)) else { return Vec::new() };
    let titled = block.neighbours.iter().any(|title| title.line < rows[0].line);
    let (filled_columns, writes_blanks) = (filled_columns(rows), writes_blanks(rows));
    let mut readings = Vec::new();
    for down in widened(filled_rows.clone(), rows.len()) {
        for across in widened(filled_columns.clone(), rows[0].marks.len())
            .filter(|across| fillable(across.len(), down.len(), false))
        {
            if !keep_going() {
                return Vec::new();
            }
            let cut: Vec<Row> =
                rows[down.clone()].iter().map(|row| Row::new(row.line, row.marks[across.clone()].to_vec())).collect();
            if let Ok(entry) = block.entry(cut.clone()) {
                let usual_place = [across.start == 0, down.start == usize::from(titled)];
                readings.push(Reading {
                    solves: is_puzzle(&entry.draft, keep_going),
                    tight: writes_blanks && down == filled_rows && across == filled_columns,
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

/// Whether the sheet has no empty field among its cells, so that its empty lines are no part of a grid.
fn writes_blanks(rows: &[Row]) -> bool {
    let columns = filled_columns(rows);
    rows.iter().all(|row| row.is_all(EMPTY) || row.marks[columns.clone()].iter().all(|mark| mark.symbol != EMPTY))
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
