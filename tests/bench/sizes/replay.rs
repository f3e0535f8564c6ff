//! The replay of 100 seats on 40×40, opened by 100 at once.

use binrace_puzzle::{Recipe, Variant};
use binrace_test_support::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{RELEASES, launch, server_kib};

const SEATS: usize = 100;

/// Each fills the grid with a move every 2 s, in the solver's order shuffled within `stray` cells.
fn backup(stray: usize) -> Backup {
    let puzzle = Recipe::new(40, 40, Variant::Classic, None).unwrap().generate([1; 32]);
    let order: Vec<_> = puzzle.steps().iter().map(|step| step.cell).collect();
    let document = |key: String, text: Value| json!({"document": {"key": key, "text": text.to_string(), "expires_at": now_ms() + DAY_MS}});
    let run = |seat: usize| {
        let (mut cells, mut elapsed_ms) = (order.clone(), 0);
        cells.chunks_mut(stray).for_each(|near| near.shuffle(&mut rand::rng()));
        let moves = Vec::from_iter(cells.into_iter().map(|cell| {
            elapsed_ms += rand::rng().random_range(0..4000);
            json!([elapsed_ms, cell, puzzle.solution().get(cell), false])
        }));
        let end = json!({"at": now_ms(), "elapsed_ms": elapsed_ms, "how": {"finished": {"time_ms": elapsed_ms}}});
        let run = json!({
            "player": id_of(seat), "kind": "person", "head_start": [], "moves": moves, "end": end, "rank": seat + 1,
            "checks": 0, "hints": 0, "mistakes": 0, "credible": true,
        });
        document(format!("run:large:{}", id_of(seat)), run)
    };
    let replay = json!({
        "round_id": "large", "purpose": "race", "starts_at": now_ms(), "closed_at": now_ms(),
        "terms": {
            "origin": "generated", "kind": {"width": 40, "height": 40, "difficulty": "hard", "variant": "classic"},
            "assists": false, "spectators": "cells", "handicap": false, "finish_window_s": null, "time_limit_s": 3600,
        },
        "puzzle": {
            "givens": puzzle.givens().rows(), "unique_lines": true, "signs": [],
            "solution": puzzle.solution().reveal().rows(),
        },
        "shown": Vec::from_iter((0..SEATS).map(id_of)),
    });
    let seats = (0..SEATS).flat_map(|seat| [veteran(seat, 0), run(seat)]);
    Backup::of(seats.chain([document("replay:large".to_owned(), replay)]))
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn large_replay() {
    println!("| release | moves | encoding | readers | MB each | refused | peak memory, MB |");
    let [released, current] = RELEASES;
    // The last release is not optimised here, and would time out on a hundred readers.
    for ((name, program), (order, stray), encoding, readers) in [
        (released, ("as solved", 20), "gzip", 1),
        (current, ("as solved", 20), "gzip", SEATS),
        (current, ("in any order", 1600), "gzip", SEATS),
        (current, ("as solved", 20), "identity", SEATS),
    ] {
        let backup = backup(stray);
        let server = launch(Store::Embedded, program).restoring(&backup).start().await;
        let open = async |seat| {
            let reply = server.veteran(seat).with_header("accept-encoding", encoding).get("/api/replays/large").await;
            (reply.status == 200).then_some(reply.bytes.len())
        };
        let sizes: Vec<_> = join_all((0..readers).map(open)).await.into_iter().flatten().collect();
        let (mb, refused) = (sizes[0] as f64 / 1e6, readers - sizes.len());
        let peak_mb = server_kib(&server, "VmHWM:") * 1024.0 / 1e6;
        println!("| {name} | {order} | {encoding} | {readers} | {mb:.2} | {refused} | {peak_mb:.0} |");
    }
}
