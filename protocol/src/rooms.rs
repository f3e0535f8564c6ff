//! Making a room, and looking at one without joining it.

use macro_rules_attribute::apply;

use crate::{Mode, Phase, PlayerName, Role, SentSettings, Settings, Terms};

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
