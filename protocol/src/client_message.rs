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
}

/// What a client sends on a room's socket.
#[apply(wire_message)]
pub enum ClientMessage {
    Join(Join),
    Ready {
        ready: bool,
    },
    Start,
    EndRound,
    Configure {
        settings: SentSettings,
    },
    /// Also removes a computer racer.
    Kick {
        player: String,
    },
    MakeHost {
        player: String,
    },
    /// Host only, in a race.
    AddComputer {
        pace: Pace,
    },
    /// Host only, in a race: the cells that a player starts each later round with. Null leaves it to `handicap`.
    HeadStart {
        player: String,
        cells: Option<u16>,
    },
    Move {
        round_id: String,
        seq: u64,
        row: i64,
        col: i64,
        /// 0, 1, or null to erase.
        #[serde(deserialize_with = "Option::deserialize")]
        value: Option<u8>,
    },
    Check {
        round_id: String,
        seq: u64,
    },
    Hint {
        round_id: String,
        seq: u64,
    },
    GiveUp {
        round_id: String,
    },
    /// Gives up the seat, and in a race the round. A solo game or a daily stays as it is.
    Leave,
    Pause,
    Resume,
    Ping {
        /// Comes back in `pong`.
        #[cfg_attr(test, ts(type = "number"))]
        at: serde_json::Number,
    },
}

impl ClientMessage {
    /// The number of a `move`, `check` or `hint`.
    pub fn seq(&self) -> Option<u64> {
        match self {
            Self::Move { seq, .. } | Self::Check { seq, .. } | Self::Hint { seq, .. } => Some(*seq),
            _ => None,
        }
    }
}
