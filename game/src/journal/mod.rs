//! The room's durable record and its time. Every other part reads the record here, and changes it only by `emit`.

mod apply;
mod apply_to_round;
mod draw_names;
mod shift;

use crate::policy::Policy;
use crate::records::{Event, Millis, PlayerId, RoomRecord, Round, Stage, TimedEvent};
use crate::results::boards::Scoring;
use crate::results::{outcome, standings};

/// A count of events since the room was loaded.
pub type Position = u64;

pub struct Journal {
    record: RoomRecord,
    policy: &'static Policy,
    now: Millis,
    /// The version of the stored format that every server on the store can read.
    format: u32,
    unwritten: Vec<TimedEvent>,
    /// For each of the last events, which the other parts have not seen yet: its `Emitted::new_count`.
    unseen: Vec<Option<u16>>,
    emitted: Position,
    durable: Position,
    /// Something is held back until the events up to here are durable.
    awaited: Position,
}

/// An event, as the parts that react to it get it.
#[derive(Clone, Copy)]
pub struct Emitted<'a> {
    pub event: &'a Event,
    pub position: Position,
    /// The mover's count of filled cells, if the event changed it.
    pub new_count: Option<u16>,
}

impl Journal {
    pub fn restore(mut record: RoomRecord, events: impl IntoIterator<Item = TimedEvent>, scoring: &Scoring) -> Self {
        upgrade_from_format_1(&mut record, scoring);
        for (at, event) in events {
            record.apply(at, &event);
        }
        Self {
            policy: record.purpose.policy(),
            now: record.last_event_at,
            record,
            format: 1,
            unwritten: Vec::new(),
            unseen: Vec::new(),
            emitted: 0,
            durable: 0,
            awaited: 0,
        }
    }

    pub fn record(&self) -> &RoomRecord {
        &self.record
    }

    pub fn policy(&self) -> &'static Policy {
        self.policy
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    /// A room's time never goes back.
    pub fn advance_to(&mut self, now: Millis) {
        self.now = self.now.max(now);
    }

    /// The player is connected, or is still waited for.
    pub fn was_here_lately(&self, player: &PlayerId) -> bool {
        self.record.away_since(player).is_none_or(|since| self.now - since < self.policy.wait_for_player_ms)
    }

    pub fn set_format(&mut self, format: u32) {
        self.format = format;
    }

    /// False while an older server, which could not load the event, still shares the store.
    pub fn can_store(&self, event: &Event) -> bool {
        event.format() <= self.format
    }

    /// Applies an event, and queues it to be written.
    pub fn emit(&mut self, event: Event) -> Position {
        debug_assert!(self.can_store(&event), "{event:?} needs a later format");
        self.unseen.push(self.record.apply(self.now, &event));
        self.emitted += 1;
        if is_urgent(&event) {
            self.awaited = self.emitted;
        }
        self.unwritten.push((self.now, event));
        self.emitted
    }

    /// The events since `mark_seen`.
    pub fn unseen(&self) -> impl Iterator<Item = Emitted<'_>> {
        let events = &self.unwritten[self.unwritten.len() - self.unseen.len()..];
        let positions = self.emitted - self.unseen.len() as Position + 1..;
        let numbered = events.iter().zip(&self.unseen).zip(positions);
        numbered.map(|(((_, event), &new_count), position)| Emitted { event, position, new_count })
    }

    pub fn mark_seen(&mut self) {
        self.unseen.clear();
    }

    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub fn take_unwritten(&mut self) -> (Vec<TimedEvent>, Position) {
        (std::mem::take(&mut self.unwritten), self.emitted)
    }

    pub fn mark_durable(&mut self, position: Position) {
        self.durable = position;
    }

    pub fn is_durable(&self, position: Position) -> bool {
        position <= self.durable
    }

    pub fn is_awaited(&self) -> bool {
        self.awaited > self.durable
    }
}

/// Whether an event is written at once, and not with the next batch, since something waits for it to be durable.
fn is_urgent(event: &Event) -> bool {
    use Event::*;
    matches!(event, Dealt(_) | Checked { .. } | Hinted { .. } | Finished { .. } | Closed { .. })
        || matches!(event, Configured(_) | TournamentMissed(_) | TournamentCutShort)
}

/// Who has finished too fast to believe, by the time that decides their place.
pub fn doubted(round: &Round, scoring: &Scoring) -> Vec<PlayerId> {
    let racers = round.runs.racers().filter(|racer| scoring.doubts(round, racer.run, racer.run.outage_delay_ms));
    racers.map(|racer| racer.id.clone()).collect()
}

/// A snapshot of format 1 has no outcome for a closed round, lists no past rounds, and has bots among the others in its standings.
fn upgrade_from_format_1(record: &mut RoomRecord, scoring: &Scoring) {
    if let Some(round) = record.round.as_mut().filter(|round| round.outcome.is_none())
        && let Stage::Closed { at } = round.stage
    {
        round.outcome = Some(outcome::of(round, at, &doubted(round, scoring), record.purpose.policy()));
    }
    record.keep_round();
    record.tournament.iter_mut().for_each(standings::sort);
}
