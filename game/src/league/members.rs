//! Changes to a league's members. Each is safe to repeat.

use jiff::civil::Date;

use crate::reason::{Reason, Result, require};
use crate::records::{DailyKind, League, LeagueCode, LeagueId, PlayerId};

pub const MOST_MEMBERS: usize = 500;
/// For one player.
pub const MOST_LEAGUES: usize = 20;

impl League {
    pub fn found(name: String, kind: DailyKind, owner: PlayerId, today: Date) -> Self {
        let (id, code, members) = (LeagueId::random(), LeagueCode::random(), [(owner, today)].into_iter().collect());
        Self { id, code, name, kind, founded: today, members, removed: Default::default() }
    }

    pub fn has(&self, player: &PlayerId) -> bool {
        self.members.contains_key(player)
    }

    /// Those who would have to be gone for this member to be the owner.
    pub fn ahead_of(&self, member: &PlayerId) -> Vec<PlayerId> {
        self.members.keys().take_while(|other| *other != member).cloned().collect()
    }

    pub fn join(&mut self, player: &PlayerId, by: &LeagueCode, today: Date) -> Result {
        if !self.has(player) {
            require(self.code == *by && !self.members.is_empty(), Reason::NoSuchLeague)?;
            require(!self.removed.contains(player), Reason::RemovedFromLeague)?;
            require(self.members.len() < MOST_MEMBERS, Reason::LeagueFull { most: MOST_MEMBERS })?;
            self.members.insert(player.clone(), today);
        }
        Ok(())
    }

    pub fn leave(&mut self, member: &PlayerId) {
        self.members.shift_remove(member);
    }

    pub fn remove(&mut self, member: &PlayerId) {
        if self.members.shift_remove(member).is_some() {
            self.removed.insert(member.clone());
            self.removed.drain(..self.removed.len().saturating_sub(MOST_MEMBERS));
        }
    }

    pub fn change_link(&mut self, code: LeagueCode) {
        self.code = code;
        self.removed.clear();
    }

    pub fn hand_over(&mut self, member: &PlayerId) -> Result {
        let place = self.members.get_index_of(member).ok_or(Reason::NoSuchMember)?;
        self.members.move_index(place, 0);
        Ok(())
    }
}
