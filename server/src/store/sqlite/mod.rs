//! The embedded store: one SQLite file, written by one thread and read beside it.

mod accounts;
mod archive;
mod boards;
mod database;
mod documents;
mod folder;
mod journals;
mod leases;
mod migrations;
mod moderation;
mod names;
mod notices;
mod players;
mod ranks;
mod readers;
mod site;
mod sql;
mod standings;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use binrace_game::records::{Claim, RoomCode};
use rusqlite::Connection;

use self::database::Database;
use self::folder::FolderLock;
use self::readers::Readers;
use self::writer::{Undo, Writer};
use super::{Access, OpenError, OperatedStore, STEP_ROWS, Store, StoreError, StoreResult};
use crate::metrics::METRICS;

/// How long a call waits for the disk, or for an operator's command that is writing.
pub const TIMEOUT: Duration = Duration::from_secs(5);

pub struct Sqlite {
    readers: Readers,
    writer: Writer,
    timeout: Duration,
    format: AtomicU32,
    /// The folder admits one server, so claims need not outlive it, and a room can be loaded on a full disk.
    claims: Arc<Mutex<HashMap<RoomCode, Claim>>>,
    // Last, so that it is released only once the writer has finished.
    _lock: Option<FolderLock>,
}

impl Store for Sqlite {}
impl OperatedStore for Sqlite {}

impl Sqlite {
    pub async fn open(folder: &Path, access: Access, timeout: Duration) -> Result<Self, OpenError> {
        let folder = folder.to_owned();
        let open = move || {
            let lock = (access != Access::Operate).then(|| folder::create_and_lock(&folder)).transpose()?;
            let (database, db, format) = Database::open(&folder, access, timeout)?;
            if access == Access::Serve {
                database.check_in_background();
            }
            let (readers, writer) = (Readers::new(database), Writer::start(db)?);
            Ok(Self { readers, writer, timeout, format: format.into(), claims: Arc::default(), _lock: lock })
        };
        tokio::task::spawn_blocking(open).await.map_err(StoreError::from)?
    }

    /// Runs `work` on one consistent view of the store, off the async threads.
    async fn read<T: Send + 'static>(&self, work: impl Work<T>) -> StoreResult<T> {
        METRICS.store_call("read", self.in_time(self.readers.read(work))).await
    }

    /// Runs `work` all or not at all, and answers once it is on the disk.
    async fn write<T: Send + 'static>(&self, work: impl Work<T>) -> StoreResult<T> {
        self.write_with(Undo::Alone, work).await
    }

    async fn write_with<T: Send + 'static>(&self, undo: Undo, work: impl Work<T>) -> StoreResult<T> {
        METRICS.store_call("write", self.in_time(self.writer.write(undo, work))).await
    }

    /// Writes in steps, between which other writes get their turn.
    async fn write_each<T: Clone + Send + Sync + 'static>(
        &self,
        items: &[T],
        work: impl Fn(&Connection, &T) -> StoreResult<()> + Clone + Send + 'static,
    ) -> StoreResult<()> {
        for step in items.chunks(STEP_ROWS) {
            let (step, work) = (step.to_vec(), work.clone());
            self.write(move |db| step.iter().try_for_each(|item| work(db, item))).await?;
        }
        Ok(())
    }

    async fn in_time<T>(&self, call: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
        let late = |_| StoreError::Unavailable(format!("the disk took more than {:?}", self.timeout));
        tokio::time::timeout(self.timeout, call).await.map_err(late)?
    }
}

trait Work<T>: FnOnce(&Connection) -> StoreResult<T> + Send + 'static {}
impl<T, F: FnOnce(&Connection) -> StoreResult<T> + Send + 'static> Work<T> for F {}

impl From<tokio::task::JoinError> for StoreError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Unavailable(error.to_string())
    }
}
