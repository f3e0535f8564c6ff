//! What is stored. These types are the stored format: a change to one must still read what earlier releases wrote.

mod board;
mod conduct;
mod daily;
mod entry;
mod event;
mod id;
mod league;
mod moves;
mod outcome;
mod participant;
mod player;
mod quick;
mod replay;
mod result;
mod retention;
mod room;
mod round;
mod run;
mod seat;
mod seat_names;
mod settings;
#[cfg(feature = "rusqlite")]
mod sql;
mod stored_puzzle;
mod team;
mod tournament;

pub use board::{Board, Keep, Score};
pub use conduct::{Beat, Conduct, Evidence, JudgedRun, Suspicion};
pub use daily::{Daily, DailyKind};
pub use entry::{Entry, Profile, ProfileRow};
pub use event::{Event, TimedEvent};
pub use id::{
    ChallengeId, Claim, LeagueCode, LeagueId, NodeId, PlayerId, PuzzleId, RoomCode, RoundId, SeriesId, TournamentId,
    WatchCode,
};
pub use league::{League, LeagueHistory, WeekWinners};
pub use moves::Move;
pub use outcome::{Outcome, Placing};
pub use participant::{Outage, Participant, RESEND_MS, Racer, Runs};
pub use player::{Flags, Player, SecretHash, SecretKind};
pub use quick::{PoolPlace, PooledPuzzle, PooledRun, RatingHistory, RatingStep, Skill};
pub use replay::{Replay, ReplayRun};
pub use result::{DailyMark, GameResult, Mode};
pub use retention::Retention;
pub use room::{Computer, Ghost, Preset, Purpose, RoomRecord};
pub use round::{Origin, Round, Stage, Terms};
pub use run::{
    CHECK_COST_MS, End, Ending, HINT_COST_MS, MISTAKE_COST_MS, Run, Script, Span, Stop, is_wrong, moves_between,
    penalty_ms, start_grid, wrong_cells,
};
pub use seat::{Pace, Seat, SeatKind};
pub use seat_names::SeatNames;
pub use settings::{Naming, PuzzleKind, Repeat, RoundPlan, Schedule, Settings, Spectators, TournamentFormat};
pub use team::{Authors, TeamReplay};
pub use tournament::{Tally, Tournament, TournamentRecord, TournamentStatus};

/// The version of the stored format. A store that holds a newer one is refused.
pub const FORMAT_VERSION: u32 = 2;

/// Keeps its order. The server draws every id itself, so a fast hash is safe.
pub type ByPlayer<T> = indexmap::IndexMap<PlayerId, T, foldhash::fast::RandomState>;

/// Unix milliseconds, or a duration in milliseconds.
pub type Millis = i64;

pub const SECOND_MS: Millis = 1000;
pub const DAY_MS: Millis = 24 * 3600 * SECOND_MS;

/// For `skip_serializing_if`. A field that format 1 lacks is left out while it has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_ranked_by_default() -> bool {
    true
}
