//! The `binrace` binary: the race server and the puzzle command line.

mod cli;
mod clock;
mod game;
#[allow(dead_code, unused_imports)]
mod records;
mod rooms;
mod site;
#[allow(dead_code, unused_imports)]
mod store;
mod web;

fn main() -> std::process::ExitCode {
    cli::run()
}
