//! Chooses a solution's clues: adds those that cannot yet be deduced, then drops those that the rest imply.

use std::collections::VecDeque;

use super::Dice;
use super::reach::Reach;
use crate::position::Position;
use crate::search::Search;
use crate::{Cell, Digit, Grid, Sign, SignKind};

/// A proof that takes longer than this is abandoned, with its grid. A poll is a few dozen branches.
const POLLS_PER_PROOF: u32 = 20_000;

/// How many clues are compared for each that is taken.
const HAND: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clue {
    Given(Cell, Digit),
    Sign(Sign),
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

/// Takes clues until they lead to the whole solution: each time the most promising of the next few on offer.
pub(super) fn gather(mut reach: Reach, offered: &[Clue]) -> Vec<Clue> {
    let mut queue = VecDeque::from(offered.to_vec());
    let mut taken = Vec::with_capacity(offered.len() / 2);
    let mut hand = Vec::with_capacity(HAND);
    loop {
        let unknown = std::iter::from_fn(|| queue.pop_front()).filter(|&clue| !reach.knows(clue));
        hand.extend(unknown.take(HAND));
        let Some(best) = (0..hand.len()).max_by_key(|&index| reach.promise(hand[index])) else { return taken };
        let clue = hand.swap_remove(best);
        queue.extend(hand.drain(..));
        reach.add(clue);
        reach.spread(|_| false);
        taken.push(clue);
    }
}

/// Adds givens until there are `wanted` clues.
pub(super) fn top_up(kept: &mut Vec<Clue>, offered: &[Clue], wanted: usize) {
    let spare = offered.iter().rev().filter(|clue| matches!(clue, Clue::Given(..)) && !kept.contains(clue));
    let extra: Vec<Clue> = spare.take(wanted.saturating_sub(kept.len())).copied().collect();
    kept.extend(extra);
}

/// Whether the other clues have a solution that goes against `clue`. `None` if the search took too long.
pub(super) fn has_rival(search: &mut Search, mut others: Position, clue: Clue, solution: &Grid) -> Option<bool> {
    match clue {
        Clue::Given(cell, digit) => others.set(cell, digit.flipped()),
        Clue::Sign(sign) => others.add_sign(Sign { kind: sign.kind.flipped(), ..sign }),
    }
    let mut polls = 0..POLLS_PER_PROOF;
    let near_solution = |_: &_, cell| solution.get(cell).unwrap_or(Digit::Zero);
    let rivals = search.solutions(others, 1, near_solution, &mut || polls.next().is_some()).ok()?;
    Some(!rivals.is_empty())
}

/// Says whether a clue that the others do not lead to must stay. `None` abandons the puzzle.
type Needed<'a> = dyn FnMut(Clue, &Reach) -> Option<bool> + 'a;

/// Drops clues, first to last. With a `grain` of 1, each that is left is needed. With more, a clue may stay that
/// follows only with the help of the few next to it in the list.
pub(super) fn prune(mut blank: Reach, clues: &[Clue], grain: usize, needed: &mut Needed) -> Option<Vec<Clue>> {
    let mut pruning = Pruning { grain, needed, kept: Vec::with_capacity(clues.len()) };
    pruning.by_halves(&mut blank, clues)?;
    Some(pruning.kept)
}

struct Pruning<'a, 'b> {
    grain: usize,
    needed: &'a mut Needed<'b>,
    kept: Vec<Clue>,
}

impl Pruning<'_, '_> {
    /// `others` holds every live clue outside `clues`. By halves, each clue is deduced from about log n times, where
    /// trying them one by one would take n.
    fn by_halves(&mut self, others: &mut Reach, clues: &[Clue]) -> Option<()> {
        if others.spread(|reach| clues.iter().all(|&clue| reach.knows(clue))) {
            return Some(());
        }
        if clues.len() <= self.grain {
            for &clue in clues {
                if !others.knows(clue) && (self.needed)(clue, others)? {
                    self.kept.push(clue);
                }
            }
            return Some(());
        }
        let (first, second) = clues.split_at(clues.len() / 2);
        let kept_before = self.kept.len();
        let mut with_second = others.clone();
        second.iter().for_each(|&clue| with_second.add(clue));
        self.by_halves(&mut with_second, first)?;
        self.kept[kept_before..].iter().for_each(|&clue| others.add(clue));
        self.by_halves(others, second)
    }
}
