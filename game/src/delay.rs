//! The room as its spectators see it while `delay_s` is set: a second journal gets each event that much later, and a
//! second broadcaster tells the spectators' channels of it. So a spectator who reloads is no further ahead than the others.

use std::collections::VecDeque;

use binrace_protocol::{ServerMessage, State, close};

use crate::broadcast::{Broadcaster, Context};
use crate::connections::{Connections, Presence};
use crate::io::{Entrance, Output, SocketId};
use crate::journal::Journal;
use crate::records::{Event, FORMAT_VERSION, Millis, Naming, PlayerId, RoomRecord, SECOND_MS, Spectators};
use crate::results::boards::Scoring;
use crate::round::Waiting;
use crate::seats::Names;

/// With more than this waiting, the spectators skip ahead as they do after a restart.
const MOST_QUEUED: usize = 500_000;

#[derive(Default)]
pub struct Delay(Option<Box<DelayedRoom>>);

struct DelayedRoom {
    delay_ms: Millis,
    queue: VecDeque<(Millis, Change)>,
    /// The last that was queued.
    live_waiting: Option<Waiting>,
    journal: Journal,
    names: Names,
    waiting: Option<Waiting>,
    broadcaster: Broadcaster,
}

enum Change {
    /// The room as it was when the delay began, with the digits that were hidden until now.
    Record(Box<RoomRecord>),
    Event(Event),
    Name(PlayerId, String),
    Waiting(Option<Waiting>),
}

impl Delay {
    /// Queues the live room's unseen events, and follows its setting. A shorter delay waits until no round is open.
    pub fn follow(&mut self, live: &mut Context) {
        let record = live.journal.record();
        let current_ms = self.0.as_ref().map_or(0, |room| room.delay_ms);
        let wanted_ms = Millis::from(record.settings.delay_s) * SECOND_MS;
        let delay_ms = if record.open_round().is_some() { wanted_ms.max(current_ms) } else { wanted_ms };
        match &mut self.0 {
            None if delay_ms == 0 => {}
            Some(room) if delay_ms >= current_ms && room.queue.len() < MOST_QUEUED => {
                room.enqueue(live);
                if std::mem::replace(&mut room.delay_ms, delay_ms) != delay_ms {
                    room.broadcast(live, Broadcaster::resend_all);
                }
            }
            _ => {
                self.0 = (delay_ms > 0).then(|| Box::new(DelayedRoom::new(live, delay_ms)));
                live.connections.set_delayed(delay_ms > 0);
                reconnect_spectators(live.connections);
            }
        }
    }

    /// Plays the changes whose time has come.
    pub fn publish(&mut self, live: &mut Context) {
        let Some(room) = &mut self.0 else { return };
        let now = live.journal.now() - room.delay_ms;
        while let Some((at, change)) = room.queue.pop_front_if(|(at, _)| *at <= now) {
            room.play(live, at, change);
        }
        room.journal.advance_to(now);
        room.broadcast(live, |broadcaster, context| {
            broadcaster.follow_the_rest(context);
            broadcaster.publish(context);
        });
    }

    /// False if the socket is not one that sees the room late.
    pub fn greet(&mut self, live: &mut Context, socket: SocketId) -> bool {
        self.publish(live);
        let Some(room) = self.0.as_mut().filter(|_| live.connections.channel_of(socket).is_some()) else {
            return false;
        };
        room.broadcast(live, |broadcaster, context| broadcaster.greet(context, socket));
        true
    }

    /// A name that is changed or erased is not shown for any longer. `None` erases it.
    pub fn rename(&mut self, player: &PlayerId, name: Option<&str>) {
        let Some(room) = &mut self.0 else { return };
        room.queue.retain_mut(|(_, change)| match change {
            Change::Name(named, queued) if named == player => name.map(|name| name.clone_into(queued)).is_some(),
            _ => true,
        });
        match name {
            Some(name) => room.names.rename(player, name.to_owned()),
            None => room.names.remove(player),
        }
    }

    /// A name that the host gives is shown at once too.
    pub fn name_seat(&mut self, player: &PlayerId, name: Option<String>) {
        if let Some(room) = &mut self.0 {
            room.names.give(player, name);
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        let room = self.0.as_ref()?;
        let next_change = room.queue.front().map(|(at, _)| *at);
        Some(next_change.into_iter().chain(room.broadcaster.deadline(room.journal.record())).min()? + room.delay_ms)
    }
}

impl DelayedRoom {
    /// The room's past is not known, so it stands still as it is now, with no digits, until the delay has passed.
    fn new(live: &Context, delay_ms: Millis) -> Self {
        let (record, now) = (live.journal.record(), live.journal.now());
        let mut covered = record.clone();
        if covered.open_round().is_some() {
            show_at_most(&mut covered, Spectators::Cells);
        }
        Self {
            delay_ms,
            queue: [(now, Change::Record(Box::new(record.clone())))].into(),
            live_waiting: None,
            broadcaster: Broadcaster::new(&covered),
            journal: journal_of(covered, live.scoring, now),
            names: live.names.clone(),
            waiting: None,
        }
    }

    fn enqueue(&mut self, live: &mut Context) {
        let (journal, now) = (live.journal, live.journal.now());
        for emitted in journal.unseen() {
            match emitted.event {
                Event::Seated { player, .. } | Event::Arrived { player } => {
                    let name = live.names.get(player).map(|name| Change::Name(player.clone(), name.to_owned()));
                    self.queue.extend(name.map(|name| (now, name)));
                }
                Event::Configured(settings) => {
                    self.cover(live, settings.spectators);
                    self.hide_names(live, settings.names);
                }
                _ => {}
            }
            self.queue.push_back((now, Change::Event(emitted.event.clone())));
        }
        if self.live_waiting.as_ref() != live.waiting {
            self.live_waiting = live.waiting.cloned();
            self.queue.push_back((now, Change::Waiting(live.waiting.cloned())));
        }
    }

    /// Showing less works at once, also on what is still to be shown.
    fn cover(&mut self, live: &mut Context, most: Spectators) {
        for (_, change) in &mut self.queue {
            match change {
                Change::Record(record) => show_at_most(record, most),
                Change::Event(Event::Dealt(round)) => round.terms.spectators = round.terms.spectators.min(most),
                Change::Event(Event::Configured(settings)) => settings.spectators = settings.spectators.min(most),
                _ => {}
            }
        }
        let mut settings = self.journal.record().settings.clone();
        if most < self.journal.record().spectators() {
            settings.spectators = most;
            self.play(live, self.journal.now(), Change::Event(Event::Configured(Box::new(settings))));
        }
    }

    /// Generated names replace the players' own at once too.
    fn hide_names(&mut self, live: &mut Context, names: Naming) {
        let mut settings = self.journal.record().settings.clone();
        if names == Naming::Own {
            return;
        }
        for (_, change) in &mut self.queue {
            match change {
                Change::Record(record) => record.settings.names = names,
                Change::Event(Event::Configured(settings)) => settings.names = names,
                _ => {}
            }
        }
        if std::mem::replace(&mut settings.names, names) != names {
            self.play(live, self.journal.now(), Change::Event(Event::Configured(Box::new(settings))));
        }
    }

    fn play(&mut self, live: &mut Context, at: Millis, change: Change) {
        self.journal.advance_to(at);
        match change {
            Change::Record(record) => {
                self.journal = journal_of(*record, live.scoring, at);
                self.broadcast(live, Broadcaster::resend_all);
            }
            Change::Event(event) => {
                let is_new_round = matches!(event, Event::Dealt(_));
                self.journal.emit(event);
                if is_new_round {
                    self.names.prune(self.journal.record());
                }
                self.broadcast(live, |broadcaster, context| {
                    context.journal.unseen().for_each(|emitted| broadcaster.follow(context, emitted));
                });
                self.journal.mark_seen();
                self.journal.take_unwritten();
            }
            Change::Name(player, name) => self.names.insert(&player, name),
            Change::Waiting(waiting) => self.waiting = waiting,
        }
    }

    fn broadcast(&mut self, live: &mut Context, act: impl FnOnce(&mut Broadcaster, &mut Context)) {
        let Self { journal, names, waiting, broadcaster, delay_ms, .. } = self;
        let (scoring, waiting) = (live.scoring, waiting.as_ref());
        let outputs = live.connections.with_subscribers_only(|connections| {
            act(broadcaster, &mut Context { journal, names, scoring, waiting, connections });
        });
        for mut output in outputs {
            if let Output::Answer(_, ServerMessage::State(state))
            | Output::Broadcast { message: ServerMessage::State(state), .. } = &mut output
            {
                postpone(state, *delay_ms, live.journal.now());
            }
            live.connections.push(output);
        }
    }
}

fn journal_of(record: RoomRecord, scoring: &Scoring, now: Millis) -> Journal {
    let mut journal = Journal::restore(record, [], scoring);
    journal.set_format(FORMAT_VERSION);
    journal.advance_to(now);
    journal
}

fn show_at_most(record: &mut RoomRecord, most: Spectators) {
    record.round.iter_mut().for_each(|round| round.terms.spectators = round.terms.spectators.min(most));
}

/// Moves the instants that clocks count from and to, so that they fit what is being shown.
fn postpone(state: &mut State, delay_ms: Millis, now: Millis) {
    (state.now, state.delay_ms) = (now, Some(delay_ms));
    let instants = [
        state.starts_at.as_mut(),
        state.ends_at.as_mut(),
        state.waiting.as_mut().map(|waiting| &mut waiting.until),
        state.outcome.as_mut().map(|outcome| &mut outcome.closed_at),
        state.tournament.as_mut().and_then(|tournament| tournament.next_starts_at.as_mut()),
    ];
    instants.into_iter().flatten().for_each(|at| *at += delay_ms);
}

/// They join again by themselves, and are then shown the room at its new time.
fn reconnect_spectators(connections: &mut Connections) {
    let mut sockets =
        connections.direct_where(|known| matches!(known.presence, Presence::Watching(Entrance::WatchCode)));
    sockets.extend(connections.subscribers());
    for socket in sockets {
        connections.remove(socket);
        connections.push(Output::Close { socket, code: close::TRY_AGAIN, reason: "the delay has changed" });
    }
}
