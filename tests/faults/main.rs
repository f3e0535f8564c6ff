//! Several real nodes on a real Redis, through the faults that machines and networks have.
#![cfg(unix)]

#[allow(dead_code, unused_imports, unused_macros, reason = "the wire tests use all of it")]
#[path = "../wire/harness/mod.rs"]
mod harness;
mod nodes;

mod chaos;
mod deployments;
#[cfg(target_os = "linux")]
mod full_disk;
mod notices;
mod outages;
mod piping;
mod seats;
mod sharing;
#[path = "../bench/takeover.rs"]
mod takeover_benchmark;
mod takeovers;
