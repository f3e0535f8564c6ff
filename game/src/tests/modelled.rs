//! Modelled people and scripts, each of which solves a puzzle in its own way.

use std::sync::Arc;

use binrace_puzzle::{Cell, Digit, Grid, Puzzle, Technique};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::judge::Solve;
use crate::records::{Millis, Move, Span};

pub struct Person {
    pub step_ms: f64,
    /// Of the logarithm of a wait.
    pub spread: f64,
    pub hard_step_factor: f64,
    /// Each of these is the chance at a step.
    pub guesses: f64,
    pub reorders: f64,
    pub leaps: f64,
    pub slips: f64,
    /// Taps through 0 to reach 1.
    pub cycles: bool,
    pub offline: Offline,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Offline {
    Never,
    WithTimes,
    /// A client that does not say when a move was made.
    WithoutTimes,
}

struct Game<'a> {
    puzzle: &'a Arc<Puzzle>,
    grid: Grid,
    moves: Vec<Move>,
    rng: &'a mut StdRng,
}

impl<'a> Game<'a> {
    fn new(puzzle: &'a Arc<Puzzle>, rng: &'a mut StdRng) -> Self {
        Self { puzzle, grid: puzzle.givens().clone(), moves: Vec::new(), rng }
    }

    fn play(&mut self, after_ms: f64, cell: Cell, value: Option<Digit>) {
        let elapsed_ms = self.moves.last().map_or(0, |last| last.elapsed_ms) + after_ms as Millis;
        self.grid.set(cell, value);
        self.moves.push(Move::new(elapsed_ms, cell, value));
    }

    /// One of the digits that `from` forces, most often one in line with the last move.
    fn spot(&mut self, from: &Grid, hardest: Technique) -> Option<(Cell, Digit)> {
        let forced = self.puzzle.forced(from, hardest);
        let empty = from.cells().filter(|&cell| from.get(cell).is_none());
        let found: Vec<_> = empty.filter_map(|cell| Some((cell, forced.get(cell)?))).collect();
        let last = self.moves.last().map(|last| last.cell);
        let is_near = |cell: Cell| last.is_some_and(|last| last.row == cell.row || last.col == cell.col);
        found.choose_weighted(self.rng, |(cell, _)| if is_near(*cell) { 8 } else { 1 }).ok().copied()
    }

    fn into_solve(self) -> Solve {
        let (puzzle, start) = (self.puzzle.clone(), self.puzzle.givens().clone());
        Solve { puzzle, start, moves: self.moves, absences: Vec::new(), starts_at: 0, paused_ms: 0 }
    }
}

impl Person {
    fn enter(&self, game: &mut Game, factor: f64, (cell, digit): (Cell, Digit)) {
        let normal = (0..12).map(|_| game.rng.random::<f64>()).sum::<f64>() - 6.0;
        let wait_ms = self.step_ms * factor * (self.spread * normal).exp();
        if self.cycles && digit == Digit::One {
            game.play(wait_ms, cell, Some(Digit::Zero));
            game.play(130.0, cell, Some(digit));
        } else {
            game.play(wait_ms, cell, Some(digit));
        }
    }

    pub fn solve(&self, puzzle: &Arc<Puzzle>, rng: &mut StdRng) -> Solve {
        let mut game = Game::new(puzzle, rng);
        while !game.grid.is_full() {
            self.step(&mut game);
        }
        let mut solve = game.into_solve();
        if self.offline != Offline::Never {
            self.lose_connection(&mut solve, rng);
        }
        solve
    }

    fn step(&self, game: &mut Game) {
        let grid = game.grid.clone();
        let basic = game.spot(&grid, Technique::Sign);
        let factor = if basic.is_some() { 1.0 } else { self.hard_step_factor };
        if game.rng.random_bool(if basic.is_some() { self.guesses / 20.0 } else { self.guesses }) {
            return self.guess(game, factor);
        }
        let Some(first) = basic.or_else(|| game.spot(&grid, Technique::UniqueLine)) else {
            let step = game.puzzle.hint(&grid).unwrap();
            return self.enter(game, 3.0 * factor, (step.cell, step.value));
        };
        if game.rng.random_bool(self.slips) {
            self.enter(game, factor, (first.0, first.1.flipped()));
            return game.play(1500.0, first.0, Some(first.1));
        }
        let (reorders, leaps) = (game.rng.random_bool(self.reorders), game.rng.random_bool(self.leaps));
        let mut chain = vec![first];
        let mut imagined = grid;
        for _ in 0..if reorders || leaps { game.rng.random_range(1..5) } else { 0 } {
            // Each link needs the one before it, where there is such a link.
            let without = game.puzzle.forced(&imagined, Technique::Sign);
            let &(cell, digit) = chain.last().unwrap();
            imagined.set(cell, Some(digit));
            let tries: Vec<_> = (0..6).filter_map(|_| game.spot(&imagined, Technique::Sign)).collect();
            let Some(&link) = tries.iter().find(|(cell, _)| without.get(*cell).is_none()).or(tries.first()) else {
                break;
            };
            chain.push(link);
        }
        let thought = factor * chain.len() as f64;
        chain.reverse();
        chain[1..].shuffle(game.rng);
        // A leap enters the end of the chain, and leaves the rest for later.
        chain.truncate(if leaps { 1 } else { usize::MAX });
        for (index, link) in chain.into_iter().enumerate() {
            self.enter(game, if index == 0 { thought } else { 0.6 }, link);
        }
    }

    /// Takes the digit that the cell's lines are shorter of, and plays on. A wrong one is found out and undone.
    fn guess(&self, game: &mut Game, factor: f64) {
        let before = game.grid.clone();
        let empty: Vec<_> = before.cells().filter(|&cell| before.get(cell).is_none()).collect();
        let cell = *empty.choose(game.rng).unwrap();
        let in_line = |other: &Cell| other.row == cell.row || other.col == cell.col;
        let count = |digit| before.cells().filter(in_line).filter(|&other| before.get(other) == Some(digit)).count();
        let digit = if count(Digit::One) < count(Digit::Zero) { Digit::One } else { Digit::Zero };
        self.enter(game, factor, (cell, digit));
        if digit == game.puzzle.solution().get(cell) {
            return;
        }
        while game.puzzle.violations(&game.grid).is_empty()
            && let Some(next) = game.spot(&game.grid.clone(), Technique::Sign)
        {
            self.enter(game, 1.0, next);
        }
        for filled in empty {
            if game.grid.get(filled).is_some() {
                game.play(250.0, filled, None);
            }
        }
        self.enter(game, 1.0, (cell, digit.flipped()));
    }

    /// For the rest of the game, or for a part of it. What was played meanwhile arrives together.
    fn lose_connection(&self, solve: &mut Solve, rng: &mut StdRng) {
        let first = rng.random_range(0..solve.moves.len() / 2);
        let last = if rng.random() { solve.moves.len() - 1 } else { rng.random_range(first..solve.moves.len()) };
        let away = Span { from: solve.moves[first].elapsed_ms, until: solve.moves[last].elapsed_ms };
        for played in &mut solve.moves[first..=last] {
            let delay_ms = if self.offline == Offline::WithTimes { away.until - played.elapsed_ms } else { 0 };
            (played.elapsed_ms, played.delay_ms) = (away.until, delay_ms as u32);
        }
        solve.absences.push(away);
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Rows,
    Columns,
    Random,
    Solver,
}

/// Each wait is drawn evenly from `step_ms` plus or minus the share `jitter`.
pub fn script(puzzle: &Arc<Puzzle>, order: Order, step_ms: f64, jitter: f64, rng: &mut StdRng) -> Solve {
    let mut cells: Vec<_> = puzzle.givens().cells().filter(|&cell| puzzle.givens().get(cell).is_none()).collect();
    match order {
        Order::Rows => {}
        Order::Columns => cells.sort_by_key(|cell| cell.col),
        Order::Random => cells.shuffle(rng),
        Order::Solver => cells = puzzle.steps().iter().map(|step| step.cell).collect(),
    }
    let mut game = Game::new(puzzle, rng);
    for cell in cells {
        let wait_ms = step_ms * (1.0 + jitter * game.rng.random_range(-1.0..1.0));
        game.play(wait_ms, cell, Some(puzzle.solution().get(cell)));
    }
    game.into_solve()
}
