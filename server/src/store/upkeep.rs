//! Going through all that a store holds for a time, after an upgrade or a change in how long it is kept.

use async_trait::async_trait;

use super::StoreResult;

#[derive(Clone, Copy, Debug)]
pub enum Inventory {
    /// Their codes.
    Rooms,
    /// The keys of those that expire.
    Documents,
}

#[derive(Debug, Default)]
pub struct InventoryPart {
    pub names: Vec<String>,
    /// `None` after the last part.
    pub next: Option<String>,
}

#[async_trait]
pub trait Upkeep {
    /// `cursor` is the last part's `next`. Whatever is there throughout comes at least once. It needs format 2.
    async fn inventory(&self, of: Inventory, cursor: Option<&str>) -> StoreResult<InventoryPart>;

    /// The terms that the store was last gone through for. A backup does not hold them.
    async fn tidied_for(&self) -> StoreResult<Option<String>>;

    async fn set_tidied_for(&self, terms: &str) -> StoreResult<()>;
}
