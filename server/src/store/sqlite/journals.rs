//! Rooms and their journals in SQLite.

use std::cmp::Ordering;

use async_trait::async_trait;
use binrace_game::records::{Claim, Millis, RoomCode, WatchCode};
use rusqlite::Connection;

use super::Sqlite;
use super::sql::Sql;
use super::writer::Undo;
use crate::lock::locked;
use crate::store::packing::{Packed, Packer, pack};
use crate::store::{Journal, JournalWrite, Journals, Maintenance, StoreResult, Written};

/// Makes the table `chain` of the batches of room `?1`. The latest has the highest `seq`.
const WITH_CHAIN: &str = "WITH RECURSIVE chain (seq) AS (
    SELECT last_batch FROM rooms WHERE code = ?1 UNION ALL SELECT previous FROM batches JOIN chain USING (seq))";

enum Write {
    Batch(String),
    Snapshot(Packed),
}

pub fn create(
    db: &Connection,
    code: &RoomCode,
    watch_code: &WatchCode,
    journal: &Journal,
    packer: &mut Packer,
) -> StoreResult<bool> {
    if db.change("INSERT OR IGNORE INTO rooms (code, watch_code, position) VALUES (?, ?, 0)", (code, watch_code))? == 0
    {
        return db.exists("SELECT 1 FROM rooms WHERE code = ? AND watch_code = ?", (code, watch_code));
    }
    replace_snapshot(db, code, &packer.pack(&journal.snapshot))?;
    let mut last_batch = None;
    for batch in &journal.batches {
        last_batch = Some(append(db, code, last_batch, batch)?);
    }
    advance(db, code, journal.position, last_batch)?;
    Ok(true)
}

pub fn read(db: &Connection, code: &RoomCode) -> StoreResult<Option<Journal>> {
    let head = db.row("SELECT snapshot, position FROM rooms JOIN snapshots USING (code) WHERE code = ?", [code])?;
    let Some((snapshot, position)): Option<(Packed, _)> = head else { return Ok(None) };
    let batches =
        db.values(&format!("{WITH_CHAIN} SELECT batch FROM batches WHERE seq IN chain ORDER BY seq"), [code])?;
    Ok(Some(Journal { snapshot: snapshot.unpack()?, batches, position }))
}

/// Returns the batch's `seq`, for `advance`.
fn append(db: &Connection, code: &RoomCode, previous: Option<i64>, batch: &str) -> StoreResult<i64> {
    db.run("INSERT INTO batches VALUES (NULL, ?, ?, ?)", (previous, code, batch))?;
    Ok(db.last_insert_rowid())
}

fn advance(db: &Connection, code: &RoomCode, position: u64, last_batch: Option<i64>) -> StoreResult<()> {
    db.run("UPDATE rooms SET position = ?, last_batch = ? WHERE code = ?", (position, last_batch, code))
}

fn drop_batches(db: &Connection, code: &RoomCode) -> StoreResult<()> {
    db.run(&format!("{WITH_CHAIN} DELETE FROM batches WHERE seq IN chain"), [code])
}

fn replace_snapshot(db: &Connection, code: &RoomCode, snapshot: &Packed) -> StoreResult<()> {
    drop_batches(db, code)?;
    db.run("REPLACE INTO snapshots VALUES (?, ?)", (code, snapshot))
}

#[async_trait]
impl Journals for Sqlite {
    async fn create_room(&self, code: &RoomCode, watch_code: &WatchCode, snapshot: &str) -> StoreResult<bool> {
        let (code, watch_code) = (code.clone(), watch_code.clone());
        let journal = Journal { snapshot: snapshot.to_owned(), batches: Vec::new(), position: 0 };
        // A new room's first snapshot is soon replaced, so it is not packed.
        self.write(move |db| create(db, &code, &watch_code, &journal, &mut Packer::new(1))).await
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
        let (claims, code, held, claim) = (self.claims.clone(), code.clone(), held.cloned(), claim.clone());
        // On the writer's thread, so that no write under the old claim lands after the read.
        self.write(move |db| {
            let journal = read(db, &code)?;
            let mut claims = locked(&claims);
            if journal.is_none() || ![held.as_ref(), Some(&claim)].contains(&claims.get(&code)) {
                return Ok(None);
            }
            claims.insert(code, claim);
            Ok(journal)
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
        let (claims, code, claim) = (self.claims.clone(), code.clone(), claim.clone());
        let (write, undo) = match write {
            JournalWrite::Batch(batch) => (Write::Batch(batch.clone()), Undo::WholeCommit),
            JournalWrite::Snapshot(snapshot) => (Write::Snapshot(pack(self.format(), snapshot).await?), Undo::Alone),
        };
        self.write_with(undo, move |db| {
            if locked(&claims).get(&code) != Some(&claim) {
                return Ok(Written::Fenced);
            }
            let head = db.row("SELECT position, last_batch FROM rooms WHERE code = ?", [&code])?;
            let Some((position, last_batch)): Option<(u64, _)> = head else { return Ok(Written::Fenced) };
            let last_batch = match (position.cmp(&expected), write) {
                (Ordering::Greater, _) => return Ok(Written::Done),
                (Ordering::Less, Write::Batch(_)) => return Ok(Written::TailMissing),
                (_, Write::Batch(batch)) => Some(append(db, &code, last_batch, &batch)?),
                (_, Write::Snapshot(snapshot)) => replace_snapshot(db, &code, &snapshot).map(|()| None)?,
            };
            advance(db, &code, expected + 1, last_batch)?;
            Ok(Written::Done)
        })
        .await
    }

    /// A commit costs as much as dozens of writes.
    fn batch_step_ms(&self) -> Millis {
        110
    }

    async fn delete_room(&self, code: &RoomCode, _: &WatchCode) -> StoreResult<()> {
        let (claims, code) = (self.claims.clone(), code.clone());
        self.write(move |db| {
            locked(&claims).remove(&code);
            drop_batches(db, &code)?;
            let tables = ["rooms", "snapshots"];
            tables.iter().try_for_each(|table| db.run(&format!("DELETE FROM {table} WHERE code = ?"), [&code]))
        })
        .await
    }
}
