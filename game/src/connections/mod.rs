//! Who is connected to the room now, and the queue of what is to be sent to them. None of it is durable.

mod output_queue;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use self::output_queue::OutputQueue;
use crate::io::{Entrance, Output, SocketId};
use crate::reason::{Reason, Result};
use crate::records::PlayerId;

/// A socket that gets frames of its own: a player's, or that of a spectator who is host or also has a seat.
pub struct Connection {
    pub player: PlayerId,
    pub presence: Presence,
    /// The revision of the last `state` that it was sent.
    pub revision: u64,
}

pub enum Presence {
    Seat { device: Option<String> },
    Watching(Entrance),
}

#[derive(Default)]
pub struct Connections {
    direct: IndexMap<SocketId, Connection, RandomState>,
    seats: HashMap<PlayerId, SocketId>,
    /// How many direct sockets each player watches through.
    watchers: HashMap<PlayerId, usize>,
    /// All other spectators, with their channel.
    subscribers: HashMap<SocketId, Entrance>,
    by_watch_code: usize,
    /// The channels are fed by the delayed room, and not by the live one.
    is_delayed: bool,
    queue: OutputQueue,
}

impl Connections {
    pub fn add(&mut self, socket: SocketId, player: PlayerId, presence: Presence) {
        match presence {
            Presence::Seat { .. } => {
                self.seats.insert(player.clone(), socket);
            }
            Presence::Watching(_) => *self.watchers.entry(player.clone()).or_default() += 1,
        }
        self.direct.insert(socket, Connection { player, presence, revision: 0 });
    }

    pub fn add_subscriber(&mut self, socket: SocketId, channel: Entrance) {
        self.subscribers.insert(socket, channel);
        self.by_watch_code += usize::from(channel == Entrance::WatchCode);
    }

    /// Returns the player whose seat the socket held.
    pub fn remove(&mut self, socket: SocketId) -> Option<PlayerId> {
        self.by_watch_code -= usize::from(self.subscribers.remove(&socket) == Some(Entrance::WatchCode));
        let Connection { player, presence, .. } = self.direct.swap_remove(&socket)?;
        if let Presence::Seat { .. } = presence {
            self.seats.remove(&player);
            return Some(player);
        }
        if let Some(count) = self.watchers.remove(&player).filter(|&count| count > 1) {
            self.watchers.insert(player, count - 1);
        }
        None
    }

    pub fn contains(&self, socket: SocketId) -> bool {
        self.direct.contains_key(&socket) || self.subscribers.contains_key(&socket)
    }

    pub fn is_empty(&self) -> bool {
        self.direct.is_empty() && self.subscribers.is_empty()
    }

    pub fn get(&self, socket: SocketId) -> Option<&Connection> {
        self.direct.get(&socket)
    }

    /// Returns false if the socket had that revision already, or is not a direct one.
    pub fn set_revision(&mut self, socket: SocketId, revision: u64) -> bool {
        self.direct.get_mut(&socket).is_some_and(|known| std::mem::replace(&mut known.revision, revision) != revision)
    }

    pub fn seat_of(&self, socket: SocketId) -> Option<&PlayerId> {
        self.get(socket).filter(|known| matches!(known.presence, Presence::Seat { .. })).map(|seat| &seat.player)
    }

    pub fn require_seat(&self, socket: SocketId) -> Result<PlayerId> {
        self.seat_of(socket).cloned().ok_or(Reason::Spectator)
    }

    pub fn device_of(&self, socket: SocketId) -> Option<&String> {
        if let Presence::Seat { device } = &self.get(socket)?.presence { device.as_ref() } else { None }
    }

    pub fn socket_of(&self, player: &PlayerId) -> Option<SocketId> {
        self.seats.get(player).copied()
    }

    /// In their seat, or watching.
    pub fn is_here(&self, player: &PlayerId) -> bool {
        self.seats.contains_key(player) || self.watchers.contains_key(player)
    }

    pub fn direct(&self) -> impl ExactSizeIterator<Item = (SocketId, &Connection)> {
        self.direct.iter().map(|(socket, connection)| (*socket, connection))
    }

    pub fn direct_where(&self, wanted: impl Fn(&Connection) -> bool) -> Vec<SocketId> {
        self.direct().filter(|(_, connection)| wanted(connection)).map(|(socket, _)| socket).collect()
    }

    pub fn direct_sockets(&self) -> Vec<SocketId> {
        self.direct.keys().copied().collect()
    }

    pub fn subscribers(&self) -> impl Iterator<Item = SocketId> {
        self.subscribers.keys().copied()
    }

    pub fn channel_of(&self, socket: SocketId) -> Option<Entrance> {
        self.subscribers.get(&socket).copied()
    }

    pub fn is_delayed(&self) -> bool {
        self.is_delayed
    }

    pub fn set_delayed(&mut self, is_delayed: bool) {
        self.is_delayed = is_delayed;
    }

    /// Lets `send` reach the channels and their subscribers, and nobody else. Returns what it sent.
    pub fn with_subscribers_only(&mut self, send: impl FnOnce(&mut Self)) -> Vec<Output> {
        let subscribers = std::mem::take(&mut self.subscribers);
        let mut only = Self { subscribers, by_watch_code: self.by_watch_code, ..Self::default() };
        send(&mut only);
        self.subscribers = std::mem::take(&mut only.subscribers);
        only.take_outputs()
    }

    /// Those with a subscriber.
    pub fn channels(&self) -> Vec<Entrance> {
        if self.is_delayed {
            return Vec::new();
        }
        let by_code = (self.subscribers.len() > self.by_watch_code).then_some(Entrance::Code);
        by_code.into_iter().chain((self.by_watch_code > 0).then_some(Entrance::WatchCode)).collect()
    }

    pub fn spectator_count(&self) -> usize {
        self.subscribers.len() + self.direct.len() - self.seats.len()
    }
}
