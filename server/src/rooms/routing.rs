//! From the code in a link to the room, and to the node that runs it. `code: &str` may be a room code or a watch code.

use std::sync::Arc;

use binrace_game::records::{RoomCode, WatchCode};
use binrace_game::{Entrance, Reason};
use binrace_protocol::{ErrorCode, Refusal};

use super::Rooms;
use super::error::{NotHere, no_such_room};
use super::queries::RoomQuery;
use super::runtime::RunningRoom;
use crate::cluster::Peer;
use crate::store::Lease;

const LONGEST_CODE: usize = 32;

impl Rooms {
    /// A watch code is looked up. A room code is only checked for its form, so the room need not exist.
    pub async fn resolve(&self, code: &str) -> Result<(RoomCode, Entrance), Refusal> {
        let code = code.to_ascii_lowercase();
        if code.is_empty() || code.len() > LONGEST_CODE || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(no_such_room());
        }
        if code.len() != WatchCode::LENGTH {
            return Ok((code.as_str().into(), Entrance::Code));
        }
        let watch_code = WatchCode::from(code.as_str());
        let code = match self.runtime.room_behind(&watch_code) {
            Some(code) => code,
            None => self.node.store.room_behind(&watch_code).await?.ok_or_else(no_such_room)?,
        };
        Ok((code, Entrance::WatchCode))
    }

    /// Whether the room is loaded on this node.
    pub fn is_running(&self, code: &str) -> bool {
        self.runtime.is_running(code)
    }

    /// Reads no journal, and needs no store for a room that is running on any node.
    pub async fn exists(&self, code: &str) -> Result<bool, Refusal> {
        let runs_elsewhere = async || self.find_among_peers(code).await.is_some();
        if self.is_running(code) || !self.node.cluster.is_in_contact() && runs_elsewhere().await {
            return Ok(true);
        }
        let lease = async { Ok::<_, Refusal>(self.node.store.lease(&self.resolve(code).await?.0).await?) };
        match lease.await {
            Err(refusal) if refusal.code == ErrorCode::StoreUnavailable && runs_elsewhere().await => Ok(true),
            lease => Ok(lease? != Lease::NoRoom),
        }
    }

    /// For a socket that has been routed to this node.
    pub async fn run(&self, code: &RoomCode) -> Result<RunningRoom, Refusal> {
        self.runtime.load(code).await.map_err(|not_here| match not_here {
            NotHere::Refused(refusal) => refusal,
            NotHere::Elsewhere(_) => Reason::RoomMoving.into(),
        })
    }

    /// Loads the room on this node, unless another has it.
    pub async fn load_here(&self, code: &str) -> Result<(), NotHere> {
        self.runtime.load(&self.resolve(code).await?.0).await.map(drop)
    }

    /// Like `load_here`, but while the store is down it asks the other nodes, so that a player can rejoin by any node.
    pub async fn route(&self, code: &str) -> Result<(), NotHere> {
        let ask_peers =
            async || self.find_among_peers(code).await.map_or(Ok(()), |owner| Err(NotHere::Elsewhere(Some(owner))));
        if !self.node.cluster.is_in_contact() && !self.is_running(code) {
            ask_peers().await?;
        }
        let loaded = self.load_here(code).await;
        if matches!(&loaded, Err(NotHere::Refused(refusal)) if refusal.code == ErrorCode::StoreUnavailable) {
            ask_peers().await?;
        }
        loaded
    }

    async fn find_among_peers(&self, code: &str) -> Option<Arc<Peer>> {
        let query = RoomQuery::IsRunning(code.to_owned());
        self.first_answer::<bool>(self.node.cluster.peers(), &query).await.map(|(peer, _)| peer)
    }
}
