//! Joining: who is let in, and who gets a seat.

use binrace_protocol::{Barrier, Role, close};

use super::Seats;
use super::leaving::depart;
use crate::connections::{Connections, Presence};
use crate::io::{Caller, Entrance, JoinRequest, Output, SocketId};
use crate::journal::Journal;
use crate::policy::Start;
use crate::reason::{Reason, Result, require};
use crate::records::{DAY_MS, Event, PlayerId, SeatKind, SecretHash, Spectators};

const MOST_SPECTATORS: usize = 10_000;

struct Identity {
    id: PlayerId,
    name: Option<String>,
    kind: SeatKind,
    token: SecretHash,
}

/// What keeps `player` out in this role. `None` for `player` is a stranger.
pub fn barrier(journal: &Journal, role: Role, entrance: Entrance, player: Option<&PlayerId>) -> Option<Barrier> {
    let record = journal.record();
    if role == Role::Player && entrance == Entrance::WatchCode {
        return Some(Barrier::WatchCode);
    }
    if player.is_some_and(|player| record.kicked.contains(player)) {
        return Some(Barrier::Removed);
    }
    let is_seated = player.is_some_and(|player| record.seats.contains_key(player));
    if journal.policy().start == Start::Gathered && !(is_seated && role == Role::Player) {
        return Some(Barrier::QuickRace);
    }
    if role == Role::Spectator {
        let is_host = player.is_some_and(|player| record.is_host_or_owner(player));
        return (record.spectators() == Spectators::None && !is_host).then_some(Barrier::NoSpectators);
    }
    let is_owner = player.is_some() && player == record.owner.as_ref();
    match is_seated {
        true => None,
        false if !is_owner && !journal.policy().shared => Some(Barrier::OwnGame),
        false if !is_owner && record.settings.locked => Some(Barrier::Locked),
        false => seat_to_free(journal).is_err().then_some(Barrier::Full),
    }
}

fn reason_for(barrier: Barrier, journal: &Journal) -> Reason {
    match barrier {
        Barrier::WatchCode => Reason::WatchCode,
        Barrier::Removed => Reason::Removed,
        Barrier::NoSpectators => Reason::NoSpectators,
        Barrier::OwnGame => Reason::OwnGame,
        Barrier::QuickRace => Reason::QuickRace,
        Barrier::Full => Reason::SeatsFull { most: journal.policy().most_seats },
        _ => Reason::Locked,
    }
}

/// Whose seat a newcomer gets, if none is free. A full room takes one back from someone who is long gone, so that one
/// link can last for weeks.
fn seat_to_free(journal: &Journal) -> Result<Option<PlayerId>> {
    let (record, most) = (journal.record(), journal.policy().most_seats);
    let runs = record.open_round().map(|round| &round.runs);
    // Those who leave keep their runs, so a round needs a bound of its own.
    require(runs.is_none_or(|runs| runs.len() < 2 * most), Reason::SeatsFull { most })?;
    if record.seats.len() < most {
        return Ok(None);
    }
    let is_gone = |player: &&_| !journal.was_here_lately(player) && runs.is_none_or(|runs| runs.get(player).is_none());
    record.seats.keys().find(is_gone).cloned().map(Some).ok_or(Reason::SeatsFull { most })
}

impl Seats {
    /// Adds the socket to `connections`, unless it is refused, or closed because another device has the seat.
    pub fn admit(
        &mut self,
        journal: &mut Journal,
        connections: &mut Connections,
        socket: SocketId,
        request: JoinRequest,
    ) -> Result {
        let JoinRequest { caller, role, entrance, device, resume, solved_daily } = request;
        require(role == Role::Spectator || entrance == Entrance::Code, Reason::WatchCode)?;
        let identity = self.identify(journal, caller)?;
        require(role == Role::Spectator || identity.is_some(), Reason::TokenNeeded)?;
        let may_see_puzzle = role == Role::Player || solved_daily || journal.record().purpose.daily().is_none();
        require(may_see_puzzle, Reason::DailyUnsolved)?;
        if let Some(barrier) = barrier(journal, role, entrance, identity.as_ref().map(|identity| &identity.id)) {
            return Err(reason_for(barrier, journal));
        }
        match (role, identity) {
            (Role::Player, Some(identity)) => self.admit_player(journal, connections, socket, identity, device, resume),
            (_, identity) => admit_spectator(journal, connections, socket, identity.map(|known| known.id), entrance),
        }
    }

    fn identify(&self, journal: &Journal, caller: Caller) -> Result<Option<Identity>> {
        match caller {
            Caller::Anonymous => Ok(None),
            Caller::Known { player, token } => {
                let kind = if player.bot { SeatKind::Bot } else { SeatKind::Person };
                Ok(Some(Identity { name: Some(player.shown_name()), id: player.id, kind, token }))
            }
            Caller::Unverified { token } => {
                let (id, _) = self.tokens.iter().find(|(_, known)| **known == token).ok_or(Reason::StoreDown)?;
                let seat = journal.record().seats.get(id).ok_or(Reason::StoreDown)?;
                Ok(Some(Identity { id: id.clone(), name: None, kind: seat.kind.clone(), token }))
            }
        }
    }

    fn admit_player(
        &mut self,
        journal: &mut Journal,
        connections: &mut Connections,
        socket: SocketId,
        Identity { id: player, name, kind, token }: Identity,
        device: Option<String>,
        resume: bool,
    ) -> Result {
        if !journal.record().seats.contains_key(&player) {
            self.add_seat(journal, player.clone(), kind)?;
        }
        if let Some(other) = connections.socket_of(&player) {
            let close = |socket| Output::Close {
                socket,
                code: close::SEAT_TAKEN,
                reason: "the seat is taken on another device or tab",
            };
            if resume && connections.device_of(other) != device.as_ref() {
                connections.push(close(socket));
                return Ok(());
            }
            // An automatic reconnect shows that the old socket died, some time after it was last heard.
            match self.heard_at.filter(|_| resume) {
                Some(since) => depart(journal, connections, other, since),
                None => drop(connections.remove(other)),
            }
            connections.push(close(other));
        }
        if journal.record().away_since(&player).is_some() {
            journal.emit(Event::Arrived { player: player.clone() });
        }
        name.into_iter().for_each(|name| self.names.insert(&player, name));
        self.tokens.insert(player.clone(), token);
        connections.add(socket, player, Presence::Seat { device });
        Ok(())
    }

    pub(super) fn add_seat(&mut self, journal: &mut Journal, player: PlayerId, kind: SeatKind) -> Result {
        if let Some(absent) = seat_to_free(journal)? {
            self.unseat(journal, &absent);
        }
        journal.emit(Event::Seated { player, kind });
        Ok(())
    }
}

fn admit_spectator(
    journal: &mut Journal,
    connections: &mut Connections,
    socket: SocketId,
    player: Option<PlayerId>,
    entrance: Entrance,
) -> Result {
    require(connections.spectator_count() < MOST_SPECTATORS, Reason::SpectatorsFull { most: MOST_SPECTATORS })?;
    if journal.now() - journal.record().last_used_at > DAY_MS {
        journal.emit(Event::Visited);
    }
    let record = journal.record();
    // The watch link may be on a stream, so it is delayed whoever opens it.
    let may_be_live = entrance == Entrance::Code || !connections.is_delayed();
    match player.filter(|player| may_be_live && (record.is_host_or_owner(player) || record.seats.contains_key(player)))
    {
        Some(player) => connections.add(socket, player, Presence::Watching(entrance)),
        None => connections.add_subscriber(socket, entrance),
    }
    Ok(())
}
