//! The `binrace` binary: the race server and the puzzle command line.

mod cli;
mod clock;
mod cluster;
mod limits;
mod lock;
mod logs;
mod metrics;
mod name;
mod node;
mod picture;
mod priority;
mod rooms;
mod site;
mod store;
mod tasks;
mod web;

/// It takes about a twentieth off the cost of a move. Huge pages are off, since they nearly double a player's memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
