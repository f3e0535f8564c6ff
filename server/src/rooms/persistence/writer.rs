//! All that a running room writes to the store: its journal, its results and its listing. None of it delays a move.

use std::sync::Arc;
use std::task::{Context, Poll, ready};

use binrace_game::records::{Claim, Millis, SECOND_MS};
use binrace_game::{Input, Receipt, Room, Scoring};
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};

use super::journal::{JournalWriter, WriteOutcome};
use super::listing::Listing;
use super::results;
use crate::clock::Clock;
use crate::node::Node;

const RESULTS_RETRY_MS: Millis = SECOND_MS / 2;
/// Each takes a second at most, and a shutdown has five.
const LAST_WRITE_TRIES: usize = 3;

/// The store refused a write, because the room is under another claim or gone.
pub struct Fenced;

enum Finished {
    Journal(WriteOutcome),
    Results(Option<Receipt>),
    Listing { written: bool },
}

pub struct RoomWriter {
    node: Arc<Node>,
    scoring: Scoring,
    journal: JournalWriter,
    listing: Listing,
    /// When results may next be written. `None` while some are.
    results_from: Option<Millis>,
    under_way: FuturesUnordered<BoxFuture<'static, Finished>>,
}

impl RoomWriter {
    pub(super) fn new(node: Arc<Node>, scoring: Scoring, journal: JournalWriter, listing: Listing) -> Self {
        Self { node, scoring, journal, listing, results_from: Some(0), under_way: FuturesUnordered::new() }
    }

    pub fn claim(&self) -> &Claim {
        self.journal.claim()
    }

    pub fn update_listing(&mut self, room: &Room) {
        self.listing.update(room);
    }

    /// For when the agenda shows the room as due, whatever was last written to it.
    pub fn rewrite_agenda(&mut self) {
        self.journal.rewrite_agenda();
    }

    /// Starts the writes that are due. `poll` drives them.
    pub fn start_writes(&mut self, room: &mut Room, now: Millis) {
        let store = &self.node.store;
        if let Some(write) = self.journal.next_write(room, now) {
            self.under_way.push(write.perform(store.clone()).map(Finished::Journal).boxed());
        }
        if self.results_from.is_some_and(|from| from <= now)
            && let Some(pending) = room.pending_writes()
        {
            self.results_from = None;
            let write = results::save(self.node.clone(), room.record().code.clone(), self.claim().clone(), pending);
            self.under_way.push(write.map(Finished::Results).boxed());
        }
        if let Some(write) = self.listing.next_write(now) {
            self.under_way.push(write.map(|written| Finished::Listing { written }).boxed());
        }
    }

    /// When to call `start_writes` again, if nothing else happens.
    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        let results_retry = self.results_from.filter(|&from| from > now);
        [self.journal.deadline(), self.listing.deadline(), results_retry].into_iter().flatten().min()
    }

    pub fn writes_under_way(&self) -> usize {
        self.under_way.len()
    }

    /// Whether the journal has every event, and the agenda will wake the room in time.
    pub fn is_up_to_date(&self, room: &Room) -> bool {
        self.journal.is_up_to_date(room)
    }

    /// Ready when a write has finished, with what the room must be told of it.
    pub fn poll(&mut self, context: &mut Context, clock: &Clock) -> Poll<Result<Option<Input>, Fenced>> {
        if self.under_way.is_empty() {
            return Poll::Pending;
        }
        let finished = ready!(self.under_way.poll_next_unpin(context)).expect("a write is under way");
        Poll::Ready(self.finish(finished, clock.now()))
    }

    fn finish(&mut self, finished: Finished, now: Millis) -> Result<Option<Input>, Fenced> {
        Ok(match finished {
            Finished::Journal(WriteOutcome::Fenced) => return Err(Fenced),
            Finished::Journal(outcome) => self.journal.finish(outcome, now).map(Input::Durable),
            Finished::Results(receipt) => {
                self.results_from = Some(if receipt.is_some() { now } else { now + RESULTS_RETRY_MS });
                receipt.map(Input::Written)
            }
            Finished::Listing { written } => {
                self.listing.finish(written);
                None
            }
        })
    }

    /// Makes `close` leave one small snapshot in place of the journal.
    pub fn compact(&mut self, room: &Room) {
        self.journal.compact(room);
    }

    /// Writes the rest of the journal, with the room's times moved by `shift_ms`, and gives up the lease.
    ///
    /// Results that are not yet saved follow from the journal, and are written after the next load.
    pub async fn close(&mut self, room: &mut Room, shift_ms: Millis) -> Result<(), Fenced> {
        let node = self.node.clone();
        while self.journal.is_writing()
            && let Some(finished) = self.under_way.next().await
        {
            self.finish(finished, node.clock.now() - shift_ms)?;
        }
        if shift_ms != 0 {
            *room = shifted(room, shift_ms, self.scoring.clone());
            room.set_retention(node.retention);
            self.journal.require_snapshot();
            self.journal.rewrite_agenda();
        }
        for _ in 0..LAST_WRITE_TRIES {
            let Some(write) = self.journal.last_write(room) else { break };
            self.finish(Finished::Journal(write.perform(node.store.clone()).await), node.clock.now())?;
        }
        if self.is_up_to_date(room) {
            self.listing.withdraw().await;
            // If this fails, the room stays this node's, to be loaded here again for as long as the node lives.
            let _ = node.store.release(&room.record().code, self.claim()).await;
        }
        Ok(())
    }
}

/// The room as if the clock had always been `by_ms` ahead. Its journal must be replaced by a snapshot.
pub(super) fn shifted(room: &Room, by_ms: Millis, scoring: Scoring) -> Room {
    let mut record = room.record().clone();
    record.shift(by_ms);
    Room::restore(record, [], scoring)
}
