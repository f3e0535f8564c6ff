//! What a phone downloads in a large room, with `changes: true` and without, side by side.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use binrace_test_support::*;
use futures_util::{StreamExt, stream};
use rand::RngExt;
use rand::seq::SliceRandom;
use tokio::time::{Instant, sleep, timeout_at};

use super::{launch, players, server_cpu_us, server_kib};

const MOVE_EVERY_MS: u64 = 2000;
const SETTLING: Duration = Duration::from_secs(10);
const MEASURED: Duration = Duration::from_secs(60);

/// Counts whole frames, and parses nothing.
async fn read_until(socket: &mut Socket, until: Instant, bytes: &AtomicUsize) {
    while let Ok(frame) = timeout_at(until, socket.stream.next()).await {
        let length = frame.expect("the socket closed").unwrap().len();
        bytes.fetch_add(length + if length < 126 { 2 } else { 4 }, Relaxed);
    }
}

/// Fills right digits in an order of its own, and pings as the web client does. One that `drops` is gone for 2 s a minute.
async fn race(
    player: Player,
    code: &str,
    mut socket: Socket,
    state: &Value,
    solution: &Grid,
    drops: bool,
    bytes: &AtomicUsize,
) {
    let random = |most_ms| Duration::from_millis(rand::rng().random_range(0..most_ms));
    let (began, mut cells) = (Instant::now(), Grid::read(&state["puzzle"]["grid"]).empty_cells());
    cells.shuffle(&mut rand::rng());
    let (mut drops_at, mut pings_at) = (began + random(60_000), began);
    for (seq, [row, col]) in (1..).zip(cells) {
        read_until(&mut socket, Instant::now() + random(2 * MOVE_EVERY_MS), bytes).await;
        if drops && Instant::now() > drops_at {
            drop(socket);
            sleep(Duration::from_secs(2)).await;
            (socket, drops_at) = (player.knock(code).await, drops_at + Duration::from_secs(60));
        }
        if Instant::now() > pings_at {
            socket.send(json!({"type": "ping", "at": now_ms()})).await;
            pings_at += Duration::from_secs(3);
        }
        let value = solution.get([row, col]);
        socket.send(json!({"type": "move", "round_id": state["round_id"], "seq": seq, "row": row, "col": col, "value": value})).await;
    }
    panic!("the grid is too small for the run");
}

/// It counts for two spectators, and for the last two to be seated, who never drop. One of each pair asks for changes.
async fn measure(mode: &str, count: usize, settings: Value, drops: bool) {
    let server = launch(Store::Embedded, Program::Current).start().await;
    let host = server.player("Host").await;
    let room = host.make_room(mode, settings).await;
    let sign_up = |number| {
        let api = if number == count - 1 { (*server).clone() } else { server.with_changes() };
        async move { api.player(&format!("Player {number}")).await }
    };
    let people: Vec<_> = stream::iter(0..count).map(sign_up).buffered(50).collect().await;
    let mut host =
        Socket::join(&server.with_changes(), &room.code, json!({"role": "spectator", "token": host.token})).await;
    let sockets: Vec<_> = stream::iter(&people).map(|player| player.knock(&room.code)).buffered(50).collect().await;
    host.state_where("everyone is seated", |state| state["entrants"] == count).await;
    host.say("start").await;
    let state = host.phase("racing").await;
    drop(host);
    let solution = Grid::solve(&state["puzzle"]);
    let mut watchers = [server.with_changes().spectator(&room.code).await, server.spectator(&room.code).await];

    let bytes: [AtomicUsize; 5] = Default::default();
    let mut racing: stream::FuturesUnordered<_> = (people.into_iter().zip(sockets).enumerate())
        .map(|(number, (player, socket))| {
            let counter = (number + 2).checked_sub(count).unwrap_or(4);
            race(player, &room.code, socket, &state, &solution, drops && counter == 4, &bytes[counter])
        })
        .collect();
    let until = Instant::now() + SETTLING + MEASURED;
    let watching =
        join_all(watchers.iter_mut().zip(&bytes[2..]).map(|(socket, bytes)| read_until(socket, until, bytes)));
    let settling = async {
        sleep(SETTLING).await;
        bytes.iter().for_each(|bytes| bytes.store(0, Relaxed));
        server.metric("moves_total").await
    };
    let moves_before = tokio::select! {
        _ = racing.next() => unreachable!(),
        (_, moves) = async { tokio::join!(watching, settling) } => moves,
    };

    let moves = (server.metric("moves_total").await - moves_before) / MEASURED.as_secs_f64();
    println!("{mode} of {count}, {moves:.0} moves a second\n| reader | whole, KB/s | changes, KB/s |");
    let rate = |counter: usize| bytes[counter].load(Relaxed) as f64 / 1000.0 / MEASURED.as_secs_f64();
    println!("| player | {:.2} | {:.2} |\n| spectator | {:.2} | {:.2} |", rate(1), rate(0), rate(3), rate(2));
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn race_of_100() {
    measure("race", 100, json!({"width": 20}), true).await;
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn tournament() {
    measure("tournament", players(10_000), json!({"rounds": [{"width": 10}]}), false).await;
}

/// A table row of what the server spends on 400 players who all ask for changes, or all do not.
async fn cost(room_size: usize, changes: bool) -> String {
    const COUNT: usize = 400;
    let server = launch(Store::Embedded, Program::Current).start().await;
    let api = if changes { server.with_changes() } else { (*server).clone() };
    let (empty_kib, mut rooms) = (server_kib(&server, "RssAnon:"), Vec::new());
    for _ in 0..COUNT / room_size {
        let people = join_all((0..room_size).map(|_| api.player("Ana"))).await;
        let code = people[0].make_room("race", json!({"width": 20})).await.code;
        let mut sockets = join_all(people.iter().map(|player| player.knock(&code))).await;
        sockets[0].state_where("everyone is seated", |state| state["entrants"] == room_size).await;
        sockets[0].say("start").await;
        let state = sockets[0].phase("racing").await;
        rooms.push(((code, Grid::solve(&state["puzzle"]), state), people.into_iter().zip(sockets)));
    }
    let (rooms, seats): (Vec<_>, Vec<_>) = rooms.into_iter().unzip();
    let bytes = &AtomicUsize::default();
    let racing = rooms.iter().zip(seats).flat_map(|((code, solution, state), seats)| {
        seats.map(move |(player, socket)| race(player, code, socket, state, solution, true, bytes))
    });
    let mut racing: stream::FuturesUnordered<_> = racing.collect();
    let read_after = async |time| {
        sleep(time).await;
        (server_cpu_us(&server), server.metric("moves_total").await)
    };
    let (before, after) = tokio::select! {
        _ = racing.next() => unreachable!(),
        readings = async { (read_after(SETTLING).await, read_after(MEASURED).await) } => readings,
    };
    let kib = (server_kib(&server, "RssAnon:") - empty_kib) / COUNT as f64;
    format!("| {room_size} | {changes} | {:.0} | {kib:.1} |", (after.0 - before.0) / (after.1 - before.1))
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn cost_of_changes() {
    println!("| seats in a room | changes | the server's CPU for a move, µs | its memory for a player, KiB |");
    for room_size in [8, 100] {
        println!("{}", join_all([false, true].map(|changes| cost(room_size, changes))).await.join("\n"));
    }
}
