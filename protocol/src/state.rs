//! The whole view of a room, for one reader.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::{
    Difficulty, Names, Pace, Position, Puzzle, RoundPlan, Settings, Spectators, Technique, TournamentFormat, Variant,
    Violation,
};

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
    Rating,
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
    /// An earlier quick race's, turned or mirrored.
    Reused,
}

/// Which of a day's two puzzles.
#[apply(wire_words)]
#[derive(Default)]
#[non_exhaustive]
pub enum DailyKind {
    #[default]
    Classic,
    /// A 6×6 with signs.
    Mini,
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
    /// The number of seats. A tournament that has begun leaves out the members who have not come to it.
    pub entrants: u32,
    /// What this kind of room has.
    #[serde(default)]
    #[builder(default)]
    pub offers: Offers,
    /// What Check and Hint cost. Absent where the round and the settings allow neither.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub costs: Option<Costs>,
    /// Present while the round is open only for players who have lost their connection.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub waiting: Option<Waiting>,
    /// Present in `results`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub outcome: Option<RoundOutcome>,
    /// The number of spectators.
    pub watching: u32,
    /// In the order of seating. In a tournament: by place, and of more than 32 only the leaders and the reader.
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
    /// For the host only: the last 50 players who were kicked, whom `readmit` lets back in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub removed: Option<Vec<PlayerName>>,
    /// For the host only, where `players` has just the leaders: the first 1,000 entrants, in the order of seating.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub roster: Option<Vec<Seat>>,
    /// The day whose puzzle a daily room holds, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// Present with `date`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub kind: Option<DailyKind>,
    /// The challenge that this room takes. Its mode is `solo`, with ghosts and no pause.
    pub challenge: Option<String>,
    pub tournament: Option<TournamentState>,
    /// The player's clock in a solo game or a daily, for those who watch. Absent before `racing`, and in other modes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub player_clock: Option<PlayerClock>,
    /// The reader sees the room as it was this long ago. The round's instants are that much later, to fit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub delay_ms: Option<i64>,
}

/// What a kind of room has, so that a client needs no rules of its own for each mode.
#[apply(wire_struct)]
#[derive(Default)]
pub struct Offers {
    /// Others can take a seat: it has an invite link, `leave` gives the seat up, and the host manages seats.
    pub shared: bool,
    /// The clock stops at `pause`, and while the player is away.
    pub pause: bool,
    /// There is no round after this one.
    pub one_attempt: bool,
    /// The next round starts when everyone is `ready`.
    pub rematch: bool,
    /// The host can add computer racers.
    pub computers: bool,
    /// The host can give head starts.
    pub head_starts: bool,
    /// The host can put players on one grid, or in teams.
    #[serde(default)]
    #[builder(default)]
    pub teams: bool,
    /// Points add up from round to round.
    pub points: bool,
    /// The current round can be made a challenge once it has closed.
    pub challenge: bool,
    /// It is a quick race: it starts by itself, has no host, and moves its players' ratings.
    pub quick: bool,
}

/// What Check and Hint add to a player's time, and how many hints each board allows.
#[apply(wire_struct)]
pub struct Costs {
    pub check_ms: i64,
    /// For each new mistake that a Check finds.
    pub mistake_ms: i64,
    pub hint_ms: i64,
    pub hints_on_fastest: u32,
    pub hints_on_solved: u32,
}

/// The disconnected players for whom a round stays open after everyone else is done.
#[apply(wire_struct)]
pub struct Waiting {
    /// When the round closes unless one of them is back.
    pub until: i64,
    pub count: u32,
    /// Ten of them at most.
    pub players: Vec<PlayerName>,
}

/// How a closed round ended. Whoever leaves afterwards keeps their row.
#[apply(wire_struct)]
pub struct RoundOutcome {
    pub closed_at: i64,
    /// How many played in it.
    pub entrants: u32,
    /// By rank. In a tournament of more than 32: the first ten, and the reader's is `you.placing`.
    pub placings: Vec<Placing>,
}

/// One player's row in a round's outcome.
#[apply(wire_struct)]
pub struct Placing {
    /// Equal results share a rank, and the next is skipped: 1, 1, 3.
    pub rank: u32,
    /// Null for a player who has since been erased.
    pub player: Option<PlayerName>,
    pub kind: SeatKind,
    /// False once they have left or been removed.
    pub seated: bool,
    pub status: Status,
    /// With penalties. Null unless they finished.
    pub time_ms: Option<i64>,
    /// The time that decided their place, where they finished while the server was down. Otherwise null.
    pub placed_ms: Option<i64>,
    /// Right cells less wrong ones, which orders those who did not finish.
    pub net_right: i32,
    pub filled: u16,
    pub head_start: u16,
    /// The points that this round earned.
    pub gained: u32,
    /// Their running score in the room.
    pub points: u32,
    /// Teammates share a rank, and each team takes one place.
    #[builder(default)]
    pub team: Option<u8>,
    /// In a team: how many of its grid's digits are theirs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub own_cells: Option<u16>,
}

/// The clock of someone who plays alone, for their spectators.
#[apply(wire_struct)]
pub struct PlayerClock {
    /// At `now`: less pauses, plus penalties.
    pub clock_ms: i64,
    /// False while the player has paused or is away from a game that waits, and once their run has ended.
    pub running: bool,
}

/// The settings that a round began with. Only `spectators` can change, to show less.
#[apply(wire_struct)]
pub struct Terms {
    pub origin: Origin,
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    /// A drill's hardest step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub technique: Option<Technique>,
    pub assists: bool,
    pub spectators: Spectators,
    #[serde(default = "crate::settings::ranked_by_default")]
    #[builder(default = true)]
    pub ranked: bool,
    #[serde(default)]
    #[builder(default)]
    pub names: Names,
    #[serde(default)]
    #[builder(default)]
    pub teams: u8,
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
    /// Two names with the same skeleton look alike. It is left out for a name in ASCII.
    #[builder(default = crate::skeleton(name.as_str()), setter(skip))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub skeleton: Option<String>,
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
    /// From 1: in an open round the one that they play in, and otherwise the one for the next. Null for none yet.
    #[builder(default)]
    pub team: Option<u8>,
    /// The host has chosen `name`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    #[builder(default)]
    pub renamed: bool,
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
    /// The pauses and absences that `clock_ms` and `time_ms` leave out. The `fastest` board counts them in.
    #[serde(default)]
    #[builder(default)]
    pub stopped_ms: i64,
    /// The reader's row in `outcome`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub placing: Option<Placing>,
    /// In a team: the cells of `grid` that hold each teammate's digits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub filled_by: Option<BTreeMap<String, Vec<Position>>>,
}

/// A tournament's part of `state`.
#[apply(wire_struct)]
pub struct TournamentState {
    /// Of the tournament in play or just ended, or else the one that is due. Null until it has a start time.
    pub id: Option<String>,
    pub series: String,
    /// As it was when the tournament began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub title: Option<String>,
    #[serde(default)]
    #[builder(default)]
    pub format: TournamentFormat,
    /// In a knockout: how many stayed after the last closed round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub stayed: Option<u32>,
    /// The number of rounds. In a knockout, as many as those who are in it need.
    pub rounds: u32,
    /// When the next round starts: after a break, or the first round of the next tournament.
    pub next_starts_at: Option<i64>,
    /// The last round has closed, and `standings` are the podium.
    pub over: bool,
    /// The server was down throughout the tournament that was last due.
    pub not_held: bool,
    /// When that one was due.
    #[builder(default)]
    pub not_held_at: Option<i64>,
    /// It ended before its last round, since the server was down for the rest of it.
    #[serde(default)]
    #[builder(default)]
    pub cut_short: bool,
    /// The start of the tournament that `standings` belong to. Null before the first.
    #[builder(default)]
    pub starts_at: Option<i64>,
    /// Its closed rounds.
    #[serde(default)]
    #[builder(default)]
    pub round_ids: Vec<String>,
    /// Its rounds as they were set when it began, which `settings.rounds` no longer changes.
    #[serde(default)]
    #[builder(default)]
    pub plan: Vec<RoundPlan>,
    /// Over the closed rounds. Of more than 32, only the leaders and the reader.
    pub standings: Vec<Standing>,
}

/// One entrant's row in a tournament's standings.
#[apply(wire_struct)]
pub struct Standing {
    /// Equal totals share a rank.
    pub rank: u32,
    pub player: PlayerName,
    /// The sum of `times_ms`.
    pub value: i64,
    /// What each closed round counted.
    pub times_ms: Vec<i64>,
    /// The number of rounds solved.
    pub solved: u32,
    /// Which of `times_ms` are solves. The others are penalties, of one to two time limits.
    #[serde(default)]
    #[builder(default)]
    pub solved_rounds: Vec<bool>,
    /// A bot, or a solve too fast to believe: it comes after all the others, and is not on the tournament's board.
    #[serde(default)]
    #[builder(default)]
    pub unranked: bool,
    /// In a knockout: the round that they went out in, won, or are still in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub reached: Option<u32>,
    /// They are knocked out.
    #[serde(default)]
    #[builder(default)]
    pub out: bool,
}

/// A player, as others know them.
#[apply(wire_struct)]
pub struct PlayerName {
    pub id: String,
    pub name: String,
    /// Two names with the same skeleton look alike. It is left out for a name in ASCII.
    #[builder(default = crate::skeleton(name.as_str()), setter(skip))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub skeleton: Option<String>,
}
