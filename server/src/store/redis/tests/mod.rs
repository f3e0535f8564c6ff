//! What only Redis has: URLs, faults on the way to it, replicas and failovers.

mod failovers;
mod faults;
mod opening;

use std::time::Duration;

use super::Redis;
use crate::store::Access;

async fn open(url: &str, patience: Duration) -> Redis {
    Redis::open(url, Access::Serve, patience).await.unwrap()
}
