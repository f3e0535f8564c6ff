//! A fixed number of locks that any number of keys share. One key always gets the same lock.

use tokio::sync::{Mutex, MutexGuard};

pub struct Turns<const LOCKS: usize>([Mutex<()>; LOCKS]);

impl<const LOCKS: usize> Turns<LOCKS> {
    pub const fn new() -> Self {
        Self([const { Mutex::const_new(()) }; LOCKS])
    }

    pub async fn take(&self, key: &str) -> MutexGuard<'_, ()> {
        self.0[key.bytes().map(usize::from).sum::<usize>() % LOCKS].lock().await
    }
}
