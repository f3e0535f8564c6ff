//! What has changed, for a client that joined with `changes: true`.
//!
//! The socket keeps a `Baseline` of what its client holds, and each `state`, `progress` and `grids` is sent as the
//! difference from that. It compares JSON text, so a new field of `state` needs no code here.

mod baseline;
mod diff;
#[cfg(test)]
mod tests;
mod update;

pub use self::baseline::Baseline;
pub use self::diff::Diffs;
pub use self::update::{Splitter, Update};
