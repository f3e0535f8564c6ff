//! Takes a room's messages to its sockets, serialising each once however many get it.

use std::collections::HashMap;
use std::sync::Arc;

use binrace_protocol::{ServerMessage, close};
use tokio::runtime::Handle;

use super::gallery::{Gallery, Relayed};
use super::outbox::frame;
use super::{Closing, Outbox};
use crate::game::{Entrance, SocketId};

pub(super) struct Switchboard {
    outboxes: HashMap<SocketId, Arc<Outbox>>,
    spectators: Handle,
    gallery: Option<Gallery>,
}

impl Switchboard {
    pub fn new(spectators: Handle) -> Self {
        Self { outboxes: HashMap::new(), spectators, gallery: None }
    }

    pub fn plug(&mut self, socket: SocketId, outbox: Arc<Outbox>) {
        self.outboxes.insert(socket, outbox);
    }

    pub fn unplug(&mut self, socket: SocketId) {
        self.outboxes.remove(&socket);
    }

    pub fn answer(&self, socket: SocketId, message: &ServerMessage) {
        if let Some(outbox) = self.outboxes.get(&socket) {
            outbox.send(message);
        }
    }

    pub fn broadcast(&mut self, sockets: &[SocketId], galleries: Vec<Entrance>, message: &ServerMessage) {
        let frame = frame(message);
        for outbox in sockets.iter().filter_map(|socket| self.outboxes.get(socket)) {
            outbox.push(frame.clone());
        }
        if !galleries.is_empty() {
            self.relay(Relayed::Frame(frame, galleries));
        }
    }

    pub fn join_gallery(&mut self, socket: SocketId, entrance: Entrance) {
        if let Some(outbox) = self.outboxes.get(&socket) {
            self.relay(Relayed::Spectator(outbox.clone(), entrance));
        }
    }

    fn relay(&mut self, relayed: Relayed) {
        if !self.gallery.get_or_insert_with(|| Gallery::open(&self.spectators)).relay(relayed) {
            self.gallery = None;
        }
    }

    pub fn close(&mut self, socket: SocketId, closing: Closing) {
        if let Some(outbox) = self.outboxes.remove(&socket) {
            outbox.close(closing);
        }
    }

    pub fn close_all(&mut self, closing: Closing) {
        self.outboxes.drain().for_each(|(_, outbox)| outbox.close(closing));
    }
}

impl Drop for Switchboard {
    fn drop(&mut self) {
        self.close_all(Closing { code: close::TRY_AGAIN, reason: "the room is restarting" });
    }
}
