//! The operator's side of the site. The page and the commands share it, so most of it needs only a store.

pub mod access;
mod actions;
mod case;
mod log;
mod overview;
mod search;

pub use actions::{Action, perform};
pub use log::Actor;
pub use search::find_one;
