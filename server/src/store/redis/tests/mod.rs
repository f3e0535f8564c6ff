//! What only Redis has: URLs, faults on the way to it, replicas and failovers.

mod failovers;
mod faults;
mod opening;

use std::time::Duration;

use super::Redis;
use crate::store::Purpose;

async fn open(url: &str, patience: Duration) -> Redis {
    Redis::open(url, Purpose::Serve, patience).await.unwrap()
}
