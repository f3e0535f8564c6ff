//! How long a race of 100 is away when its node is killed, frozen or stopped.
//!
//! `cargo test --release --test faults takeover_benchmark -- --ignored --nocapture`

use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::harness::*;
use crate::nodes::*;

const RACERS: usize = 100;
const RUNS: usize = 5;

/// From the signal until the last racer is back and has had a new move answered. Each only waits to be closed.
async fn time_away(signal: Signal) -> Duration {
    let (_redis, owner, other) = two_nodes().await;
    let (room, [mut host]) = owner.lobby(["Host"], json!({"width": 10})).await;
    host.disconnect().await;
    other.take_back(&mut host).await;
    let mut racers = join_all((1..RACERS).map(async |_| other.player("Guest").await.join(&room.code).await)).await;
    host.say("start").await;
    racers.push(host);
    for racer in &mut racers {
        racer.begin().await;
    }
    // A node that has only just started takes nothing over. The random part moves the signal between two heartbeats.
    clock_reaches(now_ms() + rand::random_range(2000..2200)).await;
    join_all(racers.iter_mut().map(|racer| racer.ping())).await;
    join_all(racers.iter_mut().map(|racer| racer.play_right(3))).await;

    let began = Instant::now();
    owner.signal(signal);
    let come_back = async |racer: &mut Racer| {
        racer.closed().await;
        racer.reconnect().await;
        racer.play_right(1).await;
    };
    join_all(racers.iter_mut().map(come_back)).await;
    let away = began.elapsed();

    for racer in racers.iter_mut().step_by(10) {
        assert_eq!(racer.rejoin().await["you"]["grid"], json!(racer.grid.rows()));
    }
    away
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn a_race_of_100() {
    allow_many_sockets();
    for (name, signal) in [("SIGKILL", Signal::KILL), ("SIGSTOP", Signal::STOP), ("SIGTERM", Signal::TERM)] {
        let mut times = Vec::new();
        for _ in 0..RUNS {
            times.push(time_away(signal).await);
        }
        times.sort();
        println!("{name}: median {:.2?}, slowest {:.2?} of {RUNS}", times[RUNS / 2], times[RUNS - 1]);
    }
}
