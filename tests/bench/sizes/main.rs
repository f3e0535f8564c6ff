//! Benchmarks of bytes on the wire, bytes in the store, and what Redis does for a long history.
//!
//! `tests/bench/run MODULE` runs those of one module. `BINRACE_BENCH_PLAYERS` sets another number of players.
#![cfg(target_os = "linux")]

mod crowd;
mod replay;
mod routes;
mod store;
mod wire;

use binrace_test_support::*;

const RELEASES: [(&str, Program); 2] = [("0.1.0", Program::Released), ("this tree", Program::Current)];

fn players(usual: usize) -> usize {
    std::env::var("BINRACE_BENCH_PLAYERS").map_or(usual, |count| count.parse().unwrap())
}

fn launch(store: Store, program: Program) -> Launch {
    allow_many_sockets();
    Launch::watched(store).program(program).arguments(&["--no-rate-limits"])
}

fn process_file(server: &Server, name: &str) -> String {
    format!("/proc/{}/{name}", server.pid().as_raw_nonzero())
}

/// Of the threads that it has now.
fn server_cpu_us(server: &Server) -> f64 {
    let threads = std::fs::read_dir(process_file(server, "task")).unwrap();
    let stats = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1000.0).sum()
}

/// `field` is one of /proc/PID/status.
fn server_kib(server: &Server, field: &str) -> f64 {
    let status = std::fs::read_to_string(process_file(server, "status")).unwrap();
    status.split(field).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}
