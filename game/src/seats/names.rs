//! Players' names. The journal holds only ids, so that erasing a player does not have to rewrite it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use crate::generated_names::generated_name;
use crate::records::{Flags, Naming, Player, PlayerId, RoomRecord, SeatKind};
use crate::to_wire::computer_name;

#[derive(Clone, Default)]
pub struct Names {
    by_player: HashMap<PlayerId, String>,
    /// By the host. They stay when the player leaves.
    given: HashMap<PlayerId, String>,
    /// Who kept their name off the boards when the room was loaded.
    anonymous: HashSet<PlayerId>,
    changes: u64,
}

/// The stored players whose names the room shows.
pub fn named_players(record: &RoomRecord) -> IndexSet<PlayerId> {
    let seated = record.seats.iter().filter_map(|(id, seat)| seat.kind.player(id));
    let racers = record.round.iter().flat_map(|round| round.runs.racers());
    let racing = racers.filter_map(|racer| racer.participant.kind.player(racer.id));
    let tallied = record.tournament.iter().flat_map(|tournament| tournament.tallies.keys());
    seated.chain(racing).chain(tallied).chain(&record.kicked).chain(&record.owner).cloned().collect()
}

impl Names {
    pub(super) fn new(players: Vec<Player>) -> Self {
        let anonymous = players.iter().filter(|player| player.flags.contains(Flags::ANONYMOUS));
        Self {
            by_player: players.iter().map(|player| (player.id.clone(), player.shown_name())).collect(),
            anonymous: anonymous.map(|player| player.id.clone()).collect(),
            ..Self::default()
        }
    }

    /// Their own name. `None` for a player who has been erased.
    pub fn get(&self, player: &PlayerId) -> Option<&str> {
        self.by_player.get(player).map(String::as_str)
    }

    /// What the room calls a player.
    pub fn shown<'a>(&'a self, record: &'a RoomRecord, player: &PlayerId) -> Option<Cow<'a, str>> {
        let own = self.get(player)?;
        Some(match (self.given.get(player), record.settings.names) {
            (Some(given), _) => given.into(),
            (None, Naming::Generated) => record.generated_name(player),
            (None, Naming::Own) => own.into(),
        })
    }

    pub fn of_seat<'a>(&'a self, record: &'a RoomRecord, id: &PlayerId, kind: &SeatKind) -> Option<Cow<'a, str>> {
        match kind {
            SeatKind::Computer(pace) => Some(computer_name(*pace).into()),
            // A board can lead a stranger to a challenge.
            SeatKind::Ghost { of } if self.anonymous.contains(of) && record.purpose.challenge().is_some() => {
                self.get(of).map(|_| generated_name(of.as_str()).into())
            }
            _ => self.shown(record, kind.player(id)?),
        }
    }

    /// `None` takes back the name that the host gave.
    pub fn give(&mut self, player: &PlayerId, name: Option<String>) {
        let old = match name.clone() {
            Some(name) => self.given.insert(player.clone(), name),
            None => self.given.remove(player),
        };
        self.changes += u64::from(old != name);
    }

    /// Rises whenever a name that may be on screen changes.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    pub fn insert(&mut self, player: &PlayerId, name: String) {
        let old = self.by_player.insert(player.clone(), name.clone());
        self.changes += u64::from(old.is_some_and(|old| old != name));
    }

    pub fn rename(&mut self, player: &PlayerId, name: String) {
        if self.by_player.contains_key(player) {
            self.insert(player, name);
        }
    }

    pub fn remove(&mut self, player: &PlayerId) {
        self.changes += u64::from(self.by_player.remove(player).is_some());
    }

    /// Forgets those who were named only in an earlier round.
    pub fn prune(&mut self, record: &RoomRecord) {
        let named = named_players(record);
        self.by_player.retain(|player, _| named.contains(player));
    }
}
