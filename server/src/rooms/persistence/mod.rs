//! Rooms in the store: creating, loading and expiring them. A running room writes through its `RoomWriter`.

mod documents;
mod journal;
mod judging;
pub mod leagues;
mod listing;
mod quick;
mod results;
mod seat_names;
mod writer;

use std::sync::Arc;

use binrace_game::records::{Claim, Millis, RoomCode, RoomRecord, SECOND_MS, TimedEvent};
use binrace_game::{Room, Scoring};
use binrace_protocol::RoomSummary;
use tokio::task::spawn_blocking;

pub use self::documents::{document, documents, encode, update_document};
use self::journal::JournalWriter;
pub use self::judging::{change_conduct, conduct, held_players, interleavers, list_as_held};
use self::listing::Listings;
pub use self::quick::rating_history;
pub use self::results::put_tournament;
pub use self::seat_names::{put_seat_name, seat_names};
pub use self::writer::{Fenced, RoomWriter};
use super::error::{NotHere, interrupted, no_such_room};
use crate::clock::{Clock, TOLERANCE_MS};
use crate::cluster::ClaimOutcome;
use crate::node::Node;
use crate::store::{Journal, StoreError, StoreResult};

/// A new room goes on the agenda before it is stored. This is long enough for it to be stored by then.
const FIRST_WAKE_AFTER_MS: Millis = 10 * SECOND_MS;

#[derive(Clone, Copy, PartialEq)]
pub enum LoadedFor {
    Visitor,
    Agenda,
    /// To be compacted, and to get its place on the agenda anew.
    Upkeep,
}

pub struct Persistence {
    node: Arc<Node>,
    scoring: Scoring,
    listings: Arc<Listings>,
}

impl Persistence {
    pub fn new(node: Arc<Node>, scoring: Scoring) -> Self {
        Self { listings: Arc::new(Listings::new(node.clone())), node, scoring }
    }

    /// False when the code is taken.
    pub async fn create(&self, record: &RoomRecord) -> StoreResult<bool> {
        let store = &self.node.store;
        store.schedule(&record.code, Some(record.last_event_at + FIRST_WAKE_AFTER_MS)).await?;
        store.create_room(&record.code, &record.watch_code, &encode(record)).await
    }

    /// Reads a room as its journal has it, and leaves whoever runs it alone.
    pub async fn read<T: Send + 'static>(
        &self,
        code: &RoomCode,
        read: impl FnOnce(&Room) -> T + Send + 'static,
    ) -> StoreResult<Option<T>> {
        let Some(journal) = self.node.store.read_journal(code).await? else { return Ok(None) };
        let (scoring, now) = (self.scoring.clone(), self.node.clock.now());
        spawn_blocking(move || Ok(Some(read(&restore(&journal, scoring, now)?.0)))).await?
    }

    /// Claims a room for this node, and makes it ready to run on `clock`.
    ///
    /// A large tournament's journal is megabytes long, so the work on it is kept off the async threads.
    pub async fn load(
        &self,
        code: &RoomCode,
        loaded_for: LoadedFor,
        clock: &Clock,
    ) -> Result<(Box<Room>, RoomWriter), NotHere> {
        let store = &self.node.store;
        let (claim, stored) = self.claim(code, loaded_for).await?;
        let mut journal = JournalWriter::new(claim, &stored, store.batch_step_ms());
        let (scoring, now) = (self.scoring.clone(), clock.now());
        let restoring = spawn_blocking(move || {
            let (room, was_shifted) = restore(&stored, scoring, now)?;
            StoreResult::Ok((room.named_players(), Box::new(room), was_shifted))
        });
        let (named, mut room, was_shifted) = restoring.await.map_err(StoreError::from)??;
        room.set_retention(self.node.retention);
        if was_shifted {
            journal.require_snapshot();
        }
        if room.has_expired(now) {
            self.expire(room.record(), journal.claim(), loaded_for).await?;
        }
        let renamed = Vec::from_iter(room.record().renamed.iter().cloned());
        let given = seat_names(store.as_ref(), &Vec::from_iter(renamed.iter().map(|id| (id, code.as_str())))).await?;
        let (players, now) = (store.players(&named).await?, clock.now());
        room.set_store_format(self.node.cluster.format());
        let taking_over = spawn_blocking(move || {
            room.take_over(now, players);
            renamed.iter().zip(given).for_each(|(player, name)| room.name_seat(player, name));
            room
        });
        let room = taking_over.await.map_err(StoreError::from)?;
        let listing = self.listings.open(&room);
        Ok((room, RoomWriter::new(self.node.clone(), self.scoring.clone(), journal, listing)))
    }

    async fn claim(&self, code: &RoomCode, loaded_for: LoadedFor) -> Result<(Claim, Journal), NotHere> {
        match self.node.cluster.take(code).await? {
            ClaimOutcome::Taken(claim, journal) => Ok((claim, journal)),
            ClaimOutcome::Elsewhere(owner) => Err(NotHere::Elsewhere(owner)),
            ClaimOutcome::NoRoom => {
                // A guessed code must cost no write, so only an entry that is known to be there is removed.
                if loaded_for != LoadedFor::Visitor {
                    self.node.store.schedule(code, None).await?;
                }
                Err(no_such_room().into())
            }
        }
    }

    /// Deletes the room, unless the clock may be wrong. In that case a visitor gets `Ok`, and is let in.
    async fn expire(&self, record: &RoomRecord, claim: &Claim, loaded_for: LoadedFor) -> Result<(), NotHere> {
        let (Node { store, clock, .. }, code) = (&*self.node, &record.code);
        match (clock.settles_in_ms(), loaded_for) {
            (0, _) => {
                if let Some(owner) = &record.owner {
                    store.forget_room(owner, code).await?;
                }
                store.unlist_room(code).await?;
                store.delete_room(code, &record.watch_code).await?;
                // Last, so that whatever fails here is tried again.
                store.schedule(code, None).await?;
                Err(no_such_room().into())
            }
            (wait_ms, LoadedFor::Agenda | LoadedFor::Upkeep) => {
                store.schedule(code, Some(clock.now() + wait_ms)).await?;
                store.release(code, claim).await?;
                Err(interrupted().into())
            }
            (_, LoadedFor::Visitor) => Ok(()),
        }
    }

    pub async fn public_rooms(&self) -> StoreResult<Vec<RoomSummary>> {
        self.listings.all().await
    }
}

/// A room that was last written under a clock that was ahead is shifted back to `now`. The flag says so.
fn restore(journal: &Journal, scoring: Scoring, now: Millis) -> StoreResult<(Room, bool)> {
    let batches = journal.batches.iter().map(|batch| serde_json::from_str::<Vec<TimedEvent>>(batch));
    let events = batches.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
    let room = Room::restore(serde_json::from_str(&journal.snapshot)?, events, scoring.clone());
    let ahead_ms = room.record().last_event_at - now;
    Ok(if ahead_ms < TOLERANCE_MS { (room, false) } else { (writer::shifted(&room, -ahead_ms, scoring), true) })
}
