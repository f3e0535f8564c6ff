//! Reading settings as they are sent, and merging them into a room's.

mod puzzle_kind;
mod schedule;
mod title;

use binrace_protocol::{self as wire, SentSettings, SettingsChange};
use binrace_puzzle::{Difficulty, Variant};

use self::puzzle_kind::{UP_TO_A_DAY_S, merge_kind, within};
pub use self::schedule::DAILY_ROUNDS;
use crate::policy::{Policy, Start};
use crate::reason::{Reason, Result, require};
use crate::records::{
    Millis, Naming, Purpose, PuzzleKind, Repeat, Schedule, SeriesId, Settings, Spectators, TournamentFormat,
};
use crate::rude_names::is_rude;
use crate::to_wire;

const MOST_TEAMS: u32 = 8;
const LONGEST_DELAY_S: u32 = 3600;

pub fn defaults(purpose: &Purpose) -> Settings {
    let shared = purpose.policy().shared;
    Settings {
        kind: PuzzleKind::classic(8, Difficulty::Medium),
        assists: !shared,
        spectators: Spectators::Cells,
        public: false,
        locked: false,
        handicap: false,
        countdown_s: 3,
        finish_window_s: 300,
        time_limit_s: shared.then_some(3600),
        schedule: None,
        ranked: true,
        names: Naming::Own,
        teams: 0,
        title: None,
        delay_s: 0,
    }
}

pub fn tournament(series: SeriesId, starts_at: Option<Millis>, break_s: u32, timezone: String) -> Settings {
    let rounds = DAILY_ROUNDS.to_vec();
    let schedule = Schedule {
        series,
        rounds,
        break_s,
        starts_at,
        first_starts_at: starts_at,
        repeat: Repeat::Never,
        timezone,
        format: TournamentFormat::TotalTime,
    };
    Settings { schedule: Some(schedule), ..defaults(&Purpose::Tournament) }
}

pub fn read(sent: &SentSettings) -> Result<SettingsChange> {
    require(sent.0.is_object(), Reason::NotAnObject)?;
    serde_path_to_error::deserialize(&sent.0)
        .map_err(|error| Reason::Unreadable { setting: error.path().to_string(), cause: error.inner().to_string() })
}

/// The text to judge, and the variant to read it as. `classic` is passed only when asked for outright, so that a puzzle
/// with signs is read as `signs` in a room that was left at `classic`.
pub fn pasted_puzzle(change: &SettingsChange, merged: &Settings) -> Option<(String, Option<Variant>)> {
    let variant = Some(merged.kind.variant).filter(|&variant| variant != Variant::Classic || change.variant.is_some());
    Some((change.puzzle.clone().flatten()?, variant))
}

pub fn merge(current: &Settings, change: &SettingsChange, purpose: &Purpose, now: Millis) -> Result<Settings> {
    refuse_inapplicable(change, purpose.policy())?;
    let time_limit_s = within("time_limit_s", change.time_limit_s, UP_TO_A_DAY_S)?;
    let merged = Settings {
        kind: merge_kind(current.kind, change)?,
        assists: change.assists.unwrap_or(current.assists),
        spectators: change.spectators.map_or(current.spectators, to_wire::stored_spectators),
        public: change.public.unwrap_or(current.public),
        locked: change.locked.unwrap_or(current.locked),
        handicap: change.handicap.unwrap_or(current.handicap),
        countdown_s: within("countdown_s", change.countdown_s, 0..=60)?.unwrap_or(current.countdown_s),
        finish_window_s: within("finish_window_s", change.finish_window_s, UP_TO_A_DAY_S)?
            .unwrap_or(current.finish_window_s),
        time_limit_s: current.time_limit_s.map(|limit| time_limit_s.unwrap_or(limit)),
        schedule: current.schedule.as_ref().map(|current| schedule::merge(current, change, now)).transpose()?,
        ranked: change.ranked.unwrap_or(current.ranked),
        names: change.names.map_or(current.names, to_wire::stored_naming),
        teams: within("teams", change.teams, 0..=MOST_TEAMS)?.map_or(current.teams, |teams| teams as u8),
        title: change
            .title
            .as_ref()
            .map_or_else(|| Ok(current.title.clone()), |sent| title::accept(sent.as_deref()))?,
        delay_s: within("delay_s", change.delay_s, 0..=LONGEST_DELAY_S)?.unwrap_or(current.delay_s),
    };
    // The home page shows a public room's title to strangers.
    require(!(merged.public && merged.title.as_deref().is_some_and(is_rude)), Reason::RudeTitle)?;
    Ok(merged)
}

fn refuse_inapplicable(change: &SettingsChange, policy: &Policy) -> Result {
    let refuse = |given: &[(&'static str, bool)], reason: fn(&'static str) -> Reason| {
        given.iter().find(|(_, given)| *given).map_or(Ok(()), |(setting, _)| Err(reason(setting)))
    };
    require(policy.shows_digits || change.spectators != Some(wire::Spectators::Digits), Reason::NoDigits)?;
    require(policy.teams || change.teams.is_none_or(|teams| teams == 0), Reason::NoTeams)?;
    if policy.start == Start::Schedule {
        let given = [
            ("assists", change.assists == Some(true)),
            ("handicap", change.handicap == Some(true)),
            ("technique", matches!(change.technique, Some(Some(_)))),
            ("puzzle", matches!(change.puzzle, Some(Some(_)))),
        ];
        return refuse(&given, |setting| Reason::NotInTournament { setting });
    }
    let given = [
        ("rounds", change.rounds.is_some()),
        ("starts_at", change.starts_at.is_some()),
        ("repeat", change.repeat.is_some()),
        ("timezone", change.timezone.is_some()),
        ("break_s", change.break_s.is_some()),
        ("format", change.format.is_some()),
    ];
    refuse(&given, |setting| Reason::TournamentOnly { setting })?;
    if policy.start != Start::Once {
        return Ok(());
    }
    let given = [
        ("width", change.width.is_some()),
        ("height", change.height.is_some()),
        ("difficulty", change.difficulty.is_some()),
        ("variant", change.variant.is_some()),
        ("technique", change.technique.is_some()),
        ("puzzle", change.puzzle.is_some()),
        ("assists", change.assists.is_some()),
        ("handicap", change.handicap.is_some()),
        ("public", change.public.is_some()),
        ("ranked", change.ranked.is_some()),
        ("names", change.names.is_some()),
    ];
    refuse(&given, |setting| Reason::Fixed { setting })
}
