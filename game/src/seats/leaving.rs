//! Leaving: a socket that closes or is closed, a seat that is given up, and a player who is erased.

use binrace_protocol::close;

use super::Seats;
use crate::connections::{Connections, Presence};
use crate::io::{Output, SocketId};
use crate::journal::Journal;
use crate::reason::Reason;
use crate::records::{Event, Millis, PlayerId, RoomRecord, Spectators};

/// The socket has closed. Its player keeps their seat.
pub fn depart(journal: &mut Journal, connections: &mut Connections, socket: SocketId, since: Millis) {
    if let Some(player) = connections.remove(socket) {
        journal.emit(Event::WentAway { player, since: since.min(journal.now()) });
    }
}

pub fn dismiss(
    journal: &mut Journal,
    connections: &mut Connections,
    socket: SocketId,
    code: u16,
    reason: &'static str,
) {
    depart(journal, connections, socket, journal.now());
    connections.push(Output::Close { socket, code, reason });
}

pub(super) fn dismiss_player(
    journal: &mut Journal,
    connections: &mut Connections,
    player: &PlayerId,
    code: u16,
    reason: &'static str,
) {
    for socket in connections.direct_where(|connection| connection.player == *player) {
        dismiss(journal, connections, socket, code, reason);
    }
}

/// Closes the spectators' sockets, except the host's, if the room lets none in.
pub fn turn_out_spectators(record: &RoomRecord, connections: &mut Connections) {
    if record.spectators() != Spectators::None {
        return;
    }
    let mut sockets = connections.direct_where(|connection| {
        matches!(connection.presence, Presence::Watching(_)) && !record.is_host_or_owner(&connection.player)
    });
    sockets.extend(connections.subscribers());
    for socket in sockets {
        connections.refuse(socket, Reason::NoSpectators.into(), None);
        connections.remove(socket);
        connections.push(Output::Close {
            socket,
            code: close::JOIN_REFUSED,
            reason: "this room lets no spectators in",
        });
    }
}

impl Seats {
    /// A game that is one player's own keeps their seat, so that they can come back to it.
    pub fn leave(&mut self, journal: &mut Journal, connections: &mut Connections, socket: SocketId) {
        let seat = connections.seat_of(socket).cloned();
        dismiss(journal, connections, socket, close::LEFT, "you have left");
        if let Some(player) = seat.filter(|_| journal.policy().shared) {
            if journal.policy().passes_host_on {
                self.host.resign(journal, &player);
            }
            self.unseat(journal, &player);
        }
    }

    pub(super) fn unseat(&mut self, journal: &mut Journal, player: &PlayerId) {
        if journal.record().round.iter().filter_map(|round| round.runs.racer(player)).any(|racer| racer.end().is_none())
        {
            journal.emit(Event::GaveUp { player: player.clone() });
        }
        journal.emit(Event::Unseated { player: player.clone() });
        self.tokens.remove(player);
        let record = journal.record();
        if !record.takes_part(player) && !record.kicked.contains(player) && !record.is_host_or_owner(player) {
            self.names.remove(player);
        }
    }

    /// Their ghosts go with them. Their row in a round's outcome stays, with no name.
    pub fn erase(&mut self, journal: &mut Journal, connections: &mut Connections, player: &PlayerId) {
        self.names.remove(player);
        self.names.give(player, None);
        let record = journal.record();
        let theirs = record.seats.iter().filter(|(id, seat)| seat.kind.player(id) == Some(player));
        let seats: Vec<_> = theirs.map(|(id, _)| id.clone()).collect();
        if seats.is_empty() && !record.points.contains_key(player) && !record.is_host_or_owner(player) {
            return;
        }
        dismiss_player(journal, connections, player, close::LEFT, "this player has been erased");
        seats.iter().for_each(|seat| self.unseat(journal, seat));
        self.host.resign(journal, player);
        journal.emit(Event::Erased { player: player.clone() });
    }
}
