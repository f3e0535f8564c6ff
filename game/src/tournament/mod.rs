//! A tournament's timetable: when it and each of its rounds start, and what becomes of one that the server was down for.

use crate::journal::Journal;
use crate::records::{Event, Millis, Repeat, RoomRecord, RoundPlan, SECOND_MS, Schedule, Stage, TournamentRecord};

/// The puzzle is ordered at least this long before its round, so that it is there on time even with no countdown.
const LEAST_NOTICE_MS: Millis = 500;
/// However short a tournament is, it may start this late.
const LEAST_LATENESS_MS: Millis = 60 * SECOND_MS;
/// An interrupted tournament goes on if the server is back this soon after it would have ended.
const RESUME_WITHIN_MS: Millis = 15 * 60 * SECOND_MS;

/// From the start to the end of the last round, if none ends early.
pub fn longest_tournament_ms(rounds: &[RoundPlan], break_s: u32) -> Millis {
    let seconds: u32 = rounds.iter().map(|plan| plan.time_limit_s + break_s).sum();
    Millis::from(seconds.saturating_sub(break_s)) * SECOND_MS
}

/// The next start and its repeats.
pub fn upcoming_starts(schedule: &Schedule) -> impl Iterator<Item = Millis> {
    std::iter::successors(schedule.starts_at, |&start| schedule.next_repeat(start))
}

/// The plan of the round in play, or else of the next.
pub(crate) fn round_plan(record: &RoomRecord) -> Option<RoundPlan> {
    match record.running_tournament() {
        Some(tournament) => tournament.plans().nth(tournament.round_ids.len()).copied(),
        None => record.settings.schedule.as_ref()?.rounds.first().copied(),
    }
}

pub(crate) fn next_round_at(record: &RoomRecord) -> Option<Millis> {
    match (record.running_tournament(), record.round.as_ref().map(|round| round.stage)) {
        (Some(tournament), Some(Stage::Closed { at })) => Some(at + Millis::from(tournament.break_s) * SECOND_MS),
        (Some(_), _) => None,
        (None, _) => record.settings.schedule.as_ref()?.starts_at,
    }
}

/// When to order the puzzle of a round that is to start at `starts_at`.
pub(crate) fn order_at(record: &RoomRecord, starts_at: Millis) -> Millis {
    let countdown_ms = (Millis::from(record.settings.countdown_s) * SECOND_MS).max(LEAST_NOTICE_MS);
    // Half of a short break is left for the standings.
    let half_break_ms = record.running_tournament().map(|tournament| Millis::from(tournament.break_s) * SECOND_MS / 2);
    starts_at - half_break_ms.map_or(countdown_ms, |half| half.min(countdown_ms))
}

/// Whether the running tournament should have ended so long ago that its entrants have gone home.
pub(crate) fn is_overdue(journal: &Journal) -> bool {
    let record = journal.record();
    let (Some(tournament), Some(round)) = (record.running_tournament(), &record.round) else { return false };
    let (ends_at, begun) = match round.stage {
        Stage::Closed { at } => (Some(at), tournament.round_ids.len()),
        _ => (round.ends_at, tournament.round_ids.len() + 1),
    };
    let rest =
        tournament.plan(round.runs.len()).into_iter().skip(begun).map(|plan| plan.time_limit_s + tournament.break_s);
    let rest_ms = Millis::from(rest.sum::<u32>()) * SECOND_MS;
    ends_at.is_some_and(|ends_at| journal.now() > ends_at + rest_ms + RESUME_WITHIN_MS)
}

/// A tournament starts late as long as it would still be running. After that it is not held.
pub(crate) fn skip_missed(journal: &mut Journal) {
    while journal.record().running_tournament().is_none()
        && let Some(schedule) = &journal.record().settings.schedule
        && let Some(starts_at) = schedule.starts_at
        && journal.now() > starts_at + longest_tournament_ms(&schedule.rounds, schedule.break_s).max(LEAST_LATENESS_MS)
    {
        let missed = TournamentRecord::not_held(schedule.series.clone(), starts_at, schedule.rounds.clone());
        let (title, format) = (journal.record().settings.title.clone(), schedule.format);
        let missed = TournamentRecord { title, format, ..missed };
        journal.emit(Event::TournamentMissed(Box::new(missed)));
        reschedule_after(journal, starts_at);
    }
}

/// Begins a tournament unless one is running. Returns the number of its next round, or `None` in any other room.
pub(crate) fn begin_round(journal: &mut Journal, planned_at: Option<Millis>, starts_at: Millis) -> Option<u32> {
    let record = journal.record();
    if let Some(tournament) = record.running_tournament() {
        return Some(tournament.round_ids.len() as u32 + 1);
    }
    let schedule = record.settings.schedule.clone()?;
    // A tournament's id holds the second in which it starts, so two must not start in the same one.
    let earliest = record.tournament.as_ref().map_or(0, |last| last.starts_at + SECOND_MS);
    let tournament = schedule.tournament(record.settings.title.clone(), planned_at.unwrap_or(starts_at.max(earliest)));
    journal.emit(Event::TournamentBegan(Box::new(tournament)));
    // A start by hand replaces the scheduled one, unless that is a repeat which is due after this one has ended.
    let ends_at = starts_at + longest_tournament_ms(&schedule.rounds, schedule.break_s);
    if let Some(due) = schedule.starts_at.filter(|&due| due <= ends_at || schedule.repeat == Repeat::Never) {
        reschedule_after(journal, due);
    }
    Some(1)
}

fn reschedule_after(journal: &mut Journal, after: Millis) {
    let mut settings = journal.record().settings.clone();
    if let Some(schedule) = &mut settings.schedule {
        schedule.starts_at = schedule.next_repeat(after);
    }
    journal.emit(Event::Configured(Box::new(settings)));
}
