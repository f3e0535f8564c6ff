//! One attempt at a round's puzzle: a grid, its moves and its clock.

use std::collections::{BTreeSet, VecDeque};

use binrace_puzzle::{Cell, Grid, Puzzle};
use serde::{Deserialize, Serialize};

use super::{Authors, Millis, Move, PlayerId, SECOND_MS, stored_puzzle};

pub const CHECK_COST_MS: Millis = 10 * SECOND_MS;
pub const MISTAKE_COST_MS: Millis = 10 * SECOND_MS;
pub const HINT_COST_MS: Millis = 30 * SECOND_MS;

/// Past this many moves a cell, only the latest grid is kept.
const MOVES_KEPT_PER_CELL: usize = 20;
/// A shorter absence does not stop the clock.
const SHORTEST_STOP_MS: Millis = 10 * SECOND_MS;
const MOST_STOPS: usize = 16;
/// After a longer gap between two offline moves, the game is taken to have been put aside.
const LONGEST_OFFLINE_GAP_MS: Millis = 600 * SECOND_MS;

/// Its `_ms` fields are on its own clock, which runs from the round's start and leaves out pauses.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    #[serde(with = "stored_puzzle::grid")]
    pub grid: Grid,
    pub head_start: Vec<Cell>,
    pub moves: Vec<Move>,
    /// When the last move arrived.
    pub last_move_ms: Millis,
    /// How long before that it was made.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub last_delay_ms: u32,
    /// How much of that delay was due to the server being down.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub outage_delay_ms: Millis,
    pub filled: u16,
    /// Found by a Check, and not changed since.
    pub wrong: BTreeSet<Cell>,
    pub mistakes: u32,
    pub checks: u32,
    pub hints: u32,
    pub paused_ms: Millis,
    pub stop: Option<Stop>,
    /// The absences in `paused_ms` since the last move. Moves may yet arrive that were made in them.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub stops: Vec<Span>,
    pub script: Option<Script>,
    pub end: Option<End>,
    /// A team's run has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authors: Option<Box<Authors>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub from: Millis,
    pub until: Millis,
}

impl Span {
    pub fn contains(self, at: Millis) -> bool {
        (self.from..=self.until).contains(&at)
    }

    pub fn overlap_ms(self, other: Self) -> Millis {
        (self.until.min(other.until) - self.from.max(other.from)).max(0)
    }
}

/// A clock that stands still.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stop {
    pub since: Millis,
    /// By `pause`, and not by going away.
    pub by_hand: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    pub at: Millis,
    pub elapsed_ms: Millis,
    pub how: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Finished { time_ms: Millis },
    GaveUp,
    TimedOut,
}

impl Ending {
    pub fn time_ms(self) -> Option<Millis> {
        if let Self::Finished { time_ms } = self { Some(time_ms) } else { None }
    }
}

/// What a computer racer or a ghost has yet to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Script {
    pub moves: VecDeque<Move>,
    /// The time that it finishes with, if it does.
    pub time_ms: Option<Millis>,
}

/// The grid.
impl Run {
    pub fn new(puzzle: &Puzzle, head_start: Vec<Cell>, script: Option<Script>) -> Self {
        Self {
            grid: start_grid(puzzle, &head_start),
            filled: head_start.len() as u16,
            head_start,
            moves: Vec::new(),
            last_move_ms: 0,
            last_delay_ms: 0,
            outage_delay_ms: 0,
            wrong: BTreeSet::new(),
            mistakes: 0,
            checks: 0,
            hints: 0,
            paused_ms: 0,
            stop: None,
            stops: Vec::new(),
            script,
            end: None,
            authors: None,
        }
    }

    /// Returns the new `filled`, if that has changed.
    pub fn play(&mut self, puzzle: &Puzzle, played: Move) -> Option<u16> {
        if self.grid.get(played.cell) != played.value {
            self.wrong.remove(&played.cell);
        }
        self.grid.set(played.cell, played.value);
        (self.last_move_ms, self.last_delay_ms, self.outage_delay_ms) = (played.elapsed_ms, played.delay_ms, 0);
        if self.moves.len() < MOVES_KEPT_PER_CELL * usize::from(self.grid.width()) * usize::from(self.grid.height()) {
            self.moves.push(played);
        }
        let before = std::mem::replace(&mut self.filled, filled(puzzle, &self.grid));
        (self.filled != before).then_some(self.filled)
    }

    /// As `play`, and notes the author if the run is a team's.
    pub fn play_as(&mut self, author: &PlayerId, puzzle: &Puzzle, played: Move) -> Option<u16> {
        let new_count = self.play(puzzle, played);
        if let Some(authors) = &mut self.authors {
            authors.note(author, &self.grid, played.cell, self.moves.len());
        }
        new_count
    }

    pub fn check(&mut self, puzzle: &Puzzle) {
        self.checks += 1;
        for cell in wrong_cells(puzzle, &self.grid) {
            self.mistakes += u32::from(self.wrong.insert(cell));
        }
    }

    pub fn is_solved(&self, puzzle: &Puzzle) -> bool {
        usize::from(self.filled) == puzzle.givens().empty_count()
    }

    /// Right cells less wrong ones, among those that are not givens.
    pub fn net_right(&self, puzzle: &Puzzle) -> i32 {
        let entered = puzzle.givens().empty_count() - self.grid.empty_count();
        entered as i32 - 2 * wrong_cells(puzzle, &self.grid).count() as i32
    }

    /// The moves that were kept, and then whatever leads from them to the latest grid.
    pub fn replay_moves(&self, puzzle: &Puzzle) -> Vec<Move> {
        let mut grid = start_grid(puzzle, &self.head_start);
        self.moves.iter().for_each(|played| grid.set(played.cell, played.value));
        self.moves.iter().copied().chain(moves_between(&grid, &self.grid, self.last_move_ms)).collect()
    }
}

/// The clock.
impl Run {
    pub fn elapsed_ms(&self, starts_at: Millis, now: Millis) -> Millis {
        match self.end {
            Some(end) => end.elapsed_ms,
            None => (self.stop.map_or(now, |stop| stop.since) - starts_at - self.paused_ms).max(0),
        }
    }

    pub fn penalty_ms(&self) -> Millis {
        penalty_ms(self.checks, self.mistakes, self.hints)
    }

    pub fn time_ms(&self) -> Option<Millis> {
        self.end?.how.time_ms()
    }

    pub fn is_paused(&self) -> bool {
        self.stop.is_some_and(|stop| stop.by_hand)
    }

    pub fn stop_while_away(&mut self, starts_at: Millis, since: Millis) {
        let last_move_at = starts_at + self.paused_ms + self.last_move_ms;
        self.stop.get_or_insert(Stop { since: since.max(last_move_at), by_hand: false });
    }

    pub fn restart_on_return(&mut self, at: Millis) {
        let Some(stop) = self.stop.take_if(|stop| !stop.by_hand).filter(|stop| at - stop.since >= SHORTEST_STOP_MS)
        else {
            return;
        };
        self.paused_ms += at - stop.since;
        if self.stops.len() < MOST_STOPS {
            self.stops.push(Span { from: stop.since, until: at });
        }
    }

    /// What the clock showed at `made_at`, when a move was made. A move that was made during an absence shows that the
    /// player was playing offline, so the time up to it goes back on the clock.
    pub fn clock_for_move(&mut self, starts_at: Millis, made_at: Millis) -> Millis {
        if let Some(stop) = self.stops.iter_mut().find(|stop| stop.from < made_at && made_at < stop.until) {
            let gap_ms = made_at - std::mem::replace(&mut stop.from, made_at);
            self.paused_ms -= if gap_ms <= LONGEST_OFFLINE_GAP_MS { gap_ms } else { 0 };
        }
        self.stops.retain(|stop| stop.until > made_at);
        let stopped_later_ms: Millis = self.stops.iter().map(|stop| stop.until - stop.from).sum();
        made_at - starts_at - self.paused_ms + stopped_later_ms
    }

    pub fn conclude(&mut self, starts_at: Millis, at: Millis, how: Ending) {
        // A script may be played ahead of the clock, or catch up with it late.
        let elapsed_ms = if self.script.is_some() { self.last_move_ms } else { self.elapsed_ms(starts_at, at) };
        self.end = Some(End { at, elapsed_ms, how });
        self.stop = None;
    }
}

pub fn penalty_ms(checks: u32, mistakes: u32, hints: u32) -> Millis {
    Millis::from(checks) * CHECK_COST_MS + Millis::from(mistakes) * MISTAKE_COST_MS + Millis::from(hints) * HINT_COST_MS
}

pub fn start_grid(puzzle: &Puzzle, head_start: &[Cell]) -> Grid {
    let mut grid = puzzle.givens().clone();
    head_start.iter().for_each(|&cell| grid.set(cell, Some(puzzle.solution().get(cell))));
    grid
}

pub fn moves_between(from: &Grid, to: &Grid, elapsed_ms: Millis) -> Vec<Move> {
    let changed = to.cells().filter(|&cell| from.get(cell) != to.get(cell));
    changed.map(|cell| Move::new(elapsed_ms, cell, to.get(cell))).collect()
}

pub fn is_wrong(puzzle: &Puzzle, grid: &Grid, cell: Cell) -> bool {
    grid.get(cell).is_some_and(|digit| digit != puzzle.solution().get(cell))
}

pub fn wrong_cells<'a>(puzzle: &'a Puzzle, grid: &'a Grid) -> impl Iterator<Item = Cell> + 'a {
    grid.cells().filter(|&cell| is_wrong(puzzle, grid, cell))
}

/// The count includes wrong digits: a count of right ones would let a racer test guesses.
fn filled(puzzle: &Puzzle, grid: &Grid) -> u16 {
    let givens = puzzle.givens();
    let broken = puzzle.violations(grid).into_iter().flat_map(|violation| violation.cells);
    let red: BTreeSet<Cell> = broken.filter(|&cell| givens.get(cell).is_none()).collect();
    (givens.empty_count() - grid.empty_count() - red.len()) as u16
}
