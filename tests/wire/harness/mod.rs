//! The plumbing of the wire tests: real processes on loopback, and clients that speak raw JSON.

mod api;
mod grid;
mod nginx;
mod process;
mod racer;
mod reading;
mod room;
mod server;
#[allow(dead_code, unused_imports, reason = "the store's tests use all of it")]
#[path = "../../../server/src/store/scratch/services.rs"]
pub mod services;
mod socket;
mod time;
mod watching;

pub use api::{Api, Player, Reply};
pub use futures_util::future::join_all;
pub use grid::{Cell, Grid, fresh_puzzle};
pub use macro_rules_attribute::apply;
pub use nginx::Nginx;
pub use process::{Port, allow_many_sockets, binrace, files_under, freeze, thaw};
pub use racer::Racer;
pub use reading::{Read, assert_mentions, merged};
pub use room::Room;
pub use serde_json::{Value, json};
pub use server::{Launch, Server, Store};
pub use services::eventually;
pub use socket::Socket;
pub use time::{DAY_MS, calendar_start, clock_reaches, in_time, now_ms};

/// Makes two tests of a story that takes a [`Store`].
macro_rules! on_both_stores {
    (async fn $name:ident($store:ident: Store) $body:block) => {
        async fn $name($store: Store) $body

        mod $name {
            #[tokio::test]
            async fn embedded() {
                super::$name(super::Store::Embedded).await;
            }

            #[tokio::test]
            async fn redis() {
                super::$name(super::Store::Redis).await;
            }
        }
    };
}
pub(crate) use on_both_stores;
