//! Leases and the bulletin in SQLite. There is no roster, since the folder's lock admits one server.

use async_trait::async_trait;
use rusqlite::Connection;

use super::Sqlite;
use super::sql::Sql;
use crate::records::{Claim, Millis, RoomCode};
use crate::store::{Bulletin, Lease, Leases, NOTICES_KEPT_MS, Roster, StoreResult, bounded};

const NOTICE: &str = "notice:";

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
        let key = format!("{NOTICE}{notice}");
        let post = "REPLACE INTO meta SELECT ?, max(?, ifnull(max(value), 0) + 1) FROM meta WHERE key GLOB 'notice:*'";
        self.write(move |db| db.run(post, (key, jiff::Timestamp::now().as_millisecond()))).await
    }

    async fn notices_after(&self, number: i64, limit: usize) -> StoreResult<Vec<(String, i64)>> {
        let later = "SELECT key, value FROM meta WHERE key GLOB 'notice:*' AND value > ? ORDER BY value LIMIT ?";
        let rows: Vec<(String, i64)> = self.read(move |db| db.rows(later, (number, bounded(limit)))).await?;
        Ok(rows.into_iter().map(|(mut key, number)| (key.split_off(NOTICE.len()), number)).collect())
    }
}

pub fn sweep_notices(db: &Connection, now: Millis) -> StoreResult<()> {
    db.run("DELETE FROM meta WHERE key GLOB 'notice:*' AND value <= ?", [now - NOTICES_KEPT_MS])
}
