//! Makes puzzles: fills a grid, picks the clues that it needs, and keeps the result if it has the right difficulty.

mod answer_key;
mod clues;
mod dice;
mod fill;
mod reach;
mod recipe;

use answer_key::AnswerKey;
use clues::Clue;
use dice::Dice;
use reach::{Beyond, Reach};
pub use recipe::{Recipe, RecipeError};

use crate::position::Position;
use crate::search::Search;
use crate::{Difficulty, Draft, Grid, Puzzle, Variant};

/// A minimal puzzle need not need lookahead. On small grids it seldom does, and on some it never can.
const TRIES_FOR_LOOKAHEAD: u32 = 2000;

/// Short of expert, a large grid's clues are tried only in groups of up to this many. That halves the time, and leaves
/// about three more givens in a hundred cells.
const LARGE_GRID_GRAIN: usize = 6;

impl Recipe {
    /// Makes a puzzle. A seed gives the same one on every machine.
    pub fn generate(&self, seed: [u8; 32]) -> Puzzle {
        let mut dice = Dice::new(seed);
        let mut make = || loop {
            let solution = fill::full_grid(self, &mut dice);
            if let Some(clues) = self.pick_clues(&solution, &mut dice) {
                return Puzzle::proven(self.draft(&clues), solution);
            }
        };
        let mut hardest = make();
        if self.difficulty() == Difficulty::Expert {
            let mut grade = hardest.grade();
            for _ in 0..TRIES_FOR_LOOKAHEAD {
                if grade == Difficulty::Expert {
                    break;
                }
                let next = make();
                let next_grade = next.grade();
                if next_grade > grade {
                    (hardest, grade) = (next, next_grade);
                }
            }
        }
        hardest
    }

    fn blank(&self) -> Position {
        Position::blank(self.width(), self.height(), self.variant().unique_lines())
    }

    /// The clues of a puzzle with this solution, or `None` if those that it tried miss the recipe.
    fn pick_clues(&self, solution: &Grid, dice: &mut Dice) -> Option<Vec<Clue>> {
        let difficulty = self.difficulty();
        // A hard puzzle must need `unique_line` if it is small and classic, and otherwise `avoid_triple`.
        let classic = self.variant().unique_lines();
        let small = self.width().max(self.height()) <= 14;
        let by_unique_line = classic && small;
        let allowed = Beyond {
            avoid_triple: difficulty >= Difficulty::Hard,
            unique_line: difficulty >= Difficulty::Hard && by_unique_line,
        };
        let key = AnswerKey::new(solution);
        let blank = Reach::new(&key, allowed);
        let offered = clues::offer(solution, self.variant() == Variant::Signs, dice);
        let gathered = clues::gather(blank.clone(), &offered);
        let grain = if small || difficulty == Difficulty::Expert { 1 } else { LARGE_GRID_GRAIN };
        let mut kept = clues::prune(blank.clone(), &gathered, grain, &mut |_, _| Some(true))?;

        let easy_givens = Difficulty::easy_givens(solution.cell_count());
        match difficulty {
            Difficulty::Easy => clues::top_up(&mut kept, &offered, easy_givens),
            Difficulty::Medium if kept.len() >= easy_givens => return None,
            Difficulty::Medium => {}
            Difficulty::Hard => {
                let without_it = Beyond { avoid_triple: by_unique_line, unique_line: classic && !by_unique_line };
                let mut reach = Reach::new(&key, without_it);
                kept.iter().for_each(|&clue| reach.add(clue));
                if reach.spread(Reach::is_complete) {
                    return None;
                }
            }
            Difficulty::Expert => {
                let mut search = Search::new();
                let mut needed =
                    |clue, others: &Reach| clues::has_rival(&mut search, others.position(self.blank()), clue, solution);
                kept = clues::prune(blank, &kept, 1, &mut needed)?;
            }
        }
        let has_sign = kept.iter().any(|clue| matches!(clue, Clue::Sign(_)));
        (has_sign || self.variant() != Variant::Signs).then_some(kept)
    }

    fn draft(&self, clues: &[Clue]) -> Draft {
        let (mut givens, mut signs) = (Grid::blank(self.width(), self.height()), Vec::new());
        for &clue in clues {
            match clue {
                Clue::Given(cell, digit) => givens.set(cell, Some(digit)),
                Clue::Sign(sign) => signs.push(sign),
            }
        }
        signs.sort_unstable();
        Draft { givens, unique_lines: self.variant().unique_lines(), signs }
    }
}
