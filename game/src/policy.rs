//! The rules that differ between modes. The rest of the game reads a `Policy`, and never asks which mode it is in.

use binrace_protocol::BoardName;
use jiff::civil::Date;

use crate::records::{Board, Millis, Mode, Purpose, SECOND_MS};

const ALL_SHOWN_UP_TO: usize = 32;

#[derive(Debug)]
pub struct Policy {
    pub mode: Mode,
    /// Others than the owner can take a seat. Such a room has a time limit, and no assists unless the host allows them.
    pub shared: bool,
    pub most_seats: usize,
    /// Of more than `ALL_SHOWN_UP_TO` seats, everyone sees only this many, and their own. `None` shows all.
    pub leaders: Option<usize>,
    pub start: Start,
    /// Another player is host while the owner is away, and becomes owner when the owner leaves.
    pub passes_host_on: bool,
    /// The first finish starts `finish_window_s`.
    pub finish_window: bool,
    /// How long others wait for a player who has lost their connection.
    pub wait_for_player_ms: Millis,
    /// The outcome moves ratings. So leaving ranks last, only a person's finish starts the window, and only those who
    /// raced may see the replay.
    pub rated: bool,
    /// The clock stops at `pause`, and while the player is away. Such a game counts for the day on which it ends.
    pub clock_stops: bool,
    pub computers: bool,
    pub head_starts: bool,
    /// Several players may share a grid.
    pub teams: bool,
    /// A running score is shown.
    pub points: bool,
    /// Spectators may be shown the digits.
    pub shows_digits: bool,
    /// A closed round can be made a challenge.
    pub makes_challenges: bool,
    /// The ghosts are from the owner's leagues, which are private, so the replay leaves them out.
    pub league_ghosts: bool,
}

/// What starts a round, besides the host's `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    HostOnly,
    /// There is one round, of a puzzle that is the same for everyone, so the settings that shape it are fixed.
    Once,
    /// Everyone being ready.
    Rematch,
    /// The tournament's schedule, which also says what each round is.
    Schedule,
    /// The arrival of those who were matched. There is one round, and nobody else gets in.
    Gathered,
}

const RACE: Policy = Policy {
    mode: Mode::Race,
    shared: true,
    most_seats: 100,
    leaders: None,
    start: Start::Rematch,
    passes_host_on: true,
    finish_window: true,
    wait_for_player_ms: 60 * SECOND_MS,
    rated: false,
    clock_stops: false,
    computers: true,
    head_starts: true,
    teams: true,
    points: true,
    shows_digits: true,
    makes_challenges: true,
    league_ghosts: false,
};

/// Strangers often just close the tab, so the wait is short.
const QUICK: Policy = Policy {
    start: Start::Gathered,
    passes_host_on: false,
    wait_for_player_ms: 15 * SECOND_MS,
    rated: true,
    computers: false,
    head_starts: false,
    teams: false,
    points: false,
    shows_digits: false,
    makes_challenges: false,
    ..RACE
};

const TOURNAMENT: Policy = Policy {
    mode: Mode::Tournament,
    most_seats: 10_000,
    leaders: Some(10),
    start: Start::Schedule,
    passes_host_on: false,
    finish_window: false,
    computers: false,
    head_starts: false,
    teams: false,
    points: false,
    ..RACE
};

const SOLO: Policy = Policy {
    mode: Mode::Solo,
    shared: false,
    start: Start::HostOnly,
    passes_host_on: false,
    finish_window: false,
    clock_stops: true,
    computers: false,
    head_starts: false,
    teams: false,
    points: false,
    ..RACE
};

const DAILY: Policy = Policy {
    mode: Mode::Daily,
    start: Start::Once,
    clock_stops: false,
    makes_challenges: false,
    league_ghosts: true,
    ..SOLO
};

/// It shows no digits, since the ghosts' grids hold the solution.
const CHALLENGE: Policy = Policy { mode: Mode::Solo, shows_digits: false, league_ghosts: false, ..DAILY };

impl Purpose {
    pub fn policy(&self) -> &'static Policy {
        match self {
            Self::Race => &RACE,
            Self::Tournament => &TOURNAMENT,
            Self::Solo => &SOLO,
            Self::Daily(_) => &DAILY,
            Self::Quick(_) => &QUICK,
            Self::Challenge { .. } => &CHALLENGE,
        }
    }

    /// The mode's own board, for a round that began on `day`. A tournament's is written from its standings, so a single
    /// result has no row on it.
    pub(crate) fn own_board(&self, day: Date) -> Option<(BoardName, Option<Board>)> {
        match self {
            Self::Daily(daily) if daily.date == day => Some((BoardName::Daily, Some(Board::daily(*daily)))),
            Self::Challenge { id, ranked: true } => Some((BoardName::Challenge, Some(Board::challenge(id)))),
            Self::Tournament => Some((BoardName::Tournament, None)),
            _ => None,
        }
    }
}

impl Policy {
    /// How many of `count` seats, placings or standings everyone sees.
    pub(crate) fn rows_shown(&self, count: usize) -> usize {
        self.leaders.map_or(usize::MAX, |leaders| if count <= ALL_SHOWN_UP_TO { ALL_SHOWN_UP_TO } else { leaders })
    }
}
