//! A crowd of veterans that finishes together, and how many results one shard takes.

use std::time::Instant;

use binrace_test_support::*;
use futures_util::{StreamExt, stream};

use super::{launch, players};

/// Nobody has a summary yet, as just after an upgrade.
#[tokio::test]
#[ignore = "a benchmark"]
async fn finishing_together() {
    let count = players(2000);
    let backup = Backup::of((0..count).map(|number| veteran(number, 365)));
    let server = launch(Store::Redis, Program::Current).restoring(&backup).start().await;
    let all_but_one = async |number| {
        let mut racer = server.veteran(number).daily(json!({})).await;
        racer.play_right(racer.grid.empty_cells().len() - 1).await;
        racer.disconnect().await;
        racer
    };
    let mut racers: Vec<_> = stream::iter(0..count).map(all_but_one).buffered(50).collect().await;
    stream::iter(&mut racers).for_each_concurrent(50, async |racer| drop(racer.rejoin().await)).await;
    let began = Instant::now();
    let finish = async |racer: &mut Racer| {
        racer.finish().await;
        join_all(["/api/me", "/api/daily"].map(async |path| racer.player.get(path).await.status)).await
    };

    let statuses = join_all(racers.iter_mut().map(finish)).await.concat();

    let failed = statuses.iter().filter(|status| **status != 200).count();
    println!("{failed} of {} follow-up requests failed; all were answered in {:.1?}", statuses.len(), began.elapsed());
}

/// A Cluster in which the players' slot has a shard to itself. Each game is a solo 6×6, and what its results page reads.
#[tokio::test]
#[ignore = "a benchmark"]
async fn results_on_one_shard() {
    const ROUNDS: usize = 10;
    let slot = crc16::State::<crc16::XMODEM>::calculate(b"players") % 16384;
    let cluster =
        Cluster::with_slots(&[&format!("{slot} {slot}"), &format!("0 {} {} 16383", slot - 1, slot + 1)]).await;
    let server = launch(Store::Embedded, Program::Current).variable("BINRACE_REDIS", &cluster.url()).start().await;
    let shard = &cluster.shards[0];
    let mut racers = join_all((0..players(200)).map(async |_| server.player("Ana").await.solo(json!({})).await)).await;
    println!("| each game | the shard's CPU, µs | games a second at 60% |");
    for (label, reads) in [("its result", false), ("and its results page", true)] {
        let play = async |racer: &mut Racer| {
            for _ in 0..ROUNDS {
                racer.finish().await;
                if reads {
                    racer.player.read(&format!("/api/me/results/{}", racer.round_id())).await;
                    racer.player.board("fastest?size=6&limit=10").await;
                }
                racer.phase("results").await;
                racer.start().await;
            }
        };
        let before = shard.cpu_us().await;
        join_all(racers.iter_mut().map(play)).await;
        let each_us = (shard.cpu_us().await - before) / (racers.len() * ROUNDS) as f64;
        println!("| {label} | {each_us:.0} | {:.0} |", 0.6e6 / each_us);
    }
    let solved = server.board("solved?date=all").await;
    assert_eq!(solved["entries"][0]["value"], 2 * ROUNDS);
}
