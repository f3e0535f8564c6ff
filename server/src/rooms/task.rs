//! The task that runs one room: it feeds the state machine, and does the waiting that the machine must not.

use std::sync::Arc;

use binrace_protocol::close;
use futures_util::StreamExt;
use futures_util::future::{BoxFuture, FutureExt};
use futures_util::stream::FuturesUnordered;
use tokio::sync::{mpsc, oneshot, watch};

use super::journal::{JournalWriter, WriteOutcome};
use super::listing::Listing;
use super::switchboard::Switchboard;
use super::{Closing, Loaded, Outbox, Rooms, filing};
use crate::game::{Input, Knock, Order, Output, Receipt, Room, SocketId};
use crate::metrics::{Counted, METRICS};
use crate::records::{Claim, Millis, RoomCode, SECOND_MS, WatchCode};
use crate::store::Journal;

/// Longer than anyone is waited for, so that the room itself sees those waits out.
const LINGER_MS: Millis = 65 * SECOND_MS;
const FILING_RETRY_MS: Millis = SECOND_MS / 2;
/// Each takes a second at most, and a shutdown has five.
const LAST_WRITE_TRIES: usize = 3;
const COMMANDS_PER_TURN: usize = 64;

pub(super) enum Command {
    Connect {
        socket: SocketId,
        knock: Box<Knock>,
        outbox: Arc<Outbox>,
        taken: oneshot::Sender<()>,
    },
    Input(Input),
    Look(Box<dyn FnOnce(&Room) + Send>),
    /// The agenda shows the room as due.
    Due,
    /// The room is under another claim, or gone.
    Lost,
}

/// `None` when the room stopped running first.
pub(super) async fn ask<T: Send + 'static>(
    inbox: &mpsc::Sender<Command>,
    look: impl FnOnce(&Room) -> T + Send + 'static,
) -> Option<T> {
    let (answer, answered) = oneshot::channel();
    inbox.send(Command::Look(Box::new(move |room| drop(answer.send(look(room)))))).await.ok()?;
    answered.await.ok()
}

enum Done {
    Written(WriteOutcome),
    Filed(Option<Receipt>),
    Listed(bool),
    Dealt(Input),
}

/// The room's place in the tables. It is given up however the task ends, so a panic takes down this room alone.
struct Registration {
    rooms: Arc<Rooms>,
    code: RoomCode,
    watch_code: Option<WatchCode>,
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(watch_code) = &self.watch_code {
            self.rooms.by_watch_code.remove(watch_code);
        }
        self.rooms.fresh_listings.remove(&self.code);
        self.rooms.running.remove(&self.code);
    }
}

struct Task {
    rooms: Arc<Rooms>,
    room: Room,
    switchboard: Switchboard,
    journal: JournalWriter,
    listing: Listing,
    jobs: FuturesUnordered<BoxFuture<'static, Done>>,
    /// When paperwork may next be filed. `None` while some is.
    filing_from: Option<Millis>,
    empty_since: Option<Millis>,
    _counted: Counted,
}

pub(super) async fn run(
    rooms: Arc<Rooms>,
    code: RoomCode,
    mut inbox: mpsc::Receiver<Command>,
    report: watch::Sender<Option<Loaded>>,
) {
    let mut registration = Registration { rooms: rooms.clone(), code: code.clone(), watch_code: None };
    match rooms.load(&code, &mut inbox).await {
        Ok((room, claim, stored)) => {
            let mut task = Task::new(rooms.clone(), room, claim.clone(), stored);
            let record = task.room.record();
            rooms.by_watch_code.insert(record.watch_code.clone(), code);
            registration.watch_code = Some(record.watch_code.clone());
            task.listing.refresh(&rooms, &task.room);
            report.send_replace(Some(Ok((task.room.record().purpose.clone(), claim))));
            task.serve(&mut inbox).await;
        }
        Err(absence) => {
            drop(registration);
            report.send_replace(Some(Err(absence)));
        }
    }
}

impl Task {
    fn new(rooms: Arc<Rooms>, room: Room, claim: Claim, stored: Journal) -> Self {
        Self {
            switchboard: Switchboard::new(rooms.spectators.clone()),
            journal: JournalWriter::new(claim, &stored),
            listing: Listing::default(),
            jobs: FuturesUnordered::new(),
            filing_from: Some(0),
            empty_since: None,
            _counted: Counted::new(&METRICS.rooms),
            rooms,
            room,
        }
    }

    async fn serve(&mut self, inbox: &mut mpsc::Receiver<Command>) {
        let rooms = self.rooms.clone();
        let mut stopping = std::pin::pin!(rooms.stopping.cancelled());
        let mut timer = std::pin::pin!(rooms.clock.sleep_until(0));
        let mut timer_at = None;
        let mut commands = Vec::new();
        loop {
            let now = rooms.clock.now();
            self.deliver();
            self.start_jobs(now);
            let put_away_at = self.put_away_at(now);
            if put_away_at.is_some_and(|at| at <= now) {
                return self.release().await;
            }
            // A timer that is too early only causes an idle turn, which is cheaper than moving it.
            let wake_at = self.deadline(now).into_iter().chain(put_away_at).min();
            if let Some(at) = wake_at.filter(|&at| timer_at.is_none_or(|set| at < set)) {
                timer.set(rooms.clock.sleep_until(at));
                timer_at = Some(at);
            }
            tokio::select! {
                biased;
                () = &mut stopping => return self.stop().await,
                Some(done) = self.jobs.next() => {
                    if !self.finish(done) {
                        break;
                    }
                }
                () = &mut timer, if timer_at.is_some() => {
                    timer_at = None;
                    self.feed(Input::Tick);
                }
                _ = inbox.recv_many(&mut commands, COMMANDS_PER_TURN) => {
                    if !commands.drain(..).all(|command| self.obey(command)) {
                        break;
                    }
                }
            }
        }
        tracing::warn!("a room is now run elsewhere or gone, and has closed its sockets here");
    }

    fn feed(&mut self, input: Input) {
        self.room.handle(self.rooms.clock.now(), input);
    }

    /// False when the room is no longer this task's to run.
    fn obey(&mut self, command: Command) -> bool {
        match command {
            Command::Connect { socket, knock, outbox, taken } => {
                if taken.send(()).is_ok() {
                    self.switchboard.plug(socket, outbox);
                    self.feed(Input::Join { socket, knock });
                }
            }
            Command::Input(input) => {
                if let Input::Gone { socket, .. } = input {
                    self.switchboard.unplug(socket);
                }
                self.feed(input);
            }
            Command::Look(look) => look(&self.room),
            Command::Due => self.journal.doubt_agenda(),
            Command::Lost => return false,
        }
        true
    }

    fn deliver(&mut self) {
        // First, so that whoever hears of a change finds it in the list of rooms too.
        self.listing.refresh(&self.rooms, &self.room);
        while let Some(output) = self.room.next_output() {
            match output {
                Output::Answer(socket, message) => self.switchboard.answer(socket, &message),
                Output::Broadcast { sockets, galleries, message } => {
                    self.switchboard.broadcast(&sockets, galleries, &message);
                }
                Output::States { shared, readers } => self.switchboard.send_states(*shared, readers),
                Output::JoinGallery(socket, entrance) => self.switchboard.join_gallery(socket, entrance),
                Output::Close { socket, code, reason } => self.switchboard.close(socket, Closing { code, reason }),
                Output::Deal(order) => self.order(order),
            }
        }
        self.switchboard.flush();
    }

    fn order(&mut self, order: Order) {
        let rooms = self.rooms.clone();
        let deal = async move {
            let (store_answers, deal) = tokio::join!(rooms.store.now(), rooms.workshop.deal(order));
            store_answers?;
            deal.map(Box::new)
        };
        self.jobs.push(deal.map(|deal| Done::Dealt(Input::Dealt(deal))).boxed());
    }

    fn start_jobs(&mut self, now: Millis) {
        let store = &self.rooms.store;
        if let Some(write) = self.journal.next_write(&mut self.room, now) {
            self.jobs.push(write.perform(store.clone()).map(Done::Written).boxed());
        }
        if self.filing_from.is_some_and(|from| from <= now)
            && let Some(paperwork) = self.room.paperwork()
        {
            self.filing_from = None;
            let (code, claim) = (self.room.record().code.clone(), self.journal.claim().clone());
            self.jobs.push(filing::file(store.clone(), code, claim, paperwork).map(Done::Filed).boxed());
        }
        if let Some(write) = self.listing.next_write(store, &self.room.record().code, now) {
            self.jobs.push(write.map(Done::Listed).boxed());
        }
    }

    /// False when the room is no longer this task's to run.
    fn finish(&mut self, done: Done) -> bool {
        let now = self.rooms.clock.now();
        match done {
            Done::Written(WriteOutcome::Fenced) => return false,
            Done::Written(outcome) => {
                if let Some(durable) = self.journal.finish(outcome, now) {
                    self.feed(Input::Durable(durable));
                }
            }
            Done::Filed(Some(receipt)) => {
                self.filing_from = Some(now);
                self.feed(Input::Filed(receipt));
            }
            Done::Filed(None) => self.filing_from = Some(now + FILING_RETRY_MS),
            Done::Listed(written) => self.listing.finish(written),
            Done::Dealt(deal) => self.feed(deal),
        }
        true
    }

    fn deadline(&self, now: Millis) -> Option<Millis> {
        let filing_retry = self.filing_from.filter(|&from| from > now);
        [self.room.deadline(), self.journal.deadline(), self.listing.deadline(), filing_retry]
            .into_iter()
            .flatten()
            .min()
    }

    /// When the room may leave memory: once nobody has been in it for a while, and the store has everything.
    fn put_away_at(&mut self, now: Millis) -> Option<Millis> {
        self.empty_since = self.room.is_empty().then(|| self.empty_since.unwrap_or(now));
        let settled = self.jobs.is_empty() && self.journal.is_settled(&self.room) && !self.room.is_busy();
        self.empty_since.filter(|_| settled).map(|since| since + LINGER_MS)
    }

    /// The seats stay marked as present, so whoever runs the room next treats them as cut off.
    async fn stop(&mut self) {
        self.room.interrupt(self.rooms.clock.now());
        while self.journal.is_writing()
            && let Some(done) = self.jobs.next().await
        {
            if !self.finish(done) {
                return;
            }
        }
        for _ in 0..LAST_WRITE_TRIES {
            let Some(write) = self.journal.last_write(&mut self.room) else { break };
            let outcome = write.perform(self.rooms.store.clone()).await;
            if matches!(outcome, WriteOutcome::Fenced) {
                return;
            }
            self.journal.finish(outcome, self.rooms.clock.now());
        }
        // Before the sockets close, so that those who come back through another node find the room free.
        if self.journal.is_settled(&self.room) {
            self.release().await;
        }
        self.switchboard.close_all(Closing { code: close::RESTARTING, reason: "the server is restarting" });
    }

    /// If this fails, the room stays this node's, to be loaded here again for as long as the node lives.
    async fn release(&mut self) {
        let _ = self.rooms.store.release(&self.room.record().code, self.journal.claim()).await;
    }
}
