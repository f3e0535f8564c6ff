//! What the server sends on a room's socket. All but `state` belong to the round of the last `state`.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::{Changes, ErrorCode, Position, Reason, Refusal, State, Step, Technique, Violation};

/// What the server sends on a room's socket.
#[apply(wire_message)]
pub enum ServerMessage {
    State(Box<State>),
    /// Only to a client that joined with `changes: true`.
    Changes(Box<Changes>),
    #[non_exhaustive]
    Moved {
        seq: u64,
        /// Every rule now broken on the grid.
        violations: Vec<Violation>,
    },
    #[non_exhaustive]
    Checked {
        seq: u64,
        wrong: Vec<Position>,
        /// The total for this round.
        mistakes: u32,
    },
    /// The server has filled the cell, or corrected it.
    #[non_exhaustive]
    Hinted {
        seq: u64,
        #[serde(flatten)]
        step: Step,
        violations: Vec<Violation>,
    },
    /// To the rest of a team: a teammate's move or hint. The last one on a cell stands.
    #[non_exhaustive]
    TeamMoved {
        player: String,
        row: u8,
        col: u8,
        value: Option<u8>,
    },
    /// A teammate's `cursor`.
    #[non_exhaustive]
    TeamCursor {
        player: String,
        row: u8,
        col: u8,
    },
    /// A teammate's `point`.
    #[non_exhaustive]
    TeamPointed {
        player: String,
        row: u8,
        col: u8,
    },
    #[non_exhaustive]
    Progress {
        filled: BTreeMap<String, u16>,
    },
    /// To spectators and finishers. `#` is a filled cell whose digit is hidden.
    #[non_exhaustive]
    Grids {
        grids: BTreeMap<String, Vec<String>>,
    },
    #[non_exhaustive]
    Finished {
        player: String,
        time_ms: i64,
    },
    #[non_exhaustive]
    Saved {
        round_id: String,
    },
    /// The number of spectators has changed.
    #[non_exhaustive]
    Watching {
        count: u32,
    },
    /// The reader's `you.place` in a tournament has changed.
    #[non_exhaustive]
    Place {
        place: u32,
    },
    /// To those who see digits.
    Commentary(Commentary),
    /// The last `commentary` on this player is no longer true.
    #[non_exhaustive]
    CommentaryEnded {
        player: String,
    },
    #[non_exhaustive]
    Error {
        code: ErrorCode,
        message: String,
        reason: Option<Reason>,
        /// That of the refused message, if it had one.
        seq: Option<u64>,
    },
    #[non_exhaustive]
    Pong {
        #[cfg_attr(test, ts(type = "number"))]
        at: serde_json::Number,
        now: i64,
    },
}

constructors! {
    ServerMessage:
    moved(seq: u64, violations: Vec<Violation>) => Moved,
    checked(seq: u64, wrong: Vec<Position>, mistakes: u32) => Checked,
    hinted(seq: u64, step: Step, violations: Vec<Violation>) => Hinted,
    team_moved(player: String, row: u8, col: u8, value: Option<u8>) => TeamMoved,
    team_cursor(player: String, row: u8, col: u8) => TeamCursor,
    team_pointed(player: String, row: u8, col: u8) => TeamPointed,
    progress(filled: BTreeMap<String, u16>) => Progress,
    grids(grids: BTreeMap<String, Vec<String>>) => Grids,
    finished(player: String, time_ms: i64) => Finished,
    saved(round_id: String) => Saved,
    watching(count: u32) => Watching,
    place(place: u32) => Place,
    commentary_ended(player: String) => CommentaryEnded,
    pong(at: serde_json::Number, now: i64) => Pong,
}

impl ServerMessage {
    /// Makes an [`Error`](Self::Error) that has no `reason`.
    pub fn error(code: ErrorCode, message: String, seq: Option<u64>) -> Self {
        Self::refused(code.because(message), seq)
    }

    /// Makes an [`Error`](Self::Error).
    pub fn refused(Refusal { code, message, reason }: Refusal, seq: Option<u64>) -> Self {
        Self::Error { code, message, reason, seq }
    }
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
