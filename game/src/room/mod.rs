//! The room: it passes each input to the part that it is for, lets the parts react to the events, and runs the timers.

mod messages;
mod queries;

use binrace_protocol::{Refusal, close};

use crate::broadcast::{Broadcaster, Context};
use crate::connections::Connections;
use crate::delay::Delay;
use crate::io::{Input, JoinRequest, Output, Receipt, SocketId};
use crate::journal::Journal;
use crate::records::{Event, Millis, Player, Retention, RoomRecord, TimedEvent};
use crate::results::boards::Scoring;
use crate::round::{Closer, Dealer, enter_latecomer, run_scripts};
use crate::seats::{self, Seats};
use crate::timers::Timers;
use crate::writes::WriteQueue;

pub struct Room {
    journal: Journal,
    connections: Connections,
    seats: Seats,
    dealer: Dealer,
    closer: Closer,
    writes: WriteQueue,
    broadcaster: Broadcaster,
    delay: Delay,
    scoring: Scoring,
    retention: Retention,
    timers: Timers<4>,
    /// Something has happened that may make a rule act before its timer.
    rules_are_stale: bool,
}

/// One for each rule: something that the room does by itself.
#[derive(Clone, Copy)]
enum Timer {
    HostAway,
    ScriptedMove,
    Close,
    Start,
}

impl From<Timer> for usize {
    fn from(timer: Timer) -> Self {
        timer as Self
    }
}

impl Room {
    /// The room as its journal left it. Nothing happens in it until `take_over`.
    pub fn restore(record: RoomRecord, events: impl IntoIterator<Item = TimedEvent>, scoring: Scoring) -> Self {
        let journal = Journal::restore(record, events, &scoring);
        Self {
            connections: Connections::default(),
            seats: Seats::default(),
            dealer: Dealer::default(),
            closer: Closer::default(),
            writes: WriteQueue::new(journal.record()),
            broadcaster: Broadcaster::default(),
            delay: Delay::default(),
            scoring,
            retention: Retention::USUAL,
            timers: Timers::default(),
            rules_are_stale: true,
            journal,
        }
    }

    /// The room emits no event of a later format than this, which is 1 until it is set.
    pub fn set_store_format(&mut self, format: u32) {
        self.journal.set_format(format);
    }

    pub fn set_retention(&mut self, retention: Retention) {
        self.retention = retention;
    }

    /// Starts running a restored room. `players` are those of `named_players` that still exist.
    pub fn take_over(&mut self, now: Millis, players: Vec<Player>) {
        let stopped_at = self.journal.record().last_event_at;
        self.journal.advance_to(now);
        self.seats = Seats::new(&self.journal, players);
        self.closer.recover(&mut self.journal, &self.scoring, stopped_at);
        for player in self.named_players() {
            if self.seats.names.get(&player).is_none() {
                self.seats.erase(&mut self.journal, &mut self.connections, &player);
            }
        }
        self.broadcaster = Broadcaster::new(self.journal.record());
        self.conclude_input();
    }

    /// Records that everyone was still there when the room stopped running.
    pub fn interrupt(&mut self, now: Millis) {
        self.journal.advance_to(now);
        if !self.is_empty() {
            self.journal.emit(Event::Visited);
            self.follow_events();
        }
    }

    pub fn handle(&mut self, now: Millis, input: Input) {
        self.journal.advance_to(now);
        if self.timers.next().is_some_and(|due| due <= self.journal.now()) {
            self.rules_are_stale = true;
            self.settle();
        }
        let (journal, connections) = (&mut self.journal, &mut self.connections);
        self.rules_are_stale |= matches!(input, Input::Join { .. } | Input::Gone { .. } | Input::Dealt(_));
        match input {
            Input::Join { socket, request } => self.join(socket, *request),
            Input::Message { socket, message, precheck } => self.take_message(socket, message, precheck),
            Input::Refused { socket, refusal, seq } => connections.refuse(socket, refusal, seq),
            Input::Gone { socket, since } => seats::depart(journal, connections, socket, since),
            Input::Dealt(Ok(deal)) => {
                self.seats.add_ghosts(journal, &deal.ghosts);
                self.dealer.receive(deal);
            }
            Input::Dealt(Err(refusal)) => self.dealer.fail(journal.now(), connections, refusal),
            Input::Durable(position) => {
                self.rules_are_stale |= journal.is_awaited();
                journal.mark_durable(position);
                connections.release(position);
            }
            Input::Written(Receipt { players, tournaments, round }) => {
                journal.emit(Event::Written { players, tournaments, round });
            }
            Input::Renamed { player, name } => {
                self.delay.rename(&player, Some(&name));
                self.seats.names.rename(&player, name);
            }
            Input::Erased(player) => {
                self.delay.rename(&player, None);
                self.seats.erase(journal, connections, &player);
            }
            Input::Tick => self.broadcast(Broadcaster::continue_batch),
        }
        self.conclude_input();
    }

    fn join(&mut self, socket: SocketId, request: JoinRequest) {
        if let Err(reason) = self.seats.admit(&mut self.journal, &mut self.connections, socket, request) {
            let refusal = Refusal::from(reason);
            let code = close::of_refused_join(refusal.code);
            self.connections.refuse(socket, refusal, None);
            return self.connections.push(Output::Close { socket, code, reason: "join refused" });
        }
        if let Some(player) = self.connections.seat_of(socket) {
            enter_latecomer(&mut self.journal, player.clone());
            self.seats.note_presence(&mut self.journal, &self.connections, socket);
        }
        // The first `state` shows all that the join has set off, such as a host getting their role back.
        self.settle();
        self.with_audience(|broadcaster, delay, context| {
            if !delay.greet(context, socket) {
                broadcaster.greet(context, socket);
            }
        });
        if let Some(channel) = self.connections.channel_of(socket) {
            self.connections.push(Output::Subscribe(socket, channel));
        }
    }

    fn conclude_input(&mut self) {
        loop {
            self.settle();
            self.with_audience(|broadcaster, delay, context| {
                broadcaster.publish(context);
                delay.publish(context);
            });
            let Some(socket) = self.connections.take_overflowed() else { return };
            seats::dismiss(
                &mut self.journal,
                &mut self.connections,
                socket,
                close::TRY_AGAIN,
                "the store does not answer",
            );
        }
    }

    /// Lets the parts react to new events, and runs the rules, until neither has anything left to do.
    fn settle(&mut self) {
        self.follow_events();
        while std::mem::take(&mut self.rules_are_stale) {
            self.run_rules();
            self.follow_events();
        }
    }

    /// Each rule acts if its time has come, and otherwise says when it will.
    fn run_rules(&mut self) {
        let (journal, connections) = (&mut self.journal, &mut self.connections);
        self.timers.set(Timer::HostAway, self.seats.host.hand_over(journal, connections));
        self.timers.set(Timer::ScriptedMove, run_scripts(journal));
        self.timers.set(Timer::Close, self.closer.run(journal, &self.scoring));
        let is_written = self.writes.is_empty(journal.record());
        self.timers.set(Timer::Start, self.dealer.run(journal, connections, is_written));
    }

    fn follow_events(&mut self) {
        let record = self.journal.record();
        for emitted in self.journal.unseen() {
            self.rules_are_stale |= !matches!(emitted.event, Event::Moved(..));
            self.writes.follow(record, emitted);
            match emitted.event {
                Event::Configured(_) | Event::Closed { .. } => {
                    seats::turn_out_spectators(record, &mut self.connections)
                }
                Event::Dealt(_) => self.seats.names.prune(record),
                _ => {}
            }
        }
        self.with_audience(|broadcaster, delay, context| {
            delay.follow(context);
            context.journal.unseen().for_each(|emitted| broadcaster.follow(context, emitted));
            broadcaster.follow_the_rest(context);
        });
        self.journal.mark_seen();
    }

    fn broadcast(&mut self, act: impl FnOnce(&mut Broadcaster, &mut Context)) {
        self.with_audience(|broadcaster, _, context| act(broadcaster, context));
    }

    fn with_audience(&mut self, act: impl FnOnce(&mut Broadcaster, &mut Delay, &mut Context)) {
        let Self { journal, connections, seats, closer, scoring, broadcaster, delay, .. } = self;
        act(
            broadcaster,
            delay,
            &mut Context { journal, names: &seats.names, scoring, waiting: closer.waiting(), connections },
        );
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        self.connections.take_outputs()
    }

    /// The events for the journal, and the position to report as `Input::Durable` once the store has them.
    pub fn take_events(&mut self) -> (Vec<TimedEvent>, u64) {
        self.journal.take_unwritten()
    }
}
