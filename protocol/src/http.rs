//! The bodies of HTTP requests and answers. A date is `YYYY-MM-DD` in the server's time zone.

use macro_rules_attribute::apply;

use crate::{
    DailyKind, Difficulty, HeldRow, LeagueSummary, Mode, Phase, PlayerName, Rating, Role, RoundPlan, SentSettings,
    Settings, Status, Terms, TournamentFormat, Variant,
};

/// `GET /api/site`
#[apply(wire_struct)]
pub struct SiteInfo {
    pub now: i64,
    /// What links to share begin with. It ends in `/`.
    pub base_url: String,
    /// Links work on this machine only: the server wants `--lan` or `--public-url`.
    pub local_only: bool,
    pub timezone: String,
    pub today: String,
    pub day_ends_at: i64,
    /// A solve that took less than this for each empty cell stays off the boards.
    pub min_cell_ms: i64,
    /// How long a replay, or a room that nobody uses, is kept.
    #[builder(default)]
    #[serde(default)]
    pub retention_ms: i64,
    /// How long an unused room is kept. Absent from servers that keep it as long as a replay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub room_retention_ms: Option<i64>,
    /// How to reach the operator, in their words.
    #[builder(default)]
    pub contact: Option<String>,
}

/// Sent to `POST /api/players`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct SignUp {
    pub name: String,
    #[builder(default)]
    pub bot: Option<bool>,
}

/// Answers `POST /api/players`, `POST /api/recover` and `POST /api/session`.
#[apply(wire_struct)]
pub struct Identity {
    pub id: String,
    pub name: String,
    pub token: String,
    /// The name that others see, if this one was taken for rude.
    #[builder(default)]
    pub shown_as: Option<String>,
    /// The player's runs wait for review.
    #[builder(default)]
    #[serde(default)]
    pub held: bool,
}

/// Sent to `PATCH /api/me`.
#[apply(wire_struct)]
pub struct Rename {
    pub name: String,
}

/// Answers `POST /api/me/recovery`, which revokes the one before. Sent to `POST /api/recover`.
#[apply(wire_struct)]
pub struct Recovery {
    pub secret: String,
}

/// `GET /api/me`, and the answer to `PATCH /api/me`.
#[apply(wire_struct)]
pub struct Me {
    pub id: String,
    pub name: String,
    pub bot: bool,
    pub solved: i64,
    pub streak: u32,
    pub best_streak: u32,
    /// The length of the streak that ended the day before yesterday, while yesterday's daily can still save it. Else 0.
    #[builder(default)]
    #[serde(default)]
    pub streak_to_save: u32,
    /// `streak` is that streak, so it lasts only if yesterday's daily is solved today.
    #[builder(default)]
    #[serde(default)]
    pub streak_broken: bool,
    /// Null before the first rated race.
    #[builder(default)]
    pub rating: Option<Rating>,
    /// The name that others see, if `name` was taken for rude.
    #[builder(default)]
    pub shown_as: Option<String>,
    /// The generated name that boards show, if the player has chosen that.
    #[builder(default)]
    pub listed_as: Option<String>,
    /// The operator chose `name`, and the player cannot change it.
    #[builder(default)]
    #[serde(default)]
    pub name_fixed: bool,
    /// The player's runs wait for review, and are on no board meanwhile.
    #[builder(default)]
    #[serde(default)]
    pub held: bool,
}

/// `GET /api/me/profile`
#[apply(wire_struct)]
pub struct Profile {
    /// From the all-time `fastest` boards, the smallest size first.
    pub best_times: Vec<BestTime>,
    /// The latest first.
    pub recent: Vec<Game>,
    /// Games alone that were left in mid-puzzle: the latest first, and untouched solo games last.
    pub unfinished: Vec<Unfinished>,
    /// The tournament rooms that the player made.
    pub clubs: Vec<RoomSummary>,
    /// The rating after each of the last 100 quick races, the earliest first.
    #[serde(default)]
    #[builder(default)]
    pub ratings: Vec<i64>,
    #[serde(default)]
    #[builder(default)]
    pub leagues: Vec<LeagueSummary>,
    /// The races and clubs that the player lately made or joined, and may still enter. The latest first.
    #[serde(default)]
    #[builder(default)]
    pub rooms: Vec<RoomSummary>,
}

/// A player's fastest solve of one size.
#[apply(wire_struct)]
pub struct BestTime {
    pub width: u8,
    pub height: u8,
    pub time_ms: i64,
}

/// A solved puzzle.
#[apply(wire_struct)]
pub struct Game {
    pub round_id: String,
    pub finished_at: i64,
    pub mode: Mode,
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    pub time_ms: i64,
    pub hints: u32,
    pub mistakes: u32,
    /// It was solved on a team's grid.
    #[serde(default)]
    #[builder(default)]
    pub together: bool,
    /// A daily's.
    pub date: Option<String>,
    /// Present with `date`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub kind: Option<DailyKind>,
}

/// A solo game or a daily that waits in its room.
#[apply(wire_struct)]
pub struct Unfinished {
    pub code: String,
    pub mode: Mode,
    pub width: u8,
    pub height: u8,
    pub filled: u16,
    /// The cells that are not givens.
    pub empty: u16,
    /// A daily's.
    pub date: Option<String>,
    /// Present with `date`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub kind: Option<DailyKind>,
    /// When the player was last in its room.
    #[builder(default)]
    #[serde(default)]
    pub played_at: i64,
}

/// How far the caller is with a puzzle that allows one attempt. Also `GET /api/challenges/ID/attempt`.
#[apply(wire_struct)]
pub struct Attempt {
    /// `waiting` until it is begun.
    pub status: Status,
    /// Null until it is begun.
    pub round_id: Option<String>,
    /// False for a daily that was given up and carried on, and for a challenge whose round the caller played.
    pub ranked: bool,
}

/// Sent to `POST /api/rooms`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewRoom {
    #[builder(default)]
    pub mode: Option<Mode>,
    #[builder(default)]
    pub settings: Option<SentSettings>,
}

/// Answers `POST /api/rooms`.
#[apply(wire_struct)]
pub struct RoomCodes {
    pub code: String,
    pub watch_code: String,
}

/// The caller's own room. Answers `POST /api/challenges/ID` and `POST /api/replays/ROUND_ID/carry-on`.
#[apply(wire_struct)]
pub struct OwnRoom {
    pub code: String,
}

/// `GET /api/rooms`
#[apply(wire_struct)]
pub struct RoomList {
    pub rooms: Vec<RoomSummary>,
}

/// Also `GET /api/rooms/CODE`, which takes no seat.
#[apply(wire_struct)]
pub struct RoomSummary {
    /// The code that was asked for, which may be a watch code.
    pub code: String,
    /// The most that this code admits.
    pub role: Role,
    pub mode: Mode,
    pub phase: Phase,
    pub settings: Settings,
    pub entrants: u32,
    /// The players who are there now.
    pub connected: u32,
    pub host: Option<PlayerName>,
    /// The room's owner has no seat, and was last there as a spectator.
    #[serde(default)]
    #[builder(default)]
    pub host_watches: bool,
    /// What the current round is, or was, played under.
    #[builder(default)]
    pub terms: Option<Terms>,
    /// Why the caller's `join` as a player would be refused. Without a token, the caller is a stranger.
    #[builder(default)]
    pub cannot_play: Option<Barrier>,
    /// The same for a spectator.
    #[builder(default)]
    pub cannot_watch: Option<Barrier>,
}

/// What keeps someone out of a room.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Barrier {
    Locked,
    /// The host has kicked them.
    Removed,
    Full,
    /// It is somebody else's solo game, daily or challenge.
    OwnGame,
    /// A watch code gives no seat.
    WatchCode,
    NoSpectators,
    /// A quick race admits only those who were matched in it.
    QuickRace,
}

/// Sent to `POST /api/quick`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct QuickChoice {
    /// 6 (default), 8 or 10.
    #[builder(default)]
    pub width: Option<u32>,
}

/// Sent to `POST /api/daily`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct DailyChoice {
    #[builder(default)]
    pub date: Option<String>,
    #[builder(default)]
    pub kind: Option<DailyKind>,
}

/// Answers `POST /api/daily`.
#[apply(wire_struct)]
pub struct DailyRoom {
    pub code: String,
    pub date: String,
}

/// `GET /api/daily`: the caller's solved dailies, the earliest first.
#[apply(wire_struct)]
pub struct DailyHistory {
    pub solved: Vec<SolvedDaily>,
    /// How many are solved, also where `month` leaves some out of `solved`.
    #[serde(default)]
    #[builder(default)]
    pub total: u32,
    /// The latest attempt at today's puzzle. Null once that puzzle is in `solved`.
    #[builder(default)]
    pub today: Option<Attempt>,
    /// This and the next three are as in `Me`, for the kind that was asked for.
    #[serde(default)]
    #[builder(default)]
    pub streak: u32,
    #[serde(default)]
    #[builder(default)]
    pub best_streak: u32,
    #[serde(default)]
    #[builder(default)]
    pub streak_to_save: u32,
    #[serde(default)]
    #[builder(default)]
    pub streak_broken: bool,
}

/// One day's puzzle that the caller solved.
#[apply(wire_struct)]
pub struct SolvedDaily {
    pub date: String,
    pub time_ms: i64,
    /// It is on that day's board.
    pub ranked: bool,
    pub keeps_streak: bool,
    #[builder(default)]
    #[serde(default)]
    pub finished_at: i64,
}

/// `GET /api/tournaments`, and `GET /api/tournaments/past?series=&before=&limit=`, which lists the latest first.
#[apply(wire_struct)]
pub struct TournamentList {
    pub tournaments: Vec<Tournament>,
}

/// Also `GET /api/tournaments/ID`. Its standings are `GET /api/boards/tournament?id=ID`.
#[apply(wire_struct)]
pub struct Tournament {
    pub id: String,
    pub series: String,
    /// Null for a club's, whose link only its members have.
    pub code: Option<String>,
    pub starts_at: i64,
    pub phase: Phase,
    pub entrants: u32,
    /// Null until it has ended.
    pub outcome: Option<Outcome>,
    pub rounds: Vec<RoundPlan>,
    /// Of the closed rounds, for their replays.
    pub round_ids: Vec<String>,
    /// It ended before its last round, since the server was down for the rest of it.
    #[serde(default)]
    #[builder(default)]
    pub cut_short: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub title: Option<String>,
    #[serde(default)]
    #[builder(default)]
    pub format: TournamentFormat,
    /// In a knockout: how many of those on its board have reached each round. A value on that board is a place.
    #[serde(default)]
    #[builder(default)]
    pub fields: Vec<u32>,
}

/// How a tournament ended.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Outcome {
    Held,
    NotHeld,
}

/// `GET /api/boards/NAME`
#[apply(wire_struct)]
pub struct BoardPage {
    pub total: u64,
    pub entries: Vec<BoardEntry>,
    /// The caller's row, if they have one.
    pub you: Option<BoardEntry>,
    /// The caller's row that waits for review. It is in nobody's `entries`.
    #[builder(default)]
    pub held: Option<HeldRow>,
}

/// One player's row on a board.
#[apply(wire_struct)]
pub struct BoardEntry {
    pub rank: u64,
    pub player: PlayerName,
    pub value: i64,
    /// Null unless the row is one run, and the caller may see its replay.
    #[builder(default)]
    pub round_id: Option<String>,
}
