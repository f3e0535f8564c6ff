//! The whole view of a room, for one reader.

use macro_rules_attribute::apply;

use crate::{Difficulty, Pace, Position, Puzzle, Settings, Spectators, Variant, Violation};

/// The kind of room.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Mode {
    Race,
    Solo,
    Daily,
    Tournament,
}

/// Where a room is in its round.
#[apply(wire_words)]
pub enum Phase {
    Lobby,
    Countdown,
    Racing,
    Results,
}

/// How far one seat is with the round.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Status {
    Waiting,
    Racing,
    Finished,
    GaveUp,
    TimedOut,
}

/// Who plays a seat.
#[apply(wire_words)]
#[non_exhaustive]
pub enum SeatKind {
    Person,
    /// An outside program that signed up as one.
    Bot,
    /// Played by the server.
    Computer,
    /// The recording of someone who played this puzzle earlier.
    Ghost,
}

/// The `NAME` in `GET /api/boards/NAME`.
#[apply(wire_words)]
#[non_exhaustive]
pub enum BoardName {
    Solved,
    Fastest,
    Daily,
    Tournament,
    Challenge,
}

/// Where a round's puzzle came from.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Origin {
    Generated,
    Pasted,
    Daily,
    Challenge,
    /// An unfinished round, carried on alone.
    CarriedOn,
}

/// The whole view of a room, for one reader.
#[apply(wire_struct)]
pub struct State {
    pub now: i64,
    pub mode: Mode,
    pub phase: Phase,
    /// From 1, and 0 in the lobby.
    pub round: u32,
    pub round_id: Option<String>,
    /// What the next round will be played under.
    pub settings: Settings,
    /// What the current round is, or was, played under.
    pub terms: Option<Terms>,
    /// The puzzle that waits for the next round, when it is not a fresh one.
    pub next_puzzle: Option<NextPuzzle>,
    pub host: Option<String>,
    pub starts_at: Option<i64>,
    pub ends_at: Option<i64>,
    /// Null before `racing`.
    pub puzzle: Option<Puzzle>,
    pub entrants: u32,
    /// The number of spectators.
    pub watching: u32,
    /// In the order of seating. In a tournament: the leading ten in their order, then the reader.
    pub players: Vec<Seat>,
    /// Null for a spectator.
    pub you: Option<You>,
    /// For the host only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub code: Option<String>,
    /// For the host only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub watch_code: Option<String>,
    /// The day whose puzzle a daily room holds, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// The challenge that this room takes. Its mode is `solo`, with ghosts and no pause.
    pub challenge: Option<String>,
    pub tournament: Option<TournamentState>,
    /// The player's clock in a solo game or a daily, for those who watch. Absent before `racing`, and in other modes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub player_clock: Option<PlayerClock>,
}

/// The clock of someone who plays alone, for their spectators.
#[apply(wire_struct)]
pub struct PlayerClock {
    /// At `now`: less pauses, plus penalties.
    pub clock_ms: i64,
    /// False while the player has paused or is away from a game that waits, and once their run has ended.
    pub running: bool,
}

/// The settings that a round began with.
#[apply(wire_struct)]
pub struct Terms {
    pub origin: Origin,
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    pub assists: bool,
    pub spectators: Spectators,
}

/// A puzzle that waits for the next round, without its grid.
#[apply(wire_struct)]
pub struct NextPuzzle {
    pub origin: Origin,
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
}

/// What everyone sees of a player.
#[apply(wire_struct)]
pub struct Seat {
    pub id: String,
    pub name: String,
    pub kind: SeatKind,
    /// A computer racer's.
    pub pace: Option<Pace>,
    pub connected: bool,
    pub ready: bool,
    pub status: Status,
    /// The filled cells that are neither givens nor in a violation.
    pub filled: u16,
    /// Set on finishing, with penalties.
    pub time_ms: Option<i64>,
    /// The place in this round. Set in `results`.
    pub rank: Option<u32>,
    pub points: u32,
    /// The cells that this seat began the current round with.
    pub head_start: u16,
    /// What the host has set for later rounds.
    pub head_start_by_hand: Option<u16>,
}

/// What only the seat's own player sees.
#[apply(wire_struct)]
pub struct You {
    pub id: String,
    /// The highest `seq` taken in this round.
    pub seq: u64,
    /// The `device` of the last move.
    pub device: Option<String>,
    /// Givens, head start and moves. Empty while the reader has no grid to see.
    pub grid: Vec<String>,
    /// Filled from the start, and as fixed as givens.
    pub head_start: Vec<Position>,
    pub violations: Vec<Violation>,
    /// The cells that a Check found wrong and that have not changed since.
    pub wrong: Vec<Position>,
    pub mistakes: u32,
    pub checks: u32,
    pub hints: u32,
    pub paused: bool,
    /// The reader's clock at `now`: less pauses, plus penalties. It runs on while they race and are not paused.
    pub clock_ms: i64,
    /// The boards that this run counts for as it stands. Before a round, those that it would.
    pub boards: Vec<BoardName>,
    pub saved: bool,
    /// In a tournament: the reader's place among all entrants, in the order of `players`.
    pub place: Option<u32>,
}

/// A tournament's part of `state`.
#[apply(wire_struct)]
pub struct TournamentState {
    /// Of the holding in play or just ended, or else the one that is due. Null until it has a start time.
    pub id: Option<String>,
    pub series: String,
    /// The number of rounds.
    pub rounds: u32,
    /// When the next round starts: after a break, or the first round of the next holding.
    pub next_starts_at: Option<i64>,
    /// The last round has closed, and `standings` are the podium.
    pub over: bool,
    /// The server was down throughout the holding that was last due.
    pub not_held: bool,
    /// Over the closed rounds: the leading ten, then the reader.
    pub standings: Vec<Standing>,
}

/// One entrant's row in a tournament's standings.
#[apply(wire_struct)]
pub struct Standing {
    pub rank: u32,
    pub player: PlayerName,
    /// The sum of `times_ms`.
    pub value: i64,
    /// What each closed round counted.
    pub times_ms: Vec<i64>,
    /// The number of rounds solved.
    pub solved: u32,
}

/// A player, as others know them.
#[apply(wire_struct)]
pub struct PlayerName {
    pub id: String,
    pub name: String,
}
