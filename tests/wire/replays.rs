//! After a round: its replay, each player's review, and carrying on alone.

use binrace_test_support::*;

#[apply(on_both_stores)]
async fn a_replay_opens_when_the_round_closes_and_rebuilds_every_grid(store: Store) {
    let server = Server::on(store).await;
    let (_, [mut ana, mut ben]) = server.racing_with(["Ana", "Ben"], json!({"assists": true})).await;
    let round = ana.round_id();
    let cells = ana.play_right(2).await;
    ana.play(cells[0], None).await;
    let hinted = ana.hint().await;
    ana.play_wrong().await;
    let ben_ms = ben.finish().await;
    for open_or_unknown in [round.as_str(), "nothing"] {
        ben.player.get(&format!("/api/replays/{open_or_unknown}")).await.assert_refused(404, "not_found");
    }

    ana.give_up().await;
    ana.start().await;

    let replay = server.replay(&round).await;
    replay.assert_has(json!({
        "puzzle": ben.state["puzzle"],
        "solution": ben.solution.rows(),
        "players": [
            {"id": ben.id, "name": "Ben", "rank": 1, "status": "finished", "time_ms": ben_ms},
            {"id": ana.id, "name": "Ana", "rank": 2, "status": "gave_up", "time_ms": null, "hints": 1},
        ],
    }));
    let moves_of =
        |id: &str| replay["moves"].list().iter().filter(|made| made["player"] == id).cloned().collect::<Value>();
    moves_of(&ana.id).assert_has(json!([
        {"row": cells[0][0], "col": cells[0][1], "value": ben.solution.get(cells[0]), "hint": false},
        {},
        {"row": cells[0][0], "col": cells[0][1], "value": null},
        {"row": hinted["row"], "col": hinted["col"], "value": hinted["value"], "hint": true},
        {},
    ]));
    let mut rebuilt = Grid::read(&replay["players"][0]["start"]);
    for made in moves_of(&ben.id).list() {
        rebuilt.set([made["row"].int() as usize, made["col"].int() as usize], Some(made["value"].int() as u8));
    }
    assert_eq!(rebuilt, ben.solution);
    let times = replay["moves"].each("/elapsed_ms");
    assert!(times.list().is_sorted_by_key(Read::int) && times.list().last().unwrap() == ben_ms, "{times}");
    assert!(replay["duration_ms"].int() >= ben_ms);
}

#[tokio::test]
async fn a_player_who_never_stops_changing_cells_cannot_make_the_journal_grow_without_bound() {
    let mut server = Server::start().await;
    let (_, [mut ana]) = server.racing_with(["Ana"], json!({"width": 4})).await;
    for _ in 0..500 {
        let cell = ana.play_wrong().await;
        ana.play(cell, None).await;
    }
    ana.finish().await;
    server.replay(&ana.round_id()).await;

    server.crash_and_restart().await;

    assert!(server.replay(&ana.round_id()).await["moves"].list().len() <= 21 * 16);
    assert_eq!(ana.rejoin().await["you"]["grid"], json!(ana.solution.rows()));
}

#[apply(on_both_stores)]
async fn a_review_shows_the_longest_stall_and_what_the_first_wrong_digit_cost(store: Store) {
    let server = Server::on(store).await;
    let mut ana = server.player("Ana").await.solo(json!({})).await;
    ana.play_right(2).await;
    let stalled_on = ana.grid.clone();
    clock_reaches(now_ms() + 2100).await;
    ana.play_right(1).await;
    let wrong = ana.play_wrong().await;
    let with_mistake = ana.grid.rows();
    let further = ana.play_wrong().await;
    ana.check().await;
    ana.play(wrong, None).await;
    ana.play(further, None).await;
    let time_ms = ana.finish().await;
    let moves = server.replay(&ana.round_id()).await["moves"].each("/elapsed_ms");

    let review = server.read(&format!("/api/replays/{}/reviews/{}", ana.round_id(), ana.id)).await;

    review["first_mistake"].assert_has(json!({
        "cell": wrong, "value": ana.wrong_digit(wrong), "grid": with_mistake, "further_wrong": 1, "mended": true,
        "elapsed_ms": moves[3], "cost_ms": moves[6].int() - moves[3].int(),
    }));
    let stall =
        review["stalls"].list().iter().find(|stall| stall["grid"] == json!(stalled_on.rows())).expect("no stall");
    stall.assert_has(json!({"elapsed_ms": moves[1], "duration_ms": moves[2].int() - moves[1].int()}));
    let cell = [stall["step"]["row"].int() as usize, stall["step"]["col"].int() as usize];
    assert_eq!((stalled_on.get(cell), json!(ana.solution.get(cell))), (None, stall["step"]["value"].clone()));
    assert_eq!(review["spent"].list().iter().map(|share| share["duration_ms"].int()).sum::<i64>(), time_ms);
    assert!(review["spent"].list().iter().any(|share| share["on"] == "penalties" && share["duration_ms"] == 30_000));
}

#[tokio::test]
async fn a_clean_solve_has_no_mistake_and_a_stranger_has_no_review() {
    let server = Server::start().await;
    let (_, [mut ana]) = server.racing(["Ana"]).await;
    ana.finish().await;
    server.replay(&ana.round_id()).await;
    let reviews = format!("/api/replays/{}/reviews", ana.round_id());

    let review = server.read(&format!("{reviews}/{}", ana.id)).await;

    review.assert_has(json!({"player": {"id": ana.id, "name": "Ana"}, "first_mistake": null}));
    server.get(&format!("{reviews}/nobody")).await.assert_refused(404, "not_found");
}

#[apply(on_both_stores)]
async fn someone_cut_off_carries_on_alone_from_their_grid_for_no_board(store: Store) {
    let server = Server::on(store).await;
    let (_, [mut ana, mut ben]) = server.racing(["Ana", "Ben"]).await;
    let carry_on = format!("/api/replays/{}/carry-on", ana.round_id());
    ben.play_right(4).await;
    ben.play_wrong().await;
    ana.finish().await;
    ben.player.post_empty(&carry_on).await.assert_refused(404, "not_found");
    ana.say("end_round").await;
    server.replay(&ana.round_id()).await;

    let mut alone = ben.player.play_alone(&ben.player.own_room(&carry_on).await).await;

    alone.state.assert_has(
        json!({"mode": "solo", "puzzle": ben.state["puzzle"], "you": {"grid": ben.grid.rows(), "boards": []}}),
    );
    alone.finish().await;
    for board in ["solved", "fastest?size=6"] {
        assert_eq!(ben.player.board(board).await["you"], Value::Null);
    }
    for other in [&ana.player, &server.player("Cai").await] {
        assert!((400..500).contains(&other.post_empty(&carry_on).await.status));
    }
}

fn unpacked(reply: &Reply) -> Value {
    assert_eq!(reply.assert_status(200).header("content-encoding"), "gzip");
    serde_json::from_reader(flate2::read::GzDecoder::new(&reply.bytes[..])).unwrap()
}

#[tokio::test]
async fn a_large_replay_is_compressed_where_that_is_offered_and_follows_renames_and_erasures() {
    let server = Server::start().await;
    let (_, [mut ana, mut ben]) = server.racing_with(["Ana", "Ben"], json!({"width": 32})).await;
    tokio::join!(ana.finish(), ben.finish());
    let path = format!("/api/replays/{}", ana.round_id());
    let plain = server.replay(&ana.round_id()).await;
    let browser = server.with_header("accept-encoding", "br, gzip;q=0.5");

    let replies = join_all((0..10).map(|_| browser.get(&path))).await;

    assert!(replies.iter().all(|reply| unpacked(reply) == plain && reply.bytes.len() * 8 < plain.to_string().len()));
    assert_eq!(server.with_header("accept-encoding", "gzip; q=0").read(&path).await, plain);
    ana.player.rename("Ann").await.assert_status(200);
    ben.player.erase().await;
    let replay = unpacked(&browser.get(&path).await);
    assert_eq!(Vec::from_iter(replay["players"].list().iter().map(|player| player["name"].text())), ["Ann"]);
    assert!(replay["moves"].list().iter().all(|played| played["player"] == ana.id));
    let review = format!("{path}/reviews/{}", ana.id);
    assert_eq!(unpacked(&browser.get(&review).await), server.read(&review).await);
    assert_eq!(browser.read("/api/site").await["min_cell_ms"], 0);
}
