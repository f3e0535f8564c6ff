//! What is stored. These types are the stored format: a change to one must still read what earlier releases wrote.

mod board;
mod entry;
mod id;
mod player;
mod result;

pub use board::{Board, Keep, Score};
pub use entry::{Entry, Profile, ProfileRow};
pub use id::{ChallengeId, Claim, PlayerId, RoomCode, RoundId, SeriesId, TournamentId, WatchCode};
pub use player::{Player, SecretHash, SecretKind};
pub use result::{DailyMark, GameResult, Mode};

/// The version of the stored format. A store that holds a newer one is refused.
pub const FORMAT_VERSION: u32 = 1;

/// Unix milliseconds, or a duration in milliseconds.
pub type Millis = i64;

pub const SECOND_MS: Millis = 1000;
pub const DAY_MS: Millis = 24 * 3600 * SECOND_MS;

/// How long an unused room and a replay are kept.
pub const RETENTION_MS: Millis = 90 * DAY_MS;
