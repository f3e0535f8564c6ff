//! A page of a leaderboard.

use macro_rules_attribute::apply;

use crate::{HeldRow, PlayerName};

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
