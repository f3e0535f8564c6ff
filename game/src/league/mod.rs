//! Leagues: who may join and manage one, and how its days and weeks are scored.

mod members;
mod scoring;

pub use members::{MOST_LEAGUES, MOST_MEMBERS};
pub use scoring::{WeekRow, monday_of, ranks, spread};
