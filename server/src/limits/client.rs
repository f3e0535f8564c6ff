//! The sender of a request or the owner of a socket, whose address is charged for what it asks.

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use binrace_protocol::{ErrorCode, Refusal};

use super::account::{Account, Allowances};
use super::connection::Connection;
use super::limit::{Exceeded, Limit};

/// Judging a puzzle, the heaviest job, takes this long at most. Any further time was spent in a queue.
const MAX_JOB_TIME: Duration = Duration::from_secs(2);

/// It holds its connection's slots, so a socket must keep it until it closes.
#[derive(Clone)]
pub struct Client {
    address: IpAddr,
    /// `None` when limits by address are off.
    account: Option<Arc<Account>>,
    /// The allowances of the player who is asking, once that is known. Its clones share them.
    own: Arc<OnceLock<Arc<Allowances>>>,
    connection: Arc<Connection>,
}

/// Charges for a job when it ends. A cancelled job may still be running, so it is charged the maximum.
struct Meter<'a> {
    client: &'a Client,
    took: Duration,
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.client.owe(Limit::Work, self.took.min(MAX_JOB_TIME).as_millis() as u32 + 1);
    }
}

impl Client {
    /// From now on the connection counts against `address`.
    pub fn new(connection: &Arc<Connection>, address: IpAddr) -> Self {
        Self { address, account: connection.assign_to(address), own: Arc::default(), connection: connection.clone() }
    }

    /// Gives it the allowances of this token, if it has been found right lately.
    pub fn recognise(&self, token: &str) {
        if let Some(own) = self.account.as_ref().and_then(|account| account.player(token)) {
            let _ = self.own.set(own);
        }
    }

    /// As `recognise`, for a token that has just been found right.
    pub fn sign_in(&self, token: &str) {
        if let Some(own) = self.account.as_ref().and_then(|account| account.add_player(token)) {
            let _ = self.own.set(own);
        }
    }

    /// Whether its address has so many connections that idle ones would soon keep sockets out.
    pub fn is_in_a_crowd(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.slots.are_scarce())
    }

    fn own(&self) -> Option<&Allowances> {
        self.own.get().map(Arc::as_ref)
    }

    pub fn address(&self) -> IpAddr {
        self.address
    }

    /// Counts one request or socket, unless its connection is past a limit.
    pub fn enter(&self) -> Result<(), Exceeded> {
        self.admitted()?;
        self.spend(Limit::Requests, 1)
    }

    pub fn admitted(&self) -> Result<(), Exceeded> {
        self.connection.admitted()
    }

    pub fn spend(&self, limit: Limit, amount: u32) -> Result<(), Exceeded> {
        let Some(account) = &self.account else { return Ok(()) };
        account.spend(self.own(), limit, amount).map_err(|wait| {
            tracing::info!(address = %self.address(), limit = limit.rate().name, "an address has met a limit");
            Exceeded::of(limit, wait)
        })
    }

    /// Fails while the address is in debt on this limit.
    pub fn check(&self, limit: Limit) -> Result<(), Exceeded> {
        self.spend(limit, 0)
    }

    /// Charges for work that is already done, into debt if need be.
    pub fn owe(&self, limit: Limit, amount: u32) {
        if let Some(account) = &self.account {
            account.owe(self.own(), limit, amount);
        }
    }

    /// Runs a job of unknown cost and charges its time. An address runs two at once, and the rest wait their turn.
    pub async fn metered<T, E>(&self, job: impl Future<Output = Result<T, Refusal>>) -> Result<T, E>
    where
        E: From<Exceeded> + From<Refusal>,
    {
        let Some(account) = &self.account else { return Ok(job.await?) };
        let _permit = account.heavy_jobs.acquire().await;
        self.check(Limit::Work)?;
        let (mut meter, began) = (Meter { client: self, took: MAX_JOB_TIME }, Instant::now());
        let outcome = job.await;
        // Waiting for a store that is down is not the client's doing.
        let store_down = outcome.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::StoreUnavailable);
        meter.took = if store_down { Duration::ZERO } else { began.elapsed() };
        drop(meter);
        Ok(outcome?)
    }

    /// Whether the address already knows that this room exists.
    pub fn knows_code(&self, code: &str) -> bool {
        self.account.as_ref().is_none_or(|account| account.right_codes.contains(code))
    }

    pub fn learn_code(&self, code: &str) {
        if let Some(account) = &self.account {
            account.right_codes.add(code);
        }
    }

    /// Counts a wrong guess, and fails if the address has none left. A repeat is free, so a whole class with one dead
    /// link counts once.
    pub fn guessed_wrong(&self, limit: Limit, text: &str) -> Result<(), Exceeded> {
        let Some(account) = &self.account else { return Ok(()) };
        if !account.wrong_guesses.contains(text) {
            self.check(limit)?;
            if account.wrong_guesses.add(text) {
                self.owe(limit, 1);
            }
        }
        Ok(())
    }
}
