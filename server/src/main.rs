//! The `binrace` binary: the race server and the puzzle command line.

mod cli;
#[allow(dead_code, unused_imports)]
mod records;
#[allow(dead_code, unused_imports)]
mod store;

fn main() -> std::process::ExitCode {
    cli::run()
}
