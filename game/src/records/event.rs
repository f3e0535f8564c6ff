//! The journal's events: the only way in which a room changes. They hold ids and never names.

use binrace_puzzle::{Cell, Digit};
use serde::{Deserialize, Serialize};

use super::{Millis, Move, PlayerId, Preset, Round, Script, SeatKind, Settings, Tournament, TournamentRecord};

/// An event, and when it happened. A batch of the journal is a JSON array of these.
pub type TimedEvent = (Millis, Event);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Seated {
        player: PlayerId,
        kind: SeatKind,
    },
    Unseated {
        player: PlayerId,
    },
    /// May not come back until readmitted, and loses an unfinished run.
    Kicked {
        player: PlayerId,
    },
    Readmitted {
        player: PlayerId,
    },
    Erased {
        player: PlayerId,
    },
    Arrived {
        player: PlayerId,
    },
    WentAway {
        player: PlayerId,
        since: Millis,
    },
    /// Somebody was there, though nothing else happened.
    Visited,
    ReadySet {
        player: PlayerId,
        ready: bool,
    },
    HostSet {
        host: Option<PlayerId>,
        owner: Option<PlayerId>,
        #[serde(default, skip_serializing_if = "super::is_default")]
        owner_watches: bool,
    },
    Configured(Box<Settings>),
    PresetSet(Option<Box<Preset>>),
    HeadStartSet {
        player: PlayerId,
        cells: Option<u16>,
    },

    TeamChosen {
        player: PlayerId,
        team: Option<u8>,
    },
    /// The host has given the player a name, which is in their `SeatNames`, or has taken it back.
    SeatRenamed {
        player: PlayerId,
        renamed: bool,
    },
    Dealt(Box<Round>),
    Entered {
        player: PlayerId,
        head_start: Vec<Cell>,
        carried: Vec<Move>,
        script: Option<Script>,
        #[serde(default, skip_serializing_if = "super::is_default")]
        team: Option<u8>,
    },
    Began,
    Extended {
        ends_at: Millis,
    },
    /// The room did not run from `since` until this event.
    Interrupted {
        since: Millis,
    },
    DeviceChanged {
        player: PlayerId,
        device: Option<String>,
    },
    /// The author, `seq`, cell, value, and how long before its arrival the device says that it was made. The fields are
    /// unnamed to save space, since most events are moves.
    Moved(PlayerId, u64, Cell, Option<Digit>, #[serde(default, skip_serializing_if = "super::is_default")] u32),
    ScriptMoved(PlayerId),
    Checked {
        player: PlayerId,
        seq: u64,
    },
    Hinted {
        player: PlayerId,
        seq: u64,
        cell: Cell,
    },
    Paused {
        player: PlayerId,
    },
    Resumed {
        player: PlayerId,
    },
    Finished {
        player: PlayerId,
        time_ms: Millis,
    },
    GaveUp {
        player: PlayerId,
    },
    /// `doubted` finished too fast to believe.
    Closed {
        doubted: Vec<PlayerId>,
    },

    #[serde(rename = "holding_began")]
    TournamentBegan(Box<Tournament>),
    #[serde(rename = "holding_missed")]
    TournamentMissed(Box<TournamentRecord>),
    /// The server was down for the rest of the tournament.
    TournamentCutShort,

    /// The store has these players' results, this many of `unwritten_tournaments`, and perhaps the closed round.
    #[serde(rename = "filed")]
    Written {
        players: Vec<PlayerId>,
        #[serde(rename = "missed")]
        tournaments: usize,
        round: bool,
    },
}

impl Event {
    /// The first version of the stored format whose servers can read it.
    pub fn format(&self) -> u32 {
        match self {
            Self::Readmitted { .. } | Self::Interrupted { .. } | Self::TournamentCutShort | Self::Moved(.., 1..) => 2,
            Self::TeamChosen { .. } | Self::SeatRenamed { .. } | Self::Entered { team: Some(_), .. } => 2,
            Self::Configured(settings) => settings.format(),
            _ => 1,
        }
    }
}
