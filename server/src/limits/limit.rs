//! The rate limits on an address, and the refusal when one is exceeded.

use std::time::Duration;

use binrace_game::Reason;
use binrace_protocol::Refusal;

use crate::metrics::METRICS;

const MINUTE: Duration = Duration::from_secs(60);
const RETRY_WHEN_FULL: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Requests,
    /// Any durable write that has no limit of its own.
    Writes,
    Players,
    Rooms,
    /// Renames and erasures. They are costly, since every running room is told.
    Renames,
    Reports,
    WrongCodes,
    WrongSecrets,
    /// Making and judging puzzles, and heavy reads, in milliseconds.
    Work,
    /// In KiB.
    Answers,
}

pub(super) struct Rate {
    /// Its name in the metrics and the log.
    pub name: &'static str,
    what: &'static str,
    /// For anyone at the address.
    pub common: Bucket,
    pub each_player: Option<Bucket>,
    /// What its players may take from their own between them.
    pub all_players: Option<Bucket>,
}

#[derive(Clone, Copy)]
pub(super) struct Bucket {
    pub burst: u32,
    pub refill_each: Duration,
}

impl Limit {
    pub(super) const ALL: [Self; 10] = [
        Self::Requests,
        Self::Writes,
        Self::Players,
        Self::Rooms,
        Self::Renames,
        Self::Reports,
        Self::WrongCodes,
        Self::WrongSecrets,
        Self::Work,
        Self::Answers,
    ];

    pub(super) fn rate(self) -> Rate {
        let (name, what, burst, per_minute) = match self {
            Self::Requests => ("requests", "too many requests", 12_000, 6000),
            Self::Writes => ("writes", "too many changes", 6000, 1200),
            Self::Players => ("players", "too many new players", 2000, 30),
            Self::Rooms => ("rooms", "too many new rooms", 600, 60),
            Self::Renames => ("renames", "too many changes of name", 300, 30),
            Self::Reports => ("reports", "too many reports", 40, 2),
            Self::WrongCodes => ("wrong_codes", "too many wrong room codes", 200, 20),
            Self::WrongSecrets => ("wrong_secrets", "too many wrong tokens or recovery links", 200, 20),
            Self::Work => ("work", "too many puzzles and replays", 120_000, 15_000),
            Self::Answers => ("answers", "too many large answers", 256 * 1024, 60 * 1024),
        };
        let (common, own) = (Bucket { burst, refill_each: MINUTE / per_minute }, self.for_players());
        let each_player = own.map(|(burst, per_minute, _)| Bucket { burst, refill_each: MINUTE / per_minute });
        let all_players = own.map(|(.., per_day)| Bucket { burst: per_day, refill_each: 24 * 60 * MINUTE / per_day });
        Rate { name, what, common, each_player, all_players }
    }

    /// A player's own burst and refill each minute, and the most for all of an address's players in a day.
    fn for_players(self) -> Option<(u32, u32, u32)> {
        Some(match self {
            Self::Requests => (100, 30, 3_000_000),
            Self::Writes => (30, 6, 500_000),
            Self::Rooms => (15, 1, 100_000),
            Self::Renames => (3, 1, 6000),
            Self::WrongCodes => (3, 1, 5000),
            Self::Work => (2000, 250, 3_600_000),
            Self::Answers => (4 * 1024, 256, 8 * 1024 * 1024),
            _ => return None,
        })
    }
}

/// A limit was exceeded.
#[derive(Debug)]
pub struct Exceeded {
    reason: Reason,
    pub retry_after_s: u64,
}

impl Exceeded {
    fn new(limit: &'static str, wait: Duration, reason: impl FnOnce(u64) -> Reason) -> Self {
        METRICS.limited.get_or_create(&[("limit", limit)]).inc();
        let retry_after_s = wait.as_secs() + 1;
        Self { reason: reason(retry_after_s), retry_after_s }
    }

    pub(super) fn of(limit: Limit, wait: Duration) -> Self {
        let Rate { name, what, .. } = limit.rate();
        Self::new(name, wait, |retry_after_s| Reason::TooMany { limit: name, cause: what, retry_after_s })
    }

    pub(super) fn connections_per_address() -> Self {
        let (limit, cause) = ("connections_per_address", "too many connections");
        Self::new(limit, RETRY_WHEN_FULL, |retry_after_s| Reason::TooMany { limit, cause, retry_after_s })
    }

    /// The node as a whole has no room for more of something.
    pub fn server_full(limit: &'static str) -> Self {
        Self::new(limit, RETRY_WHEN_FULL, |retry_after_s| Reason::ServerFull { retry_after_s })
    }
}

impl From<Exceeded> for Refusal {
    fn from(exceeded: Exceeded) -> Self {
        exceeded.reason.into()
    }
}
