//! One player's round, gone over with the solver: where the time went, the longest stalls and the first wrong digit.

mod mistake;
mod summary;
mod waits;

use std::cmp::Reverse;

use binrace_protocol::{Activity, PlayerName, Review, Spent, Stall};
use binrace_puzzle::{Grid, Puzzle, Technique};
use indexmap::IndexMap;

use self::mistake::first_mistake;
pub use self::summary::{RunSummary, summarise};
pub(crate) use self::waits::deliberate_moves;
use self::waits::waits;
use crate::records::{Millis, ReplayRun, penalty_ms, start_grid, wrong_cells};

const STALLS_SHOWN: usize = 3;
/// The solver is asked about this many of the longest waits. Each shorter one counts under the activity before it.
const WAITS_EXPLAINED: usize = 400;

pub fn review(puzzle: &Puzzle, run: &ReplayRun, player: PlayerName) -> Review {
    let moves = deliberate_moves(&run.moves, &run.absences);
    let waits = waits(run, &moves);
    let mut longest: Vec<usize> = (0..waits.len()).collect();
    longest.sort_by_key(|&index| Reverse(waits[index].duration_ms));
    longest.truncate(WAITS_EXPLAINED);

    let mut grid = start_grid(puzzle, &run.head_start);
    let mut spent = IndexMap::<Activity, (Millis, u32)>::new();
    let mut stalls = Vec::new();
    let mut activity = Activity::Pair;
    for (index, wait) in waits.iter().enumerate() {
        if let Some(place) = longest.iter().position(|&long| long == index)
            && let Some(step) = puzzle.hint(&grid)
        {
            activity = activity_on(puzzle, &grid, step.technique);
            if place < STALLS_SHOWN && wait.duration_ms > 0 {
                let stall = Stall::builder().elapsed_ms(wait.from_ms).duration_ms(wait.duration_ms);
                stalls.push(stall.grid(grid.rows()).step(step.into()).build());
            }
        }
        let (duration_ms, count) = spent.entry(activity).or_default();
        *duration_ms += wait.duration_ms;
        if let Some(played) = wait.ends_in {
            *count += 1;
            grid.set(played.cell, played.value);
        }
    }
    if run.checks + run.hints > 0 {
        spent.insert(Activity::Penalties, (penalty_ms(run.checks, run.mistakes, run.hints), run.checks + run.hints));
    }
    spent.sort_by_key(|_, (duration_ms, _)| Reverse(*duration_ms));
    stalls.sort_by_key(|stall| Reverse(stall.duration_ms));

    let share = |(on, (duration_ms, moves))| Spent::builder().on(on).duration_ms(duration_ms).moves(moves).build();
    let mistake_in = |moves| first_mistake(puzzle, start_grid(puzzle, &run.head_start), moves, run.end.elapsed_ms);
    // A digit that a Check found wrong was a mistake, however soon it was replaced.
    let first_mistake = mistake_in(&moves).or_else(|| (run.mistakes > 0).then(|| mistake_in(&run.moves))?);
    Review::builder()
        .player(player)
        .spent(spent.into_iter().map(share).collect())
        .stalls(stalls)
        .first_mistake(first_mistake)
        .late_ms(run.entered_ms)
        .offline_ms(waits.iter().map(|wait| wait.offline_ms).sum())
        .build()
}

/// `technique` is the easiest that fills a cell of the grid.
fn activity_on(puzzle: &Puzzle, grid: &Grid, technique: Technique) -> Activity {
    match technique {
        _ if wrong_cells(puzzle, grid).next().is_some() => Activity::WrongDigit,
        Technique::Pair => Activity::Pair,
        Technique::Sandwich => Activity::Sandwich,
        Technique::Count => Activity::Count,
        Technique::Sign => Activity::Sign,
        Technique::AvoidTriple => Activity::AvoidTriple,
        Technique::UniqueLine => Activity::UniqueLine,
        _ => Activity::Lookahead,
    }
}
