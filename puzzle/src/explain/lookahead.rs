//! The `lookahead` technique: finds the cell whose wrong digit fails soonest, within a fixed amount of work.

use super::chain::{Chain, Guess, follow};
use super::reason::Reason;
use super::step::Step;
use crate::line::LineId;
use crate::position::{History, Position};
use crate::{Cell, Digit, Solution, Technique};

/// The work allowed for each stage, in lines looked at. A line takes some tens of nanoseconds.
const PROBE_WORK: u64 = 20_000;
const CHAIN_WORK: u64 = 10_000;
const CASES_WORK: u64 = 40_000;
/// How many of the most promising guesses are followed link by link.
const SHORTLIST: usize = 16;

/// A step for one of `cells`, all of which are empty. `None` only if there are none.
pub(super) fn step(position: &Position, solution: &Solution, cells: &[Cell]) -> Option<Step> {
    let mut prober = Prober { position: position.clone(), history: History::default() };
    prober.position.work = 0;
    prober.position.propagate(Technique::UniqueLine).ok()?;

    let (mut failing, mut open) = (Vec::new(), Vec::new());
    for &cell in cells {
        let guess = (cell, solution.get(cell).flipped());
        let (fails, lines_reached) = prober.probe(guess);
        if fails { &mut failing } else { &mut open }.push((lines_reached, guess));
        if prober.position.work > PROBE_WORK {
            break;
        }
    }
    failing.sort_unstable();
    open.sort_unstable_by(|a, b| b.cmp(a));

    let step = |because, reason| Some(Step::new(Technique::Lookahead, because, reason));
    if let Some((guess, chain)) = shortest_chain(position, failing.iter().map(|&(_, guess)| guess)) {
        let reason = Reason::chain(guess, &chain, position);
        return step(chain.support, reason);
    }

    // No single chain is enough. Take the guess that fails in the fewest cases.
    let limit = prober.position.work + CASES_WORK;
    let mut best: Option<(Guess, Vec<Vec<Guess>>)> = None;
    for &(_, guess) in &open {
        let most = best.as_ref().map_or(SHORTLIST, |(_, cases)| cases.len() - 1);
        if most < 2 || prober.position.work > limit {
            break;
        }
        let mut cases = Vec::new();
        if prober.split(&mut vec![guess], &mut cases, most, limit) {
            best = Some((guess, cases));
        }
    }
    if let Some((guess, cases)) = best
        && let Some(&(split, _)) = cases.first().and_then(|case| case.get(1))
        && let Some(chains) = follow_each(position, &cases)
    {
        let mut because: Vec<Cell> = chains.iter().flat_map(|chain| chain.support.iter().copied()).collect();
        because.sort_unstable();
        because.dedup();
        return step(because, Reason::cases(guess, split, &chains, position));
    }

    // The puzzle is known to have one solution, so the guess fails in every case, though there are too many to show.
    let &(_, guess) = open.first().or(failing.first())?;
    let example = follow(position, &prober.dive(guess), &mut 0);
    let because = position.to_grid().filled().map(|(cell, _)| cell).collect();
    step(because, Reason::many_cases(guess, example.as_ref(), position))
}

fn shortest_chain(position: &Position, guesses: impl Iterator<Item = Guess>) -> Option<(Guess, Chain)> {
    let mut work = 0;
    let followed = guesses.take(SHORTLIST).map_while(|guess| {
        (work < CHAIN_WORK).then(|| follow(position, &[guess], &mut work).map(|chain| (guess, chain)))
    });
    followed.flatten().min_by_key(|(_, chain)| (chain.links.len(), chain.support.len()))
}

/// `None` if that takes too long.
fn follow_each(position: &Position, cases: &[Vec<Guess>]) -> Option<Vec<Chain>> {
    let mut work = 0;
    cases.iter().map(|case| follow(position, case, &mut work).filter(|_| work < 2 * CHAIN_WORK)).collect()
}

/// Tries guesses at the solver's speed, with no record of reasons.
struct Prober {
    position: Position,
    history: History,
}

impl Prober {
    /// Makes a guess, and says whether it breaks a rule.
    fn fails(&mut self, (cell, digit): Guess) -> bool {
        self.position.set(cell, digit);
        self.position.propagate(Technique::UniqueLine).is_err()
    }

    /// Whether a guess breaks a rule, and how many lines it reached. The guess is then taken back.
    fn probe(&mut self, guess: Guess) -> (bool, u64) {
        let before = self.position.work;
        self.position.save(&mut self.history);
        let fails = self.fails(guess);
        self.position.restore(&mut self.history);
        let lines_reached = self.position.work - before;
        // Saving and restoring cost about as much as two lines.
        self.position.work += 2;
        (fails, lines_reached)
    }

    /// Lists the cases in which the last guess of `path` fails. False if that takes over `most` cases, or too long.
    fn split(&mut self, path: &mut Vec<Guess>, cases: &mut Vec<Vec<Guess>>, most: usize, limit: u64) -> bool {
        let Some(&guess) = path.last() else { return false };
        self.position.save(&mut self.history);
        let refuted = if self.fails(guess) {
            cases.push(path.clone());
            cases.len() <= most
        } else {
            cases.len().max(path.len() - 1) + 2 <= most
                && self.best_split(limit).is_some_and(|cell| {
                    Digit::BOTH.into_iter().all(|digit| {
                        path.push((cell, digit));
                        let refuted = self.split(path, cases, most, limit);
                        path.pop();
                        refuted
                    })
                })
        };
        self.position.restore(&mut self.history);
        refuted
    }

    /// The cell where both digits force the most. `None` once the work limit is reached.
    fn best_split(&mut self, limit: u64) -> Option<Cell> {
        let mut best = None;
        for cell in self.position.empty_cells().collect::<Vec<_>>() {
            if self.position.work > limit {
                return None;
            }
            let [zero, one] = Digit::BOTH.map(|digit| self.probe((cell, digit)));
            if zero.0 && one.0 {
                return Some(cell);
            }
            let score = |(fails, lines_reached)| if fails { 1000 } else { lines_reached };
            best = best.max(Some((score(zero) * score(one), cell)));
        }
        best.map(|(_, cell)| cell)
    }

    /// Goes on guessing, always in the fullest line, until a rule breaks. Returns the guesses.
    fn dive(&mut self, first: Guess) -> Vec<Guess> {
        let mut path = vec![first];
        while path.last().is_some_and(|&guess| !self.fails(guess)) {
            let empty = |id: LineId| self.position.empty(id);
            let open = self.position.line_ids().filter(|&id| empty(id) != 0);
            let Some(fullest) = open.min_by_key(|&id| empty(id).count_ones()) else { break };
            path.push((fullest.cell(empty(fullest).trailing_zeros()), Digit::Zero));
        }
        path
    }
}
