//! What one address has used of each limit.
//!
//! Each player at the address has a small allowance of their own, which is spent first. So a school gets more than a
//! household, and one flooder does not. All that its players spend so in a day is bounded too.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use governor::clock::DefaultClock;
use tokio::sync::Semaphore;

use super::allowance::{Allowance, Granted};
use super::limit::{Bucket, Limit, Rate};
use super::recent::{HASHER, Recent};
use super::slots::Slots;
use crate::lock::locked;

const HEAVY_JOBS_AT_ONCE: usize = 2;
/// Fewer than the node has, so that one address cannot take them all.
const REFUSAL_SLOTS: usize = 32;
const MOST_PLAYERS: usize = 2000;
/// For the room codes that it knows.
const KEPT_FOR: Duration = Duration::from_secs(20 * 60);

/// One for each limit that has such a bucket. It is made when it is first used, since most never are.
pub(super) struct Allowances {
    bucket: fn(Rate) -> Option<Bucket>,
    by_limit: [OnceLock<Option<Box<Allowance>>>; Limit::ALL.len()],
}

impl Allowances {
    fn new(bucket: fn(Rate) -> Option<Bucket>) -> Self {
        Self { bucket, by_limit: [const { OnceLock::new() }; _] }
    }

    fn get(&self, limit: Limit) -> Option<&Allowance> {
        let make = |bucket: Bucket| Box::new(Allowance::new(bucket.burst, bucket.refill_each, DefaultClock::default()));
        self.by_limit[limit as usize].get_or_init(|| (self.bucket)(limit.rate()).map(make)).as_deref()
    }

    fn are_full(&self, now: Instant) -> bool {
        self.by_limit.iter().filter_map(OnceLock::get).flatten().all(|allowance| allowance.is_full(now))
    }
}

pub(super) struct Account {
    common: Allowances,
    all_players: Allowances,
    /// By a hash of the token.
    players: Mutex<HashMap<u64, Arc<Allowances>>>,
    pub slots: Slots,
    pub heavy_jobs: Semaphore,
    pub right_codes: Recent,
    pub wrong_guesses: Recent,
    used_at: Mutex<Instant>,
}

impl Account {
    pub fn new(connections: usize) -> Self {
        Self {
            common: Allowances::new(|rate| Some(rate.common)),
            all_players: Allowances::new(|rate| rate.all_players),
            players: Mutex::default(),
            slots: Slots::new(connections, REFUSAL_SLOTS),
            heavy_jobs: Semaphore::new(HEAVY_JOBS_AT_ONCE),
            right_codes: Recent::default(),
            wrong_guesses: Recent::default(),
            used_at: Mutex::new(Instant::now()),
        }
    }

    /// `None` unless the token has been through `add_player`.
    pub fn player(&self, token: &str) -> Option<Arc<Allowances>> {
        locked(&self.players).get(&HASHER.hash_one(token)).cloned()
    }

    /// For a token that is known to be right. `None` when the address has too many.
    pub fn add_player(&self, token: &str) -> Option<Arc<Allowances>> {
        let (key, mut players) = (HASHER.hash_one(token), locked(&self.players));
        (players.len() < MOST_PLAYERS || players.contains_key(&key))
            .then(|| players.entry(key).or_insert_with(|| Arc::new(Allowances::new(|rate| rate.each_player))).clone())
    }

    /// The player's allowance and that of all players, if both had the amount.
    fn spend_own<'a>(&'a self, own: Option<&'a Allowances>, limit: Limit, amount: u32) -> Option<[&'a Allowance; 2]> {
        self.touch();
        let both = [own?.get(limit)?, self.all_players.get(limit)?];
        both.iter().all(|allowance| allowance.spend(amount).is_ok()).then_some(both)
    }

    pub fn spend(&self, own: Option<&Allowances>, limit: Limit, amount: u32) -> Granted {
        match self.spend_own(own, limit, amount) {
            Some(_) => Ok(()),
            None => self.common.get(limit).map_or(Ok(()), |common| common.spend(amount)),
        }
    }

    pub fn owe(&self, own: Option<&Allowances>, limit: Limit, amount: u32) {
        match self.spend_own(own, limit, 0) {
            Some(both) => both.iter().for_each(|allowance| allowance.owe(amount)),
            None => self.common.get(limit).into_iter().for_each(|common| common.owe(amount)),
        }
    }

    pub fn touch(&self) {
        *locked(&self.used_at) = Instant::now();
    }

    /// Forgets the players who have left and have nothing to remember. Returns whether that goes for the address too.
    pub fn prune(&self, now: Instant) -> bool {
        let mut players = locked(&self.players);
        players.retain(|_, own| Arc::strong_count(own) > 1 || !own.are_full(now));
        let is_idle = now.saturating_duration_since(*locked(&self.used_at)) > KEPT_FOR;
        is_idle && players.is_empty() && self.common.are_full(now) && self.all_players.are_full(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many rooms the tokens get between them, each asking until it is refused.
    fn rooms_for(account: &Account, tokens: std::ops::Range<usize>) -> usize {
        let ask = |token: usize| {
            let own = account.add_player(&token.to_string());
            (0..).take_while(|_| account.spend(own.as_deref(), Limit::Rooms, 1).is_ok()).count()
        };
        tokens.map(ask).sum()
    }

    #[test]
    fn a_flood_takes_nothing_from_the_other_players_at_its_address() {
        let account = Account::new(10);

        assert!((615..630).contains(&rooms_for(&account, 0..1)));

        assert!((15..30).contains(&rooms_for(&account, 1..2)));
    }

    #[test]
    fn more_tokens_buy_no_more_than_a_school_gets() {
        let account = Account::new(10);

        assert!((30_600..30_700).contains(&rooms_for(&account, 0..10_000)));
        // As if each had waited for their own allowance to fill again, several times.
        let later = (0..5).map(|_| {
            locked(&account.players).clear();
            rooms_for(&account, 0..MOST_PLAYERS)
        });

        assert!((70_000..70_200).contains(&later.sum::<usize>()));
        assert!(!account.prune(Instant::now() + Duration::from_secs(23 * 3600)));
        assert!(account.prune(Instant::now() + Duration::from_secs(25 * 3600)));
    }
}
