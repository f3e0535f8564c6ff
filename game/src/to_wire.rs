//! Translation between what is stored and what is sent, which are kept apart so that each can change alone.

use binrace_protocol as wire;

use crate::records::{
    DailyKind, End, Ending, Mode, Naming, Origin, Pace, Repeat, RoundPlan, Schedule, SeatKind, Settings, Spectators,
    Terms, TournamentFormat, TournamentStatus,
};

macro_rules! to_wire {
    ($($name:ident { $($variant:ident),+ })+) => {
        $(impl From<$name> for wire::$name {
            fn from(stored: $name) -> Self {
                match stored { $($name::$variant => Self::$variant),+ }
            }
        })+
    };
}

to_wire! {
    Mode { Race, Solo, Daily, Tournament }
    Origin { Generated, Pasted, Daily, Challenge, CarriedOn, Reused }
    DailyKind { Classic, Mini }
    Pace { Gentle, Steady, Swift }
    Repeat { Never, Daily, Weekly }
    Spectators { Cells, Digits, None }
    TournamentFormat { TotalTime, Knockout }
}

impl From<Naming> for wire::Names {
    fn from(naming: Naming) -> Self {
        match naming {
            Naming::Own => Self::Own,
            Naming::Generated => Self::Generated,
        }
    }
}

impl From<TournamentStatus> for wire::Outcome {
    fn from(status: TournamentStatus) -> Self {
        match status {
            TournamentStatus::Held => Self::Held,
            TournamentStatus::NotHeld => Self::NotHeld,
        }
    }
}

pub fn stored_daily_kind(kind: Option<wire::DailyKind>) -> DailyKind {
    if kind == Some(wire::DailyKind::Mini) { DailyKind::Mini } else { DailyKind::Classic }
}

pub(crate) fn stored_naming(names: wire::Names) -> Naming {
    if names == wire::Names::Generated { Naming::Generated } else { Naming::Own }
}

pub(crate) fn stored_tournament_format(format: wire::TournamentFormat) -> TournamentFormat {
    if format == wire::TournamentFormat::Knockout { TournamentFormat::Knockout } else { TournamentFormat::TotalTime }
}

pub(crate) fn stored_pace(pace: wire::Pace) -> Pace {
    match pace {
        wire::Pace::Gentle => Pace::Gentle,
        wire::Pace::Swift => Pace::Swift,
        _ => Pace::Steady,
    }
}

pub(crate) fn stored_repeat(repeat: wire::Repeat) -> Repeat {
    match repeat {
        wire::Repeat::Daily => Repeat::Daily,
        wire::Repeat::Weekly => Repeat::Weekly,
        _ => Repeat::Never,
    }
}

pub(crate) fn stored_spectators(spectators: wire::Spectators) -> Spectators {
    match spectators {
        wire::Spectators::Cells => Spectators::Cells,
        wire::Spectators::Digits => Spectators::Digits,
        wire::Spectators::None => Spectators::None,
    }
}

pub fn computer_name(pace: Pace) -> &'static str {
    match pace {
        Pace::Gentle => "Gentle computer",
        Pace::Steady => "Steady computer",
        Pace::Swift => "Swift computer",
    }
}

impl From<&SeatKind> for wire::SeatKind {
    fn from(kind: &SeatKind) -> Self {
        match kind {
            SeatKind::Person => Self::Person,
            SeatKind::Bot => Self::Bot,
            SeatKind::Computer(_) => Self::Computer,
            SeatKind::Ghost { .. } => Self::Ghost,
        }
    }
}

impl From<End> for wire::Status {
    fn from(end: End) -> Self {
        match end.how {
            Ending::Finished { .. } => Self::Finished,
            Ending::GaveUp => Self::GaveUp,
            Ending::TimedOut => Self::TimedOut,
        }
    }
}

impl From<Terms> for wire::Terms {
    fn from(terms: Terms) -> Self {
        Self::builder()
            .origin(terms.origin.into())
            .width(terms.kind.width)
            .height(terms.kind.height)
            .difficulty(terms.kind.difficulty.into())
            .variant(terms.kind.variant.into())
            .technique(terms.kind.technique.map(Into::into))
            .assists(terms.assists)
            .spectators(terms.spectators.into())
            .ranked(terms.ranked)
            .names(terms.names.into())
            .teams(terms.teams)
            .build()
    }
}

impl From<&RoundPlan> for wire::RoundPlan {
    fn from(plan: &RoundPlan) -> Self {
        Self::builder()
            .width(plan.kind.width)
            .height(plan.kind.height)
            .difficulty(plan.kind.difficulty.into())
            .variant(plan.kind.variant.into())
            .time_limit_s(plan.time_limit_s)
            .build()
    }
}

impl From<&Schedule> for wire::Schedule {
    fn from(schedule: &Schedule) -> Self {
        Self::builder()
            .rounds(Some(schedule.rounds.iter().map(Into::into).collect()))
            .starts_at(schedule.starts_at)
            .repeat(Some(schedule.repeat.into()))
            .timezone(Some(schedule.timezone.clone()))
            .break_s(Some(schedule.break_s))
            .format(Some(schedule.format.into()))
            .build()
    }
}

impl From<&Settings> for wire::Settings {
    fn from(settings: &Settings) -> Self {
        Self::builder()
            .width(settings.kind.width)
            .height(settings.kind.height)
            .difficulty(settings.kind.difficulty.into())
            .variant(settings.kind.variant.into())
            .technique(settings.kind.technique.map(Into::into))
            .assists(settings.assists)
            .spectators(settings.spectators.into())
            .public(settings.public)
            .locked(settings.locked)
            .handicap(settings.handicap)
            .countdown_s(settings.countdown_s)
            .finish_window_s(settings.finish_window_s)
            .time_limit_s(settings.time_limit_s)
            .ranked(settings.ranked)
            .names(settings.names.into())
            .teams(settings.teams)
            .title(settings.title.clone())
            .delay_s(settings.delay_s)
            .schedule(settings.schedule.as_ref().map(Into::into).unwrap_or_default())
            .build()
    }
}
