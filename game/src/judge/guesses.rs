//! The digits of a run that nothing visible forced. A person who guesses is often wrong, and a script never is.

use std::collections::HashSet;

use binrace_puzzle::{Grid, Puzzle, Technique};

use crate::records::{Millis, Move, SECOND_MS, wrong_cells};

/// A person sees this many rounds of line logic ahead.
const VISIBLE_ROUNDS: usize = 2;
const FAR_ROUNDS: usize = 4;
/// A person may enter the end of a chain first, and the steps that lead to it within this many moves.
const MOVES_OUT_OF_ORDER: usize = 5;
/// After this long, a digit may have been worked out with pencil marks or in the head.
const LONG_THOUGHT_MS: Millis = 10 * SECOND_MS;

#[derive(Default)]
pub struct Guesses {
    pub right: u16,
    pub far: u16,
    pub wrong: u16,
    /// For each move, whether the basics offered nothing anywhere before it.
    pub hard_steps: Vec<bool>,
}

/// Only a cell's first digit counts, since a later one may be remembered, or follow from the first being wrong.
pub fn count(puzzle: &Puzzle, start: &Grid, moves: &[Move]) -> Guesses {
    let (mut guesses, mut grid, mut tried) = (Guesses::default(), start.clone(), HashSet::new());
    for (index, played) in moves.iter().enumerate() {
        let is_first = played.value.is_some() && tried.insert(played.cell) && !played.hint;
        let basics = is_first.then(|| puzzle.forced(&grid, Technique::Sign));
        guesses.hard_steps.push(basics.as_ref() == Some(&grid));
        // The first wait includes reading the puzzle, or a script's idling.
        let wait_ms = index.checked_sub(1).map_or(0, |before| played.made_ms() - moves[before].made_ms());
        if basics.is_some_and(|basics| basics.get(played.cell).is_none())
            && !is_explained(puzzle, &grid, &moves[index..])
        {
            if played.value != Some(puzzle.solution().get(played.cell)) {
                guesses.wrong += 1;
            } else if wait_ms < LONG_THOUGHT_MS && wrong_cells(puzzle, &grid).next().is_none() {
                guesses.right += 1;
                guesses.far += u16::from(ahead(puzzle, &grid, FAR_ROUNDS).get(played.cell).is_none());
            }
        }
        grid.set(played.cell, played.value);
    }
    guesses
}

/// Whether the first of `moves` could be seen, perhaps through the next few. Where line logic is about to run out,
/// any cell may come from lookahead, and so counts as seen.
fn is_explained(puzzle: &Puzzle, grid: &Grid, moves: &[Move]) -> bool {
    let [played, later @ ..] = moves else { return true };
    let (mut grid, later) = (grid.clone(), &later[..later.len().min(MOVES_OUT_OF_ORDER)]);
    let mut visible = ahead(puzzle, &grid, VISIBLE_ROUNDS);
    if visible.get(played.cell).is_some() || ahead(puzzle, &visible, 1) == visible {
        return true;
    }
    loop {
        let next = ahead(puzzle, &grid, 1);
        let before = grid.empty_count();
        for step in later.iter().filter(|step| step.value.is_some() && next.get(step.cell) == step.value) {
            grid.set(step.cell, step.value);
        }
        if grid.empty_count() == before {
            return false;
        }
        visible = ahead(puzzle, &grid, 1);
        if visible.get(played.cell).is_some() {
            return true;
        }
    }
}

fn ahead(puzzle: &Puzzle, grid: &Grid, rounds: usize) -> Grid {
    (0..rounds).fold(grid.clone(), |grid, _| puzzle.forced(&grid, Technique::UniqueLine))
}
