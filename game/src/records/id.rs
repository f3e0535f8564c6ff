//! Identifiers: a type for each, so that one cannot stand in for another. Short ones are held inline, since a move
//! compares dozens of them.

use std::fmt;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use smol_str::SmolStr;

/// No 0, 1, i, l or o, which people confuse when they copy a code by eye.
const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const DERIVED_LENGTH: usize = 16;

pub(super) fn random_text(length: usize) -> String {
    let mut rng = rand::rng();
    (0..length).map(|_| char::from(ALPHABET[rng.random_range(..ALPHABET.len())])).collect()
}

/// The same parts always give the same text, and the text does not give the parts away.
fn derived_text(parts: &[&str]) -> String {
    let digest = Sha256::digest(parts.join("\n"));
    digest.iter().take(DERIVED_LENGTH).map(|byte| char::from(ALPHABET[usize::from(*byte) % ALPHABET.len()])).collect()
}

macro_rules! identifier {
    ($(#[$doc:meta])* $name:ident $(, random $length:expr)?) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(SmolStr);

        impl $name {
            $(pub fn random() -> Self {
                Self(random_text($length).into())
            })?

            #[allow(dead_code, reason = "not every kind of identifier is read as text")]
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    };
}

identifier!(PlayerId, random 12);
identifier!(RoundId, random 12);
identifier!(PuzzleId, random 10);
identifier!(RoomCode, random 8);
identifier!(
    /// Admits spectators only. No room code has its length.
    WatchCode, random WatchCode::LENGTH
);
identifier!(
    /// Names one node's lease of one room. A write under any other claim is refused.
    Claim, random 16
);
identifier!(
    /// One boot of one server.
    NodeId, random 12
);
identifier!(
    /// A tournament that may repeat: the server's own, or a club's.
    SeriesId, random 10
);
identifier!(
    /// One tournament of a series.
    TournamentId
);
identifier!(ChallengeId);
identifier!(LeagueId, random 12);
identifier!(
    /// In a league's link. It is too long to guess, and no room's code has its length.
    LeagueCode, random 12
);

impl PlayerId {
    /// A ghost has an id of its own, so that a player can race their own recording.
    pub fn ghost(&self) -> Self {
        Self(format!("ghost-{self}").into())
    }
}

impl WatchCode {
    pub const LENGTH: usize = 10;
}

impl RoomCode {
    pub fn is_derived(&self) -> bool {
        self.0.len() == DERIVED_LENGTH
    }

    /// The code of a room that exists once for its purpose, such as one player's daily.
    pub fn derived(parts: &[&str]) -> Self {
        Self(derived_text(parts).into())
    }
}

impl Claim {
    /// The token is random, since a failover of the store could forget a counter.
    pub fn by(node: &NodeId) -> Self {
        format!("{node}.{}", Self::random()).as_str().into()
    }

    pub fn node(&self) -> NodeId {
        self.0.split('.').next().unwrap_or_default().into()
    }
}

impl ChallengeId {
    /// A challenge link must not lead to the round's replay, which shows the grid.
    pub fn of(round: &RoundId) -> Self {
        Self(derived_text(&["challenge", round.as_str()]).into())
    }
}

impl SeriesId {
    /// The series that `--tournament-at` schedules.
    pub fn official() -> Self {
        "daily".into()
    }
}

impl TournamentId {
    pub fn of(series: &SeriesId, starts_at: super::Millis) -> Self {
        Self(format!("{series}-{}", starts_at / super::SECOND_MS).into())
    }
}
