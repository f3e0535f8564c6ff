//! The puzzle as clauses in DIMACS CNF. The first variables are the cells, row by row, and true is 1.

use super::variables::{variable, variables_by_line};
use crate::{Digit, Draft, SignKind};

pub(super) fn write(draft: &Draft) -> String {
    let grid = draft.givens();
    let mut formula = Formula { variables: grid.cell_count() as i32, clauses: 0, text: String::new() };
    for (cell, digit) in grid.filled() {
        formula.add([if digit == Digit::One { 1 } else { -1 } * variable(grid, cell)]);
    }
    for sign in draft.signs() {
        let [a, b] = sign.cells.map(|cell| variable(grid, cell));
        let b = if sign.kind == SignKind::Same { -b } else { b };
        formula.add([a, b]);
        formula.add([-a, -b]);
    }
    for lines in variables_by_line(grid) {
        for line in &lines {
            for three in line.windows(3) {
                formula.add(three.iter().copied());
                formula.add(three.iter().map(|cell| -cell));
            }
            let (at_least, share) = (formula.count(line), line.len().div_ceil(2));
            formula.add([at_least[share - 1]]);
            formula.add([-at_least[share]]);
        }
        if draft.unique_lines() {
            pairs_of(&lines).for_each(|(a, b)| formula.differ(a, b));
        }
    }
    let (width, height, Formula { variables, clauses, text }) = (grid.width(), grid.height(), formula);
    format!(
        "c A {width}x{height} binary puzzle. Variables 1 to {} are its cells, row by row, and true is 1.\n\
         p cnf {variables} {clauses}\n{text}",
        grid.cell_count()
    )
}

/// Every two of the lines.
fn pairs_of(lines: &[Vec<i32>]) -> impl Iterator<Item = (&Vec<i32>, &Vec<i32>)> {
    lines.iter().enumerate().flat_map(|(index, a)| lines[index + 1..].iter().map(move |b| (a, b)))
}

struct Formula {
    variables: i32,
    clauses: usize,
    text: String,
}

impl Formula {
    fn fresh(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    fn add(&mut self, literals: impl IntoIterator<Item = i32>) {
        self.text.extend(literals.into_iter().map(|literal| format!("{literal} ")));
        self.text.push_str("0\n");
        self.clauses += 1;
    }

    /// A totalizer: the k-th variable returned is true exactly when more than k of the cells are.
    fn count(&mut self, cells: &[i32]) -> Vec<i32> {
        if cells.len() == 1 {
            return cells.to_vec();
        }
        let (left, right) = cells.split_at(cells.len() / 2);
        let (left, right) = (self.count(left), self.count(right));
        let sum: Vec<i32> = cells.iter().map(|_| self.fresh()).collect();
        let at_least = |unary: &[i32], count: usize| count.checked_sub(1).map(|index| unary[index]);
        let not = |literal: Option<i32>| literal.map(|literal| -literal);
        for (i, j) in (0..=left.len()).flat_map(|i| (0..=right.len()).map(move |j| (i, j))) {
            if let Some(reached) = at_least(&sum, i + j) {
                self.add([not(at_least(&left, i)), not(at_least(&right, j)), Some(reached)].into_iter().flatten());
            }
            if let Some(passed) = sum.get(i + j) {
                self.add([left.get(i).copied(), right.get(j).copied(), Some(-passed)].into_iter().flatten());
            }
        }
        sum
    }

    /// Lines with as many 1s differ exactly when the first has a 1 where the second has a 0. Each helper variable is
    /// defined both ways, so that a puzzle has as many models as solutions.
    fn differ(&mut self, first: &[i32], second: &[i32]) {
        let mut somewhere = Vec::new();
        for (&a, &b) in first.iter().zip(second) {
            let here = self.fresh();
            self.add([-here, a]);
            self.add([-here, -b]);
            self.add([here, -a, b]);
            somewhere.push(here);
        }
        self.add(somewhere);
    }
}
