//! The limits themselves, and where one address stands against each.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use binrace_protocol::{ErrorCode, Refusal};
use governor::clock::DefaultClock;
use tokio::sync::Semaphore;

use super::allowance::Allowance;
use super::guesses::Recent;
use crate::lock::locked;
use crate::metrics::METRICS;

const HEAVY_JOBS_AT_ONCE: usize = 2;
/// Past a limit on connections, one address gets no more than this of the room for saying so.
const MOST_TURNED_AWAY_PER_ADDRESS: usize = 32;
const CROWDED_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Requests,
    /// Whatever makes the store sync and has no limit of its own.
    Writes,
    Players,
    Rooms,
    /// A rename or an erasure, which every running room is told of.
    Renames,
    WrongCodes,
    WrongSecrets,
    /// Making and judging puzzles, and heavy reads, in milliseconds.
    Work,
    /// In KiB.
    Answers,
}

struct Terms {
    name: &'static str,
    what: &'static str,
    burst: u32,
    refill_each: Duration,
}

impl Limit {
    const ALL: [Self; 9] = [
        Self::Requests,
        Self::Writes,
        Self::Players,
        Self::Rooms,
        Self::Renames,
        Self::WrongCodes,
        Self::WrongSecrets,
        Self::Work,
        Self::Answers,
    ];

    fn terms(self) -> Terms {
        let (name, what, burst, per_minute) = match self {
            Self::Requests => ("requests", "too many requests", 12_000, 6000),
            Self::Writes => ("writes", "too many changes", 6000, 1200),
            Self::Players => ("players", "too many new players", 600, 30),
            Self::Rooms => ("rooms", "too many new rooms", 600, 60),
            Self::Renames => ("renames", "too many changes of name", 300, 30),
            Self::WrongCodes => ("wrong_codes", "too many wrong room codes", 200, 20),
            Self::WrongSecrets => ("wrong_secrets", "too many wrong tokens or recovery links", 200, 20),
            Self::Work => ("work", "too many puzzles and replays", 120_000, 15_000),
            Self::Answers => ("answers", "too many large answers", 256 * 1024, 60 * 1024),
        };
        Terms { name, what, burst, refill_each: Duration::from_secs(60) / per_minute }
    }
}

/// A limit was met.
#[derive(Debug)]
pub struct Exceeded {
    cause: String,
    pub retry_after_s: u64,
}

impl Exceeded {
    fn new(limit: &'static str, cause: String, wait: Duration) -> Self {
        METRICS.limited.get_or_create(&[("limit", limit)]).inc();
        Self { cause, retry_after_s: wait.as_secs() + 1 }
    }

    pub(super) fn of(limit: Limit, wait: Duration) -> Self {
        let Terms { name, what, .. } = limit.terms();
        Self::new(name, format!("{what} from your network"), wait)
    }

    pub(super) fn connections_per_address() -> Self {
        Self::new("connections_per_address", "too many connections from your network".to_owned(), CROWDED_WAIT)
    }

    /// The node as a whole has no room for more of something.
    pub fn server_full(limit: &'static str) -> Self {
        Self::new(limit, "the server is full".to_owned(), CROWDED_WAIT)
    }
}

impl From<Exceeded> for Refusal {
    fn from(Exceeded { cause, retry_after_s }: Exceeded) -> Self {
        ErrorCode::RateLimited.because(format!("{cause}: try again in {retry_after_s} s"))
    }
}

pub(super) struct Account {
    allowances: [Allowance; Limit::ALL.len()],
    pub places: Arc<Semaphore>,
    pub doorstep: Arc<Semaphore>,
    pub turns: Semaphore,
    pub right_codes: Recent,
    pub wrong_guesses: Recent,
    used_at: Mutex<Instant>,
}

impl Account {
    pub fn new(connections: usize) -> Self {
        let allowance = |terms: Terms| Allowance::new(terms.burst, terms.refill_each, DefaultClock::default());
        Self {
            allowances: Limit::ALL.map(Limit::terms).map(allowance),
            places: Arc::new(Semaphore::new(connections)),
            doorstep: Arc::new(Semaphore::new(MOST_TURNED_AWAY_PER_ADDRESS)),
            turns: Semaphore::new(HEAVY_JOBS_AT_ONCE),
            right_codes: Recent::default(),
            wrong_guesses: Recent::default(),
            used_at: Mutex::new(Instant::now()),
        }
    }

    pub fn allowance(&self, limit: Limit) -> &Allowance {
        self.touch();
        &self.allowances[limit as usize]
    }

    pub fn touch(&self) {
        *locked(&self.used_at) = Instant::now();
    }

    /// Unused for so long that a new account would be no better.
    pub fn is_rested(&self, now: Instant) -> bool {
        let unused_for = now.saturating_duration_since(*locked(&self.used_at));
        Limit::ALL.map(Limit::terms).iter().all(|terms| unused_for > terms.refill_each * terms.burst)
    }
}
