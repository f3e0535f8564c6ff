//! A script's runs are held, and what that means on the boards.

use binrace_test_support::*;
use rustix::process::Pid;

/// It holds, unlike the other tests' servers, and its time can be skipped so that a solve is not merely too fast.
pub async fn judging_server(store: Store) -> (Server, FakeClock) {
    let clock = FakeClock::for_skipping();
    (Launch::on(store).variable("BINRACE_MIN_CELL_MS", "150").with_clock(&clock).start().await, clock)
}

/// Waits as long as the server asks for, and then sends the solution row by row. Returns the round's id.
async fn solve_at_once(clock: &FakeClock, mut racer: Racer) -> String {
    clock.skip(200 * racer.grid.empty_cells().len() as i64);
    racer.finish().await;
    racer.state["round_id"].text().to_owned()
}

/// A 6×6 is too small to show anything.
async fn solve_small(clock: &FakeClock, player: &Player) -> String {
    solve_at_once(clock, player.solo(json!({})).await).await
}

/// Returns the rounds that it took.
pub async fn cheat_until_held(clock: &FakeClock, player: &Player) -> Vec<String> {
    let mut rounds = Vec::new();
    while player.read("/api/me").await["held"] == false {
        assert!(rounds.len() < 3, "a script is not held by its third run");
        rounds.push(solve_at_once(clock, player.solo(json!({"width": 10})).await).await);
    }
    rounds
}

async fn names_on(api: &Api, board: &str) -> Value {
    api.board(board).await["entries"].each("/player/name")
}

#[apply(on_both_stores)]
async fn a_script_is_held_with_its_earlier_runs_until_the_operator_releases_them(store: Store) {
    let (server, clock) = judging_server(store).await;
    let (ana, ben) = (server.player("Ana").await, server.player("Ben").await);
    let earlier = solve_small(&clock, &ana).await;
    solve_small(&clock, &ben).await;
    assert_eq!(ana.board("fastest?size=6").await["total"], 2);

    let rounds = cheat_until_held(&clock, &ana).await;

    for (board, names) in
        [("fastest?size=6", json!(["Ben"])), ("solved?date=all", json!(["Ben"])), ("fastest", json!([]))]
    {
        assert_eq!([names_on(&server, board).await, names_on(&ana, board).await], [names.clone(), names]);
    }
    let own = ana.board("fastest?size=6").await;
    assert_eq!((&own["you"], &own["held"]["round_id"]), (&Value::Null, &json!(earlier)));
    assert_eq!(ana.board("solved").await["held"], json!({"value": rounds.len() + 1, "round_id": null}));
    assert_eq!(ben.board("fastest?size=6").await["held"], Value::Null);
    assert_eq!(ana.read(&format!("/api/me/results/{earlier}")).await["held"], true);
    assert_eq!(ana.read("/api/me/profile").await["recent"].as_array().unwrap().len(), rounds.len() + 1);
    server.logs("held for review").await;

    let (_, [mut host]) = server.lobby(["Cy"], json!({})).await;
    let mut guest = ana.join(&host.code).await;
    Room::start([&mut host, &mut guest]).await;
    solve_at_once(&clock, guest).await;
    host.give_up().await;
    let results = host.state_where("the results", |state| state["phase"] == "results").await;
    assert_eq!(results["outcome"]["placings"][0]["player"]["name"], "Ana");

    server.operate(Program::Current, &["release", "Ana", &earlier]).await.unwrap();
    assert_eq!(ana.board("fastest?size=6").await["you"]["round_id"], earlier);
    assert_eq!(ana.board("solved").await["you"]["value"], 1);
    assert_eq!(names_on(&server, "fastest").await, json!([]));
    server.operate(Program::Current, &["strike", "Ana", &earlier]).await.unwrap();
    assert_eq!(names_on(&server, "solved").await, json!(["Ben"]));

    server.operate(Program::Current, &["release", "Ana"]).await.unwrap();
    assert_eq!(names_on(&server, "fastest").await, json!(["Ana"]));
    assert_eq!(
        (ana.read("/api/me").await["held"].take(), ana.board("fastest").await["held"].take()),
        (json!(false), Value::Null)
    );
}

/// Judging reads the player's earlier runs, so it cannot end while Redis is frozen.
#[tokio::test]
async fn moves_are_answered_while_a_run_waits_to_be_judged() {
    let (mut server, clock) = judging_server(Store::Redis).await;
    let redis = Pid::from_child(&server.redis().process);
    let (_, [mut ana, mut ben]) = server.lobby(["Ana", "Ben"], json!({"width": 10})).await;

    for _ in 0..3 {
        Room::start([&mut ana, &mut ben]).await;
        clock.skip(200 * ana.grid.empty_cells().len() as i64);
        freeze(redis);
        ana.finish_unsaved().await;
        ben.play_right(5).await;
        ana.ping().await;
        assert_eq!(ana.state["you"]["saved"], false);
        thaw(redis);
        ana.saved().await;
        ben.give_up().await;
        for racer in [&mut ana, &mut ben] {
            racer.phase("results").await;
        }
    }

    assert_eq!(ana.player.read("/api/me").await["held"], true);
    assert_eq!(names_on(&server, "fastest").await, json!([]));
}

#[tokio::test]
async fn a_held_player_is_nobodys_ghost() {
    let (server, clock) = judging_server(Store::Embedded).await;
    let kinds_against = async |name| {
        let player = server.player(name).await;
        let racer = clock.hurry(player.quick_race()).await;
        racer.state["players"].each("/kind").as_array().unwrap().clone()
    };
    let ana = server.player("Ana").await;
    let round = solve_at_once(&clock, clock.hurry(ana.quick_race()).await).await;
    ana.read_when(&format!("/api/me/results/{round}"), |result| !result["rating"].is_null()).await;
    assert!(kinds_against("Ben").await.contains(&json!("ghost")));

    cheat_until_held(&clock, &ana).await;

    assert!(!kinds_against("Cy").await.contains(&json!("ghost")));
}

#[apply(on_both_stores)]
async fn of_games_played_at_once_only_one_counts_on_a_time_board(store: Store) {
    let (server, clock) = judging_server(store).await;
    let ana = server.player("Ana").await;
    let mini = json!({"kind": "mini"});
    let mut games = [ana.solo(json!({})).await, ana.daily(mini).await, ana.solo(json!({"width": 4})).await];
    for _ in 0..4 {
        clock.skip(2000);
        for game in &mut games {
            game.play_right(1).await;
        }
    }

    futures_util::future::join_all(games.iter_mut().map(Racer::finish)).await;
    // Three runs by a script are sometimes enough for a hold, which would hide the game that counts.
    server.operate(Program::Current, &["release", "Ana"]).await.unwrap();

    let mut counted = 0;
    for (board, game) in ["fastest?size=6", "daily?kind=mini", "fastest?size=4"].into_iter().zip(&games) {
        let total = server.board(board).await["total"].int();
        let result = ana.read(&format!("/api/me/results/{}", game.state["round_id"].text())).await;
        assert_eq!(result["interleaved"], total == 0);
        counted += total;
    }
    assert_eq!((counted, ana.board("solved").await["you"]["value"].int()), (1, 2));
}

#[tokio::test]
async fn a_tournament_round_played_beside_another_game_leaves_its_board() {
    let (server, clock) = judging_server(Store::Embedded).await;
    let settings = json!({"rounds": [{"width": 6}]});
    let (_, [mut ana, mut ben]) = server.seated("tournament", ["Ana", "Ben"], settings).await;
    Room::start([&mut ana, &mut ben]).await;
    let mut other = ana.player.solo(json!({})).await;
    for _ in 0..4 {
        clock.skip(2000);
        other.play_right(1).await;
        ana.play_right(1).await;
    }

    for racer in [&mut other, &mut ana, &mut ben] {
        racer.finish().await;
    }

    let board = format!("/api/boards/tournament?id={}", ben.state["tournament"]["id"].text());
    assert_eq!(
        server.read_when(&board, |board| board["total"] != 0).await["entries"].each("/player/name"),
        json!(["Ben"])
    );
}

#[tokio::test]
async fn a_server_for_bots_holds_nobody_and_counts_every_game() {
    let server = Server::start().await;
    let ana = server.player("Ana").await;
    let mut games =
        [ana.solo(json!({"width": 10})).await, ana.daily(json!({})).await, ana.solo(json!({"width": 12})).await];
    for _ in 0..20 {
        for game in &mut games {
            game.play_right(1).await;
        }
    }

    futures_util::future::join_all(games.iter_mut().map(Racer::finish)).await;

    for board in ["fastest", "daily", "fastest?size=12"] {
        assert_eq!(names_on(&server, board).await, json!(["Ana"]));
    }
}
