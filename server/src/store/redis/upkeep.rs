//! The inventory of a Redis store. Every room is on the agenda, and every document that expires is in an index.

use async_trait::async_trait;

use super::Redis;
use super::script::{BUCKETS, Call};
use crate::store::{Inventory, InventoryPart, StoreResult, Upkeep};

#[async_trait]
impl Upkeep for Redis {
    async fn inventory(&self, of: Inventory, cursor: Option<&str>) -> StoreResult<InventoryPart> {
        let (set, cursor) = cursor.and_then(|cursor| cursor.split_once(' ')).unwrap_or(("0", "0"));
        let set: u16 = set.parse().unwrap_or_default();
        let (call, sets) = match of {
            Inventory::Rooms => (Call::site("scan").arg("agenda"), 1),
            Inventory::Documents => (Call::bucket(set, "scan"), BUCKETS),
        };
        let (next, found): (u64, Vec<(String, f64)>) = self.router.read(call.arg(cursor)).await?;
        let set = set + u16::from(next == 0);
        let names = found.into_iter().map(|(name, _)| name).collect();
        Ok(InventoryPart { names, next: (set < sets).then(|| format!("{set} {next}")) })
    }

    async fn tidied_for(&self) -> StoreResult<Option<String>> {
        self.router.read(Call::site("meta").arg("tidied_for")).await
    }

    async fn set_tidied_for(&self, terms: &str) -> StoreResult<()> {
        self.router.write(Call::site("set_meta").arg(("tidied_for", terms))).await
    }
}
