//! The timing of a run. A person's waits vary, and are longer before a hard step.

use crate::records::{Beat, Millis, Move};

/// Moves that follow each other this closely were sent together, as after a lost connection.
const TOGETHER_MS: Millis = 50;
const FEWEST_WAITS: usize = 14;
/// A burst is a script's only if the whole game took less than this for each cell.
const BURST_CELL_MS: Millis = 400;
/// From the 10th percentile of a normal distribution to the 90th, in standard deviations.
const MIDDLE_WIDTH: f32 = 2.56;

/// By when the moves were made, or by when they arrived, since a script can forge the first.
pub fn steadiest(moves: &[Move], hard_steps: &[bool]) -> Option<Beat> {
    let beats = [beat(moves, hard_steps, Move::made_ms), beat(moves, hard_steps, |played| played.elapsed_ms)];
    beats.into_iter().flatten().min_by(|a, b| a.spread.total_cmp(&b.spread))
}

fn beat(moves: &[Move], hard_steps: &[bool], time_of: fn(&Move) -> Millis) -> Option<Beat> {
    let waits = moves.windows(2).map(|pair| time_of(&pair[1]) - time_of(&pair[0]));
    let mut waits: Vec<_> = waits.zip(hard_steps.iter().skip(1)).filter(|(wait, _)| *wait >= TOGETHER_MS).collect();
    if waits.len() < FEWEST_WAITS.max(moves.len() / 2) {
        return None;
    }
    waits.sort_unstable();
    let (last, tenth) = (waits.len() - 1, waits.len() / 10);
    let median_ms = waits[last / 2].0;
    let log_ratio = |wait: Millis| (wait as f32 / median_ms as f32).ln();
    let hard: Vec<_> = waits.iter().filter(|(_, is_hard)| **is_hard).map(|(wait, _)| log_ratio(*wait)).collect();
    Some(Beat {
        waits: waits.len() as u16,
        median_ms,
        spread: (log_ratio(waits[last - tenth].0) - log_ratio(waits[tenth].0)) / MIDDLE_WIDTH,
        slowdown: (!hard.is_empty()).then(|| (hard.iter().sum::<f32>() / hard.len() as f32).exp()),
    })
}

pub fn is_burst(moves: &[Move], cells: u16, paused_ms: Millis) -> bool {
    let together = moves.windows(2).filter(|pair| pair[1].made_ms() - pair[0].made_ms() < TOGETHER_MS).count();
    let taken_ms = moves.last().map_or(0, |last| last.elapsed_ms) + paused_ms;
    together >= (2 * FEWEST_WAITS).max(moves.len() * 9 / 10) && taken_ms < BURST_CELL_MS * Millis::from(cells)
}
