//! Whoever is behind a request or a socket, as the limits see them.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use binrace_protocol::{ErrorCode, Refusal};

use super::account::Account;
use super::{Connection, Exceeded, Limit};

/// The most that one job is charged, which is what judging may take. Beyond it, it was waiting for others.
const LONGEST_JOB: Duration = Duration::from_secs(2);

/// It holds its connection's place, so a socket keeps it for as long as it is open.
#[derive(Clone)]
pub struct Client {
    address: IpAddr,
    /// `None` when limits by address are off.
    pub(super) account: Option<Arc<Account>>,
    connection: Arc<Connection>,
}

/// Charges for a job when it ends. One that is abandoned may run on, and so is charged in full.
struct Meter<'a> {
    client: &'a Client,
    took: Duration,
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.client.owe(Limit::Work, self.took.min(LONGEST_JOB).as_millis() as u32 + 1);
    }
}

impl Client {
    pub(super) fn new(address: IpAddr, account: Option<Arc<Account>>, connection: Arc<Connection>) -> Self {
        Self { address, account, connection }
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
        account.allowance(limit).spend(amount).map_err(|wait| {
            tracing::info!(address = %self.address(), limit = limit.terms().name, "an address has met a limit");
            Exceeded::of(limit, wait)
        })
    }

    /// Fails while what was charged afterwards is not yet covered.
    pub fn check(&self, limit: Limit) -> Result<(), Exceeded> {
        self.spend(limit, 0)
    }

    pub fn owe(&self, limit: Limit, amount: u32) {
        if let Some(account) = &self.account {
            account.allowance(limit).owe(amount);
        }
    }

    /// Runs a job of unknown cost and charges its time. An address runs two at once, and the rest wait their turn.
    pub async fn metered<T, E>(&self, job: impl Future<Output = Result<T, Refusal>>) -> Result<T, E>
    where
        E: From<Exceeded> + From<Refusal>,
    {
        let Some(account) = &self.account else { return Ok(job.await?) };
        let _turn = account.turns.acquire().await;
        self.check(Limit::Work)?;
        let (mut meter, began) = (Meter { client: self, took: LONGEST_JOB }, Instant::now());
        let outcome = job.await;
        // Waiting for a store that is down is not the client's doing.
        let store_down = outcome.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::StoreUnavailable);
        meter.took = if store_down { Duration::ZERO } else { began.elapsed() };
        drop(meter);
        Ok(outcome?)
    }
}
