//! Rooms and their journals in Redis: the calls to journals.lua.

use async_trait::async_trait;
use binrace_game::records::{Claim, Millis, RoomCode, WatchCode};

use super::Redis;
use super::script::Call;
use crate::store::packing::{Packed, pack};
use crate::store::{Journal, JournalWrite, Journals, StoreError, StoreResult, Written};

/// A watch code, a snapshot, a position and the batches.
pub type RoomFields = (String, Packed, u64, Vec<String>);

pub fn journal_from((_, snapshot, position, batches): RoomFields) -> StoreResult<Journal> {
    Ok(Journal { snapshot: snapshot.unpack()?, batches, position })
}

impl Redis {
    /// The link and the room lie in different slots. The link comes first, so that no room is ever without one.
    pub(super) async fn create(&self, code: &RoomCode, watch_code: &WatchCode, journal: &Journal) -> StoreResult<bool> {
        if !self.router.write(Call::watch_link(watch_code, "link").arg(code.as_str())).await? {
            return Ok(false);
        }
        // A new room's first snapshot is soon replaced.
        let format = if journal.position == 0 { 1 } else { self.formats.in_force() };
        let snapshot = pack(format, &journal.snapshot).await?;
        let batches = serde_json::to_string(&journal.batches)?;
        let call = Call::room(code, "create").arg(self.formats.in_force()).arg((
            watch_code.as_str(),
            snapshot,
            journal.position,
            batches,
        ));
        let created: bool = self.router.write(call).await?;
        if !created {
            self.unlink(code, watch_code).await?;
        }
        Ok(created)
    }

    async fn unlink(&self, code: &RoomCode, watch_code: &WatchCode) -> StoreResult<()> {
        self.router.write(Call::watch_link(watch_code, "unlink").arg(code.as_str())).await
    }
}

#[async_trait]
impl Journals for Redis {
    async fn create_room(&self, code: &RoomCode, watch_code: &WatchCode, snapshot: &str) -> StoreResult<bool> {
        self.create(code, watch_code, &Journal { snapshot: snapshot.to_owned(), batches: Vec::new(), position: 0 })
            .await
    }

    async fn room_behind(&self, watch_code: &WatchCode) -> StoreResult<Option<RoomCode>> {
        let code: Option<String> = self.router.read(Call::watch_link(watch_code, "follow")).await?;
        Ok(code.as_deref().map(RoomCode::from))
    }

    async fn read_journal(&self, code: &RoomCode) -> StoreResult<Option<Journal>> {
        self.router.read::<Option<RoomFields>>(Call::room(code, "read")).await?.map(journal_from).transpose()
    }

    async fn claim_journal(
        &self,
        code: &RoomCode,
        held: Option<&Claim>,
        claim: &Claim,
    ) -> StoreResult<Option<Journal>> {
        let call = Call::room(code, "claim").arg((held.map_or("", Claim::as_str), claim.as_str()));
        self.router.write::<Option<RoomFields>>(call).await?.map(journal_from).transpose()
    }

    async fn write_journal(
        &self,
        code: &RoomCode,
        claim: &Claim,
        expected: u64,
        write: &JournalWrite,
    ) -> StoreResult<Written> {
        let call = Call::room(code, "write").arg((claim.as_str(), expected));
        let call = match write {
            JournalWrite::Batch(batch) => call.arg(("batch", batch)),
            JournalWrite::Snapshot(snapshot) => call.arg(("snapshot", pack(self.formats.in_force(), snapshot).await?)),
        };
        match self.router.write::<String>(call).await?.as_str() {
            "done" => Ok(Written::Done),
            "tail_missing" => Ok(Written::TailMissing),
            "fenced" => Ok(Written::Fenced),
            other => Err(StoreError::Corrupt(format!("a journal write was answered with {other:?}"))),
        }
    }

    /// Long enough for rooms to share a round trip, and short enough that no burst keeps Redis busy for long.
    fn batch_step_ms(&self) -> Millis {
        14
    }

    async fn delete_room(&self, code: &RoomCode, watch_code: &WatchCode) -> StoreResult<()> {
        // The link goes first: if the rest fails, the room is still there to expire again.
        self.unlink(code, watch_code).await?;
        self.router.write(Call::room(code, "delete")).await
    }
}
