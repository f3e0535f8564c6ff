//! Refusals, and the codes that a socket closes with.

use macro_rules_attribute::apply;

use crate::Reason;

/// Why a request or a message was refused.
#[apply(wire_words)]
#[non_exhaustive]
pub enum ErrorCode {
    BadMessage,
    UnsupportedProtocol,
    Unauthorized,
    NoSuchRoom,
    RoomFull,
    RoomLocked,
    NotHost,
    NotAPlayer,
    WrongPhase,
    OutOfBounds,
    GivenCell,
    AssistsOff,
    BadName,
    BadSettings,
    BadPuzzle,
    TooLarge,
    NotFound,
    RateLimited,
    StoreUnavailable,
}

/// An error code, with its cause in words.
#[apply(wire_struct)]
pub struct Refusal {
    pub code: ErrorCode,
    /// A sentence that names the cause, fit to show to a person.
    pub message: String,
    #[builder(default)]
    pub reason: Option<Reason>,
}

impl ErrorCode {
    /// A refusal with this code.
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self, message: message.into(), reason: None }
    }
}

/// The body of every failed HTTP request.
#[apply(wire_struct)]
pub struct Failure {
    pub error: Refusal,
}

/// WebSocket close codes. 4000 to 4099 are final; after any other, reconnect.
pub mod close {
    /// A message was over the limit.
    pub const TOO_LARGE: u16 = 1009;
    /// The server is stopping, and the room will be back.
    pub const RESTARTING: u16 = 1012;
    /// The store is down, or this socket was silent or fell too far behind.
    pub const TRY_AGAIN: u16 = 1013;
    /// The `error` before it says why.
    pub const JOIN_REFUSED: u16 = 4000;
    /// The same player has the seat elsewhere.
    pub const SEAT_TAKEN: u16 = 4001;
    /// The host removed the player.
    pub const KICKED: u16 = 4002;
    /// The answer to `leave`, and to erasing the player.
    pub const LEFT: u16 = 4003;

    /// What a socket closes with after its `join` was refused.
    pub fn of_refused_join(code: super::ErrorCode) -> u16 {
        let may_pass = matches!(code, super::ErrorCode::StoreUnavailable | super::ErrorCode::RateLimited);
        if may_pass { TRY_AGAIN } else { JOIN_REFUSED }
    }
}
