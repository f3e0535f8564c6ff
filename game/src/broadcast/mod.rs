//! Tells the room what has changed. Events say what is due (`follow`), updates are gathered for a moment, and then sent
//! to everyone as one batch.

mod batch;
mod commentary;
mod follow;
mod progress;

use binrace_protocol::ServerMessage;

use self::batch::{BroadcastBatch, batch_duration_ms};
use self::commentary::Commentator;
use self::progress::Progress;
use crate::connections::Connections;
use crate::io::{Entrance, SocketId};
use crate::journal::Journal;
use crate::records::{Millis, PlayerId, RoomRecord, SECOND_MS};
use crate::results::boards::Scoring;
use crate::round::Waiting;
use crate::seats::Names;
use crate::timers::Timers;
use crate::view::{Lineup, Reader, Sight, View};
use crate::writes::unwritten_round;

/// Leaves time for delivery within the promised second.
const LONGEST_WAIT_MS: Millis = 850;
/// Results wait this long for their replay and standings to be stored, so that their links work.
const REPLAY_WAIT_MS: Millis = SECOND_MS;

/// The other parts of the room, as the broadcaster needs them.
pub struct Context<'a> {
    pub journal: &'a Journal,
    pub names: &'a Names,
    pub scoring: &'a Scoring,
    pub waiting: Option<&'a Waiting>,
    pub connections: &'a mut Connections,
}

#[derive(Clone, Copy)]
enum Timer {
    State,
    Progress,
    SpectatorCount,
    Commentary,
    /// A seat has changed that only the host sees.
    HostState,
}

#[derive(Default)]
pub struct Broadcaster {
    timers: Timers<5>,
    pending: PendingUpdates,
    /// The batch that is being sent. The next waits for it.
    batch: Option<BroadcastBatch>,
    lineup: Option<Lineup>,
    commentator: Commentator,
    /// Rises with each change that calls for a `state`.
    revision: u64,
    state_sent_at: Millis,
    states_sent: u64,
    /// Nobody got the last grids, and there have been only moves since, so nobody would get the next ones.
    grids_unwatched: bool,
    known: Known,
}

/// What the next batch will hold.
#[derive(Default)]
struct PendingUpdates {
    progress: Progress,
    /// Later messages depend on the next `state`, so everyone must get it at once.
    state_is_urgent: bool,
    all_grids: bool,
    /// In a large room: the finishers who may be among the leaders, with their times.
    finishes: Vec<(PlayerId, Millis)>,
}

/// What is shown but has no event, as it was last seen.
#[derive(Default)]
struct Known {
    name_changes: u64,
    spectators: usize,
    waiting: Option<Waiting>,
}

impl From<Timer> for usize {
    fn from(timer: Timer) -> Self {
        timer as Self
    }
}

impl Context<'_> {
    fn now(&self) -> Millis {
        self.journal.now()
    }

    fn reader(&self, socket: SocketId) -> Option<Reader<'_>> {
        let direct = self.connections.get(socket).map(Reader::Direct);
        direct.or_else(|| self.connections.channel_of(socket).map(Reader::Channel))
    }
}

impl Broadcaster {
    pub fn new(record: &RoomRecord) -> Self {
        Self { lineup: Lineup::of(record), ..Self::default() }
    }

    /// Rises whenever the room's summary may have changed.
    pub fn states_sent(&self) -> u64 {
        self.states_sent
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let Context { journal, names, scoring, waiting, .. } = *context;
        let (lineup, spectators) = (self.lineup.as_ref(), context.connections.spectator_count());
        View { journal, names, scoring, waiting, lineup, spectators }
    }

    /// The first frames on a socket.
    pub fn greet(&mut self, context: &mut Context, socket: SocketId) {
        self.grids_unwatched = false;
        self.send_state(context, socket);
        self.send_all_grids(context, socket);
    }

    pub fn send_state(&self, context: &mut Context, socket: SocketId) {
        let Some(state) = context.reader(socket).map(|reader| self.view(context).state(reader)) else { return };
        context.connections.set_revision(socket, self.revision);
        context.connections.send(socket, ServerMessage::State(Box::new(state)));
    }

    /// With the commentary that still holds, for a reader who sees digits.
    fn send_all_grids(&mut self, context: &mut Context, socket: SocketId) {
        let (view, Some(reader)) = (self.view(context), context.reader(socket)) else { return };
        let Some(sight) = view.sight_of(reader) else { return };
        let own = reader.seat().filter(|player| !view.is_shown(player));
        let mut messages = vec![ServerMessage::grids(view.grids(view.shown().chain(own), sight))];
        if sight == Sight::Digits {
            messages.extend(self.commentator.current(view));
        }
        messages.into_iter().for_each(|message| context.connections.send(socket, message));
        self.timers.set_by(Timer::Commentary, context.now() + commentary::LOOK_EVERY_MS);
    }

    /// Who sees exactly this much of the grids.
    fn audience(&self, context: &Context, sight: Sight) -> (Vec<SocketId>, Vec<Entrance>) {
        let view = self.view(context);
        let sockets = context.connections.direct_where(|known| view.sight_of(Reader::Direct(known)) == Some(sight));
        let mut channels = context.connections.channels();
        channels.retain(|&channel| view.sight_of(Reader::Channel(channel)) == Some(sight));
        (sockets, channels)
    }

    fn state_due(&self, record: &RoomRecord) -> Option<Millis> {
        Some(self.timers.get(Timer::State)?.max(replay_awaited_until(record)))
    }

    fn next_batch_due(&self, record: &RoomRecord) -> Option<Millis> {
        self.state_due(record).into_iter().chain(self.timers.get(Timer::Progress)).min()
    }

    pub fn deadline(&self, record: &RoomRecord) -> Option<Millis> {
        let batch_due = self.batch.as_ref().map(|batch| batch.due).or_else(|| self.next_batch_due(record));
        let others = [Timer::SpectatorCount, Timer::Commentary, Timer::HostState].map(|timer| self.timers.get(timer));
        others.into_iter().chain([batch_due]).flatten().min()
    }

    /// Sends whatever has waited long enough.
    pub fn publish(&mut self, context: &mut Context) {
        let now = context.now();
        if self.batch.is_none() && self.next_batch_due(context.journal.record()).is_some_and(|due| due <= now) {
            self.start_batch(context);
        }
        if self.timers.take_due(Timer::SpectatorCount, now) {
            context.connections.send_to_all(ServerMessage::watching(context.connections.spectator_count() as u32));
        }
        if self.timers.take_due(Timer::Commentary, now) {
            self.comment(context);
        }
        if self.timers.take_due(Timer::HostState, now) && self.state_due(context.journal.record()).is_none() {
            let host = context.journal.record().host.as_ref();
            for socket in context.connections.direct_where(|connection| Some(&connection.player) == host) {
                self.send_state(context, socket);
            }
        }
    }

    /// Sends everyone the whole room again.
    pub fn resend_all(&mut self, context: &mut Context) {
        self.pending.all_grids = true;
        self.state_due_at(context.now());
        self.timers.set_by(Timer::Commentary, context.now() + commentary::LOOK_EVERY_MS);
        self.publish(context);
    }

    fn comment(&mut self, context: &mut Context) {
        let (sockets, channels) = self.audience(context, Sight::Digits);
        let mut commentator = std::mem::take(&mut self.commentator);
        // With no audience the timer stays off, so that such a race costs nothing.
        if sockets.is_empty() && channels.is_empty() {
            return;
        }
        for message in commentator.look(self.view(context)) {
            context.connections.broadcast(sockets.clone(), channels.clone(), message);
        }
        self.commentator = commentator;
        if context.journal.record().open_round().is_some() {
            self.timers.set_by(Timer::Commentary, context.now() + commentary::LOOK_EVERY_MS);
        }
    }
}

fn replay_awaited_until(record: &RoomRecord) -> Millis {
    unwritten_round(record).map_or(Millis::MIN, |(_, outcome)| outcome.closed_at + REPLAY_WAIT_MS)
}

/// The longest that an update may be gathered, if the last reader is to get it in time.
fn longest_wait_ms(context: &Context) -> Millis {
    LONGEST_WAIT_MS - batch_duration_ms(context.connections)
}
