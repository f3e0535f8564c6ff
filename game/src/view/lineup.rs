//! The order of a large room's entrants, which decides the leaders whom everyone sees, and each one's own place.

use std::cmp::Reverse;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::records::{Millis, PlayerId, RoomRecord, Stage};
use crate::results::standings;

pub struct Lineup {
    order: IndexSet<PlayerId, RandomState>,
    /// Between rounds: the ranks of the first in `order`, who have a row in the standings. Equal totals share one.
    ranks: Vec<u32>,
    leaders: usize,
}

impl Lineup {
    /// During a round: its finishers by time, then by cells filled. Otherwise, and among equals: the standings. `None`
    /// for a room that shows every seat.
    pub fn of(record: &RoomRecord) -> Option<Self> {
        record.purpose.policy().leaders?;
        let racing = record.round.as_ref().filter(|round| round.stage == Stage::Racing);
        let mut order: IndexSet<_, _> = record.entrants().cloned().collect();
        order.sort_by_cached_key(|player| {
            let run = racing.and_then(|round| round.runs.get(player));
            let standing = record.tournament.as_ref().and_then(|tournament| tournament.tallies.get_index_of(player));
            (
                run.and_then(|run| Some(run.time_ms()? - run.outage_delay_ms)).unwrap_or(Millis::MAX),
                Reverse(run.map(|run| run.filled)),
                standing.unwrap_or(usize::MAX),
            )
        });
        let between_rounds = record.tournament.as_ref().filter(|_| racing.is_none());
        let rank = |player| between_rounds.and_then(|held| Some(standings::rank(held, held.tallies.get(player)?)));
        // A large knockout's last rounds have few enough racers to show them all.
        let contenders = record.running_tournament().and_then(|running| running.stayed).map(|stayed| stayed as usize);
        let shown = |count| record.purpose.policy().rows_shown(count);
        let leaders = contenders.filter(|&count| count <= shown(count)).unwrap_or(0).max(shown(order.len()));
        Some(Self { ranks: order.iter().map_while(rank).collect(), order, leaders })
    }

    /// Gives a newcomer the last place, without the cost of ordering everyone. Returns whether they are new.
    pub fn append(&mut self, player: &PlayerId) -> bool {
        self.order.insert(player.clone())
    }

    pub fn entrants(&self) -> usize {
        self.order.len()
    }

    pub fn shows_all(&self) -> bool {
        self.order.len() <= self.leaders
    }

    pub fn leaders(&self) -> impl Iterator<Item = &PlayerId> {
        self.order.iter().take(self.leaders)
    }

    pub fn is_leader(&self, player: &PlayerId) -> bool {
        self.order.get_index_of(player).is_some_and(|index| index < self.leaders)
    }

    /// Whether the next finisher would be among the leaders.
    pub fn has_room_for_finisher(&self, record: &RoomRecord) -> bool {
        let has_finished = |player: &&PlayerId| record.run_of(player).is_some_and(|run| run.time_ms().is_some());
        self.leaders().filter(has_finished).count() < self.leaders
    }

    pub fn has_leaders_of(&self, other: &Self) -> bool {
        self.leaders().count() == other.leaders().count() && other.leaders().all(|player| self.is_leader(player))
    }

    pub fn place_of(&self, player: &PlayerId) -> Option<u32> {
        self.order.get_index_of(player).map(|index| self.ranks.get(index).copied().unwrap_or(index as u32 + 1))
    }
}
