//! Real stores for tests, which vanish when dropped. They need real time: under a paused clock every call times out.

mod deployments;
mod proxy;
mod redis_server;

use std::sync::Arc;
use std::time::Duration;

pub(super) use deployments::{Cluster, Watched, certified};
pub(super) use proxy::{Fault, Proxy};
pub(super) use redis_server::RedisServer;
use tempfile::TempDir;

use super::redis::Redis;
use super::sqlite::Sqlite;
use super::{OperatedStore, Purpose, Store};

/// Long enough that a busy machine fails no test.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Scratch {
    pub store: Arc<dyn Store>,
    /// The same store.
    pub operated: Arc<dyn OperatedStore>,
    pub(super) folder: Option<TempDir>,
    pub(super) servers: Vec<RedisServer>,
}

impl Scratch {
    pub async fn embedded() -> Self {
        let folder = TempDir::new().unwrap();
        let store = Arc::new(Sqlite::open(folder.path(), Purpose::Serve, PATIENCE).await.unwrap());
        Self { store: store.clone(), operated: store, folder: Some(folder), servers: Vec::new() }
    }

    pub async fn redis() -> Self {
        let server = RedisServer::start("").await;
        Self::on(&server.url(), vec![server]).await
    }

    pub(super) async fn on(url: &str, servers: Vec<RedisServer>) -> Self {
        let store = Arc::new(Redis::open(url, Purpose::Serve, PATIENCE).await.unwrap());
        Self { store: store.clone(), operated: store, folder: None, servers }
    }
}

/// Asks until there is an answer, for what another process does in its own time.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            match ask().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE * 4, asking).await.unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}

/// Makes two tests of each `async fn(Scratch)`: `NAME::embedded` and `NAME::redis`.
macro_rules! on_both_stores {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn embedded() {
                super::$test($crate::store::scratch::Scratch::embedded().await).await;
            }

            #[tokio::test]
            async fn redis() {
                super::$test($crate::store::scratch::Scratch::redis().await).await;
            }
        }
    )+};
}
pub(crate) use on_both_stores;
