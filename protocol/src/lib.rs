//! Every WebSocket message and HTTP body of a binrace server.
//!
//! Rows and columns count from 0. An instant is Unix milliseconds on the server's clock. Structs gain fields from release
//! to release, so they are made with their builders.

macro_rules! wire_struct {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, typed_builder::TypedBuilder)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[non_exhaustive]
        $item
    };
}

macro_rules! wire_message {
    ($item:item) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[serde(tag = "type", rename_all = "snake_case")]
        #[non_exhaustive]
        $item
    };
}

macro_rules! wire_words {
    ($item:item) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        $item
    };
}

mod client_message;
mod error;
#[cfg(test)]
mod generated;
mod grid;
mod http;
mod replay;
mod server_message;
mod settings;
mod state;

pub use client_message::*;
pub use error::*;
pub use grid::*;
pub use http::*;
pub use replay::*;
pub use server_message::*;
pub use settings::*;
pub use state::*;

/// The `protocol` that `join` must name.
pub const VERSION: u32 = 1;

/// The most that an HTTP body or a WebSocket message may hold.
pub const MAX_MESSAGE_BYTES: usize = 16 * 1024;
