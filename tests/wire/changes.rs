//! `changes: true`: such a client is sent far less, and holds the same.

use binrace_test_support::*;
use futures_util::StreamExt;

/// The types of the frames as they were sent, up to the answer to a ping.
async fn raw_types_until_pong(socket: &mut Socket) -> Vec<String> {
    socket.send(json!({"type": "ping", "at": 0})).await;
    let mut types = Vec::new();
    while types.last().is_none_or(|last| last != "pong") {
        let frame = in_time(socket.stream.next()).await.unwrap().unwrap().unwrap();
        if frame.is_text() {
            let message: Value = serde_json::from_str(frame.to_text().unwrap()).unwrap();
            types.push(message["type"].text().to_owned());
        }
    }
    types
}

#[tokio::test]
async fn only_a_client_that_asks_gets_changes_and_its_join_is_answered_whole() {
    let server = Server::start().await;
    let (room, [mut ana]) = server.lobby(["Ana"], json!({})).await;
    let mut ben = server.with_changes().player("Ben").await.join(&room.code).await;
    assert_eq!(ben.heard[0]["players"].list().len(), 2);
    ana.seat_shows(&ben.id, "connected", json!(true)).await;

    ana.send(json!({"type": "configure", "settings": {"width": 8}})).await;

    assert_eq!(raw_types_until_pong(&mut ana).await, ["state", "pong"]);
    assert_eq!(raw_types_until_pong(&mut ben).await, ["changes", "pong"]);
    let wrong = Socket::knock(&server, &room.code, json!({"role": "spectator", "changes": 1})).await;
    wrong.assert_turned_away("bad_message").await;
}

#[tokio::test]
async fn spectators_hold_the_same_race_whenever_they_came_and_changes_take_a_fraction_of_the_bytes() {
    let server = Server::start().await;
    let light = server.with_changes();
    let (room, [mut ana]) = light.lobby(["Ana"], json!({"width": 14, "spectators": "digits"})).await;
    let mut others = light.crowd(&room.code, 15).await;
    let (mut whole, mut early) = (server.spectator(&room.watch_code).await, light.spectator(&room.watch_code).await);
    ana.start().await;
    join_all(others.iter_mut().map(Racer::begin)).await;
    let slip = ana.play_wrong().await;
    // It comes while a grid is on its way to the others, and that move is then taken back.
    let mut late = light.spectator(&room.watch_code).await;
    ana.play(slip, None).await;
    for watcher in [&mut whole, &mut early] {
        watcher.until("every grid", |socket| socket.grids.as_object().unwrap().len() == 16).await;
        watcher.bytes = 0;
    }

    for turn in 0..6 {
        join_all(others.iter_mut().map(|racer| racer.play_right(1))).await;
        let (id, name) = (others[turn].id.clone(), format!("Renamed {turn}"));
        others[turn].player.rename(&name).await.assert_status(200);
        others[turn].rejoin().await;
        ana.seat_shows(&id, "name", json!(name)).await;
    }
    // Kept, since a socket that is dropped with unread frames is reset, and its last message may be lost.
    let mut leaver = others.remove(2);
    leaver.say("leave").await;
    ana.state_where("a seat less", |state| state["entrants"] == 15).await;
    ana.say("end_round").await;

    for watcher in [&mut whole, &mut early, &mut late] {
        watcher.phase("results").await;
        for racer in others.iter().chain([&ana]) {
            watcher.until("its grid", |socket| socket.grids[&racer.id] == json!(racer.grid.rows())).await;
        }
    }
    for watcher in [&early, &late] {
        for field in ["players", "outcome", "puzzle", "settings", "entrants"] {
            assert_eq!(watcher.state[field], whole.state[field], "{field}");
        }
    }
    assert!(early.bytes * 3 < whole.bytes, "{} against {}", early.bytes, whole.bytes);
    let held = ana.phase("results").await;
    assert_eq!(held["you"], ana.rejoin().await["you"]);
}
