//! Records as the JSON text that the store keeps.

use binrace_game::records::Millis;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::{Store, StoreResult};

pub fn encode(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records have only text for keys")
}

/// The records that exist, in the order asked.
pub async fn documents<T: DeserializeOwned>(store: &dyn Store, keys: &[String]) -> StoreResult<Vec<T>> {
    store.documents(keys).await?.iter().flatten().map(|text| Ok(serde_json::from_str(text)?)).collect()
}

pub async fn document<T: DeserializeOwned>(store: &dyn Store, key: String) -> StoreResult<Option<T>> {
    Ok(documents(store, &[key]).await?.pop())
}

/// Changes a record that any node may be changing too. A missing one begins as the default.
///
/// `change` may run several times, also on a record that already holds its change.
pub async fn update_document<T: Default + Serialize + DeserializeOwned, R>(
    store: &dyn Store,
    key: String,
    expires_at: Option<Millis>,
    mut change: impl FnMut(&mut T) -> R,
) -> StoreResult<R> {
    loop {
        let held = store.documents(std::slice::from_ref(&key)).await?.pop().flatten();
        let mut record = held.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default();
        let (before, outcome, after) = (encode(&record), change(&mut record), encode(&record));
        if after == before || store.swap_document(&key, held.as_deref(), &after, expires_at).await? {
            return Ok(outcome);
        }
    }
}
