//! What a client sends on a room's socket.

use macro_rules_attribute::apply;

use crate::SentSettings;

/// What a socket joins as.
#[apply(wire_words)]
pub enum Role {
    Player,
    Spectator,
}

/// How quickly a computer racer solves.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Pace {
    Gentle,
    Steady,
    Swift,
}

/// The first message on a socket.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct Join {
    pub protocol: u32,
    pub role: Role,
    /// A spectator needs one only to act as host, or to watch a daily.
    #[builder(default)]
    pub token: Option<String>,
    /// Any text of up to 64 bytes that stays the same for this client's backlog.
    #[builder(default)]
    pub device: Option<String>,
    /// An automatic reconnect, which does not take the seat from another device.
    #[builder(default)]
    pub resume: Option<bool>,
    /// Asks for `changes` in place of most `state`, `progress` and `grids` messages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[builder(default)]
    pub changes: Option<bool>,
}

/// What a client sends on a room's socket.
#[apply(wire_message)]
pub enum ClientMessage {
    Join(Join),
    #[non_exhaustive]
    Ready {
        ready: bool,
    },
    Start,
    EndRound,
    #[non_exhaustive]
    Configure {
        settings: SentSettings,
    },
    /// Also removes a computer racer.
    #[non_exhaustive]
    Kick {
        player: String,
    },
    /// Host only: lets a kicked player come back.
    #[non_exhaustive]
    Readmit {
        player: String,
    },
    #[non_exhaustive]
    MakeHost {
        player: String,
    },
    /// Host only, in a race.
    #[non_exhaustive]
    AddComputer {
        pace: Pace,
    },
    /// Host only, in a race: the cells that a player starts each later round with. Null leaves it to `handicap`.
    #[non_exhaustive]
    HeadStart {
        player: String,
        cells: Option<u16>,
    },
    /// Host only: the name that this room and its replays show for a player. Null takes it back.
    #[non_exhaustive]
    RenameSeat {
        player: String,
        #[serde(deserialize_with = "Option::deserialize")]
        name: Option<String>,
    },
    /// Between rounds: the sender's team, from 1. Null leaves it to the next start.
    #[non_exhaustive]
    ChooseTeam {
        team: Option<u8>,
        /// Host only: another player to choose for.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        player: Option<String>,
    },
    /// Host only, between rounds: shuffles the players into even teams.
    DealTeams,
    /// Shows the sender's team which cell they are at.
    #[non_exhaustive]
    Cursor {
        round_id: String,
        row: i64,
        col: i64,
    },
    /// Asks the sender's team to look at a cell.
    #[non_exhaustive]
    Point {
        round_id: String,
        row: i64,
        col: i64,
    },
    #[non_exhaustive]
    Move {
        round_id: String,
        seq: u64,
        row: i64,
        col: i64,
        /// 0, 1, or null to erase.
        #[serde(deserialize_with = "Option::deserialize")]
        value: Option<u8>,
        /// When it was made, on the server's clock as the device knows it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional, type = "number"))]
        at: Option<serde_json::Number>,
    },
    #[non_exhaustive]
    Check {
        round_id: String,
        seq: u64,
    },
    #[non_exhaustive]
    Hint {
        round_id: String,
        seq: u64,
    },
    #[non_exhaustive]
    GiveUp {
        round_id: String,
    },
    /// Gives up the seat, and in a race the round. A solo game or a daily stays as it is.
    Leave,
    Pause,
    Resume,
    #[non_exhaustive]
    Ping {
        /// Comes back in `pong`.
        #[cfg_attr(test, ts(type = "number"))]
        at: serde_json::Number,
    },
}

constructors! {
    ClientMessage:
    ready(ready: bool) => Ready,
    configure(settings: SentSettings) => Configure,
    kick(player: String) => Kick,
    readmit(player: String) => Readmit,
    make_host(player: String) => MakeHost,
    add_computer(pace: Pace) => AddComputer,
    head_start(player: String, cells: Option<u16>) => HeadStart,
    rename_seat(player: String, name: Option<String>) => RenameSeat,
    choose_team(team: Option<u8>, player: Option<String>) => ChooseTeam,
    cursor(round_id: String, row: i64, col: i64) => Cursor,
    point(round_id: String, row: i64, col: i64) => Point,
    check(round_id: String, seq: u64) => Check,
    hint(round_id: String, seq: u64) => Hint,
    give_up(round_id: String) => GiveUp,
    ping(at: serde_json::Number) => Ping,
}

impl ClientMessage {
    /// Makes a [`Move`](Self::Move) that does not say when it was made.
    pub fn play(round_id: String, seq: u64, row: i64, col: i64, value: Option<u8>) -> Self {
        Self::Move { round_id, seq, row, col, value, at: None }
    }

    /// Makes a [`Move`](Self::Move) that was made at `at`, on the server's clock.
    pub fn play_at(round_id: String, seq: u64, row: i64, col: i64, value: Option<u8>, at: i64) -> Self {
        Self::Move { round_id, seq, row, col, value, at: Some(at.into()) }
    }

    /// The number of a `move`, `check` or `hint`.
    pub fn seq(&self) -> Option<u64> {
        match self {
            Self::Move { seq, .. } | Self::Check { seq, .. } | Self::Hint { seq, .. } => Some(*seq),
            _ => None,
        }
    }
}
