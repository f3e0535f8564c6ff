//! Splits a run into the waits before its moves. It goes by when moves were made, not by when they arrived.

use crate::records::{Millis, Move, RESEND_MS, ReplayRun, SECOND_MS, Span};

/// A digit that is replaced this soon, with no move elsewhere, was only a step in cycling to the other.
const CYCLE_MS: Millis = SECOND_MS;
/// A winning move that took longer than this to arrive was made without a connection.
const LONGEST_LATENCY_MS: Millis = SECOND_MS;

/// The time before a move, or before the end of the run.
pub struct Wait {
    pub from_ms: Millis,
    /// Less `offline_ms`.
    pub duration_ms: Millis,
    pub offline_ms: Millis,
    pub ends_in: Option<Move>,
}

pub fn deliberate_moves(moves: &[Move], absences: &[Span]) -> Vec<Move> {
    // Offline moves that do not say when they were made arrive together, however far apart they were.
    let is_resent = |played: Move| {
        let follows = |absence: &Span| (0..=RESEND_MS).contains(&(played.elapsed_ms - absence.until));
        played.delay_ms == 0 && absences.iter().any(follows)
    };
    let is_cycling = |played: Move, next: &Move| {
        next.cell == played.cell && !next.hint && next.made_ms() - played.made_ms() < CYCLE_MS && !is_resent(played)
    };
    let with_next = moves.iter().enumerate().map(|(index, &played)| (played, moves.get(index + 1)));
    with_next
        .filter(|&(played, next)| !next.is_some_and(|next| is_cycling(played, next)))
        .map(|(played, _)| played)
        .collect()
}

pub fn waits(run: &ReplayRun, moves: &[Move]) -> Vec<Wait> {
    let mut from = run.entered_ms;
    let mut wait_until = |until: Millis, ends_in: Option<Move>| {
        let span = Span { from: std::mem::replace(&mut from, until), until };
        // A move that was made during an absence shows that the player was playing in it.
        let was_playing =
            |absence: &&Span| ends_in.is_some_and(|played| played.delay_ms > 0) && absence.contains(until);
        let absences = run.absences.iter().filter(|absence| !was_playing(absence));
        let is_delivery =
            ends_in.is_none() && run.end.how.time_ms().is_some() && until - span.from > LONGEST_LATENCY_MS;
        let offline_ms = if is_delivery { until - span.from } else { absences.map(|it| it.overlap_ms(span)).sum() };
        Wait { from_ms: span.from, duration_ms: until - span.from - offline_ms, offline_ms, ends_in }
    };
    let mut waits: Vec<_> = moves.iter().map(|&played| wait_until(played.made_ms(), Some(played))).collect();
    waits.extend(Some(wait_until(run.end.elapsed_ms, None)).filter(|last| last.duration_ms + last.offline_ms > 0));
    waits
}
