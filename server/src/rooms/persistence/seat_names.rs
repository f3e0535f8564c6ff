//! Reads and writes the names that hosts have given players.

use binrace_game::records::{PlayerId, RoomCode, SeatNames, WatchCode};

use super::documents::update_document;
use crate::store::{Store, StoreResult};

/// For each player and either code of a room, the name that they were given there.
pub async fn seat_names(store: &dyn Store, seats: &[(&PlayerId, &str)]) -> StoreResult<Vec<Option<String>>> {
    if seats.is_empty() {
        return Ok(Vec::new());
    }
    let keys: Vec<_> = seats.iter().map(|(player, _)| SeatNames::key(player)).collect();
    let name = |(text, (_, code)): (&Option<String>, &(_, &str))| {
        let names: Option<SeatNames> = text.as_deref().map(serde_json::from_str).transpose()?;
        Ok(names.and_then(|names| names.in_room(code).map(str::to_owned)))
    };
    store.documents(&keys).await?.iter().zip(seats).map(name).collect()
}

pub async fn put_seat_name(
    store: &dyn Store,
    player: &PlayerId,
    (code, watch_code): &(RoomCode, WatchCode),
    name: Option<&str>,
) -> StoreResult<()> {
    update_document(store, SeatNames::key(player), None, |names: &mut SeatNames| names.set(code, watch_code, name))
        .await
}
