//! All that is durable about a room. Written whole, it is the journal's snapshot.

use std::sync::Arc;

use binrace_puzzle::{Cell, Puzzle};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{
    ByPlayer, ChallengeId, Daily, DailyKind, Millis, Move, Origin, Pace, PlayerId, PoolPlace, PuzzleKind, RoomCode,
    Round, RoundId, Run, Script, Seat, SeatKind, Settings, Spectators, Stage, Tournament, TournamentRecord, WatchCode,
    stored_puzzle,
};

const ROUNDS_KEPT: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomRecord {
    pub code: RoomCode,
    pub watch_code: WatchCode,
    pub purpose: Purpose,
    pub settings: Settings,
    /// The permanent host. While they are away, `host` may be a temporary one.
    pub owner: Option<PlayerId>,
    /// The owner runs the room without playing, so nobody becomes temporary host.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub owner_watches: bool,
    pub host: Option<PlayerId>,
    /// The longest seated first.
    pub seats: ByPlayer<Seat>,
    pub kicked: IndexSet<PlayerId>,
    /// The running score of everyone who has played here, seated or not.
    pub points: ByPlayer<u32>,
    pub preset: Option<Preset>,
    pub round: Option<Round>,
    #[serde(rename = "holding")]
    pub tournament: Option<Tournament>,
    /// Tournaments that were missed or cut short, until the store has them.
    #[serde(rename = "missed")]
    pub unwritten_tournaments: Vec<TournamentRecord>,
    #[serde(rename = "last_holding_missed")]
    pub last_tournament_missed: bool,
    /// When that one was due.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub missed_at: Option<Millis>,
    /// The last `ROUNDS_KEPT` that have closed, each with its number, the earliest first. Their replays hold the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub past_rounds: Vec<(RoundId, u32)>,
    /// Drawn while `settings.names` is `Generated`, so that no two are the same.
    #[serde(default, skip_serializing_if = "ByPlayer::is_empty")]
    pub generated_names: ByPlayer<String>,
    /// Those whom the host has given a name, seated or not.
    #[serde(default, skip_serializing_if = "IndexSet::is_empty")]
    pub renamed: IndexSet<PlayerId>,
    pub last_event_at: Millis,
    /// When a person last came, went or moved.
    pub last_used_at: Millis,
}

impl RoomRecord {
    /// The round that is counting down or being raced.
    pub fn open_round(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| !round.is_closed())
    }

    /// The round, once its puzzle may be seen.
    pub fn revealed_round(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.stage != Stage::Countdown)
    }

    /// The record without what only an open round needs, once the store has that round's replay. `None` if it has
    /// nothing of the kind.
    pub fn without_spent_moves(&self) -> Option<Self> {
        let round = self.round.as_ref().filter(|round| round.written)?;
        let has_moves = !round.path.is_empty() || round.runs.racers().any(|racer| !racer.run.moves.is_empty());
        let mut record = has_moves.then(|| self.clone())?;
        let round = record.round.as_mut()?;
        round.path = Vec::new();
        round.runs.change_each(|_, _, run| {
            run.moves = Vec::new();
            run.script.iter_mut().for_each(|script| script.moves.clear());
        });
        Some(record)
    }

    pub fn run_of(&self, player: &PlayerId) -> Option<&Run> {
        self.round.as_ref()?.runs.get(player)
    }

    pub fn running_tournament(&self) -> Option<&Tournament> {
        self.tournament.as_ref().filter(|tournament| !tournament.is_over())
    }

    pub fn is_host_or_owner(&self, player: &PlayerId) -> bool {
        [&self.host, &self.owner].into_iter().flatten().any(|holder| holder == player)
    }

    pub fn away_since(&self, player: &PlayerId) -> Option<Millis> {
        self.seats.get(player)?.away_since
    }

    /// Has a run in the round, or a row in the standings.
    pub fn takes_part(&self, player: &PlayerId) -> bool {
        self.run_of(player).is_some()
            || self.tournament.iter().any(|tournament| tournament.tallies.contains_key(player))
    }

    /// Whether a knockout goes on without the player.
    pub fn sits_out(&self, player: &PlayerId) -> bool {
        self.running_tournament().is_some_and(|tournament| !tournament.admits(player))
    }

    /// The seats, less the members of a club who have not come to its latest tournament, or came after entry closed.
    pub fn entrants(&self) -> impl Iterator<Item = &PlayerId> {
        self.seats.iter().filter(|(player, seat)| self.is_entrant(player, seat)).map(|(player, _)| player)
    }

    pub fn is_entrant(&self, player: &PlayerId, seat: &Seat) -> bool {
        self.tournament.is_none() || seat.away_since.is_none() && !self.sits_out(player) || self.takes_part(player)
    }

    /// Adds the current round to `past_rounds`, if it has closed and is not there yet.
    pub(crate) fn keep_round(&mut self) {
        let closed =
            self.round.as_ref().filter(|round| round.is_closed()).map(|round| (round.id.clone(), round.number));
        if closed.as_ref() != self.past_rounds.last() {
            self.past_rounds.extend(closed);
            self.past_rounds.drain(..self.past_rounds.len().saturating_sub(ROUNDS_KEPT));
        }
    }

    /// What spectators may see now. In an open round, that is never more than it began with.
    pub fn spectators(&self) -> Spectators {
        self.open_round().map_or(self.settings.spectators, |round| round.terms.spectators)
    }
}

/// What a room is for. Its `Policy` holds the rules that follow from that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Race,
    Solo,
    Daily(Daily),
    Tournament,
    Challenge { id: ChallengeId, ranked: bool },
    Quick(PoolPlace),
}

impl Purpose {
    pub fn daily(&self) -> Option<Daily> {
        if let Self::Daily(daily) = self { Some(*daily) } else { None }
    }

    /// The first version of the stored format whose servers can run such a room.
    pub fn format(&self) -> u32 {
        match self {
            Self::Quick(_) | Self::Daily(Daily { kind: DailyKind::Mini, .. }) => 2,
            _ => 1,
        }
    }

    pub fn challenge(&self) -> Option<&ChallengeId> {
        if let Self::Challenge { id, .. } = self { Some(id) } else { None }
    }
}

/// A puzzle that the next round plays instead of a fresh one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preset {
    #[serde(with = "stored_puzzle::puzzle")]
    pub puzzle: Arc<Puzzle>,
    pub kind: PuzzleKind,
    pub origin: Origin,
    /// What the player had filled in the round that they carry on.
    pub carried: Vec<Move>,
    pub ghosts: ByPlayer<Ghost>,
    /// Those who were matched to race it, and have seats from the start.
    #[serde(default, skip_serializing_if = "ByPlayer::is_empty")]
    pub racers: ByPlayer<SeatKind>,
    /// As many of these are seated, in order, as it takes to fill the lanes.
    #[serde(default, skip_serializing_if = "ByPlayer::is_empty")]
    pub computers: ByPlayer<Computer>,
}

impl Preset {
    pub fn new(puzzle: Arc<Puzzle>, kind: PuzzleKind, origin: Origin) -> Self {
        let (carried, ghosts, racers, computers) = Default::default();
        Self { puzzle, kind, origin, carried, ghosts, racers, computers }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ghost {
    pub of: PlayerId,
    pub head_start: Vec<Cell>,
    pub script: Script,
}

/// A computer racer whose time is fixed beforehand.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Computer {
    pub pace: Pace,
    pub time_ms: Millis,
}
