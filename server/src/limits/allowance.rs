//! A token bucket that can also be charged after the work is done.

use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use governor::clock::{Clock, DefaultClock};
use governor::middleware::NoOpMiddleware;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};

use crate::lock::locked;

pub(super) struct Allowance<C: Clock = DefaultClock> {
    limiter: RateLimiter<NotKeyed, InMemoryState, C, NoOpMiddleware<C::Instant>>,
    burst: u32,
    refill_each: Duration,
    full_at: Mutex<Instant>,
    /// Charged while the bucket was too low. Nothing more passes until it is paid.
    debt: Mutex<u32>,
}

/// The error is how long to wait.
pub(super) type Granted = Result<(), Duration>;

impl<C: Clock> Allowance<C> {
    pub fn new(burst: u32, refill_each: Duration, clock: C) -> Self {
        let quota = Quota::with_period(refill_each).zip(NonZeroU32::new(burst));
        let quota = quota.map(|(quota, burst)| quota.allow_burst(burst)).expect("no limit is zero");
        Self {
            limiter: RateLimiter::direct_with_clock(quota, clock),
            burst,
            refill_each,
            full_at: Mutex::new(Instant::now()),
            debt: Mutex::new(0),
        }
    }

    fn debt(&self) -> MutexGuard<'_, u32> {
        locked(&self.debt)
    }

    /// More than the burst costs the whole burst.
    fn take(&self, amount: u32) -> Granted {
        match NonZeroU32::new(amount.min(self.burst)).map(|amount| self.limiter.check_n(amount)) {
            Some(Ok(Err(not_until))) => Err(not_until.wait_time_from(self.limiter.clock().now())),
            Some(_) => {
                let mut full_at = locked(&self.full_at);
                *full_at = Instant::now().max(*full_at) + self.refill_each * amount.min(self.burst);
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Whether a new one would do as well.
    pub fn is_full(&self, now: Instant) -> bool {
        let debt = self.refill_each * self.burst.min(*self.debt());
        *locked(&self.full_at) + debt <= now
    }

    /// Spending 0 only asks whether there is a debt.
    pub fn spend(&self, amount: u32) -> Granted {
        let mut debt = self.debt();
        self.take(*debt)?;
        *debt = 0;
        self.take(amount)
    }

    /// For a cost that is known only afterwards.
    pub fn owe(&self, amount: u32) {
        let mut debt = self.debt();
        *debt = debt.saturating_add(amount);
        if self.take(*debt).is_ok() {
            *debt = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use governor::clock::FakeRelativeClock;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_refusal_costs_nothing_and_says_how_long_to_wait() {
        let clock = FakeRelativeClock::default();
        let allowance = Allowance::new(10, SECOND, clock.clone());

        assert_eq!(allowance.spend(10), Ok(()));
        assert_eq!(allowance.spend(3), Err(3 * SECOND));
        clock.advance(3 * SECOND);
        assert_eq!(allowance.spend(3), Ok(()));
        assert_eq!(allowance.spend(1), Err(SECOND));
    }

    #[test]
    fn nothing_passes_until_a_debt_is_paid() {
        let clock = FakeRelativeClock::default();
        let allowance = Allowance::new(10, SECOND, clock.clone());

        allowance.owe(8);
        assert_eq!(allowance.spend(0), Ok(()));
        allowance.owe(7);
        assert_eq!(allowance.spend(0), Err(5 * SECOND));
        clock.advance(5 * SECOND);
        assert_eq!(allowance.spend(0), Ok(()));
        assert_eq!(allowance.spend(1), Err(SECOND));
    }
}
