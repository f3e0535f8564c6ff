//! What the host can do to seats.

use binrace_protocol::close;

use super::Seats;
use super::leaving::dismiss_player;
use crate::connections::Connections;
use crate::journal::Journal;
use crate::reason::{Reason, Result, require};
use crate::records::{Event, Ghost, Pace, PlayerId, Seat, SeatKind};

const MOST_COMPUTERS: usize = 10;
const LARGEST_HEAD_START: u16 = 1200;

fn seat<'a>(journal: &'a Journal, player: &PlayerId) -> Result<&'a Seat> {
    journal.record().seats.get(player).ok_or_else(|| Reason::NoSuchSeat { player: player.clone() })
}

impl Seats {
    /// Someone who has left can be renamed too, as long as the room shows their name.
    pub fn require_renamable(&self, journal: &Journal, player: &PlayerId) -> Result {
        require(journal.policy().shared, Reason::NoRenaming)?;
        require(seat(journal, player).ok().is_none_or(|seat| !seat.kind.is_scripted()), Reason::ScriptedSeat)?;
        require(self.names.get(player).is_some(), Reason::NoSuchSeat { player: player.clone() })?;
        require(journal.can_store(&Event::SeatRenamed { player: player.clone(), renamed: true }), Reason::Upgrading)
    }

    pub fn make_host(&mut self, journal: &mut Journal, player: PlayerId) -> Result {
        require(!seat(journal, &player)?.kind.is_scripted(), Reason::ScriptedHost)?;
        self.host.appoint(journal, player);
        Ok(())
    }

    pub fn kick(&mut self, journal: &mut Journal, connections: &mut Connections, player: PlayerId) -> Result {
        seat(journal, &player)?;
        require(!journal.record().is_host_or_owner(&player), Reason::KickingHost)?;
        dismiss_player(journal, connections, &player, close::KICKED, "the host has removed you");
        journal.emit(Event::Kicked { player: player.clone() });
        self.unseat(journal, &player);
        Ok(())
    }

    pub fn readmit(&self, journal: &mut Journal, player: PlayerId) -> Result {
        let is_removed = journal.record().kicked.contains(&player) && self.names.get(&player).is_some();
        require(is_removed, Reason::NotRemoved { player: player.clone() })?;
        let event = Event::Readmitted { player };
        require(journal.can_store(&event), Reason::Upgrading)?;
        journal.emit(event);
        Ok(())
    }

    pub fn add_computer(&mut self, journal: &mut Journal, pace: Pace) -> Result {
        let record = journal.record();
        require(journal.policy().computers, Reason::NoComputers)?;
        let computers = record.seats.values().filter(|seat| seat.kind.is_scripted()).count();
        require(computers < MOST_COMPUTERS, Reason::ComputersFull { most: MOST_COMPUTERS })?;
        let is_free = |id: &PlayerId| {
            !record.seats.contains_key(id) && !record.points.contains_key(id) && !record.kicked.contains(id)
        };
        let mut ids = (1..=u32::MAX).map(|number| PlayerId::from(format!("computer-{number}").as_str()));
        let player = ids.find(is_free).ok_or(Reason::ComputersFull { most: MOST_COMPUTERS })?;
        self.add_seat(journal, player, SeatKind::Computer(pace))
    }

    /// One may be seated already, if the server stopped between this and the deal.
    pub fn add_ghosts(&mut self, journal: &mut Journal, ghosts: &[(String, Ghost)]) {
        for (name, Ghost { of, .. }) in ghosts {
            self.names.insert(of, name.clone());
            if !journal.record().seats.contains_key(&of.ghost()) {
                journal.emit(Event::Seated { player: of.ghost(), kind: SeatKind::Ghost { of: of.clone() } });
            }
        }
    }

    pub fn set_head_start(&self, journal: &mut Journal, player: PlayerId, cells: Option<u16>) -> Result {
        require(journal.policy().head_starts, Reason::NoHeadStarts)?;
        seat(journal, &player)?;
        if let Some(cells) = cells.filter(|&cells| cells > LARGEST_HEAD_START) {
            return Err(Reason::HeadStartTooLarge { most: LARGEST_HEAD_START, cells });
        }
        journal.emit(Event::HeadStartSet { player, cells });
        Ok(())
    }
}
