//! Rooms and their journals in SQLite.

use async_trait::async_trait;
use rusqlite::Connection;

use super::Sqlite;
use super::sql::Sql;
use super::writer::Undo;
use crate::records::{Claim, Millis, RoomCode, WatchCode};
use crate::store::{Journal, JournalWrite, Journals, StoreResult, Written};

pub fn create(db: &Connection, code: &RoomCode, watch_code: &WatchCode, journal: &Journal) -> StoreResult<bool> {
    if db.change("INSERT OR IGNORE INTO rooms VALUES (?, ?, NULL, ?)", (code, watch_code, journal.position))? == 0 {
        return db.exists("SELECT 1 FROM rooms WHERE code = ? AND watch_code = ?", (code, watch_code));
    }
    replace_snapshot(db, code, &journal.snapshot)?;
    journal.batches.iter().try_for_each(|batch| append(db, code, batch))?;
    Ok(true)
}

pub fn read(db: &Connection, code: &RoomCode) -> StoreResult<Option<Journal>> {
    let head = db.row("SELECT snapshot, position FROM rooms JOIN snapshots USING (code) WHERE code = ?", [code])?;
    let Some((snapshot, position)) = head else { return Ok(None) };
    let batches = db.values("SELECT batch FROM batches WHERE code = ? ORDER BY seq", [code])?;
    Ok(Some(Journal { snapshot, batches, position }))
}

fn append(db: &Connection, code: &RoomCode, batch: &str) -> StoreResult<()> {
    db.run("INSERT INTO batches (code, batch) VALUES (?, ?)", (code, batch))
}

fn replace_snapshot(db: &Connection, code: &RoomCode, snapshot: &str) -> StoreResult<()> {
    db.run("DELETE FROM batches WHERE code = ?", [code])?;
    db.run("REPLACE INTO snapshots VALUES (?, ?)", (code, snapshot))
}

#[async_trait]
impl Journals for Sqlite {
    async fn create_room(&self, code: &RoomCode, watch_code: &WatchCode, snapshot: &str) -> StoreResult<bool> {
        let (code, watch_code) = (code.clone(), watch_code.clone());
        let journal = Journal { snapshot: snapshot.to_owned(), batches: Vec::new(), position: 0 };
        self.write(move |db| create(db, &code, &watch_code, &journal)).await
    }

    async fn room_behind(&self, watch_code: &WatchCode) -> StoreResult<Option<RoomCode>> {
        let watch_code = watch_code.clone();
        self.read(move |db| db.value("SELECT code FROM rooms WHERE watch_code = ?", [watch_code])).await
    }

    async fn read_journal(&self, code: &RoomCode) -> StoreResult<Option<Journal>> {
        let code = code.clone();
        self.read(move |db| read(db, &code)).await
    }

    async fn claim_journal(
        &self,
        code: &RoomCode,
        held: Option<&Claim>,
        claim: &Claim,
    ) -> StoreResult<Option<Journal>> {
        let (code, held, claim) = (code.clone(), held.cloned(), claim.clone());
        self.write(move |db| {
            let swap = "UPDATE rooms SET claim = ?1 WHERE code = ?2 AND (claim IS ?3 OR claim = ?1)";
            if db.change(swap, (claim, &code, held))? == 0 { Ok(None) } else { read(db, &code) }
        })
        .await
    }

    async fn write_journal(
        &self,
        code: &RoomCode,
        claim: &Claim,
        expected: u64,
        write: &JournalWrite,
    ) -> StoreResult<Written> {
        let (code, claim, write) = (code.clone(), claim.clone(), write.clone());
        let (lowest, undo) = match write {
            JournalWrite::Batch(_) => (expected, Undo::WholeCommit),
            JournalWrite::Snapshot(_) => (0, Undo::Alone),
        };
        self.write_with(undo, move |db| {
            let (code, claim) = (&code, &claim);
            let advance = "UPDATE rooms SET position = ?1 + 1
                           WHERE code = ?2 AND claim = ?3 AND position BETWEEN ?4 AND ?1";
            if db.change(advance, (expected, code, claim, lowest))? == 0 {
                let position = "SELECT position FROM rooms WHERE code = ? AND claim = ?";
                return Ok(match db.value::<u64>(position, (code, claim))? {
                    None => Written::Fenced,
                    Some(position) if position > expected => Written::Done,
                    Some(_) => Written::TailMissing,
                });
            }
            match write {
                JournalWrite::Batch(batch) => append(db, code, &batch)?,
                JournalWrite::Snapshot(snapshot) => replace_snapshot(db, code, &snapshot)?,
            }
            Ok(Written::Done)
        })
        .await
    }

    /// A commit costs as much as dozens of writes.
    fn batch_step_ms(&self) -> Millis {
        110
    }

    async fn delete_room(&self, code: &RoomCode, _: &WatchCode) -> StoreResult<()> {
        let code = code.clone();
        self.write(move |db| {
            let tables = ["rooms", "snapshots", "batches"];
            tables.iter().try_for_each(|table| db.run(&format!("DELETE FROM {table} WHERE code = ?"), [&code]))
        })
        .await
    }
}
