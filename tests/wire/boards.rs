//! The `solved` and `fastest` boards: what counts, how it ranks, and how it is read.

use binrace_test_support::*;

/// The player's values on today's `solved` board, and on `fastest` for a size.
async fn values_of(player: &Player, size: &str) -> (Value, Value) {
    let fastest = player.board(&format!("fastest?size={size}")).await;
    (player.board("solved").await["you"]["value"].clone(), fastest["you"]["value"].clone())
}

#[apply(on_both_stores)]
async fn a_player_has_one_row_with_their_count_and_their_best_time(store: Store) {
    let server = Server::on(store).await;
    let mut ana = server.player("Ana").await.solo(json!({})).await;
    ana.check().await;
    ana.finish().await;
    ana.start().await;
    let best_ms = ana.finish().await;
    let best = (best_ms, json!(ana.round_id()));
    ana.start().await;
    ana.check().await;
    ana.finish().await;

    let today = server.today().await;
    for date in [String::new(), format!("date={today}"), "date=all".to_owned()] {
        for (board, (value, round)) in
            [("solved?", &(3, Value::Null)), ("fastest?size=6&", &best), ("fastest?size=6x6&", &best)]
        {
            let row = json!({"rank": 1, "player": {"id": ana.id, "name": "Ana"}, "value": value, "round_id": round});
            assert_eq!(
                ana.player.board(&format!("{board}{date}")).await,
                json!({"total": 1, "entries": [row], "you": row, "held": null})
            );
        }
    }
    for elsewhere in ["fastest".to_owned(), format!("solved?date={}", today.yesterday().unwrap())] {
        assert_eq!(ana.player.board(&elsewhere).await, json!({"total": 0, "entries": [], "you": null, "held": null}));
    }
    assert_eq!(server.board("solved").await["you"], Value::Null);
}

#[apply(on_both_stores)]
async fn of_equal_values_the_earlier_ranks_first_and_each_rank_agrees_with_its_place(store: Store) {
    let mut server = Server::on(store).await;
    let (_, mut racers) = server.racing(["Eli", "Dee", "Cai", "Ben", "Ana"]).await;
    for racer in &mut racers {
        racer.finish().await;
    }
    racers[3].player.solo(json!({})).await.finish().await;
    racers[1].player.solo(json!({})).await.finish().await;

    for _ in ["before a restart", "after it"] {
        let entries = server.board("solved").await["entries"].clone();
        assert_eq!(entries.each("/player/name"), json!(["Ben", "Dee", "Eli", "Cai", "Ana"]));
        assert_eq!(entries.each("/value"), json!([2, 2, 1, 1, 1]));
        for board in ["solved?date=all", "fastest?size=6"] {
            let entries = server.board(board).await["entries"].clone();
            assert_eq!(entries.each("/rank"), json!([1, 2, 3, 4, 5]));
            for racer in &racers {
                let you = &racer.player.board(&format!("{board}&limit=1")).await["you"];
                assert_eq!((&you["player"]["id"], you), (&json!(racer.id), &entries[you["rank"].int() as usize - 1]));
            }
        }
        server.crash_and_restart().await;
    }
}

#[apply(on_both_stores)]
async fn a_board_is_read_in_pages_of_50_and_at_most_100(store: Store) {
    let server = Server::on(store).await;
    let play = |_| async { server.player("Ana").await.solo(json!({})).await.finish().await };
    let mut times = Vec::new();
    for _ in 0..17 {
        times.extend(join_all((0..6).map(play)).await);
    }
    times.sort_unstable();

    for (query, range) in [
        ("", 0..50),
        ("limit=100", 0..100),
        ("limit=101", 0..100),
        ("limit=0", 0..0),
        ("offset=18446744073709551615", 0..0),
        ("limit=3&offset=49", 49..52),
        ("offset=100", 100..102),
        ("offset=500", 0..0),
    ] {
        let page = server.board(&format!("fastest?size=6&{query}")).await;
        assert_eq!(page["total"], 102);
        assert_eq!(page["entries"].each("/value"), json!(times[range.clone()]));
        assert_eq!(page["entries"].each("/rank"), range.map(|index| index + 1).collect::<Value>());
    }
}

#[apply(on_both_stores)]
async fn a_board_can_be_narrowed_to_those_who_have_played_in_a_room(store: Store) {
    let server = Server::on(store).await;
    let outsider = server.player("Out").await;
    outsider.solo(json!({})).await.finish().await;
    let (room, [mut ana, mut ben]) = server.racing(["Ana", "Ben"]).await;
    ben.give_up().await;
    ana.finish().await;
    ben.say("leave").await;
    ben.player.solo(json!({})).await.finish().await;
    let query = format!("solved?room={}", room.code);

    let page = ben.player.board(&query).await;

    page.assert_has(
        json!({"total": 2, "entries": [{"rank": 1, "player": {"id": ana.id}}, {"rank": 2}], "you": {"rank": 2}}),
    );
    assert_eq!(server.board(&format!("{query}&offset=1")).await["entries"], json!([page["you"]]));
    assert_eq!(outsider.board(&query).await["you"], Value::Null);
}

#[tokio::test]
async fn a_bad_board_query_names_its_fault() {
    let server = Server::start().await;

    for (query, fault) in [
        ("solved?date=yesterday", "date"),
        ("solved?date=2026-02-30", "date"),
        ("fastest?size=big", "size"),
        ("fastest?size=300", "size"),
        ("solved?limit=-1", "limit"),
        ("solved?offset=first", "offset"),
        ("daily?date=all", "date"),
        ("tournament", "id"),
    ] {
        assert_mentions(&server.get(&format!("/api/boards/{query}")).await.assert_refused(400, "bad_message"), fault);
    }
    server.get("/api/boards/slowest").await.assert_refused(404, "not_found");
    server.get("/api/boards/solved?room=nowhere").await.assert_refused(404, "no_such_room");
}

#[tokio::test]
async fn only_the_standard_puzzle_counts_as_fastest_and_a_small_one_not_at_all() {
    let server = Server::start().await;

    for (settings, size, boards) in [
        (json!({"width": 6, "height": 8}), "6x8", json!(["solved", "fastest"])),
        (json!({"difficulty": "medium"}), "6", json!(["solved"])),
        (json!({"variant": "repeats"}), "6", json!(["solved"])),
        (json!({"variant": "signs"}), "6", json!(["solved"])),
        (json!({"spectators": "digits"}), "6", json!(["solved"])),
        (json!({"width": 4, "difficulty": "medium"}), "4", json!([])),
    ] {
        let (_, [mut ana]) = server.racing_with(["Ana"], settings.clone()).await;
        assert_eq!(ana.state["you"]["boards"], boards, "{settings}");

        let time_ms = ana.finish().await;

        let counted = |board: &str, value| json!(boards.list().contains(&json!(board)).then_some(value));
        assert_eq!(
            values_of(&ana.player, size).await,
            (counted("solved", 1), counted("fastest", time_ms)),
            "{settings}"
        );
    }
}

#[tokio::test]
async fn one_hint_takes_a_run_off_fastest_and_a_fourth_off_solved() {
    let server = Server::start().await;

    for (hints, boards, solved) in
        [(1, json!(["solved"]), json!(1)), (3, json!(["solved"]), json!(1)), (4, json!([]), Value::Null)]
    {
        let mut ana = server.player("Ana").await.solo(json!({})).await;
        for _ in 0..hints {
            ana.hint().await;
        }
        assert_eq!(ana.rejoin().await["you"]["boards"], boards);

        ana.finish().await;

        assert_eq!(values_of(&ana.player, "6").await, (solved, Value::Null));
    }
}

#[tokio::test]
async fn a_solve_that_is_too_quick_stays_off_the_boards_whatever_its_penalties() {
    let server = Launch::on(Store::Embedded).arguments(&["--min-cell-ms", "5000"]).start().await;
    let mut ana = server.player("Ana").await.solo(json!({})).await;
    for _ in 0..20 {
        ana.check().await;
    }

    assert!(ana.finish().await >= 36 * 5000);

    assert_eq!(values_of(&ana.player, "6").await, (Value::Null, Value::Null));
}

#[apply(on_both_stores)]
async fn a_bot_is_marked_and_reaches_no_board(store: Store) {
    let server = Server::on(store).await;
    let bot = server.bot().await;

    let mut solo = bot.solo(json!({})).await;
    solo.finish().await;
    bot.daily(json!({})).await.finish().await;

    assert_eq!(solo.seat(&bot.id)["kind"], "bot");
    assert_eq!(bot.read("/api/me").await["bot"], true);
    for board in ["solved", "fastest?size=6", "daily"] {
        assert_eq!(server.board(board).await["total"], 0);
    }
}
