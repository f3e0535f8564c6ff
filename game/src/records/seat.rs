//! A place in a room, and who or what sits in it.

use serde::{Deserialize, Serialize};

use super::{Millis, PlayerId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub kind: SeatKind,
    pub away_since: Option<Millis>,
    pub ready: bool,
    /// The head start that earlier rounds have earned, as a share of the empty cells.
    pub earned_share: f64,
    pub head_start_by_hand: Option<u16>,
    /// For the next round.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub team: Option<u8>,
}

impl Seat {
    /// A person's seat counts as away until `Event::Arrived`.
    pub fn new(kind: SeatKind, now: Millis) -> Self {
        let away_since = (!kind.is_scripted()).then_some(now);
        Self { away_since, kind, ready: false, earned_share: 0.0, head_start_by_hand: None, team: None }
    }

    /// A person or a bot who is connected.
    pub fn is_present(&self) -> bool {
        self.away_since.is_none() && !self.kind.is_scripted()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatKind {
    Person,
    Bot,
    Computer(Pace),
    Ghost { of: PlayerId },
}

impl SeatKind {
    /// The server makes its moves.
    pub fn is_scripted(&self) -> bool {
        matches!(self, Self::Computer(_) | Self::Ghost { .. })
    }

    /// The stored player whose name the seat `id` shows.
    pub fn player<'a>(&'a self, id: &'a PlayerId) -> Option<&'a PlayerId> {
        match self {
            Self::Person | Self::Bot => Some(id),
            Self::Computer(_) => None,
            Self::Ghost { of } => Some(of),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    Gentle,
    Steady,
    Swift,
}
