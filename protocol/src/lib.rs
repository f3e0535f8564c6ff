//! Every WebSocket message and HTTP body of a binrace server.
//!
//! Rows and columns count from 0. An instant is Unix milliseconds on the server's clock. A date is `YYYY-MM-DD` in the
//! server's time zone.
//!
//! Structs and messages gain fields from release to release, so they are made with their builders and functions, such as
//! [`ClientMessage::play`]. A later server may also send a type of message that does not parse as a [`ServerMessage`]:
//! skip it.
//!
//! ```
//! use binrace_protocol::{ClientMessage, Join, Role, VERSION};
//!
//! let join = ClientMessage::Join(Join::builder().protocol(VERSION).role(Role::Spectator).build());
//!
//! assert!(serde_json::to_string(&join)?.starts_with(r#"{"type":"join","protocol":1,"role":"spectator""#));
//! # Ok::<(), serde_json::Error>(())
//! ```

/// A field that is added after a release needs `#[builder(default)]`, and to be an `Option` or `#[serde(default)]`.
macro_rules! wire_struct {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, typed_builder::TypedBuilder)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[non_exhaustive]
        $item
    };
}

macro_rules! wire_message {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[serde(tag = "type", rename_all = "snake_case")]
        #[non_exhaustive]
        $item
    };
}

/// A message with fields is `#[non_exhaustive]`, so other crates make it by a function. That keeps its arguments when the
/// message gains a field.
macro_rules! constructors {
    ($message:ident: $($function:ident($($field:ident: $kind:ty),+) => $variant:ident,)+) => {
        impl $message {
            $(
                #[doc = concat!("Makes a [`", stringify!($variant), "`](Self::", stringify!($variant), ").")]
                pub fn $function($($field: $kind),+) -> Self {
                    Self::$variant { $($field),+ }
                }
            )+
        }
    };
}

macro_rules! wire_words {
    ($item:item) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        $item
    };
}

mod board;
mod changes;
mod client_message;
mod daily;
mod error;
#[cfg(test)]
mod generated;
mod grid;
mod league;
mod player;
mod profile;
mod progress;
mod reason;
mod replay;
mod rooms;
mod rounds;
mod server_message;
mod settings;
mod site;
mod state;
mod tournament;
mod trust;
mod worksheet;

// By name, since a glob would also export each builder, whose type changes with every new field.
pub use board::{BoardEntry, BoardPage};
pub use changes::Changes;
pub use client_message::{ClientMessage, Join, Pace, Role};
pub use daily::{Attempt, DailyChoice, DailyHistory, DailyRoom, SolvedDaily};
pub use error::{ErrorCode, Failure, Refusal, close};
pub use grid::{Difficulty, Position, Puzzle, Rule, Sign, SignKind, Step, Technique, Variant, Violation, positions};
pub use league::{
    HeadToHead, League, LeagueChange, LeagueList, LeaguePoints, LeagueSummary, LeagueTime, LeagueWinners, NewLeague,
};
pub use player::{Identity, Me, Recovery, Rename, SignUp};
pub use profile::{BestTime, Game, Profile, Unfinished};
pub use progress::{Comparison, Rating, Stats, Time};
pub use reason::Reason;
pub use replay::{Activity, Challenge, Ghost, Mistake, Replay, ReplayMove, ReplayPlayer, Review, Spent, Stall};
pub use rooms::{Barrier, NewRoom, OwnRoom, QuickChoice, RoomCodes, RoomList, RoomSummary};
pub use rounds::{EntrantList, PastRound, RoundList, RoundPlayer};
pub use server_message::{Commentary, CommentaryKind, ServerMessage};
pub use settings::{
    Names, Repeat, RoundChoice, RoundPlan, Schedule, SentSettings, Settings, SettingsChange, Spectators,
    TournamentFormat,
};
pub use site::SiteInfo;
pub use state::{
    BoardName, Costs, DailyKind, Mode, NextPuzzle, Offers, Origin, Phase, Placing, PlayerClock, PlayerName,
    RoundOutcome, Seat, SeatKind, Standing, State, Status, Terms, TournamentState, Waiting, You,
};
pub use tournament::{Outcome, Tournament, TournamentList};
pub use trust::{Anonymity, HeldRow, NewReport, ReportReason, skeleton};
pub use worksheet::{Worksheet, WorksheetChoice, WorksheetPuzzle};

/// The `protocol` that `join` must name.
pub const VERSION: u32 = 1;

/// The most that an HTTP body or a WebSocket message may hold.
pub const MAX_MESSAGE_BYTES: usize = 16 * 1024;
