//! Goes through the whole store once after an upgrade, a restore, or a change in how long things are kept. Rooms and
//! replays get their shortest form and their new expiry. It is safe to interrupt, and then begins again.

use std::collections::BTreeMap;
use std::time::Duration;

use binrace_game::records::{FORMAT_VERSION, Replay, RoundId};
use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::Site;
use crate::store::{Inventory, StoreResult};

/// Few enough to leave the store to the players.
const ROOMS_AT_ONCE: usize = 8;
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(2);

impl Site {
    /// Returns once it is done, by this node or another.
    pub(super) async fn run_upkeep(&self) {
        let terms = format!("{FORMAT_VERSION} {} {}", self.node.retention.rooms_ms, self.node.retention.replays_ms);
        while self.store().tidied_for().await.ok().flatten().as_ref() != Some(&terms) {
            if self.node.cluster.format() == FORMAT_VERSION && self.node.cluster.leader().is_none() {
                let (rooms, documents) = (self.tidy(Inventory::Rooms).await, self.tidy(Inventory::Documents).await);
                if self.store().set_tidied_for(&terms).await.is_ok() {
                    return tracing::info!(rooms, documents, "the store is compacted");
                }
            }
            sleep(LOOK_AGAIN_AFTER).await;
        }
    }

    /// Returns how many it has been through.
    async fn tidy(&self, of: Inventory) -> usize {
        let (mut cursor, mut count) = (None, 0);
        loop {
            match self.tidy_part(of, cursor.as_deref()).await {
                Ok((tidied, None)) => return count + tidied,
                Ok((tidied, next)) => (count, cursor) = (count + tidied, next),
                Err(error) => {
                    tracing::warn!(%error, "the store is not compacted yet");
                    sleep(LOOK_AGAIN_AFTER).await;
                }
            }
        }
    }

    async fn tidy_part(&self, of: Inventory, cursor: Option<&str>) -> StoreResult<(usize, Option<String>)> {
        let part = self.store().inventory(of, cursor).await?;
        match of {
            Inventory::Rooms => self.tidy_rooms(&part.names).await?,
            Inventory::Documents => self.tidy_replays(&part.names).await?,
        }
        Ok((part.names.len(), part.next))
    }

    async fn tidy_rooms(&self, codes: &[String]) -> StoreResult<()> {
        let tidy = |code: &String| {
            let code = code.as_str().into();
            async move { self.rooms.tidy(&code).await }
        };
        stream::iter(codes).for_each_concurrent(ROOMS_AT_ONCE, tidy).await;
        // A room does not say whether it was put away, so they are all tried again if the store is down.
        if codes.is_empty() { Ok(()) } else { self.store().check_writable().await }
    }

    /// A round's documents never change, so writing them again loses nothing.
    async fn tidy_replays(&self, keys: &[String]) -> StoreResult<()> {
        let keys: Vec<_> = keys.iter().filter(|key| belongs_to_a_round(key)).cloned().collect();
        let mut by_round = BTreeMap::<_, Vec<_>>::new();
        for (key, text) in keys.iter().zip(self.store().documents(&keys).await?) {
            if let Some((round, text)) = text.and_then(|text| Some((round_of(key, &text)?, text))) {
                by_round.entry(Replay::key(&round)).or_default().push((key.clone(), text));
            }
        }
        let replays = self.store().documents(&Vec::from_iter(by_round.keys().cloned())).await?;
        let expiry = |text: String| Some(serde_json::from_str::<Replay>(&text).ok()?.expires_at(self.node.retention));
        // Where the replay has been swept since its new expiry was written, the rest goes too.
        let expiries = replays.into_iter().map(|text| text.map_or(Some(self.now()), expiry));
        for (documents, expires_at) in by_round.values().zip(expiries.collect::<Vec<_>>()) {
            if expires_at.is_some() {
                self.store().put_documents(documents, expires_at).await?;
            }
        }
        Ok(())
    }
}

fn belongs_to_a_round(key: &str) -> bool {
    key.split_once(':').is_some_and(|(kind, _)| ["replay", "run", "others", "challenge"].contains(&kind))
}

/// A challenge's document is its round's id. The others have it in their key.
fn round_of(key: &str, text: &str) -> Option<RoundId> {
    if key.starts_with("challenge:") { serde_json::from_str(text).ok() } else { key.split(':').nth(1).map(Into::into) }
}
