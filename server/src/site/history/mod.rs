//! Summaries of a player's results, so that a request costs a veteran no more than a newcomer.
//!
//! A summary is a stored document that covers the player's earlier results. Reading it adds the few since. It can always
//! be made again from the results, and is whenever one was struck or came out of order.

mod summaries;

use binrace_game::records::{DAY_MS, GameResult, Millis, PlayerId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::summaries::{Dailies, Solves, Totals};
use super::Site;
use super::turns::Turns;
use crate::rooms::encode;
use crate::store::{HistorySize, StoreResult};

/// A summary is stored again once it lacks this many results, so a newcomer has none.
const MOST_BEHIND: usize = 4;
/// More results than this are read only in turn, so that a crowd with no summaries cannot stall the store.
const MOST_READ_AT_ONCE: usize = 40;
const KEPT_MS: Millis = 400 * DAY_MS;

/// A player always waits in the same line, so requests that come together read their history once.
static TURNS: Turns<4> = Turns::new();

pub trait Summary: Default + Serialize + DeserializeOwned + Send {
    /// Part of its key. A summary whose meaning changes needs a new one.
    const NAME: &str;

    /// Results come in the order of their finishes.
    fn add(&mut self, result: &GameResult);
}

#[derive(Default, Serialize, Deserialize)]
struct Stored<T> {
    covers: HistorySize,
    last_finished_at: Option<Millis>,
    summary: T,
}

impl<T: Summary> Stored<T> {
    /// `since` has the latest first.
    fn with(mut self, size: HistorySize, since: &[GameResult]) -> Self {
        since.iter().rev().for_each(|result| self.summary.add(result));
        self.last_finished_at = since.first().map(|last| last.finished_at).or(self.last_finished_at);
        Self { covers: size, ..self }
    }

    /// Whether `since` is all that has changed.
    fn lacks_only(&self, size: HistorySize, since: &[GameResult]) -> bool {
        size.results == self.covers.results + since.len() as u64
            && (self.covers.results == 0 || size.struck == self.covers.struck)
            && since.last().is_none_or(|first| Some(first.finished_at) > self.last_finished_at)
    }

    fn document(&self, player: &PlayerId) -> (String, String) {
        (key(T::NAME, player), encode(self))
    }
}

fn key(name: &str, player: &PlayerId) -> String {
    format!("history:{name}:{player}")
}

/// What to write over an erased player's summaries.
pub fn blanks(player: &PlayerId) -> [(String, String); 3] {
    [Totals::NAME, Solves::NAME, Dailies::NAME].map(|name| (key(name, player), String::new()))
}

impl Site {
    pub(super) async fn summary<T: Summary>(&self, player: &PlayerId) -> StoreResult<T> {
        if let Some(summary) = self.caught_up(player, self.stored(player).await?, MOST_READ_AT_ONCE).await? {
            return Ok(summary);
        }
        let _turn = TURNS.take(player.as_str()).await;
        let stored = self.stored(player).await?;
        if stored.covers.results > 0
            && let Some(summary) = self.caught_up(player, stored, usize::MAX).await?
        {
            return Ok(summary);
        }
        let (size, all) = self.store().results_beyond(player, 0, usize::MAX).await?;
        self.keep(&[
            Stored::<Totals>::default().with(size, &all).document(player),
            Stored::<Solves>::default().with(size, &all).document(player),
            Stored::<Dailies>::default().with(size, &all).document(player),
        ])
        .await;
        Ok(Stored::default().with(size, &all).summary)
    }

    async fn stored<T: Summary>(&self, player: &PlayerId) -> StoreResult<Stored<T>> {
        let text = self.store().documents(&[key(T::NAME, player)]).await?.pop().flatten();
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
    }

    /// `None` if it is more than `limit` results behind, or must be made again.
    async fn caught_up<T: Summary>(
        &self,
        player: &PlayerId,
        stored: Stored<T>,
        limit: usize,
    ) -> StoreResult<Option<T>> {
        let (size, since) = self.store().results_beyond(player, stored.covers.results, limit).await?;
        if !stored.lacks_only(size, &since) {
            return Ok(None);
        }
        let stored = stored.with(size, &since);
        if since.len() >= MOST_BEHIND {
            self.keep(&[stored.document(player)]).await;
        }
        Ok(Some(stored.summary))
    }

    /// If it fails, the next read does the same work again.
    async fn keep(&self, summaries: &[(String, String)]) {
        let _ = self.store().put_documents(summaries, Some(self.now() + KEPT_MS)).await;
    }
}
