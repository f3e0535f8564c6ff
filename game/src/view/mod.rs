//! What a reader may see of the room. Every `state` and every grid that goes out is made here, so secrecy is kept here.

mod grids;
mod lineup;
mod results;
mod seats;
mod state;

use binrace_protocol::{self as wire, Phase};

pub use self::grids::Sight;
pub use self::lineup::Lineup;
use crate::connections::{Connection, Presence};
use crate::io::Entrance;
use crate::journal::Journal;
use crate::records::{PlayerId, RoomRecord, Stage};
use crate::results::boards::Scoring;
use crate::round::Waiting;
use crate::seats::Names;

/// All that a view is made from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub journal: &'a Journal,
    pub names: &'a Names,
    pub scoring: &'a Scoring,
    pub waiting: Option<&'a Waiting>,
    pub lineup: Option<&'a Lineup>,
    pub spectators: usize,
}

#[derive(Clone, Copy)]
pub enum Reader<'a> {
    Direct(&'a Connection),
    Channel(Entrance),
}

impl<'a> Reader<'a> {
    pub fn seat(self) -> Option<&'a PlayerId> {
        match self {
            Self::Direct(Connection { player, presence: Presence::Seat { .. }, .. }) => Some(player),
            _ => None,
        }
    }
}

pub fn phase(record: &RoomRecord) -> Phase {
    match record.round.as_ref().map(|round| round.stage) {
        None => Phase::Lobby,
        Some(Stage::Countdown) => Phase::Countdown,
        Some(Stage::Racing) => Phase::Racing,
        Some(Stage::Closed { .. }) => Phase::Results,
    }
}

impl<'a> View<'a> {
    fn record(self) -> &'a RoomRecord {
        self.journal.record()
    }

    /// Whether everyone sees this seat.
    pub fn is_shown(self, player: &PlayerId) -> bool {
        self.lineup.map_or_else(|| self.record().seats.contains_key(player), |lineup| lineup.is_leader(player))
    }

    /// The seats that everyone sees.
    pub fn shown(self) -> impl Iterator<Item = &'a PlayerId> {
        let everyone = self.lineup.is_none().then(|| self.record().seats.keys()).into_iter().flatten();
        everyone.chain(self.lineup.into_iter().flat_map(Lineup::leaders))
    }

    fn player_name(self, id: &PlayerId) -> wire::PlayerName {
        named(id, &self.names.shown(self.record(), id).unwrap_or_default())
    }
}

fn named(id: &PlayerId, name: &str) -> wire::PlayerName {
    wire::PlayerName::builder().id(id.to_string()).name(name.to_owned()).build()
}
