//! How long a site keeps what is no longer used. The operator chooses it, so it is not stored.

use super::{DAY_MS, Millis, Purpose};

#[derive(Clone, Copy, Debug)]
pub struct Retention {
    /// From a room's last use.
    pub rooms_ms: Millis,
    /// From a round's close.
    pub replays_ms: Millis,
}

impl Retention {
    pub const USUAL_DAYS: u16 = 90;
    pub const USUAL: Self = Self::of_days(Self::USUAL_DAYS, Self::USUAL_DAYS);

    pub const fn of_days(rooms: u16, replays: u16) -> Self {
        Self { rooms_ms: rooms as Millis * DAY_MS, replays_ms: replays as Millis * DAY_MS }
    }

    /// A challenge's room is the record of its one attempt, so it must last as long as the challenge does.
    pub fn of_room(self, purpose: &Purpose) -> Millis {
        if purpose.challenge().is_some() { self.rooms_ms.max(self.replays_ms) } else { self.rooms_ms }
    }
}
