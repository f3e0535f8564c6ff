//! Makes puzzles: fills a grid, picks the clues that it needs, and keeps the result if it has the right difficulty.

mod clues;
mod dice;
mod fill;
mod recipe;

use clues::{Clue, Proof};
use dice::Dice;
pub use recipe::{Recipe, RecipeError};

use crate::position::Position;
use crate::{Difficulty, Draft, Grid, Puzzle, Technique, Variant};

/// On a small grid a minimal puzzle seldom needs lookahead, and on some it never does.
const TRIES_FOR_LOOKAHEAD: u32 = 2000;

impl Recipe {
    /// Makes a puzzle. A seed gives the same one on every machine.
    pub fn generate(&self, seed: [u8; 32]) -> Puzzle {
        let mut dice = Dice::new(seed);
        let mut tries = 0;
        loop {
            tries += 1;
            let solution = fill::full_grid(self, &mut dice);
            let Some(clues) = self.pick_clues(&solution, &mut dice) else { continue };
            let puzzle = Puzzle::proven(self.draft(&clues), solution);
            if self.accepts(&puzzle, tries) {
                return puzzle;
            }
        }
    }

    fn blank(&self) -> Position {
        Position::blank(self.width(), self.height(), self.variant().unique_lines())
    }

    fn pick_clues(&self, solution: &Grid, dice: &mut Dice) -> Option<Vec<Clue>> {
        let hardest = match self.difficulty() {
            Difficulty::Easy | Difficulty::Medium => Technique::Sign,
            Difficulty::Hard => self.hard_technique(),
            Difficulty::Expert => Technique::UniqueLine,
        };
        let offered = clues::offer(solution, self.variant() == Variant::Signs, dice);
        let enough = clues::gather(self.blank(), &offered, hardest);
        let mut kept = clues::prune(self.blank(), &enough, Proof::Deduction(hardest))?;
        match self.difficulty() {
            Difficulty::Easy => clues::top_up(&mut kept, &offered, Difficulty::easy_givens(solution.cell_count())),
            Difficulty::Expert => kept = clues::prune(self.blank(), &kept, Proof::search(solution))?,
            Difficulty::Medium | Difficulty::Hard => {}
        }
        Some(kept)
    }

    /// The technique that a hard puzzle must need.
    fn hard_technique(&self) -> Technique {
        let small = self.width().max(self.height()) <= 14;
        if small && self.variant().unique_lines() { Technique::UniqueLine } else { Technique::AvoidTriple }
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

    fn accepts(&self, puzzle: &Puzzle, tries: u32) -> bool {
        if self.variant() == Variant::Signs && puzzle.signs().is_empty() {
            return false;
        }
        match self.difficulty() {
            Difficulty::Hard => {
                // Only the other of the two harder techniques is allowed, and it must fall short.
                let needs_unique_line = self.hard_technique() == Technique::UniqueLine;
                let mut position = puzzle.draft().position();
                position.settle_with(needs_unique_line, !needs_unique_line).is_ok() && !position.is_solved()
            }
            Difficulty::Expert if tries > TRIES_FOR_LOOKAHEAD => true,
            difficulty => puzzle.grade() == difficulty,
        }
    }
}
