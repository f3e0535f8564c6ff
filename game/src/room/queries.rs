//! What the server asks of a room. None of it changes anything.

use binrace_protocol::{Phase, RoomSummary, SentSettings};
use binrace_puzzle::Variant;

use super::{Room, Timer};
use crate::io::{Entrance, SocketId};
use crate::records::{Millis, PlayerId, RoomRecord};
use crate::round::{configure, referee};
use crate::seats::{named_players, require_host};
use crate::view::{View, phase};
use crate::writes::PendingWrites;

impl Room {
    pub fn record(&self) -> &RoomRecord {
        self.journal.record()
    }

    pub fn phase(&self) -> Phase {
        phase(self.record())
    }

    /// The stored players whose names the room shows.
    pub fn named_players(&self) -> Vec<PlayerId> {
        named_players(self.record()).into_iter().collect()
    }

    /// What a stranger with the code may know without joining.
    pub fn summary(&self, entrance: Entrance) -> RoomSummary {
        self.summary_for(entrance, None)
    }

    pub fn summary_for(&self, entrance: Entrance, caller: Option<&PlayerId>) -> RoomSummary {
        let (journal, names, scoring) = (&self.journal, &self.seats.names, &self.scoring);
        View { journal, names, scoring, waiting: None, lineup: None, spectators: 0 }.summary(entrance, caller)
    }

    /// Rises whenever `summary` may have changed.
    pub fn states_sent(&self) -> u64 {
        self.broadcaster.states_sent()
    }

    /// When to send `Input::Tick`.
    pub fn deadline(&self) -> Option<Millis> {
        self.timers
            .next()
            .into_iter()
            .chain(self.broadcaster.deadline(self.record()))
            .chain(self.delay.deadline())
            .min()
    }

    /// When the room must be running even if nobody is in it. The other timers can be caught up with later.
    pub fn unattended_deadline(&self) -> Millis {
        if self.is_busy() {
            return self.journal.now();
        }
        [Timer::Start, Timer::Close]
            .into_iter()
            .filter_map(|timer| self.timers.get(timer))
            .fold(self.expires_at(), Millis::min)
    }

    /// It waits for a puzzle or for the store, and cannot be unloaded.
    pub fn is_busy(&self) -> bool {
        !self.writes.is_empty(self.record()) || self.dealer.is_busy(&self.journal)
    }

    pub fn is_empty(&self) -> bool {
        self.connections.is_empty()
    }

    pub fn has_expired(&self, now: Millis) -> bool {
        now >= self.expires_at() && self.is_empty() && !self.is_busy()
    }

    /// A club counts as used until its first tournament is due. Later repeats that nobody attends do not keep it.
    fn expires_at(&self) -> Millis {
        let record = self.record();
        let next_start = record.settings.schedule.as_ref().and_then(|schedule| schedule.starts_at);
        let first_start = next_start.filter(|_| record.tournament.is_none() && !record.last_tournament_missed);
        first_start.map_or(record.last_used_at, |start| start.max(record.last_used_at))
            + self.retention.of_room(&record.purpose)
    }

    pub fn has_unwritten_events(&self) -> bool {
        self.journal.has_unwritten()
    }

    /// Whether something is held back until the unwritten events are durable.
    pub fn journal_is_awaited(&self) -> bool {
        self.journal.is_awaited()
    }

    /// What can be written now. It is offered again until its receipt comes back, so write one at a time.
    pub fn pending_writes(&self) -> Option<PendingWrites> {
        self.writes.pending(&self.journal, &self.scoring)
    }

    /// Whether a Check or a hint with this `seq` would be given, and so needs the store.
    pub fn would_assist(&self, socket: SocketId, seq: u64) -> bool {
        self.connections.seat_of(socket).is_some_and(|player| referee::would_assist(self.record(), player, seq))
    }

    /// Whether a `rename_seat` would be taken, once its name is stored.
    pub fn would_rename(&self, socket: SocketId, player: &PlayerId) -> bool {
        require_host(self.record(), &self.connections, socket).is_ok()
            && self.seats.require_renamable(&self.journal, player).is_ok()
    }

    /// The text of the puzzle in a `configure`, and the variant to read it as, if nothing else would refuse it.
    pub fn puzzle_to_judge(&self, socket: SocketId, sent: &SentSettings) -> Option<(String, Option<Variant>)> {
        require_host(self.record(), &self.connections, socket).ok()?;
        configure::pasted_puzzle(&self.journal, sent)
    }
}
