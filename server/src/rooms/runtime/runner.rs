//! Drives one room: it feeds the state machine, and does the I/O and the waiting that the machine asks for.

use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use binrace_game::records::{Millis, SECOND_MS};
use binrace_game::{Deal, Input, Order, Output, Room};
use futures_util::StreamExt;
use futures_util::future::{BoxFuture, FutureExt};
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc;

use super::command::{Command, Exit};
use super::timer::Timer;
use crate::clock::Clock;
use crate::metrics::{Counted, METRICS};
use crate::node::Node;
use crate::rooms::delivery::{Closing, Delivery};
use crate::rooms::persistence::{Fenced, RoomWriter, leagues};
use crate::rooms::puzzles::PuzzlePool;

/// Longer than the game waits for an absent player, so that those waits end while the room is in memory.
const UNLOAD_AFTER_MS: Millis = 65 * SECOND_MS;
const COMMANDS_PER_TURN: usize = 64;

pub struct Runner {
    node: Arc<Node>,
    puzzles: Arc<PuzzlePool>,
    /// Pinned, so that a step of the server's clock adds nothing to a race's times.
    clock: Clock,
    room: Room,
    delivery: Delivery,
    writer: RoomWriter,
    deals: FuturesUnordered<BoxFuture<'static, Input>>,
    timer: Timer,
    /// Wakes the room's own task.
    task: Waker,
    empty_since: Option<Millis>,
    _counted: Counted,
}

impl Runner {
    pub fn new(node: Arc<Node>, puzzles: Arc<PuzzlePool>, clock: Clock, room: Room, writer: RoomWriter) -> Self {
        Self {
            delivery: Delivery::new(node.clone()),
            deals: FuturesUnordered::new(),
            timer: Timer::default(),
            task: Waker::noop().clone(),
            empty_since: None,
            _counted: Counted::new(&METRICS.rooms),
            node,
            puzzles,
            clock,
            room,
            writer,
        }
    }

    /// Counts the time before the room was loaded towards its unloading.
    pub fn unload_when_idle(&mut self) {
        self.empty_since = Some(self.room.record().last_used_at);
    }

    /// Runs the room on its own task, until it is to stop.
    pub fn poll(&mut self, context: &mut Context, commands: &mut mpsc::Receiver<Command>) -> Poll<Exit> {
        if !self.task.will_wake(context.waker()) {
            self.task = context.waker().clone();
            self.end_turn(self.clock.now());
        }
        loop {
            if let Err(exit) = ready!(self.poll_input(context, commands)) {
                return Poll::Ready(exit);
            }
            let now = self.clock.now();
            if self.end_turn(now).is_some_and(|unload_at| unload_at <= now) {
                return Poll::Ready(Exit::Unused);
            }
        }
    }

    /// Handles one input on another task than the room's.
    pub fn handle_inline(&mut self, input: Input) {
        let (now, jobs_before) = (self.clock.now(), self.jobs());
        self.handle_at(now, input);
        self.end_turn(now);
        // A new job makes no progress until the room's task has polled it.
        if self.jobs() > jobs_before {
            self.task.wake_by_ref();
        }
    }

    /// After a panic in `handle_inline`. The room's task finds the runner gone, and ends.
    pub fn abandon(self) {
        self.task.wake_by_ref();
    }

    fn jobs(&self) -> usize {
        self.deals.len() + self.writer.writes_under_way()
    }

    fn poll_input(&mut self, context: &mut Context, commands: &mut mpsc::Receiver<Command>) -> Poll<Result<(), Exit>> {
        let input = if let Poll::Ready(finished) = self.writer.poll(context, &self.clock) {
            finished.map_err(|Fenced| Exit::LeaseLost)?
        } else if !self.deals.is_empty()
            && let Poll::Ready(dealt) = self.deals.poll_next_unpin(context)
        {
            dealt
        } else if self.timer.poll(context).is_ready() {
            Some(Input::Tick)
        } else {
            let mut taken = Vec::new();
            ready!(commands.poll_recv_many(context, &mut taken, COMMANDS_PER_TURN));
            return Poll::Ready(taken.into_iter().try_for_each(|command| self.handle_command(command)));
        };
        if let Some(input) = input {
            self.handle(input);
        }
        Poll::Ready(Ok(()))
    }

    fn handle(&mut self, input: Input) {
        self.handle_at(self.clock.now(), input);
    }

    fn handle_at(&mut self, now: Millis, input: Input) {
        // The format rises while rooms run, when the last node of an older release has gone.
        self.room.set_store_format(self.node.cluster.format());
        self.room.handle(now, input);
    }

    fn handle_command(&mut self, command: Command) -> Result<(), Exit> {
        match command {
            Command::Connect { socket, request, outbox, accepted } => {
                if accepted.send(()).is_ok() {
                    self.delivery.add(socket, outbox);
                    self.handle(Input::Join { socket, request });
                }
            }
            Command::Input(input) => {
                if let Input::Gone { socket, .. } = *input {
                    self.delivery.remove(socket);
                }
                self.handle(*input);
            }
            Command::Read(read) => read(&self.room),
            Command::Due => self.writer.rewrite_agenda(),
            Command::Stop(exit) => return Err(exit),
        }
        Ok(())
    }

    /// Sends the room's outputs, starts its writes and sets its timer. Returns when the room may be unloaded.
    fn end_turn(&mut self, now: Millis) -> Option<Millis> {
        self.send_outputs();
        self.writer.start_writes(&mut self.room, now);
        let unload_at = self.unload_at(now);
        if let Some(at) = [self.room.deadline(), self.writer.deadline(now), unload_at].into_iter().flatten().min() {
            self.timer.fire_by(at, &self.clock, &self.task);
        }
        unload_at
    }

    fn send_outputs(&mut self) {
        // First, so that whoever hears of a change finds it in the list of rooms too.
        self.writer.update_listing(&self.room);
        for output in self.room.take_outputs() {
            match output {
                Output::Answer(socket, message) => self.delivery.answer(socket, &message),
                Output::Broadcast { sockets, channels, message } => {
                    self.delivery.broadcast(&sockets, channels, &message);
                }
                Output::States { shared, readers } => self.delivery.send_states(*shared, readers),
                Output::Subscribe(socket, entrance) => self.delivery.add_spectator(socket, entrance),
                Output::Close { socket, code, reason } => self.delivery.close(socket, Closing { code, reason }),
                Output::Deal(order) => self.deal(order),
            }
        }
        self.delivery.flush();
    }

    fn deal(&mut self, order: Order) {
        let (node, puzzles) = (self.node.clone(), self.puzzles.clone());
        let deal = async move {
            // A round that cannot be stored is not started.
            let ghosts = leagues::ghosts(node.store.as_ref(), order.league_ghosts.clone());
            let (store_is_up, deal, ghosts) = tokio::join!(node.store.check_writable(), puzzles.deal(order), ghosts);
            store_is_up?;
            Ok(Box::new(Deal { ghosts: ghosts?, ..deal? }))
        };
        self.deals.push(deal.map(Input::Dealt).boxed());
    }

    /// A room leaves memory once nobody has been in it for a while, and the store has everything.
    fn unload_at(&mut self, now: Millis) -> Option<Millis> {
        self.empty_since = self.room.is_empty().then(|| self.empty_since.unwrap_or(now));
        let is_idle = || self.jobs() == 0 && self.writer.is_up_to_date(&self.room) && !self.room.is_busy();
        self.empty_since.filter(|_| is_idle()).map(|since| since + UNLOAD_AFTER_MS)
    }

    pub async fn end(mut self, exit: Exit) {
        // The players of an open round come straight back after a restart.
        if matches!(exit, Exit::Unused) || self.room.record().open_round().is_none() {
            self.writer.compact(&self.room);
        }
        let saved = match exit {
            Exit::Unused => self.writer.close(&mut self.room, 0).await,
            Exit::Shutdown | Exit::ClockStepped => self.interrupt().await,
            Exit::LeaseLost => Err(Fenced),
        };
        if saved.is_err() {
            tracing::warn!("a room is now run elsewhere or gone, and has closed its sockets here");
        }
    }

    /// The seats stay marked as present, so whoever runs the room next treats their players as cut off.
    async fn interrupt(&mut self) -> Result<(), Fenced> {
        self.send_outputs();
        self.room.interrupt(self.clock.now());
        // The lease goes before the sockets close, so that those who come back through another node find the room free.
        self.writer.close(&mut self.room, self.clock.steps_missed_ms()).await?;
        self.delivery.close_all(Closing::RESTARTING);
        Ok(())
    }
}
