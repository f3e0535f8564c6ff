//! The command line: one file per command.

mod admin;
mod backup;
mod ban;
mod batch;
mod convert;
mod generate;
mod load;
mod operator;
mod prove;
mod release;
mod rename;
mod restore;
mod results;
mod serve;
mod solve;
mod store_flags;
mod strike;
mod worksheet;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// Race binary puzzles with friends, or make and solve them.
#[derive(Parser)]
#[command(name = "binrace", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run the race server. This is what `binrace` alone does
    #[command(display_order = 0)]
    Serve(Box<serve::Args>),
    /// Make puzzles that have exactly one solution
    Generate(generate::Args),
    /// Solve puzzles, prove them unique, and explain the steps
    ///
    /// The status is 0 when every puzzle has one solution, 1 when some has none or several, and 2 for unreadable input.
    Solve(solve::Args),
    /// Write puzzles in another form
    Convert(convert::Args),
    /// Write a proof that you know a puzzle's solution, which does not show it
    ///
    /// The status is 1 when there is no solution to prove, and 2 when a file is unreadable.
    Prove(prove::ProveArgs),
    /// Check a proof against a puzzle and a name
    ///
    /// The status is 0 when the proof holds, 1 when it does not, and 2 when a file is unreadable.
    Verify(prove::VerifyArgs),
    /// Put a load of racing bots on a server, and report how quickly it answers
    ///
    /// The report goes to standard output as JSON. The status is 1 when a move was refused or not answered or a socket
    /// was lost, and 2 when the load could not run.
    Load(load::Args),
    /// Write the whole site to one file, also while it runs
    Backup(backup::Args),
    /// Read a backup into an empty store
    Restore(restore::Args),
    /// Print a link that signs one browser in to the operator's page
    Admin(admin::Args),
    /// List a player's results
    Results(operator::PlayerFlags),
    /// Put a held player's runs on the boards
    Release(release::Args),
    /// Take one of a player's results off the boards for good
    Strike(strike::Args),
    /// Give a player another name
    Rename(rename::Args),
    /// Shut a player out and take them off the boards
    Ban(ban::Args),
}

/// Compose files and unit files often set a variable to nothing, and mean that it is not set.
fn unless_empty(flag: clap::Arg) -> clap::Arg {
    let is_empty = flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    if is_empty { flag.env(None) } else { flag }
}

pub fn run() -> ExitCode {
    let command = Cli::command().mut_args(unless_empty).mut_subcommand("serve", |serve| serve.mut_args(unless_empty));
    let cli = Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    match cli.command.unwrap_or_else(|| Command::Serve(Box::new(cli.serve))) {
        Command::Serve(args) => args.run(),
        Command::Generate(args) => generate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Prove(args) => prove::prove(args),
        Command::Verify(args) => prove::verify(args),
        Command::Load(args) => load::run(args),
        Command::Backup(args) => operator::run(backup::run(args)),
        Command::Restore(args) => operator::run(restore::run(args)),
        Command::Results(player) => operator::run(results::run(player)),
        Command::Admin(args) => operator::run(admin::run(args)),
        Command::Release(args) => operator::run(release::run(args)),
        Command::Strike(args) => operator::run(strike::run(args)),
        Command::Rename(args) => operator::run(rename::run(args)),
        Command::Ban(args) => operator::run(ban::run(args)),
    }
}
