//! A puzzle drawn as SVG, in black on white, for paper.

use std::fmt::Write;

use binrace_puzzle::{Cell, Grid, Puzzle, Sign, SignKind};

/// The side of a cell, in the picture's units.
const CELL: u32 = 20;

pub fn of_puzzle(puzzle: &Puzzle) -> String {
    draw(puzzle, None)
}

/// The givens are bold, and the answers light.
pub fn of_solution(puzzle: &Puzzle) -> String {
    draw(puzzle, Some(puzzle.solution().reveal()))
}

fn draw(puzzle: &Puzzle, solution: Option<&Grid>) -> String {
    let givens = puzzle.givens();
    let (width, height) = (u32::from(givens.width()) * CELL, u32::from(givens.height()) * CELL);
    let across = (CELL..height).step_by(CELL as usize).map(|y| format!("M0 {y}H{width}"));
    let down = (CELL..width).step_by(CELL as usize).map(|x| format!("M{x} 0V{height}"));
    let lines: String = across.chain(down).collect();
    let given = digits(givens, |_| true);
    let answers = solution.map(|solution| digits(solution, |cell| givens.get(cell).is_none())).unwrap_or_default();
    let signs: String = puzzle.signs().iter().map(sign).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {} {}" font-family="Arial, Helvetica, sans-serif" font-size="13" text-anchor="middle"><rect width="{width}" height="{height}" fill="#fff" stroke="#000" stroke-width="1.2"/><path d="{lines}" stroke="#555" stroke-width=".4"/><g font-weight="bold">{given}</g><g fill="#444">{answers}</g>{signs}</svg>"##,
        width + 2,
        height + 2,
    )
}

fn centre(cell: Cell) -> [u32; 2] {
    [cell.col, cell.row].map(|index| u32::from(index) * CELL + CELL / 2)
}

/// One text for each row, with a place for each of its digits.
fn digits(grid: &Grid, is_drawn: impl Fn(Cell) -> bool) -> String {
    let cells: Vec<_> =
        grid.cells().filter(|&cell| is_drawn(cell)).filter_map(|cell| Some((cell, grid.get(cell)?))).collect();
    cells.chunk_by(|(a, _), (b, _)| a.row == b.row).fold(String::new(), |mut svg, row| {
        let places = Vec::from_iter(row.iter().map(|&(cell, _)| centre(cell)[0].to_string())).join(" ");
        let text: String = row.iter().map(|(_, digit)| digit.to_string()).collect();
        let _ = write!(svg, r#"<text x="{places}" y="{}.6">{text}</text>"#, centre(row[0].0)[1] + 4);
        svg
    })
}

fn sign(sign: &Sign) -> String {
    let [[x1, y1], [x2, y2]] = sign.cells.map(centre);
    let (x, y) = (x1.midpoint(x2), y1.midpoint(y2));
    let strokes = match sign.kind {
        SignKind::Same => "m-2.2-1h4.4m0 2h-4.4",
        SignKind::Different => "m-1.8-1.8l3.6 3.6m0-3.6l-3.6 3.6",
    };
    format!(
        r##"<circle cx="{x}" cy="{y}" r="3.6" fill="#fff"/><path d="M{x} {y}{strokes}" stroke="#000" stroke-width=".8"/>"##
    )
}
