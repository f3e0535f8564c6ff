//! Writes a room's events to its journal in batches, one write at a time, and keeps its agenda entry current.

use std::sync::Arc;

use binrace_game::Room;
use binrace_game::records::{Claim, Millis, RoomCode};

use super::documents::encode;
use crate::metrics::METRICS;
use crate::store::{Journal, JournalWrite, Lease, Store, StoreError, StoreResult, Written};

/// Leaves time for the write itself within the promised 250 ms.
const BATCH_WAIT_MS: Millis = 220;
const RETRY_AFTER_MS: Millis = 250;
/// A snapshot replaces the batches once they are larger than this, and than twice the last snapshot.
const SNAPSHOT_AFTER_BYTES: usize = 64 * 1024;

pub struct JournalWriter {
    claim: Claim,
    position: u64,
    /// Batches fall due on multiples of this, so that many rooms share a commit or a trip to Redis.
    step_ms: Millis,
    snapshot_bytes: usize,
    batch_bytes: usize,
    /// Set when batches cannot be appended, as after a failed write, when the journal's position is unknown.
    needs_snapshot: bool,
    /// The next snapshot is the room's last for now, and leaves out what its replay has.
    is_put_away: bool,
    /// What the agenda says of this room, if that is known.
    scheduled: Option<Millis>,
    batch_due: Option<Millis>,
    retry_at: Option<Millis>,
    writing: bool,
    /// The time of the oldest event that was sent to the store and is not yet durable.
    behind_since: Option<Millis>,
}

pub struct Write {
    code: RoomCode,
    claim: Claim,
    position: u64,
    /// The write, and the count of events that it makes durable.
    events: Option<(JournalWrite, u64)>,
    agenda: Option<Reschedule>,
}

/// The agenda may be early but never late, so an earlier time is written before the events and a later one after them.
#[derive(Clone, Copy)]
enum Reschedule {
    Before(Millis),
    After(Millis),
}

pub enum WriteOutcome {
    Done { durable: Option<u64>, scheduled: Option<Millis> },
    Failed { had_events: bool },
    Fenced,
}

impl JournalWriter {
    pub fn new(claim: Claim, stored: &Journal, step_ms: Millis) -> Self {
        Self {
            claim,
            position: stored.position,
            step_ms,
            snapshot_bytes: stored.snapshot.len(),
            batch_bytes: stored.batches.iter().map(String::len).sum(),
            needs_snapshot: false,
            is_put_away: false,
            scheduled: None,
            batch_due: None,
            retry_at: None,
            writing: false,
            behind_since: None,
        }
    }

    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    pub fn require_snapshot(&mut self) {
        self.needs_snapshot = true;
    }

    /// Makes the last write a snapshot, unless the journal is as short as it can be.
    pub fn compact(&mut self, room: &Room) {
        self.is_put_away = true;
        self.needs_snapshot |=
            self.batch_bytes > 0 || room.has_unwritten_events() || room.record().without_spent_moves().is_some();
    }

    pub fn rewrite_agenda(&mut self) {
        self.scheduled = None;
    }

    pub fn is_writing(&self) -> bool {
        self.writing
    }

    fn has_events(&self, room: &Room) -> bool {
        self.needs_snapshot || room.has_unwritten_events()
    }

    pub fn is_up_to_date(&self, room: &Room) -> bool {
        !self.has_events(room) && self.scheduled.is_some_and(|at| at <= room.unattended_deadline())
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.retry_at.or(self.batch_due).filter(|_| !self.writing)
    }

    pub fn next_write(&mut self, room: &mut Room, now: Millis) -> Option<Write> {
        if room.has_unwritten_events() {
            self.batch_due.get_or_insert((now + BATCH_WAIT_MS) / self.step_ms * self.step_ms);
        }
        if self.writing || self.retry_at.is_some_and(|at| now < at) {
            return None;
        }
        self.retry_at = None;
        let is_urgent = self.needs_snapshot || room.journal_is_awaited();
        if !is_urgent && self.batch_due.is_some_and(|due| now < due) {
            return None;
        }
        self.write(room, now)
    }

    pub fn last_write(&mut self, room: &mut Room) -> Option<Write> {
        self.write(room, Millis::MIN)
    }

    fn write(&mut self, room: &mut Room, now: Millis) -> Option<Write> {
        let wanted = room.unattended_deadline();
        let agenda = match self.scheduled {
            Some(at) if wanted < at => Some(Reschedule::Before(wanted)),
            Some(at) => (at <= now && now < wanted).then_some(Reschedule::After(wanted)),
            // The stored entry may be earlier for a reason that these events remove, so it is not put off yet.
            None if self.has_events(room) => Some(Reschedule::Before(wanted.min(room.record().last_event_at))),
            None => Some(Reschedule::After(wanted)),
        };
        let events = self.has_events(room).then(|| self.encode_events(room));
        if events.is_none() && agenda.is_none() {
            return None;
        }
        let position = self.position;
        self.position += u64::from(events.is_some());
        (self.writing, self.batch_due) = (true, None);
        Some(Write { code: room.record().code.clone(), claim: self.claim.clone(), position, events, agenda })
    }

    fn encode_events(&mut self, room: &mut Room) -> (JournalWrite, u64) {
        let (events, count) = room.take_events();
        self.behind_since = self.behind_since.or(events.first().map(|(at, _)| *at));
        if std::mem::take(&mut self.needs_snapshot)
            || self.batch_bytes > SNAPSHOT_AFTER_BYTES.max(2 * self.snapshot_bytes)
        {
            let compacted = self.is_put_away.then(|| room.record().without_spent_moves()).flatten();
            let snapshot = encode(compacted.as_ref().unwrap_or(room.record()));
            (self.snapshot_bytes, self.batch_bytes) = (snapshot.len(), 0);
            return (JournalWrite::Snapshot(snapshot), count);
        }
        let batch = encode(&events);
        self.batch_bytes += batch.len();
        (JournalWrite::Batch(batch), count)
    }

    /// Returns the count of events that are now durable, if that has risen.
    pub fn finish(&mut self, outcome: WriteOutcome, now: Millis) -> Option<u64> {
        self.writing = false;
        if let WriteOutcome::Done { durable, scheduled } = outcome {
            self.scheduled = scheduled.or(self.scheduled);
            if let Some(since) = self.behind_since.take_if(|_| durable.is_some()) {
                METRICS.journal_lag_seconds.observe((now - since).max(0) as f64 / 1000.0);
            }
            return durable;
        }
        self.needs_snapshot |= matches!(outcome, WriteOutcome::Failed { had_events: true });
        (self.scheduled, self.retry_at) = (None, Some(now + RETRY_AFTER_MS));
        None
    }
}

impl Write {
    pub async fn perform(self, store: Arc<dyn Store>) -> WriteOutcome {
        self.attempt(store.as_ref()).await.unwrap_or_else(|error| {
            tracing::warn!(%error, "a room's journal is not written yet");
            WriteOutcome::Failed { had_events: self.events.is_some() }
        })
    }

    async fn attempt(&self, store: &dyn Store) -> StoreResult<WriteOutcome> {
        // Agenda writes are not fenced. Without this check, a former owner could put off the new owner's deadline.
        if self.events.is_none() && store.lease(&self.code).await? != Lease::Held(self.claim.clone()) {
            return Ok(WriteOutcome::Fenced);
        }
        if let Some(Reschedule::Before(at)) = self.agenda {
            store.schedule(&self.code, Some(at)).await?;
        }
        if let Some((write, _)) = &self.events {
            match store.write_journal(&self.code, &self.claim, self.position, write).await? {
                Written::Done => {}
                Written::Fenced => return Ok(WriteOutcome::Fenced),
                Written::TailMissing => return Err(StoreError::Unavailable("it has lost earlier writes".to_owned())),
            }
        }
        if let Some(Reschedule::After(at)) = self.agenda {
            store.schedule(&self.code, Some(at)).await?;
        }
        let scheduled = self.agenda.map(|(Reschedule::Before(at) | Reschedule::After(at))| at);
        Ok(WriteOutcome::Done { durable: self.events.as_ref().map(|(_, count)| *count), scheduled })
    }
}
