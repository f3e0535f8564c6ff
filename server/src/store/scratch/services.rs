//! Real Redis servers and a fault proxy.
//!
//! The tests in `tests/` take this file in too, so it uses nothing else of the crate.

#[path = "deployments.rs"]
mod deployments;
#[path = "proxy.rs"]
mod proxy;
#[path = "redis_server.rs"]
mod redis_server;

use std::time::Duration;

pub use deployments::{Cluster, Watched, certified};
pub use proxy::{Fault, Proxy};
pub use redis_server::RedisServer;

/// Long enough that a busy machine fails no test.
pub const PATIENCE: Duration = Duration::from_secs(30);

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
