//! What lets nodes share a store: who runs each room, which nodes are alive, and notices for them all.

use async_trait::async_trait;

use super::StoreResult;
use crate::records::{Claim, Millis, NodeId, RoomCode, SECOND_MS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lease {
    NoRoom,
    Free,
    Held(Claim),
}

/// A lease is taken by `Journals::claim_journal`. It does not run out: it is good for as long as its node is.
#[async_trait]
pub trait Leases {
    async fn lease(&self, code: &RoomCode) -> StoreResult<Lease>;

    /// Does nothing if the room is under another claim.
    async fn release(&self, code: &RoomCode, claim: &Claim) -> StoreResult<()>;

    /// `None` for a store that admits one node at a time, so that any other's lease is void.
    fn roster(&self) -> Option<&dyn Roster>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enrolled {
    pub node: NodeId,
    pub card: String,
    /// Its heartbeat has not run out.
    pub beating: bool,
}

#[async_trait]
pub trait Roster: Send + Sync {
    /// Renews the node's heartbeat, on a connection of its own. Gives the roster as it was just before.
    async fn beat(&self, node: &NodeId, card: &str, life_ms: Millis) -> StoreResult<Vec<Enrolled>>;

    /// Does nothing while the node's heartbeat lasts.
    async fn strike_off(&self, node: &NodeId) -> StoreResult<()>;
}

pub const NOTICES_KEPT_MS: Millis = 600 * SECOND_MS;

/// Notices are numbered in the order of their posting, and never below the store's time when they were posted.
#[async_trait]
pub trait Bulletin {
    /// Replaces a notice with the same text.
    async fn post(&self, notice: &str) -> StoreResult<()>;

    /// The earliest first.
    async fn notices_after(&self, number: i64, limit: usize) -> StoreResult<Vec<(String, i64)>>;
}
