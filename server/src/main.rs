//! The `binrace` binary: the race server and the puzzle command line.

mod cli;
mod clock;
mod cluster;
mod game;
mod limits;
mod load;
mod lock;
mod logs;
mod metrics;
mod priority;
mod records;
mod rooms;
mod site;
mod store;
mod web;

fn main() -> std::process::ExitCode {
    cli::run()
}
