//! The puzzle as polynomial equations, in a script for Singular that prints their Gröbner basis and the solution.

use super::variables::{variable, variables_by_line};
use crate::{Draft, SignKind};

/// The sums of a line are far below this prime, so they hold as they do in the integers.
const CHARACTERISTIC: u32 = 32003;

/// Two lines differ when the product of their cells' agreements is 0. Written out it has 3^n terms, so it is built a
/// factor at a time, and reduced by the basis so far.
const KEEP_APART: &str = "\
proc keep_apart(ideal basis, int lines, int cells, int line_step, int cell_step) {
  int a; int b; int i; poly alike;
  for (a = 0; a < lines; a++) { for (b = a + 1; b < lines; b++) {
    alike = 1;
    for (i = 0; i < cells; i++) {
      alike = reduce(alike * (1 - (x(1 + a*line_step + i*cell_step) - x(1 + b*line_step + i*cell_step))^2), basis);
    }
    if (alike != 0) { basis = std(basis, alike); }
  } }
  return(basis);
}
";

const REPORT: &str = "\
basis = std(basis);
basis;
\"solutions: \" + string(vdim(basis));
if (vdim(basis) == 1) {
  int row; int col; string digits;
  for (row = 0; row < height; row++) {
    digits = \"\";
    for (col = 1; col <= width; col++) { digits = digits + string(reduce(x(row*width + col), basis)); }
    digits;
  }
}
quit;
";

pub(super) fn write(draft: &Draft) -> String {
    let grid = draft.givens();
    let (width, height, cells) = (grid.width(), grid.height(), grid.cell_count());
    let sum = |variables: &[i32]| variables.iter().map(|x| format!("x({x})")).collect::<Vec<_>>().join("+");

    let mut equations: Vec<String> =
        grid.filled().map(|(cell, digit)| format!("x({})-{digit}", variable(grid, cell))).collect();
    for sign in draft.signs() {
        let [a, b] = sign.cells.map(|cell| variable(grid, cell));
        equations.push(if sign.kind == SignKind::Same { format!("x({a})-x({b})") } else { sum(&[a, b]) + "-1" });
    }
    equations.extend((1..=cells).map(|x| format!("x({x})^2-x({x})")));
    for line in variables_by_line(grid).iter().flatten() {
        equations.push(format!("{}-{}", sum(line), line.len().div_ceil(2)));
        equations.extend(line.windows(3).map(sum).map(|three| format!("({three}-1)*({three}-2)")));
    }

    let keep_apart = if draft.unique_lines() {
        format!(
            "{KEEP_APART}basis = keep_apart(basis, height, width, width, 1);\n\
             basis = keep_apart(basis, width, height, 1, width);\n"
        )
    } else {
        String::new()
    };
    format!(
        "// A {width}x{height} binary puzzle. x(1) to x({cells}) are its cells, row by row. Run: Singular -q FILE\n\
         int width = {width}; int height = {height};\n\
         ring grid = {CHARACTERISTIC}, (x(1..{cells})), dp;\n\
         option(redSB);\n\
         ideal rules =\n  {};\n\
         ideal basis = std(rules);\n{keep_apart}{REPORT}",
        equations.join(",\n  ")
    )
}
