//! What the tests share: real processes on loopback, and clients that speak raw JSON.
#![cfg(unix)]

mod api;
mod backup;
mod changes;
mod fake_clock;
mod grid;
mod json;
mod monitoring;
mod nginx;
mod process;
mod racer;
mod redis;
mod room;
mod server;
mod socket;
mod time;

pub use futures_util::future::join_all;
pub use macro_rules_attribute::apply;
pub use serde_json::{Value, json};

pub use self::api::*;
pub use self::backup::*;
pub use self::changes::*;
pub use self::fake_clock::*;
pub use self::grid::*;
pub use self::json::*;
pub use self::nginx::*;
pub use self::process::*;
pub use self::racer::*;
pub use self::redis::*;
pub use self::room::*;
pub use self::server::*;
pub use self::socket::*;
pub use self::time::*;

/// Turns a function that takes a [`Store`] into one test for each store.
#[macro_export]
macro_rules! on_both_stores {
    ($(#[$attribute:meta])* async fn $name:ident($store:ident: Store) $body:block) => {
        $(#[$attribute])*
        async fn $name($store: $crate::Store) $body

        mod $name {
            #[tokio::test]
            async fn embedded() {
                super::$name($crate::Store::Embedded).await;
            }

            #[tokio::test]
            async fn redis() {
                super::$name($crate::Store::Redis).await;
            }
        }
    };
}
