//! A knockout on a stream: its organiser, its title, its board, and the delay of what viewers see.

use binrace_test_support::*;

#[apply(on_both_stores)]
async fn it_runs_through_a_restart_to_a_board_by_round_reached_without_its_organiser(store: Store) {
    let mut server = Server::on(store).await;
    let settings = json!({"format": "knockout", "title": "Winter Cup", "rounds": [{"width": 6}], "break_s": 0});
    let organiser = server.player("Olga").await;
    let room = organiser.make_room("tournament", settings).await;
    let mut host = Socket::join(&server, &room.code, json!({"role": "spectator", "token": organiser.token})).await;
    let [mut ana, mut ben, mut cai] = server.crowd(&room.code, 3).await.try_into().ok().unwrap();
    host.say("start").await;
    Room::begin([&mut ana, &mut ben, &mut cai]).await;
    ana.finish().await;
    ben.finish().await;
    cai.give_up().await;
    Room::begin([&mut ana, &mut ben]).await;

    server.crash_and_restart().await;
    cai.rejoin().await.assert_has(json!({"round": 2, "you": {"grid": []}, "tournament": {"stayed": 2, "rounds": 2}}));
    ana.reconnect().await;
    ben.reconnect().await;
    ben.finish().await;
    ana.give_up().await;

    let ended = cai.state_where("the end", |state| state["tournament"]["over"] == true).await["tournament"].clone();
    ended["standings"].assert_has(json!([
        {"rank": 1, "player": {"id": ben.id}, "reached": 2, "out": false},
        {"rank": 2, "player": {"id": ana.id}, "reached": 2, "out": true},
        {"rank": 3, "player": {"id": cai.id}, "reached": 1, "out": true},
    ]));
    let past = format!("/api/tournaments/past?series={}", ended["series"].text());
    let past = server.read_when(&past, |past| past["tournaments"][0]["outcome"] == "held").await;
    past["tournaments"]
        .assert_has(json!([{"title": "Winter Cup", "format": "knockout", "entrants": 3, "fields": [3, 2]}]));
    server.board(&format!("tournament?id={}", ended["id"].text())).await["entries"].assert_has(json!([
        {"rank": 1, "value": 1, "player": {"id": ben.id}},
        {"rank": 2, "value": 2, "player": {"id": ana.id}},
        {"rank": 3, "value": 3, "player": {"id": cai.id}},
    ]));
}

#[tokio::test]
async fn a_viewer_gets_a_digit_no_sooner_than_the_delay_after_it_was_played() {
    let server = Server::start().await;
    let (room, [mut ana, _ben]) =
        server.racing_with(["Ana", "Ben"], json!({"spectators": "digits", "delay_s": 2})).await;
    let mut viewer = server.spectator(&room.watch_code).await;
    let before = ana.ping().await;

    let [row, col] = ana.play_right(1).await[0];

    let shown = |viewer: &Socket| viewer.grids[&ana.id][row].as_str().is_some_and(|row| "01".contains(&row[col..=col]));
    viewer.until("the digit", shown).await;
    assert!(viewer.ping().await >= before + 2000);
    viewer.state.assert_has(json!({"delay_ms": 2000, "starts_at": ana.state["starts_at"].int() + 2000}));
}

#[tokio::test]
async fn a_title_has_60_printable_characters_and_strangers_are_shown_no_rude_one() {
    let server = Server::start().await;
    let ana = server.player("Ana").await;
    let make = async |settings: Value| ana.post("/api/rooms", json!({"settings": settings})).await;

    for (settings, key) in [
        (json!({"title": "é".repeat(61)}), "title_too_long"),
        (json!({"title": "Winter\nCup"}), "title_unprintable"),
        (json!({"title": "Fucking hard cup", "public": true}), "rude_title"),
    ] {
        let reply = make(settings).await;
        reply.assert_refused(400, "bad_settings");
        assert_eq!(reply.json(400)["error"]["reason"]["key"], key);
    }
    make(json!({"title": "é".repeat(60), "public": true})).await.assert_status(201);
    make(json!({"title": "Fucking hard cup"})).await.assert_status(201);
}
