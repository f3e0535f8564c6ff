//! One move, and its stored form.

use binrace_puzzle::{Cell, Digit};
use serde::{Deserialize, Serialize};

use super::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "PackedMove", into = "PackedMove")]
pub struct Move {
    /// When it arrived.
    pub elapsed_ms: Millis,
    pub cell: Cell,
    pub value: Option<Digit>,
    pub hint: bool,
    /// How long before that it was made. A device can lie about this, so no board reads it.
    pub delay_ms: u32,
}

impl Move {
    pub fn new(elapsed_ms: Millis, cell: Cell, value: Option<Digit>) -> Self {
        Self { elapsed_ms, cell, value, hint: false, delay_ms: 0 }
    }

    pub fn made_ms(&self) -> Millis {
        self.elapsed_ms - Millis::from(self.delay_ms)
    }
}

/// Moves are most of what is stored, so they go without field names.
#[derive(Serialize, Deserialize)]
struct PackedMove(Millis, Cell, Option<Digit>, bool, #[serde(default, skip_serializing_if = "super::is_default")] u32);

impl From<PackedMove> for Move {
    fn from(PackedMove(elapsed_ms, cell, value, hint, delay_ms): PackedMove) -> Self {
        Self { elapsed_ms, cell, value, hint, delay_ms }
    }
}

impl From<Move> for PackedMove {
    fn from(played: Move) -> Self {
        Self(played.elapsed_ms, played.cell, played.value, played.hint, played.delay_ms)
    }
}
