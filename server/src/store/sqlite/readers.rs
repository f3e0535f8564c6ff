//! A few read-only connections. In WAL mode they neither wait for the writer nor hold it up.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rusqlite::{Connection, OpenFlags};
use tokio::sync::Semaphore;

use super::Work;
use crate::lock::locked;
use crate::store::{StoreError, StoreResult};

const CONNECTIONS: usize = 4;

pub struct Readers {
    file: Arc<PathBuf>,
    turns: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<Connection>>>,
}

impl Readers {
    pub fn new(file: PathBuf) -> Self {
        Self { file: Arc::new(file), turns: Arc::new(Semaphore::new(CONNECTIONS)), idle: Arc::default() }
    }

    pub async fn read<T: Send + 'static>(&self, work: impl Work<T>) -> StoreResult<T> {
        let turn = self.turns.clone().acquire_owned().await;
        let turn = turn.map_err(|error| StoreError::Unavailable(error.to_string()))?;
        let (file, idle) = (self.file.clone(), self.idle.clone());
        tokio::task::spawn_blocking(move || {
            let idle = || locked(&idle);
            let waiting = idle().pop();
            let mut db = match waiting {
                Some(db) => db,
                None => {
                    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
                    let db = Connection::open_with_flags(&*file, flags)?;
                    db.set_prepared_statement_cache_capacity(50);
                    db
                }
            };
            let value = work(&*db.transaction()?)?;
            idle().push(db);
            drop(turn);
            Ok(value)
        })
        .await?
    }
}
