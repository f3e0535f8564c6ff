//! Why a room cannot be reached.

use std::sync::Arc;

use binrace_game::Reason;
use binrace_protocol::Refusal;

use crate::cluster::Peer;
use crate::store::StoreError;

/// Why a room does not run on this node.
#[derive(Clone)]
pub enum NotHere {
    /// Another node has it, which may be about to stop. `None` for a node that cannot be called.
    Elsewhere(Option<Arc<Peer>>),
    Refused(Refusal),
}

impl<E: Into<Refusal>> From<E> for NotHere {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        if let StoreError::Corrupt(_) = error {
            tracing::error!("{error}");
            return Reason::StoreDamaged.into();
        }
        tracing::warn!(%error, "a call to the store failed");
        Reason::StoreUnreachable.into()
    }
}

pub fn no_such_room() -> Refusal {
    Reason::NoSuchRoom.into()
}

/// A refusal that is worth a retry.
pub fn interrupted() -> Refusal {
    Reason::RoomRestarting.into()
}
