//! What every layer of one server process shares.

use std::sync::Arc;

use binrace_game::records::Retention;

use crate::clock::Clock;
use crate::cluster::Cluster;
use crate::store::Store;
use crate::tasks::Tasks;

pub struct Node {
    pub store: Arc<dyn Store>,
    pub cluster: Arc<Cluster>,
    pub clock: Clock,
    pub tasks: Tasks,
    pub retention: Retention,
}

impl Node {
    /// Runs for as long as the server does.
    pub async fn sweep_store(&self) {
        const EVERY_MS: i64 = 600_000;
        loop {
            if self.clock.settles_in_ms() == 0
                && let Err(error) = self.store.sweep(self.clock.now()).await
            {
                tracing::warn!(%error, "expired replays are not swept yet");
            }
            self.clock.sleep(EVERY_MS).await;
        }
    }
}
