//! The command line: one file per command.

mod batch;
mod convert;
mod generate;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Race binary puzzles with friends, or make and solve them.
#[derive(Parser)]
#[command(name = "binrace", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make puzzles that have exactly one solution
    Generate(generate::Args),
    /// Solve puzzles, prove them unique, and explain the steps
    ///
    /// The status is 0 when every puzzle has one solution, 1 when some has none or several, and 2 for unreadable input.
    Solve(solve::Args),
    /// Write puzzles in another form
    Convert(convert::Args),
}

pub fn run() -> ExitCode {
    match Cli::parse().command {
        Command::Generate(args) => generate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Convert(args) => convert::run(args),
    }
}
