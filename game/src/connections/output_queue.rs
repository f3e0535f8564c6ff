//! Sending. After a Check or a hint, a player's messages are held until the journal has its cost, so that a crash cannot
//! make it free. That goes for all their messages on any socket, since a `state` gives a hint away too.

use std::collections::HashMap;

use binrace_protocol::{Refusal, ServerMessage};

use super::Connections;
use crate::io::{Entrance, Output, SocketId};
use crate::journal::Position;
use crate::records::{PlayerId, Round};

/// Enough for the answers to a full burst of moves behind a Check.
const MOST_HELD: usize = 4096;

#[derive(Default)]
pub(super) struct OutputQueue {
    outputs: Vec<Output>,
    holds: HashMap<PlayerId, Hold>,
    overflowed: Vec<SocketId>,
}

#[derive(Default)]
struct Hold {
    until_durable: Position,
    messages: Vec<(SocketId, ServerMessage)>,
}

impl Connections {
    /// Passes any hold.
    pub fn push(&mut self, output: Output) {
        self.queue.outputs.push(output);
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.queue.outputs)
    }

    pub fn send(&mut self, socket: SocketId, message: ServerMessage) {
        let Some(hold) = self.hold_on(socket) else { return self.push(Output::Answer(socket, message)) };
        hold.messages.push((socket, message));
        if hold.messages.len() > MOST_HELD {
            hold.messages.clear();
            self.queue.overflowed.push(socket);
        }
    }

    pub fn send_to_player(&mut self, player: &PlayerId, message: ServerMessage) {
        if let Some(socket) = self.socket_of(player) {
            self.send(socket, message);
        }
    }

    pub fn refuse(&mut self, socket: SocketId, refusal: Refusal, seq: Option<u64>) {
        self.send(socket, ServerMessage::refused(refusal, seq));
    }

    pub fn broadcast(&mut self, mut sockets: Vec<SocketId>, channels: Vec<Entrance>, message: ServerMessage) {
        let held: Vec<_> = sockets.extract_if(.., |socket| self.hold_on(*socket).is_some()).collect();
        for socket in held {
            self.send(socket, message.clone());
        }
        if !sockets.is_empty() || !channels.is_empty() {
            self.push(Output::Broadcast { sockets, channels, message });
        }
    }

    /// To the player's teammates, if they have any.
    pub fn send_to_team(&mut self, round: &Round, player: &PlayerId, message: ServerMessage) {
        let sockets = round.teammates(player).filter_map(|racer| self.socket_of(racer.id)).collect();
        self.broadcast(sockets, Vec::new(), message);
    }

    pub fn send_to_all(&mut self, message: ServerMessage) {
        self.broadcast(self.direct_sockets(), self.channels(), message);
    }

    pub fn hold(&mut self, player: PlayerId, until_durable: Position) {
        self.queue.holds.entry(player).or_default().until_durable = until_durable;
    }

    pub fn is_held(&self, player: &PlayerId) -> bool {
        self.queue.holds.contains_key(player)
    }

    pub fn release(&mut self, durable: Position) {
        for (_, hold) in self.queue.holds.extract_if(|_, hold| hold.until_durable <= durable) {
            let answers = hold.messages.into_iter().map(|(socket, message)| Output::Answer(socket, message));
            self.queue.outputs.extend(answers);
        }
    }

    /// A socket whose held messages were too many and were dropped. It has to be closed.
    pub fn take_overflowed(&mut self) -> Option<SocketId> {
        self.queue.overflowed.pop()
    }

    fn hold_on(&mut self, socket: SocketId) -> Option<&mut Hold> {
        if self.queue.holds.is_empty() {
            return None;
        }
        let player = self.seat_of(socket)?.clone();
        self.queue.holds.get_mut(&player)
    }
}
