//! The record of what operators have done. It holds ids and no names, so that erasing a player leaves none behind.

use binrace_game::records::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use crate::rooms::{document, update_document};
use crate::store::{Store, StoreResult};

const KEY: &str = "operator-log";
const MOST_KEPT: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Command,
    Session(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub at: Millis,
    pub by: Actor,
    pub action: String,
    pub player: Option<PlayerId>,
    /// Of the result that it concerns.
    pub key: Option<String>,
}

pub async fn write(
    store: &dyn Store,
    at: Millis,
    by: &Actor,
    action: &str,
    player: Option<&PlayerId>,
    key: Option<&str>,
) -> StoreResult<()> {
    // A command says what it did in its own words.
    if let Actor::Session(session) = by {
        tracing::info!(session, action, player = player.map(PlayerId::as_str), key, "the operator has acted");
    }
    let entry =
        Entry { at, by: by.clone(), action: action.to_owned(), player: player.cloned(), key: key.map(str::to_owned) };
    update_document(store, KEY.to_owned(), None, |entries: &mut Vec<Entry>| {
        entries.insert(0, entry.clone());
        entries.dedup();
        entries.truncate(MOST_KEPT);
    })
    .await
}

/// The latest first.
pub async fn read(store: &dyn Store) -> StoreResult<Vec<Entry>> {
    Ok(document(store, KEY.to_owned()).await?.unwrap_or_default())
}
