//! The run lengths of puzzle-binairo.com: `0` and `1` are givens, and `a` to `z` are 1 to 26 empty cells.

use super::block::width_of_one_line;
use super::marks::Mark;
use super::{Place, ReadError};
use crate::{Digit, Grid};

/// Reads a trimmed line. `None` if it is not in this form.
pub(super) fn read(line: usize, marks: &[Mark]) -> Option<Result<Grid, ReadError>> {
    let letter = |mark: &Mark| mark.symbol.is_ascii_lowercase();
    let digit = |mark: &Mark| matches!(mark.symbol, '0' | '1');
    // Only a z is ever followed by another letter, which is what tells this form from a word.
    let is_word = marks.windows(2).any(|two| letter(&two[0]) && letter(&two[1]) && two[0].symbol != 'z');
    let (letters, digits) =
        (marks.iter().filter(|mark| letter(mark)).count(), marks.iter().filter(|mark| digit(mark)).count());
    let others = marks.len() - letters - digits;
    let looks_like_it = letters >= 4 && digits >= 4 && others <= 2 && letters < 2 * digits;
    if !looks_like_it && (is_word || others > 0 || digits == 0) {
        return None;
    }
    let at = |mark: &Mark| Place { line, column: mark.column };
    if let Some(stray) = marks.iter().find(|mark| !letter(mark) && !digit(mark)) {
        return Some(
            Err(at(stray).error(format!("{:?} is not a run length: those are 0, 1 and a to z", stray.symbol))),
        );
    }
    let cells = marks.iter().flat_map(|mark| match mark.symbol {
        '0' | '1' => std::iter::repeat_n(Some(Digit::one_if(mark.symbol == '1')), 1),
        run => std::iter::repeat_n(None, usize::from(run as u8 - b'a') + 1),
    });
    let count = cells.clone().count();
    let Some(width) = width_of_one_line(count) else {
        let reason =
            format!("these run lengths cover {count} cells, but a grid needs a square from 16 to 1600, or 1200");
        return (digits >= 2).then(|| Err(at(&marks[marks.len() - 1]).error(reason)));
    };
    let mut grid = Grid::blank(width as u8, (count / width) as u8);
    grid.cells().zip(cells).for_each(|(cell, value)| grid.set(cell, value));
    Some(Ok(grid))
}
