//! Who is host. The owner is, whenever they are connected. While they are away, another player may be temporary host.

use crate::connections::Connections;
use crate::io::SocketId;
use crate::journal::Journal;
use crate::reason::{Reason, Result, require};
use crate::records::{Event, Millis, PlayerId, RoomRecord, SECOND_MS};

const HAND_OVER_AFTER_MS: Millis = 30 * SECOND_MS;

#[derive(Default)]
pub struct Host {
    away_since: Option<Millis>,
}

pub fn require_host(record: &RoomRecord, connections: &Connections, socket: SocketId) -> Result {
    let player = connections.get(socket).map(|connection| &connection.player);
    require(player.is_some() && player == record.host.as_ref(), Reason::NotHost)
}

impl Host {
    pub(super) fn new(record: &RoomRecord) -> Self {
        Self { away_since: record.host.as_ref().and_then(|host| record.away_since(host)) }
    }

    /// Gives the role back to the owner, or to the longest-seated player. Returns when to look again.
    pub fn hand_over(&mut self, journal: &mut Journal, connections: &Connections) -> Option<Millis> {
        if !journal.policy().shared {
            return None;
        }
        if let Some(owner) = journal.record().owner.clone().filter(|owner| connections.is_here(owner)) {
            let watches = !journal.record().seats.contains_key(&owner);
            self.set(journal, Some(owner.clone()), Some(owner), watches);
        }
        if !journal.policy().passes_host_on {
            return None;
        }
        let record = journal.record();
        let due = match &record.host {
            Some(host) if connections.is_here(host) || record.owner_watches => {
                self.away_since = None;
                return None;
            }
            Some(_) => *self.away_since.get_or_insert(journal.now()) + HAND_OVER_AFTER_MS,
            None => journal.now(),
        };
        let next = record.seats.keys().find(|player| connections.socket_of(player).is_some())?.clone();
        if journal.now() < due {
            return Some(due);
        }
        let owner = record.owner.clone().unwrap_or_else(|| next.clone());
        self.set(journal, Some(next), Some(owner), false);
        None
    }

    /// A temporary host may name another temporary host, but not a permanent one.
    pub(super) fn appoint(&mut self, journal: &mut Journal, player: PlayerId) {
        let record = journal.record();
        let owner = if record.host == record.owner { Some(player.clone()) } else { record.owner.clone() };
        self.set(journal, Some(player), owner, false);
    }

    /// The player is neither host nor owner any more. `hand_over` then finds another.
    pub(super) fn resign(&mut self, journal: &mut Journal, player: &PlayerId) {
        let record = journal.record();
        if record.is_host_or_owner(player) {
            let unless_resigning = |role: &Option<PlayerId>| role.clone().filter(|holder| holder != player);
            let host = unless_resigning(&record.host);
            let owner = unless_resigning(&record.owner).or(host.clone());
            self.set(journal, host, owner, false);
        }
    }

    fn set(&mut self, journal: &mut Journal, host: Option<PlayerId>, owner: Option<PlayerId>, owner_watches: bool) {
        let record = journal.record();
        if (&host, &owner, owner_watches) != (&record.host, &record.owner, record.owner_watches) {
            journal.emit(Event::HostSet { host, owner, owner_watches });
            self.away_since = None;
        }
    }
}
