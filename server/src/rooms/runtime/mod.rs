//! The rooms that run on this node, each on a task of its own.

mod command;
mod inbox;
mod runner;
mod session;
mod timer;

use std::sync::Arc;
use std::time::Duration;

use binrace_game::records::{Claim, Purpose, RoomCode, WatchCode};
use binrace_game::{Input, Room};
use dashmap::DashMap;
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::sync::watch;

use self::command::Command;
pub use self::command::Exit;
use self::inbox::{Inbox, Receiver};
use self::runner::Runner;
pub use self::session::{RoomSession, RunningRoom};
use super::error::{NotHere, interrupted};
use super::persistence::{LoadedFor, Persistence};
use super::puzzles::PuzzlePool;
use crate::cluster::LeaseStatus;
use crate::node::Node;
use crate::store::StoreResult;

const LEASES_CHECKED_AT_ONCE: usize = 64;
const TIDYING_TIME: Duration = Duration::from_secs(1);
const CHECK_AGAIN_AFTER: Duration = Duration::from_millis(250);

pub struct Runtime {
    node: Arc<Node>,
    persistence: Arc<Persistence>,
    puzzles: Arc<PuzzlePool>,
    /// Includes the rooms that are still loading.
    tasks: DashMap<RoomCode, Handle>,
    by_watch_code: DashMap<WatchCode, RoomCode>,
}

type LoadOutcome = Result<(Purpose, Claim), NotHere>;

#[derive(Clone)]
struct Handle {
    inbox: Inbox,
    loaded: watch::Receiver<Option<LoadOutcome>>,
}

impl Handle {
    async fn loaded(&mut self) -> LoadOutcome {
        let outcome = self.loaded.wait_for(Option::is_some).await.ok().and_then(|outcome| outcome.clone());
        outcome.ok_or_else(interrupted)?
    }
}

impl Runtime {
    pub fn new(node: Arc<Node>, persistence: Arc<Persistence>, puzzles: Arc<PuzzlePool>) -> Self {
        Self { node, persistence, puzzles, tasks: DashMap::new(), by_watch_code: DashMap::new() }
    }

    /// The room, which is loaded first if no node has it.
    pub async fn load(self: &Arc<Self>, code: &RoomCode) -> Result<RunningRoom, NotHere> {
        // A node that was frozen must not show a race that has gone on without it.
        if self.node.cluster.should_check_leases() {
            let _ = self.check_lease(code).await;
        }
        let mut handle = self.start(code, LoadedFor::Visitor);
        let (purpose, _) = handle.loaded().await?;
        Ok(RunningRoom { purpose, inbox: handle.inbox, node: self.node.clone(), puzzles: self.puzzles.clone() })
    }

    /// For a room that the agenda shows as due.
    pub fn wake(self: &Arc<Self>, code: &RoomCode) {
        self.start(code, LoadedFor::Agenda).inbox.try_send(Command::Due);
    }

    /// Loads a room that is not running, which puts it away again in the shortest form, or deletes it if it has expired.
    pub async fn tidy(self: &Arc<Self>, code: &RoomCode) {
        if !self.tasks.contains_key(code) {
            // One that was used lately stays in memory for a while, and is not waited for.
            let _ = tokio::time::timeout(TIDYING_TIME, self.start(code, LoadedFor::Upkeep).inbox.closed()).await;
        }
    }

    /// Takes a room code or a watch code, in any case.
    pub fn is_running(&self, code: &str) -> bool {
        let code = code.to_ascii_lowercase();
        let is_loaded = |handle: &Handle| matches!(*handle.loaded.borrow(), Some(Ok(_)));
        self.by_watch_code.contains_key(&code.as_str().into())
            || self.tasks.get(&code.as_str().into()).is_some_and(|handle| is_loaded(&handle))
    }

    pub fn room_behind(&self, watch_code: &WatchCode) -> Option<RoomCode> {
        self.by_watch_code.get(watch_code).map(|code| code.clone())
    }

    /// `None` unless the room runs here.
    pub async fn read<T: Send + 'static>(
        &self,
        code: &RoomCode,
        read: impl FnOnce(&Room) -> T + Send + 'static,
    ) -> Option<T> {
        self.handle(code)?.inbox.read(read).await
    }

    pub async fn read_all<T: Send + 'static>(&self, read: fn(&Room) -> T) -> Vec<T> {
        join_all(self.inboxes().iter().map(|inbox| inbox.read(read))).await.into_iter().flatten().collect()
    }

    pub async fn send_to_all(&self, input: impl Fn() -> Input) {
        for inbox in self.inboxes() {
            inbox.send(input().into()).await;
        }
    }

    /// Does not wait for the rooms to have stopped.
    pub async fn stop_all(&self, exit: Exit) {
        join_all(self.inboxes().iter().map(|inbox| inbox.send(Command::Stop(exit)))).await;
    }

    /// Stops the room here if its lease is lost, and returns once it has stopped.
    pub async fn check_lease(&self, code: &RoomCode) -> StoreResult<()> {
        let Some(mut handle) = self.handle(code) else { return Ok(()) };
        let Ok((_, claim)) = handle.loaded().await else { return Ok(()) };
        if self.node.cluster.lease_status(code, &claim).await? == LeaseStatus::Lost {
            handle.inbox.send(Command::Stop(Exit::LeaseLost)).await;
            handle.inbox.closed().await;
        }
        Ok(())
    }

    pub async fn check_every_lease(&self) {
        let codes: Vec<_> = self.tasks.iter().map(|handle| handle.key().clone()).collect();
        let check = async |code: RoomCode| {
            while self.check_lease(&code).await.is_err() {
                tokio::time::sleep(CHECK_AGAIN_AFTER).await;
            }
        };
        stream::iter(codes).for_each_concurrent(LEASES_CHECKED_AT_ONCE, check).await;
    }

    fn handle(&self, code: &RoomCode) -> Option<Handle> {
        self.tasks.get(code).map(|handle| handle.clone())
    }

    fn inboxes(&self) -> Vec<Inbox> {
        self.tasks.iter().map(|handle| handle.inbox.clone()).collect()
    }

    fn start(self: &Arc<Self>, code: &RoomCode, loaded_for: LoadedFor) -> Handle {
        let entry = self.tasks.entry(code.clone()).or_insert_with(|| {
            let ((inbox, receiver), (report, loaded)) = (inbox::channel(), watch::channel(None));
            self.node.tasks.spawn(self.clone().run_room(code.clone(), loaded_for, receiver, report));
            Handle { inbox, loaded }
        });
        entry.clone()
    }

    async fn run_room(
        self: Arc<Self>,
        code: RoomCode,
        loaded_for: LoadedFor,
        receiver: Receiver,
        report: watch::Sender<Option<LoadOutcome>>,
    ) {
        let mut registration = Registration { runtime: &self, code, watch_code: None, receiver };
        let outcome = Box::pin(registration.load(loaded_for)).await;
        if outcome.is_err() {
            // First, so that whoever retries starts a new task.
            drop(registration);
            report.send_replace(Some(outcome));
        } else {
            report.send_replace(Some(outcome));
            registration.receiver.run().await;
        }
    }
}

/// A room's entries in the tables. They are removed however its task ends, so a panic takes down this room alone.
struct Registration<'a> {
    runtime: &'a Runtime,
    code: RoomCode,
    watch_code: Option<WatchCode>,
    receiver: Receiver,
}

impl Registration<'_> {
    async fn load(&mut self, loaded_for: LoadedFor) -> LoadOutcome {
        let Runtime { node, persistence, puzzles, by_watch_code, .. } = self.runtime;
        if node.tasks.is_stopping() {
            return Err(interrupted().into());
        }
        let clock = node.clock.pinned();
        let (room, writer) = persistence.load(&self.code, loaded_for, &clock).await?;
        let outcome = (room.record().purpose.clone(), writer.claim().clone());
        by_watch_code.insert(self.watch_code.insert(room.record().watch_code.clone()).clone(), self.code.clone());
        let mut runner = Runner::new(node.clone(), puzzles.clone(), clock, *room, writer);
        if loaded_for == LoadedFor::Upkeep {
            runner.unload_when_idle();
        }
        self.receiver.install(runner);
        Ok(outcome)
    }
}

impl Drop for Registration<'_> {
    fn drop(&mut self) {
        self.receiver.drop_runner();
        if let Some(watch_code) = &self.watch_code {
            self.runtime.by_watch_code.remove(watch_code);
        }
        self.runtime.tasks.remove(&self.code);
    }
}
