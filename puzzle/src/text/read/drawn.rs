//! Takes the drawing out of rows: the spaces that only pad a frame, and the signs between cells.

use super::ReadError;
use super::marks::{Mark, is_sign};
use super::row::Row;
use crate::{Cell, Sign, SignKind};

/// Inside a frame a space is a blank, unless blanks are written some other way or every other place is a space.
pub(super) fn drop_padding(rows: &mut [Row]) {
    if !rows.iter().any(|row| row.has(&[' '])) {
        return;
    }
    let only_at_ends = |row: &Row| {
        let spaces = (0..row.marks.len()).filter(|&place| row.marks[place].symbol == ' ');
        spaces.eq([0, row.marks.len().saturating_sub(1)])
    };
    let written = rows.iter().any(|row| row.has(&['.', '-', '_', '=', '×'])) || rows.iter().all(only_at_ends);
    let spaced_from = (0..2).find(|&first| {
        let padded = |row: &Row| row.marks.iter().skip(1 - first).step_by(2).all(|mark| mark.symbol == ' ');
        rows.iter().all(|row| padded(row) && row.marks.len() % 2 == 1 && row.marks.len() >= 7)
    });
    for row in rows {
        let mut places = 0..;
        match spaced_from {
            _ if written => row.marks.retain(|mark| mark.symbol != ' '),
            Some(first) => row.marks.retain(|_| places.next().is_some_and(|place: usize| place % 2 == first)),
            None => {}
        }
    }
}

/// Whether the rows are a drawing with signs. An `x` is one only beside other signs, or where signs are expected.
pub(super) fn has_signs(rows: &[Row], expected: bool) -> bool {
    let any = |symbols: &[char]| rows.iter().any(|row| row.has(symbols));
    any(&['=', '×']) || expected && any(&['x']) && any(&['.']) && !any(&['o', 'O'])
}

/// The width and height of a drawing, or of a piece of one, in cells.
pub(super) fn size(rows: &[Row]) -> (usize, usize) {
    let cells =
        |row: &Row| row.marks.iter().filter(|mark| !is_sign(mark.symbol) && !"x ".contains(mark.symbol)).count();
    let mut widths = rows.iter().map(cells).filter(|&width| width > 0);
    widths.next().map_or((0, 0), |width| (width, 1 + widths.count()))
}

/// Removes the signs, which stand between two cells of a row, or on a line of their own under a cell.
pub(super) fn take_signs(rows: &mut Vec<Row>) -> Result<Vec<Sign>, ReadError> {
    let x_is_a_cell = rows.iter().any(|row| row.has(&['o', 'O', '×']));
    let kind = |mark: &Mark| match mark.symbol {
        '=' => Some(SignKind::Same),
        symbol => (is_sign(symbol) || symbol == 'x' && !x_is_a_cell).then_some(SignKind::Different),
    };
    let cell = |row: usize, col: usize| Cell { row: row.min(255) as u8, col: col.min(255) as u8 };
    let (mut signs, mut kept) = (Vec::new(), Vec::<Row>::new());
    let last_with_cells = rows.iter().rposition(|row| row.marks.iter().any(|mark| kind(mark).is_none()));
    for (position, row) in rows.iter().enumerate() {
        let cells: Vec<Mark> = row.marks.iter().filter(|mark| kind(mark).is_none()).copied().collect();
        for (index, mark) in row.marks.iter().enumerate() {
            let Some(kind) = kind(mark) else { continue };
            let ends = if cells.is_empty() {
                let above = kept.last().filter(|_| Some(position) < last_with_cells);
                let col = above.and_then(|above| above.marks.iter().position(|cell| cell.column == mark.column));
                col.map(|col| [cell(kept.len() - 1, col), cell(kept.len(), col)])
            } else {
                let before = cells.iter().filter(|cell| cell.column < mark.column).count();
                (1..cells.len()).contains(&before).then(|| [cell(kept.len(), before - 1), cell(kept.len(), before)])
            };
            let misplaced =
                || row.place(index).error("a sign must stand between two cells, or right under one and over another");
            signs.push(Sign { cells: ends.ok_or_else(misplaced)?, kind });
        }
        if !cells.is_empty() {
            kept.push(Row::new(row.line, cells));
        }
    }
    *rows = kept;
    signs.sort_unstable();
    Ok(signs)
}
