//! From the rows of one grid to its draft, or to what is wrong with their shape.

use super::block::{Block, Size, fillable};
use super::marks::BLANKS;
use super::row::Row;
use super::{Entry, Place, ReadError, ReadErrorKind, alphabet, drawn};
use crate::shape::check_sides;
use crate::{Draft, MAX_SIDE, MIN_SIDE, Variant};

impl Block {
    /// One grid from these rows.
    pub fn entry(&self, mut rows: Vec<Row>) -> Result<Entry, ReadError> {
        let start = rows.first().map_or(Place { line: 1, column: 1 }, |row| row.place(0));
        if let Some(error) = rows.iter().find_map(|row| row.first_stray().map(|index| row.stray_error(index))) {
            return Err(error);
        }
        let drawn = drawn::has_signs(&rows, self.variant == Some(Variant::Signs));
        let signs = if drawn {
            drawn::take_signs(&mut rows).map_err(|error| error.of_kind(ReadErrorKind::Sign))?
        } else {
            Vec::new()
        };
        self.check_shape(&rows, start)?;
        let (givens, symbols) = alphabet::read(&rows)?;
        let unique_lines = self.variant.map_or(signs.is_empty(), Variant::unique_lines);
        let draft = Draft::new(givens, unique_lines, signs).map_err(|error| start.error(error))?;
        Ok(Entry { draft, symbols, line: start.line })
    }

    fn check_shape(&self, rows: &[Row], start: Place) -> Result<(), ReadError> {
        let lengths = || rows.iter().map(|row| row.marks.len());
        // The commonest length, so that the odd row is blamed even if it comes first.
        let width =
            lengths().rev().max_by_key(|&length| lengths().filter(|&other| other == length).count()).unwrap_or(0);
        let is_misshapen = lengths().any(|length| length != width) || !fillable(width, rows.len(), false);
        if is_misshapen && has_lost_spaces(rows) {
            return Err(start.error(
                "the blanks look like spaces, but the lines differ in length. Write a dot for each blank, or make every line as long as the grid is wide",
            ).of_kind(ReadErrorKind::Blanks));
        }
        if let Some(index) = lengths().position(|length| length != width) {
            let (row, others) = (&rows[index], if index == 0 { "below" } else { "above" });
            let reason = format!("this row has {}, but the rows {others} have {width}", cells(row.marks.len()));
            return Err(row.place(width).vague_error(reason).of_kind(ReadErrorKind::UnevenRows));
        }
        let height = rows.len();
        // A grid that is one row short has probably lost it to a line that passed for a title.
        if !fillable(width, height, false)
            && fillable(width, height + 1, false)
            && let Some(note) = self.neighbours.iter().min_by_key(|note| note.marks.len().abs_diff(width))
        {
            return Err(note.misfit_error());
        }
        if let Some(size @ Size { sides: [a, b], place }) = self.size
            && size.height_for(width) != Some(height)
        {
            let reason = format!(
                "the size line says {a}x{b}, but the grid from line {} is {width}x{height}. Correct the line, or remove it if it is no size",
                start.line
            );
            return Err(place.error(reason));
        }
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let checked = match check_sides(side(width), side(height)) {
            Ok(_) => Ok(()),
            Err(_) if height == 1 => Err(start.vague_error(format!(
                "a line of {} is no grid: each side must be {MIN_SIDE} to {MAX_SIDE}, and a puzzle on one line must be square",
                cells(width)
            ))),
            Err(_) if height > MAX_SIDE.into() => Err(rows[usize::from(MAX_SIDE)].place(0).error(format!(
                "the grid has more than {MAX_SIDE} rows, but each side must be {MIN_SIDE} to {MAX_SIDE}. Put an empty line between puzzles"
            ))),
            Err(_) if height < MIN_SIDE.into() && width >= MIN_SIDE.into() => Err(start.error(format!(
                "these {height} rows of {} look like a part of a grid, which has at least {MIN_SIDE} rows. Write all its rows together, with a dot for each blank",
                cells(width)
            ))),
            Err(error) => Err(start.vague_error(error)),
        };
        checked.map_err(|error| error.of_kind(ReadErrorKind::Size))
    }
}

/// Whether the rows have no blank, but gaps in differing places: an editor has cut the spaces off their ends.
fn has_lost_spaces(rows: &[Row]) -> bool {
    let gaps = |row: &Row| Vec::from_iter(row.marks.windows(2).map(|two| two[1].column - two[0].column));
    let differ = |two: &[Row]| gaps(&two[0]).into_iter().zip(gaps(&two[1])).any(|(a, b)| a != b);
    rows.iter().all(|row| !row.sheet && !row.has(&BLANKS) && !row.has(&['x', '?', '*'])) && rows.windows(2).any(differ)
}

fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}
