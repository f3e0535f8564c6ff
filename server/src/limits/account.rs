//! Where one address stands against each limit.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use governor::clock::DefaultClock;
use tokio::sync::Semaphore;

use super::allowance::Allowance;
use super::guesses::Recent;
use super::limit::{Limit, Terms};
use crate::lock::locked;

const HEAVY_JOBS_AT_ONCE: usize = 2;
/// Past a limit on connections, one address gets no more than this of the room for saying so.
const MOST_TURNED_AWAY_PER_ADDRESS: usize = 32;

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
