//! The text form: plain rows, or a framed drawing when there are signs.

use crate::text::Symbols;
use crate::{Draft, SignKind};

pub(super) fn write(draft: &Draft, symbols: Symbols) -> String {
    let grid = draft.givens();
    let header = match (draft.unique_lines(), draft.signs().is_empty()) {
        (true, true) => "",
        (true, false) => "# variant: classic\n",
        (false, true) => "# variant: repeats\n",
        (false, false) => "# variant: signs\n",
    };
    if draft.signs().is_empty() {
        return header.to_owned() + &symbols.draw(grid);
    }
    // Cells are two lines and four columns apart, so a sign falls halfway between its ends.
    let mut canvas = vec![vec![' '; 4 * usize::from(grid.width()) - 3]; 2 * usize::from(grid.height()) - 1];
    for cell in grid.cells() {
        canvas[2 * usize::from(cell.row)][4 * usize::from(cell.col)] = symbols.of(grid.get(cell));
    }
    for sign in draft.signs() {
        let [a, b] = sign.cells;
        canvas[usize::from(a.row + b.row)][2 * usize::from(a.col + b.col)] =
            if sign.kind == SignKind::Same { '=' } else { '×' };
    }
    canvas.iter().fold(header.to_owned(), |text, line| text + "| " + &String::from_iter(line) + " |\n")
}
