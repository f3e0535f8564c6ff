//! The operator's commands, run as the real binary.
#![cfg(unix)]

mod beside_a_server;
mod damaged_files;
mod files;
mod fixtures;
mod holding;
mod names;
mod page;
#[cfg(target_os = "linux")]
mod restore_benchmark;

use std::path::Path;

use binrace_test_support::{binrace, printed};

/// What a command printed: its report, or its error.
type Printed = Result<String, String>;

async fn run_with(home: &Path, variables: &[(&str, &str)], arguments: &[&str]) -> Printed {
    printed(binrace(home).args(arguments).envs(variables.iter().copied())).await
}

async fn run(home: &Path, arguments: &[&str]) -> Printed {
    run_with(home, &[], arguments).await
}
