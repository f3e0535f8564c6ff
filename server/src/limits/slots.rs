//! A cap on connections. A few more are held past it, just long enough to tell them why they are refused.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub(super) struct Slots {
    admitted: usize,
    admitted_slots: Arc<Semaphore>,
    refusal_slots: Arc<Semaphore>,
}

/// Freed when it is dropped.
pub(super) struct Slot {
    pub is_admitted: bool,
    _permit: OwnedSemaphorePermit,
}

impl Slots {
    pub fn new(admitted: usize, refused: usize) -> Self {
        Self {
            admitted,
            admitted_slots: Arc::new(Semaphore::new(admitted)),
            refusal_slots: Arc::new(Semaphore::new(refused)),
        }
    }

    /// `None` when the refusal slots are all taken too.
    pub fn take(&self) -> Option<Slot> {
        let take = |slots: &Arc<Semaphore>, is_admitted| {
            Some(Slot { is_admitted, _permit: slots.clone().try_acquire_owned().ok()? })
        };
        take(&self.admitted_slots, true).or_else(|| take(&self.refusal_slots, false))
    }

    /// A quarter of them are taken.
    pub fn are_scarce(&self) -> bool {
        4 * (self.admitted - self.free()) > self.admitted
    }

    pub fn free(&self) -> usize {
        self.admitted_slots.available_permits()
    }
}
