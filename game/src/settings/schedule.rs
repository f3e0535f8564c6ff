//! A tournament's settings: its rounds, its start, and when it repeats.

use binrace_protocol::{self as wire, RoundChoice, SettingsChange};
use binrace_puzzle::Difficulty;
use jiff::tz::TimeZone;

use super::puzzle_kind::{UP_TO_A_DAY_S, kind, merge_kind, within};
use crate::reason::{Reason, Result, require};
use crate::records::{DAY_MS, Millis, PuzzleKind, Repeat, RoundPlan, SECOND_MS, Schedule};
use crate::to_wire;

pub const DAILY_ROUNDS: [RoundPlan; 3] = [
    RoundPlan { kind: PuzzleKind::classic(6, Difficulty::Easy), time_limit_s: 120 },
    RoundPlan { kind: PuzzleKind::classic(8, Difficulty::Medium), time_limit_s: 300 },
    RoundPlan { kind: PuzzleKind::classic(10, Difficulty::Hard), time_limit_s: 600 },
];

const MOST_ROUNDS: usize = 10;
const ROUND_LIMIT_S: u32 = 600;
/// A start time this far behind the server's clock still means now.
const CLOCK_SLACK_MS: Millis = 60 * SECOND_MS;

pub fn merge(current: &Schedule, change: &SettingsChange, now: Millis) -> Result<Schedule> {
    let starts_at = change.starts_at.unwrap_or(current.starts_at);
    let moved = starts_at != current.starts_at;
    if let Some(at) = starts_at.filter(|_| moved) {
        require(at >= now - CLOCK_SLACK_MS, Reason::StartInPast)?;
        require(at <= now + 366 * DAY_MS, Reason::StartTooFar)?;
    }
    let repeat = change.repeat.map_or(current.repeat, to_wire::stored_repeat);
    require(repeat == Repeat::Never || starts_at.is_some(), Reason::RepeatNeedsStart)?;
    let timezone = change.timezone.as_ref().unwrap_or(&current.timezone);
    require(TimeZone::get(timezone).is_ok(), Reason::UnknownZone { name: timezone.clone() })?;
    Ok(Schedule {
        series: current.series.clone(),
        rounds: merge_rounds(&current.rounds, change)?,
        break_s: within("break_s", change.break_s, 0..=3600)?.unwrap_or(current.break_s),
        starts_at,
        first_starts_at: if moved || repeat != current.repeat { starts_at } else { current.first_starts_at },
        repeat,
        timezone: timezone.clone(),
        format: change.format.map_or(current.format, to_wire::stored_tournament_format),
    })
}

/// Without `rounds`, a size or a time limit applies to every round.
fn merge_rounds(current: &[RoundPlan], change: &SettingsChange) -> Result<Vec<RoundPlan>> {
    let Some(choices) = &change.rounds else {
        let merge = |plan: &RoundPlan| {
            let time_limit_s = change.time_limit_s.unwrap_or(plan.time_limit_s);
            Ok(RoundPlan { kind: merge_kind(plan.kind, change)?, time_limit_s })
        };
        return current.iter().map(merge).collect();
    };
    let count = choices.len();
    require((1..=MOST_ROUNDS).contains(&count), Reason::RoundCount { most: MOST_ROUNDS, count })?;
    let numbered =
        |(choice, number)| round_plan(choice).map_err(|cause| Reason::InRound { number, cause: cause.into() });
    choices.iter().zip(1..).map(numbered).collect()
}

fn round_plan(choice: &RoundChoice) -> Result<RoundPlan> {
    let variant = choice.variant.unwrap_or(wire::Variant::Classic).into();
    Ok(RoundPlan {
        kind: kind(choice.width, choice.height.unwrap_or(choice.width), variant, choice.difficulty.map(Into::into))?,
        time_limit_s: within("time_limit_s", choice.time_limit_s, UP_TO_A_DAY_S)?.unwrap_or(ROUND_LIMIT_S),
    })
}
