//! What outlasts the process: a small trait for each subject, kept by SQLite or by Redis.
//!
//! A call that returns `Ok` is as durable as the store. One that fails may still have happened, so every write is safe
//! to send again. No call waits longer than a few seconds.

pub mod backup;
#[cfg(test)]
pub mod contract;
mod error;
mod leases;
mod name_terms;
mod notices;
mod operator;
mod packing;
mod ranking;
mod redis;
#[cfg(test)]
pub mod scratch;
mod sqlite;
mod traits;
mod upkeep;

use std::path::PathBuf;
use std::sync::Arc;

use binrace_game::records::GameResult;
pub use error::*;
pub use leases::*;
pub use name_terms::NameQuery;
pub use notices::*;
pub use operator::*;
pub use ranking::row_from;
pub use traits::*;
pub use upkeep::*;

pub trait Store:
    Maintenance
    + Players
    + Moderation
    + Journals
    + Leases
    + NoticeLog
    + Agenda
    + Listings
    + Boards
    + Documents
    + Timelines
    + Upkeep
    + Send
    + Sync
{
}

/// Not `Debug`, since a URL may hold a password.
#[derive(Clone)]
pub enum Location {
    Embedded { folder: PathBuf },
    Redis { url: String },
}

/// Leaves out the URL, which may hold a password.
impl std::fmt::Display for Location {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Embedded { folder } => folder.display().fmt(formatter),
            Self::Redis { .. } => formatter.write_str("Redis"),
        }
    }
}

/// What a store is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Creates the store if need be, and keeps other servers out of a folder.
    Serve,
    /// Works beside a running server, on a store that exists.
    Operate,
    /// As `Serve`, but also takes a store that an earlier restore left unfinished.
    Restore,
}

/// How many rows one step of a bulk call handles, so that other calls get their turn.
const STEP_ROWS: usize = 250;

pub async fn open_for(access: Access, location: &Location) -> Result<Arc<dyn OperatedStore>, OpenError> {
    let store: Arc<dyn OperatedStore> = match location {
        Location::Embedded { folder } => Arc::new(sqlite::Sqlite::open(folder, access, sqlite::TIMEOUT).await?),
        Location::Redis { url } => Arc::new(redis::Redis::open(url, access, redis::timeout_for(access)).await?),
    };
    if access != Access::Restore && store.unfinished_restore().await?.is_some() {
        let advice = "run `binrace restore` again with the same file";
        return Err(OpenError(format!(
            "the store holds only part of a backup, since a restore was cut short: {advice}"
        )));
    }
    Ok(store)
}

/// Both stores take a limit or an offset as a signed number.
fn bounded(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

fn results_from(texts: Vec<packing::Packed>) -> StoreResult<Vec<GameResult>> {
    texts.into_iter().map(|text| Ok(serde_json::from_str(&text.unpack()?)?)).collect()
}
