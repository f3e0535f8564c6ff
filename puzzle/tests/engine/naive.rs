//! The rules, techniques and a solver, written straight from their definitions. It shares no logic with the engine.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use binrace_puzzle::{Cell, Digit, Draft, Grid, Rule, SignKind, Technique};

use crate::{cell, with};

const DIGITS: [Digit; 2] = [Digit::Zero, Digit::One];

/// The rows, and the columns.
fn lines(grid: &Grid) -> [Vec<Vec<Cell>>; 2] {
    let (width, height) = (grid.width(), grid.height());
    [
        (0..height).map(|row| (0..width).map(|col| cell(row, col)).collect()).collect(),
        (0..width).map(|col| (0..height).map(|row| cell(row, col)).collect()).collect(),
    ]
}

fn values(grid: &Grid, line: &[Cell]) -> Vec<Option<Digit>> {
    line.iter().map(|&cell| grid.get(cell)).collect()
}

fn share(len: usize, digit: Digit) -> usize {
    if digit == Digit::One { len.div_ceil(2) } else { len / 2 }
}

/// Every broken rule. Of three or more equal lines, each is paired with the one before it.
pub fn violations(draft: &Draft, grid: &Grid) -> BTreeSet<(Rule, Vec<Cell>)> {
    let mut broken = BTreeSet::new();
    for parallel in lines(grid) {
        for (index, line) in parallel.iter().enumerate() {
            let runs = line.chunk_by(|&a, &b| grid.get(a) == grid.get(b));
            let triples = runs.filter(|run| run.len() >= 3 && grid.get(run[0]).is_some());
            broken.extend(triples.map(|run| (Rule::Triple, run.to_vec())));
            for digit in DIGITS {
                let holders: Vec<Cell> = line.iter().copied().filter(|&cell| grid.get(cell) == Some(digit)).collect();
                if holders.len() > share(line.len(), digit) {
                    broken.insert((Rule::Balance, holders));
                }
            }
            if draft.unique_lines() && !values(grid, line).contains(&None) {
                let twin = parallel[..index].iter().rfind(|other| values(grid, other) == values(grid, line));
                broken.extend(twin.map(|twin| (Rule::Duplicate, [&twin[..], line].concat())));
            }
        }
    }
    for sign in draft.signs() {
        if let [Some(a), Some(b)] = sign.cells.map(|cell| grid.get(cell))
            && (a == b) != (sign.kind == SignKind::Same)
        {
            broken.insert((Rule::Sign, sign.cells.to_vec()));
        }
    }
    broken
}

/// Up to two solutions, by plain backtracking.
pub fn solutions(draft: &Draft) -> Vec<Grid> {
    fn extend(draft: &Draft, grid: &Grid, found: &mut Vec<Grid>) {
        let Some(grid) = exhaust(draft, grid, &BASICS) else { return };
        match grid.cells().find(|&cell| grid.get(cell).is_none()) {
            None => found.push(grid),
            Some(cell) => {
                for digit in DIGITS {
                    if found.len() < 2 {
                        extend(draft, &with(&grid, cell, Some(digit)), found);
                    }
                }
            }
        }
    }
    let mut found = Vec::new();
    extend(draft, draft.givens(), &mut found);
    found
}

pub const BASICS: [Technique; 4] = [Technique::Pair, Technique::Sandwich, Technique::Count, Technique::Sign];

/// Whether the basics and these other techniques fill the grid.
pub fn yields_to(draft: &Draft, others: &[Technique]) -> bool {
    exhaust(draft, draft.givens(), &[&BASICS, others].concat()).is_some_and(|grid| grid.is_full())
}

/// Applies the techniques until they find no more. `None` if a rule is then broken.
fn exhaust(draft: &Draft, grid: &Grid, techniques: &[Technique]) -> Option<Grid> {
    let mut grid = grid.clone();
    while let Some(found) = techniques.iter().map(|&by| forced(draft, &grid, by)).find(|found| !found.is_empty()) {
        found.into_iter().for_each(|(cell, digit)| grid.set(cell, Some(digit)));
    }
    violations(draft, &grid).is_empty().then_some(grid)
}

fn legal_lines(len: usize) -> &'static [Vec<Digit>] {
    static BY_LENGTH: [OnceLock<Vec<Vec<Digit>>>; 21] = [const { OnceLock::new() }; 21];
    BY_LENGTH[len].get_or_init(|| {
        let balanced = (0u32..1 << len).filter(|ones| ones.count_ones() as usize == share(len, Digit::One));
        let lines = balanced.map(|ones| (0..len).map(|place| DIGITS[(ones >> place & 1) as usize]).collect::<Vec<_>>());
        lines.filter(|line| line.windows(3).all(|three| three[0] != three[1] || three[1] != three[2])).collect()
    })
}

/// Every empty cell that one technique fills.
pub fn forced(draft: &Draft, grid: &Grid, technique: Technique) -> Vec<(Cell, Digit)> {
    let mut found = Vec::new();
    for parallel in lines(grid) {
        for line in &parallel {
            let known = values(grid, line);
            let empty: Vec<usize> = (0..line.len()).filter(|&place| known[place].is_none()).collect();
            let place_of = |cell| line.iter().position(|&other| other == cell);
            let signs = draft.signs().iter().filter_map(|sign| {
                Some((place_of(sign.cells[0])?, place_of(sign.cells[1])?, sign.kind == SignKind::Same))
            });
            let signs: Vec<_> = signs.collect();
            let fits = |full: &[Digit]| known.iter().zip(full).all(|(known, digit)| known.is_none_or(|k| k == *digit));
            let mut finishes = Vec::new();
            if technique == Technique::AvoidTriple && !empty.is_empty() {
                finishes.extend(legal_lines(line.len()).iter().filter(|full| fits(full)));
                finishes.retain(|full| signs.iter().all(|&(a, b, same)| (full[a] == full[b]) == same));
            }
            for (&place, digit) in empty.iter().flat_map(|place| DIGITS.map(|digit| (place, digit))) {
                let holds = |offset| place.checked_add_signed(offset).and_then(|at| *known.get(at)?) == Some(digit);
                let ruled_out = match technique {
                    Technique::Pair => holds(-1) && holds(-2) || holds(1) && holds(2),
                    Technique::Sandwich => holds(-1) && holds(1),
                    Technique::Count => known.iter().filter(|&&k| k == Some(digit)).count() == share(line.len(), digit),
                    Technique::Sign => signs.iter().any(|&(a, b, same)| {
                        (a == place || b == place) && known[a + b - place].is_some_and(|end| (end == digit) != same)
                    }),
                    Technique::AvoidTriple => finishes.iter().all(|full| full[place] != digit),
                    Technique::UniqueLine if draft.unique_lines() && empty.len() == 2 => {
                        let mut full = parallel.iter().filter_map(|other| values(grid, other).into_iter().collect());
                        full.any(|full: Vec<Digit>| {
                            fits(&full) && full[place] == digit && full[empty[0]] != full[empty[1]]
                        })
                    }
                    Technique::UniqueLine | Technique::Lookahead => false,
                    other => panic!("the naive solver does not know {other}"),
                };
                found.extend(ruled_out.then_some((line[place], digit.flipped())));
            }
        }
    }
    found
}
