//! A club's own tournament: its rounds, its schedule and its standings.

use binrace_test_support::*;

fn is_over(state: &Value) -> bool {
    state["tournament"]["over"] == true
}

/// A tournament room for one round of a second, due to start by itself. Gives its `state.tournament`.
async fn due_at(starts_at: i64, host: &Player, settings: Value) -> (Room, Value) {
    let brief = json!({"rounds": [{"width": 6, "time_limit_s": 1}], "starts_at": starts_at});
    let room = host.make_room("tournament", merged(brief, settings)).await;
    let due = host.spectator(&room.code).await.state["tournament"].clone();
    (room, due)
}

#[apply(on_both_stores)]
async fn an_unsolved_round_counts_two_limits_less_the_share_that_is_right(store: Store) {
    let mut server = Server::on(store).await;
    let rounds = json!([{"width": 6, "time_limit_s": 100}, {"width": 8, "variant": "signs"}]);
    let settings = json!({"rounds": rounds, "break_s": 1});
    let (room, [mut ana, mut ben, mut cai]) = server.seated("tournament", ["Ana", "Ben", "Cai"], settings).await;
    Room::start([&mut ana, &mut ben, &mut cai]).await;
    let empty = ana.grid.empty_cells().len() as i64;
    let ana_ms = ana.finish().await;
    ben.play_right(5).await;
    ben.play_wrong().await;
    cai.play_wrong().await;

    ben.give_up().await;
    cai.give_up().await;

    let in_break = ana.phase("results").await;
    let standings = &in_break["tournament"]["standings"];
    standings.assert_has(json!([{"value": ana_ms}, {"player": {"id": ben.id}}, {"value": 200_000}]));
    assert!((standings[1]["value"].int() - (200_000 - 100_000 * 4 / empty)).abs() <= 1, "{standings}");
    assert!(!is_over(&in_break));
    Room::begin([&mut ana, &mut ben, &mut cai]).await;
    assert!(ana.state["starts_at"].int() >= in_break["tournament"]["next_starts_at"].int());
    assert!(!ana.state["puzzle"]["signs"].list().is_empty());
    for racer in [&mut ana, &mut ben, &mut cai] {
        racer.finish().await;
    }

    let podium = ana.state_where("the podium", is_over).await["tournament"].clone();
    let past = format!("/api/tournaments/past?series={}", podium["series"].text());
    server.read_when(&past, |past| past["tournaments"][0]["outcome"] == "held").await;
    server.crash_and_restart().await;
    server.read(&past).await["tournaments"].assert_has(json!([{"id": podium["id"], "code": null, "entrants": 3}]));
    let is_final = |board: &Value| board["entries"].each("/value") == podium["standings"].each("/value");
    server.read_when(&format!("/api/boards/tournament?id={}", podium["id"].text()), is_final).await;
    assert_eq!(ana.player.read("/api/me/profile").await["clubs"].each("/code"), json!([room.code]));
    assert_eq!(server.read("/api/tournaments").await["tournaments"], json!([]), "a club's is not the server's own");
}

#[apply(on_both_stores)]
async fn it_starts_by_itself_for_one_entrant_and_a_weekly_one_keeps_its_link(store: Store) {
    let server = Server::on(store).await;
    let host = server.player("Ana").await;
    let starts_at = now_ms() + 1500;
    let (room, due) =
        due_at(starts_at, &host, json!({"repeat": "weekly", "timezone": "UTC", "rounds": [{"width": 6}]})).await;
    let mut ana = host.join(&room.code).await;

    ana.begin().await;
    assert!(ana.state["starts_at"].int() >= starts_at);
    let time_ms = ana.finish().await;

    let podium = ana.state_where("the podium", is_over).await["tournament"].clone();
    podium.assert_has(json!({"standings": [{"rank": 1, "value": time_ms}], "next_starts_at": starts_at + 7 * DAY_MS}));
    let feed = server.get(&format!("/api/tournaments.ics?room={}", room.code)).await;
    assert_mentions(&feed.assert_status(200).body, &calendar_start(starts_at + 7 * DAY_MS));

    ana.start().await;
    ana.state.assert_has(json!({"round": 1, "tournament": {"series": due["series"], "over": false, "standings": []}}));
    assert_ne!(ana.state["tournament"]["id"], due["id"]);
}

#[apply(on_both_stores)]
async fn with_no_entrants_it_ends_with_empty_standings(store: Store) {
    let server = Server::on(store).await;
    let (_, due) = due_at(now_ms() + 1000, &server.player("Ana").await, json!({})).await;
    let id = due["id"].text();

    let ended = server.read_when(&format!("/api/tournaments/{id}"), |found| !found["outcome"].is_null()).await;

    ended.assert_has(json!({"outcome": "held", "entrants": 0}));
    assert_eq!(server.board(&format!("tournament?id={id}")).await["total"], 0);
}

/// A tournament may start up to a minute late.
#[apply(on_both_stores)]
async fn if_the_server_was_down_throughout_it_is_shown_as_not_held(store: Store) {
    let (mut server, clock) = Server::skipping(store).await;
    let (host, starts_at) = (server.player("Ana").await, now_ms() + 600_000);
    let (room, due) = due_at(starts_at, &host, json!({"repeat": "daily", "timezone": "UTC"})).await;
    server.kill().await;
    clock.skip_to(starts_at + 60_500);

    server.start_again().await;

    let path = format!("/api/tournaments/{}", due["id"].text());
    assert_eq!(server.read_when(&path, |found| !found["outcome"].is_null()).await["outcome"], "not_held");
    let state = server.spectator(&room.code).await.state.clone();
    state["tournament"].assert_has(json!({"not_held": true, "next_starts_at": starts_at + DAY_MS}));
}

#[tokio::test]
async fn more_than_a_hundred_may_enter_and_each_sees_the_leading_ten_and_their_own_place() {
    let server = Server::start().await;
    let (room, [mut host]) = server.seated("tournament", ["Host"], json!({"rounds": [{"width": 4}]})).await;
    let mut entrants = server.crowd(&room.code, 110).await;
    host.start().await;
    let (leading, rest) = entrants.split_at_mut(10);
    for entrant in leading {
        entrant.begin().await;
        entrant.finish_unsaved().await;
    }
    join_all(rest[1..].iter_mut().map(Racer::begin_and_finish)).await;
    rest[0].begin_and_finish().await;

    host.finish().await;

    let leaders: Vec<_> = entrants[..10].iter().map(|entrant| entrant.id.clone()).collect();
    let finishes_heard = host.heard.iter().filter(|message| message["type"] == "finished").count();
    assert_eq!(finishes_heard, 11, "only the leading ten's finishes and the reader's own go out");
    // Only the host's standings have everyone.
    for (reader, place, rows) in [(&mut entrants[10], 110, 11), (&mut host, 111, 111)] {
        let shown = json!([leaders.clone(), vec![reader.id.clone()]].concat());
        let state = reader.state_where("the podium", is_over).await;
        state.assert_has(json!({"entrants": 111, "you": {"place": place}}));
        assert_eq!(state["players"].each("/id"), shown);
        let standings = state["tournament"]["standings"].as_array().unwrap();
        assert_eq!(standings.len(), rows);
        assert_eq!(json!([&standings[..10], &standings[rows - 1..]].concat()).each("/player/id"), shown);
        assert_eq!(standings[rows - 1]["rank"], place);
        assert_eq!(reader.player.replay(&reader.round_id()).await["players"].each("/id"), shown);
        for field in ["filled", "grids"] {
            assert!(reader.heard.iter().filter_map(|message| message[field].as_object()).all(|map| map.len() <= 11));
        }
    }
    assert_eq!(server.replay(&host.round_id()).await["players"].each("/id"), json!(leaders));
}

#[tokio::test]
async fn a_bad_schedule_is_refused_by_name() {
    let server = Server::start().await;
    let ana = server.player("Ana").await;

    for (settings, cause) in [
        (json!({"rounds": []}), "rounds"),
        (json!({"rounds": vec![json!({"width": 6}); 11]}), "rounds"),
        (json!({"rounds": [{"width": 4, "height": 8}]}), "4x8"),
        (json!({"rounds": [{"width": 6, "colour": "red"}]}), "colour"),
        (json!({"starts_at": now_ms() - DAY_MS}), "starts_at"),
        (json!({"starts_at": i64::MAX}), "starts_at"),
        (json!({"repeat": "hourly"}), "repeat"),
        (json!({"timezone": "Mars/Olympus"}), "Mars/Olympus"),
        (json!({"break_s": 3601}), "break_s"),
        (json!({"assists": true}), "assists"),
        (json!({"handicap": true}), "handicap"),
        (json!({"puzzle": fresh_puzzle("classic").to_string()}), "puzzle"),
    ] {
        let reply = ana.post("/api/rooms", json!({"mode": "tournament", "settings": settings})).await;
        assert_mentions(&reply.assert_refused(400, "bad_settings"), cause);
    }
}

#[apply(on_both_stores)]
async fn neither_a_bot_nor_an_erased_player_stands_on_a_tournaments_board(store: Store) {
    let mut server = Server::on(store).await;
    let settings = json!({"rounds": [{"width": 6}, {"width": 6}], "break_s": 0});
    let (room, [mut ana, mut ben, mut cai]) =
        server.seated("tournament", ["Ana", "Benedict", "Caitlin"], settings).await;
    let mut bot = server.bot().await.join(&room.code).await;
    Room::start([&mut ana, &mut ben, &mut cai, &mut bot]).await;
    for racer in [&mut bot, &mut ben, &mut cai, &mut ana] {
        racer.finish().await;
    }
    Room::begin([&mut ana, &mut cai, &mut bot]).await;

    ben.player.erase().await;
    for racer in [&mut bot, &mut cai, &mut ana] {
        racer.finish().await;
    }
    let id = ana.state_where("the podium", is_over).await["tournament"]["id"].text().to_owned();
    server.read_when(&format!("/api/tournaments/{id}"), |found| found["outcome"] == "held").await;
    server.crash_and_restart().await;
    cai.player.erase().await;

    assert_eq!(server.board(&format!("tournament?id={id}")).await["entries"].each("/player/id"), json!([ana.id]));
    let shown = ana.rejoin().await.to_string();
    assert!([&ben.id, "Benedict", &cai.id, "Caitlin"].iter().all(|trace| !shown.contains(trace)), "{shown}");
}
