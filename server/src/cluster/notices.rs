//! Notices to every node, through the store's bulletin. One only says what to read again, so a repeat does no harm.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::Cluster;
use crate::records::{Millis, NodeId, PlayerId, RoomCode};
use crate::store::{Store, StoreResult};

const READ_EVERY: Duration = Duration::from_millis(250);
const READ_AT_ONCE: usize = 1000;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// Renamed, erased or banned.
    Player(PlayerId),
    /// Taken over or deleted.
    Room(RoomCode),
}

impl Notice {
    /// From a program that is no node.
    pub async fn post(&self, store: &dyn Store) -> StoreResult<()> {
        store.post(&serde_json::to_string(&(None::<NodeId>, self))?).await
    }
}

impl Cluster {
    /// Tells the other nodes, now or as soon as the store is back.
    pub fn announce(self: &Arc<Self>, notice: Notice) {
        let (cluster, Ok(text)) = (self.clone(), serde_json::to_string(&(&self.node, notice))) else { return };
        tokio::spawn(async move {
            while cluster.is_shared() && cluster.store.post(&text).await.is_err() {
                sleep(READ_EVERY).await;
            }
        });
    }

    /// Hands what others post from `since` on to `heed`, again and again until it succeeds.
    pub async fn follow_notices<F>(&self, since: Millis, heed: impl Fn(Vec<Notice>) -> F)
    where
        F: Future<Output = StoreResult<()>>,
    {
        let mut last_read = since - 1;
        loop {
            sleep(READ_EVERY).await;
            let posted = self.store.notices_after(last_read, READ_AT_ONCE).await.unwrap_or_default();
            let Some(&(_, last)) = posted.last() else { continue };
            // One that cannot be read is from a later release.
            let notices = posted.iter().filter_map(|(text, _)| serde_json::from_str::<(Option<NodeId>, _)>(text).ok());
            let of_others = notices.filter(|(by, _)| by.as_ref() != Some(&self.node));
            if heed(of_others.map(|(_, notice)| notice).collect()).await.is_ok() {
                last_read = last;
            }
        }
    }
}
