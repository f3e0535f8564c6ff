//! The inventory of a SQLite store.

use async_trait::async_trait;

use super::Sqlite;
use super::sql::Sql;
use crate::store::{Inventory, InventoryPart, STEP_ROWS, StoreResult, Upkeep};

#[async_trait]
impl Upkeep for Sqlite {
    async fn inventory(&self, of: Inventory, cursor: Option<&str>) -> StoreResult<InventoryPart> {
        let query = match of {
            Inventory::Rooms => "SELECT code FROM agenda WHERE code > ? ORDER BY code LIMIT ?",
            Inventory::Documents => {
                "SELECT key FROM documents WHERE key > ? AND +expires_at NOT NULL ORDER BY key LIMIT ?"
            }
        };
        let after = cursor.unwrap_or_default().to_owned();
        let names: Vec<String> = self.read(move |db| db.values(query, (after, STEP_ROWS))).await?;
        Ok(InventoryPart { next: names.get(STEP_ROWS - 1).cloned(), names })
    }

    async fn tidied_for(&self) -> StoreResult<Option<String>> {
        self.read(|db| db.value("SELECT value FROM meta WHERE key = 'tidied_for'", ())).await
    }

    async fn set_tidied_for(&self, terms: &str) -> StoreResult<()> {
        let terms = terms.to_owned();
        self.write(move |db| db.run("REPLACE INTO meta VALUES ('tidied_for', ?)", [terms])).await
    }
}
