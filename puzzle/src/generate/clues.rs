//! Chooses a solution's clues: adds those that cannot yet be deduced, then drops those that the rest imply.

use super::Dice;
use crate::position::Position;
use crate::search::Search;
use crate::{Cell, Digit, Grid, Sign, SignKind, Technique};

/// A proof that takes longer than this is abandoned, with its grid. A poll is a few dozen branches.
const POLLS_PER_PROOF: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clue {
    Given(Cell, Digit),
    Sign(Sign),
}

impl Clue {
    fn add_to(self, position: &mut Position) {
        match self {
            Clue::Given(cell, digit) => position.set(cell, digit),
            Clue::Sign(sign) => position.add_sign(sign),
        }
    }

    fn is_known(self, position: &Position) -> bool {
        match self {
            Clue::Given(cell, _) => position.get(cell).is_some(),
            Clue::Sign(sign) => sign.cells.iter().all(|&cell| position.get(cell).is_some()),
        }
    }

    fn flipped(self) -> Clue {
        match self {
            Clue::Given(cell, digit) => Clue::Given(cell, digit.flipped()),
            Clue::Sign(sign) => Clue::Sign(Sign { kind: sign.kind.flipped(), ..sign }),
        }
    }
}

/// Every cell of the solution, and if asked about as many signs, in a random order.
pub(super) fn offer(solution: &Grid, with_signs: bool, dice: &mut Dice) -> Vec<Clue> {
    let mut offered = Vec::with_capacity(solution.cell_count());
    for (cell, digit) in solution.filled() {
        offered.push(Clue::Given(cell, digit));
        if with_signs {
            let next = [Cell { col: cell.col + 1, ..cell }, Cell { row: cell.row + 1, ..cell }][dice.below(2)];
            let sign = |other| Clue::Sign(Sign { cells: [cell, next], kind: SignKind::between(digit, other) });
            offered.extend(solution.get(next).map(sign));
        }
    }
    dice.shuffle(&mut offered);
    offered
}

/// Takes each offered clue that those before it do not lead to.
pub(super) fn gather(mut position: Position, offered: &[Clue], hardest: Technique) -> Vec<Clue> {
    let mut taken = Vec::with_capacity(offered.len() / 2);
    for &clue in offered {
        if !clue.is_known(&position) {
            assume(&mut position, &[clue], hardest);
            taken.push(clue);
        }
    }
    taken
}

/// Adds givens until there are `wanted` clues.
pub(super) fn top_up(kept: &mut Vec<Clue>, offered: &[Clue], wanted: usize) {
    let spare = offered.iter().rev().filter(|clue| matches!(clue, Clue::Given(..)) && !kept.contains(clue));
    let extra: Vec<Clue> = spare.take(wanted.saturating_sub(kept.len())).copied().collect();
    kept.extend(extra);
}

fn assume(position: &mut Position, clues: &[Clue], hardest: Technique) {
    clues.iter().for_each(|clue| clue.add_to(position));
    position.settle(hardest).expect("clues from one solution agree");
}

/// What shows that a clue can go.
pub(super) enum Proof<'a> {
    /// The other clues lead to it by techniques up to this one.
    Deduction(Technique),
    /// The other clues have no solution with its opposite.
    Search(Box<Search>, &'a Grid),
}

impl Proof<'_> {
    pub fn search(solution: &Grid) -> Proof<'_> {
        Proof::Search(Box::new(Search::new()), solution)
    }

    fn hardest(&self) -> Technique {
        if let Proof::Deduction(hardest) = self { *hardest } else { Technique::UniqueLine }
    }

    fn needs(&mut self, clue: Clue, others: &mut Position) -> Option<bool> {
        let Proof::Search(search, solution) = self else { return Some(true) };
        clue.flipped().add_to(others);
        let mut polls = 0..POLLS_PER_PROOF;
        let near_solution = |_: &_, cell| solution.get(cell).unwrap_or(Digit::Zero);
        let found = search.solutions(others.clone(), 1, near_solution, &mut || polls.next().is_some());
        found.ok().map(|grids| !grids.is_empty())
    }
}

/// Drops clues, first to last, until each that is left is needed. `None` if a proof took too long.
pub(super) fn prune(mut blank: Position, clues: &[Clue], mut proof: Proof) -> Option<Vec<Clue>> {
    let mut kept = Vec::with_capacity(clues.len());
    prune_halves(&mut blank, clues, &mut proof, &mut kept)?;
    Some(kept)
}

/// `others` holds all that follows from every live clue outside `clues`. By halves, each clue is deduced from about
/// log n times, where trying them one by one would take n.
fn prune_halves(others: &mut Position, clues: &[Clue], proof: &mut Proof, kept: &mut Vec<Clue>) -> Option<()> {
    if clues.iter().all(|clue| clue.is_known(others)) {
        return Some(());
    }
    if let [clue] = *clues {
        kept.extend(proof.needs(clue, others)?.then_some(clue));
        return Some(());
    }
    let (first, second) = clues.split_at(clues.len() / 2);
    let kept_before = kept.len();
    let mut with_second = others.clone();
    assume(&mut with_second, second, proof.hardest());
    prune_halves(&mut with_second, first, proof, kept)?;
    assume(others, &kept[kept_before..], proof.hardest());
    prune_halves(others, second, proof, kept)
}
