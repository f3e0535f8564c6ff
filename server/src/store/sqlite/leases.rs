//! Leases and the bulletin in SQLite. There is no roster, since the folder's lock admits one server.

use async_trait::async_trait;

use super::Sqlite;
use super::sql::Sql;
use crate::records::{Claim, RoomCode};
use crate::store::{Bulletin, Lease, Leases, NOTICES_KEPT_MS, Roster, StoreResult, bounded};

#[async_trait]
impl Leases for Sqlite {
    async fn lease(&self, code: &RoomCode) -> StoreResult<Lease> {
        let code = code.clone();
        let room = self.read(move |db| db.value::<Option<Claim>>("SELECT claim FROM rooms WHERE code = ?", [code]));
        Ok(room.await?.map_or(Lease::NoRoom, |claim| claim.map_or(Lease::Free, Lease::Held)))
    }

    async fn release(&self, code: &RoomCode, claim: &Claim) -> StoreResult<()> {
        let held = (code.clone(), claim.clone());
        self.write(move |db| db.run("UPDATE rooms SET claim = NULL WHERE code = ? AND claim = ?", held)).await
    }

    fn roster(&self) -> Option<&dyn Roster> {
        None
    }
}

/// An operator's command posts to the server beside it. A notice is a row of `meta`, whose value is its number.
#[async_trait]
impl Bulletin for Sqlite {
    async fn post(&self, notice: &str) -> StoreResult<()> {
        let notice = notice.to_owned();
        self.write(move |db| {
            let now = jiff::Timestamp::now().as_millisecond();
            let post = "REPLACE INTO meta SELECT 'notice:' || ?, max(?, ifnull(max(value), 0) + 1)
                FROM meta WHERE key GLOB 'notice:*'";
            db.run(post, (notice, now))?;
            db.run("DELETE FROM meta WHERE key GLOB 'notice:*' AND value <= ?", [now - NOTICES_KEPT_MS])
        })
        .await
    }

    async fn notices_after(&self, number: i64, limit: usize) -> StoreResult<Vec<(String, i64)>> {
        let later = "SELECT substr(key, length('notice:') + 1), value FROM meta
            WHERE key GLOB 'notice:*' AND value > ? ORDER BY value LIMIT ?";
        self.read(move |db| db.rows(later, (number, bounded(limit)))).await
    }
}
