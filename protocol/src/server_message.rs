//! What the server sends on a room's socket. All but `state` belong to the round of the last `state`.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::{ErrorCode, Position, State, Step, Technique, Violation};

/// What the server sends on a room's socket.
#[apply(wire_message)]
pub enum ServerMessage {
    State(Box<State>),
    Moved {
        seq: u64,
        /// Every rule now broken on the grid.
        violations: Vec<Violation>,
    },
    Checked {
        seq: u64,
        wrong: Vec<Position>,
        /// The total for this round.
        mistakes: u32,
    },
    /// The server has filled the cell, or corrected it.
    Hinted {
        seq: u64,
        #[serde(flatten)]
        step: Step,
        violations: Vec<Violation>,
    },
    Progress {
        filled: BTreeMap<String, u16>,
    },
    /// To spectators and finishers. `#` is a filled cell whose digit is hidden.
    Grids {
        grids: BTreeMap<String, Vec<String>>,
    },
    Finished {
        player: String,
        time_ms: i64,
    },
    Saved {
        round_id: String,
    },
    /// The number of spectators has changed.
    Watching {
        count: u32,
    },
    /// The reader's `you.place` in a tournament has changed.
    Place {
        place: u32,
    },
    /// To those who see digits.
    Commentary(Commentary),
    Error {
        code: ErrorCode,
        message: String,
        /// That of the refused message, if it had one.
        seq: Option<u64>,
    },
    Pong {
        #[cfg_attr(test, ts(type = "number"))]
        at: serde_json::Number,
        now: i64,
    },
}

/// The solver's remark on a racer.
#[apply(wire_struct)]
pub struct Commentary {
    pub player: String,
    pub kind: CommentaryKind,
    /// The cell that is there to be seen, or the wrong one.
    pub cell: Position,
    /// What would free a player who is stuck.
    pub technique: Option<Technique>,
    pub text: String,
}

/// What a remark is about.
#[apply(wire_words)]
#[non_exhaustive]
pub enum CommentaryKind {
    Stuck,
    WrongDigit,
}
