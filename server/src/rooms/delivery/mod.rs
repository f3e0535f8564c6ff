//! Sends a room's messages to its sockets. Each is serialised once, and a socket gets a whole turn's in one write.

mod changes;
mod frame;
mod outbox;
mod spectators;
mod state;

use std::cell::LazyCell;
use std::sync::Arc;

use binrace_game::{Entrance, OwnPart, SocketId};
use binrace_protocol::{ServerMessage, State, close};
use foldhash::HashMap;

use self::changes::{Diffs, Splitter, Update};
use self::frame::{Frame, frame};
pub use self::outbox::{Closing, Outbox};
use self::outbox::{WRITES_PER_TURN, flush_in_turns};
use self::spectators::{Relayed, SpectatorFeed};
use self::state::SharedState;
use crate::node::Node;

pub struct Delivery {
    outboxes: HashMap<SocketId, Arc<Outbox>>,
    /// Sockets with a reply to a message of their own. They are flushed first.
    replied: Vec<Arc<Outbox>>,
    updated: Vec<Arc<Outbox>>,
    node: Arc<Node>,
    spectators: Option<SpectatorFeed>,
    /// `None` until a client asks for changes.
    splitter: Option<Box<Splitter>>,
}

impl Delivery {
    pub fn new(node: Arc<Node>) -> Self {
        Self {
            outboxes: HashMap::default(),
            replied: Vec::new(),
            updated: Vec::new(),
            node,
            spectators: None,
            splitter: None,
        }
    }

    pub fn add(&mut self, socket: SocketId, outbox: Arc<Outbox>) {
        if outbox.sends_changes() {
            self.splitter.get_or_insert_default();
        }
        self.outboxes.insert(socket, outbox);
    }

    pub fn remove(&mut self, socket: SocketId) {
        self.outboxes.remove(&socket);
    }

    pub fn answer(&mut self, socket: SocketId, message: &ServerMessage) {
        use ServerMessage::{Checked, Error, Hinted, Moved, Pong};
        let is_reply = matches!(message, Moved { .. } | Checked { .. } | Hinted { .. } | Error { .. } | Pong { .. });
        let update = self.split(message);
        self.queue(socket, is_reply, |outbox| {
            outbox.push_update(update.as_ref(), &mut Diffs::default(), || frame(message))
        });
    }

    pub fn broadcast(&mut self, sockets: &[SocketId], entrances: Vec<Entrance>, message: &ServerMessage) {
        let (frame, update, mut diffs) = (LazyCell::new(|| frame(message)), self.split(message), Diffs::default());
        for &socket in sockets {
            self.queue(socket, false, |outbox| {
                outbox.push_update(update.as_ref(), &mut diffs, || Frame::clone(&frame))
            });
        }
        if !entrances.is_empty() {
            self.relay(Relayed::Frame(Frame::clone(&frame), update, entrances));
        }
    }

    pub fn send_states(&mut self, shared: State, readers: Vec<(SocketId, OwnPart)>) {
        let parts = self.splitter.as_mut().map(|splitter| splitter.split_state(shared.clone()));
        let (shared, mut diffs) = (LazyCell::new(|| SharedState::new(shared)), Diffs::default());
        for (socket, own) in readers {
            self.queue(socket, false, |outbox| {
                let update = parts.as_ref().filter(|_| outbox.sends_changes()).map(|parts| parts.with_own(&own));
                outbox.push_update(update.as_ref(), &mut diffs, || shared.frame_for(&own))
            });
        }
    }

    fn split(&mut self, message: &ServerMessage) -> Option<Update> {
        self.splitter.as_mut()?.split(message)
    }

    fn queue(&mut self, socket: SocketId, is_reply: bool, push: impl FnOnce(&Outbox) -> Option<bool>) {
        let Some(outbox) = self.outboxes.get(&socket) else { return };
        match push(outbox) {
            Some(_) if is_reply => self.replied.push(outbox.clone()),
            // If frames were queued already, the socket is listed or blocked.
            Some(true) => self.updated.push(outbox.clone()),
            _ => {}
        }
    }

    /// Ends a turn. Updates for many sockets are written by another task, so that the room goes on answering meanwhile.
    pub fn flush(&mut self) {
        std::mem::take(&mut self.replied).iter().for_each(|outbox| outbox.flush());
        let updated = std::mem::take(&mut self.updated);
        if updated.len() <= WRITES_PER_TURN {
            return updated.iter().for_each(|outbox| outbox.flush());
        }
        tokio::spawn(async move { flush_in_turns(updated.iter()).await });
    }

    pub fn add_spectator(&mut self, socket: SocketId, entrance: Entrance) {
        if let Some(outbox) = self.outboxes.get(&socket) {
            self.relay(Relayed::Spectator(outbox.clone(), entrance));
        }
    }

    fn relay(&mut self, relayed: Relayed) {
        if !self.spectators.get_or_insert_with(|| SpectatorFeed::open(&self.node.tasks)).relay(relayed) {
            self.spectators = None;
        }
    }

    pub fn close(&mut self, socket: SocketId, closing: Closing) {
        if let Some(outbox) = self.outboxes.remove(&socket) {
            outbox.close(closing);
        }
    }

    pub fn close_all(&mut self, closing: Closing) {
        for (_, outbox) in self.outboxes.drain() {
            outbox.close(closing);
        }
    }
}

impl Drop for Delivery {
    fn drop(&mut self) {
        self.close_all(Closing { code: close::TRY_AGAIN, reason: "the room is restarting" });
    }
}
