//! What a room keeps: its rounds, the host's spreadsheet of them, and the list of entrants.

use binrace_test_support::*;

/// The rows, each as an object by the columns' names.
fn rows(reply: &Reply) -> Value {
    assert!(reply.assert_status(200).bytes.starts_with(b"\xef\xbb\xbfround,"), "{}", reply.body);
    assert_eq!(reply.header("content-type"), "text/csv; charset=utf-8");
    let mut reader = csv::Reader::from_reader(&reply.bytes[3..]);
    json!(reader.deserialize().collect::<Result<Vec<std::collections::HashMap<String, String>>, _>>().unwrap())
}

#[apply(on_both_stores)]
async fn a_room_lists_its_rounds_to_its_host_and_players_also_after_a_restart(store: Store) {
    let mut server = Server::on(store).await;
    let (room, [mut ana, mut ben]) = server.racing(["Ana", "Ben"]).await;
    let (path, first) = (format!("/api/rooms/{}/rounds", room.code), ana.round_id());
    assert_eq!(ana.player.read(&path).await, json!({"rounds": []}));
    let ben_ms = ben.finish().await;
    ana.give_up().await;
    ana.phase("results").await;
    Room::start([&mut ana, &mut ben]).await;
    ben.say("leave").await;
    ana.finish().await;
    ana.phase("results").await;
    let expected = json!({"rounds": [
        {"round_id": ana.round_id(), "round": 2, "players": [{"name": "Ana"}, {"name": "Ben", "status": "gave_up"}]},
        {"round_id": first, "round": 1, "players": [{"id": ben.id, "rank": 1, "time_ms": ben_ms}, {"rank": 2}]},
    ]});

    server.crash_and_restart().await;

    for reader in [&ana.player, &ben.player] {
        reader.read(&path).await.assert_has(expected.clone());
    }
    server.replay(&first).await;
    server.get(&path).await.assert_refused(401, "unauthorized");
    server.player("Cai").await.get(&path).await.assert_refused(403, "unauthorized");
    ana.player.get("/api/rooms/nosuchrm/rounds").await.assert_refused(404, "no_such_room");
}

#[apply(on_both_stores)]
async fn the_host_gets_a_row_for_each_player_and_round_and_a_name_stays_text(store: Store) {
    let (server, clock) = Server::skipping(store).await;
    let (room, [mut ana, mut ben, mut cai]) = server.racing(["Zoë, \"Z\"", "=1+1", "Cai"]).await;
    let path = format!("/api/rooms/{}/results.csv", room.code);
    assert_eq!(rows(&ana.player.get(&path).await), json!([]));
    let ana_ms = ana.finish().await;
    ben.play_right(4).await;
    ben.play_wrong().await;
    clock.skip_to(ana.ping().await + 20_000);
    ben.give_up().await;
    cai.give_up().await;
    ana.phase("results").await;
    let review = server.read(&format!("/api/replays/{}/reviews/{}", ana.round_id(), cai.id)).await;

    let rows = rows(&ana.player.get(&path).await);

    rows.assert_has(json!([
        {"round": "1", "name": "Zoë, \"Z\"", "rank": "1", "time_ms": ana_ms.to_string(), "mistakes": "0"},
        {"name": "'=1+1", "rank": "2", "time_ms": "", "status": "gave_up", "mistakes": "1", "right_cells": "4", "stalled_on": "wrong_digit"},
        {"name": "Cai", "rank": "3", "stalled_on": review["stalls"][0]["step"]["technique"]},
    ]));
    ben.player.get(&path).await.assert_refused(403, "not_host");
}

#[tokio::test]
async fn the_host_of_a_large_tournament_can_find_and_remove_anyone_and_has_everyones_row() {
    let server = Server::start().await;
    let (room, [mut ana]) = server.seated("tournament", ["Ana"], json!({"rounds": [{"width": 6}]})).await;
    let _crowd = server.crowd(&room.code, 38).await;
    let mut last = server.player("Émile").await.join(&room.code).await;
    ana.state_where("everyone", |state| state["roster"][39]["id"] == last.id).await;
    let path = format!("/api/rooms/{}/entrants?name=%C3%A9mi", room.code);

    ana.player.read(&path).await.assert_has(json!({"total": 1, "entrants": [{"id": last.id, "name": "Émile"}]}));
    last.player.get(&path).await.assert_refused(403, "not_host");
    ana.send(json!({"type": "kick", "player": last.id})).await;
    assert_eq!(last.closed().await, 4002);

    ana.start().await;
    ana.say("end_round").await;
    ana.phase("results").await;
    assert_eq!(rows(&ana.player.get(&format!("/api/rooms/{}/results.csv", room.code)).await).list().len(), 39);
}
