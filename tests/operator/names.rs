//! The names that others see, and the replays that a board leads to.

use binrace_test_support::*;

async fn link_on(api: &Api, board: &str) -> Value {
    api.board(board).await["entries"][0]["round_id"].take()
}

async fn keep_name_off(player: &Player, anonymous: bool) -> Value {
    player.request("PUT", "/api/me/anonymous", json!({"anonymous": anonymous}).to_string()).await.json(200)
}

#[apply(on_both_stores)]
async fn a_rude_name_is_shown_to_nobody_else(store: Store) {
    let server = Server::on(store).await;
    let (room, [mut rude, mut ben]) = server.racing_with(["Sh1t head", "Scunthorpe"], json!({"public": true})).await;
    let me = rude.player.read("/api/me").await;
    assert_eq!((&me["name"], &ben.player.read("/api/me").await["shown_as"]), (&json!("Sh1t head"), &Value::Null));
    let names = json!([me["shown_as"].text(), "Scunthorpe"]);
    rude.finish().await;
    ben.finish().await;
    let round = ben.state["round_id"].text().to_owned();
    let challenge = ben.player.challenge(&round).await;

    assert_eq!(ben.state["players"].each("/name"), names);
    assert_eq!(server.board("fastest?size=6").await["entries"].each("/player/name"), names);
    let paths = [
        format!("/r/{}", room.code),
        format!("/c/{challenge}"),
        "/api/rooms".to_owned(),
        format!("/api/challenges/{challenge}"),
        format!("/api/replays/{round}"),
        format!("/api/replays/{round}/reviews/{}", rude.id),
    ];
    for path in paths {
        let body = server.get(&path).await.body;
        assert!(!body.contains("Sh1t") && body.contains(names[0].text()), "{path}: {body}");
    }

    assert_eq!(rude.player.rename("Ana").await.json(200)["shown_as"], Value::Null);
    ben.state_where("the new name", |state| state["players"][0]["name"] == "Ana").await;
    rude.player.rename("fuck").await.json(200);
    ben.state_where("the generated name", |state| state["players"][0]["name"] == names[0]).await;
}

#[apply(on_both_stores)]
async fn an_operators_rename_sticks_and_a_command_takes_a_name_that_is_unique(store: Store) {
    let server = Server::on(store).await;
    let (ana, twin) = (server.player("Ana").await, server.player("Ana").await);
    let refusal = server.operate(Program::Current, &["rename", "Ana", "Anna"]).await.unwrap_err();
    assert!(refusal.contains(&ana.id) && refusal.contains(&twin.id), "{refusal}");
    twin.rename("Zoë").await.json(200);

    server.operate(Program::Current, &["rename", "Ana", "Anna"]).await.unwrap();

    assert_mentions(&ana.rename("Ana").await.assert_refused(400, "bad_name"), "only they can change it");
    assert_eq!(ana.read("/api/me").await["name"], "Anna");
    server.operate(Program::Current, &["rename", "Anna", "--unlock"]).await.unwrap();
    assert_eq!(ana.rename("Ana").await.json(200)["name"], "Ana");
    assert_mentions(&server.operate(Program::Current, &["ban", "Zoe\u{308}"]).await.unwrap(), &twin.id);
}

#[apply(on_both_stores)]
async fn a_name_that_is_kept_off_the_boards_is_hidden_wherever_a_board_leads(store: Store) {
    let server = Server::on(store).await;
    let (_, [mut ana, mut ben]) = server.racing(["Anastasia", "Ben"]).await;
    ana.finish().await;
    ben.finish().await;
    let (round, stranger) = (ana.state["round_id"].text().to_owned(), server.player("Cy").await);
    server.replay(&round).await;

    let listed_as = keep_name_off(&ana.player, true).await["listed_as"].take();

    let row = stranger.board("fastest?size=6").await["entries"][0].take();
    assert_eq!((&row["player"]["name"], &row["round_id"]), (&listed_as, &json!(round)));
    assert_eq!(ben.player.replay(&round).await["players"][0]["name"], "Anastasia");
    let challenge = stranger.challenge(&round).await;
    for path in
        [format!("replays/{round}"), format!("replays/{round}/reviews/{}", ana.id), format!("challenges/{challenge}")]
    {
        let body = stranger.read(&format!("/api/{path}")).await.to_string();
        assert!(!body.contains("Anastasia") && body.contains(listed_as.text()), "{path}: {body}");
    }
    let taker = stranger.join(&stranger.own_room(&format!("/api/challenges/{challenge}")).await).await;
    assert_eq!(taker.state["players"].each("/name"), json!([listed_as, "Ben", "Cy"]));

    assert_eq!(keep_name_off(&ana.player, false).await["listed_as"], Value::Null);
    assert_eq!(server.board("solved").await["entries"][0]["player"]["name"], "Anastasia");
}

#[apply(on_both_stores)]
async fn a_row_leads_to_its_replay_unless_that_gives_away_a_puzzle_that_the_reader_can_play_for_a_place(store: Store) {
    let server = Server::on(store).await;
    let (ana, ben) = (server.player("Ana").await, server.player("Ben").await);
    let solve = async |mut racer: Racer| {
        racer.finish().await;
        racer.player.replay(racer.state["round_id"].text()).await["round_id"].take()
    };

    let daily = solve(ana.daily(json!({})).await).await;
    assert_eq!(
        [link_on(&ana, "daily").await, link_on(&ben, "daily").await, link_on(&server, "daily").await],
        [daily.clone(), Value::Null, Value::Null]
    );
    solve(ben.daily(json!({})).await).await;
    assert!(ben.board("daily").await["entries"].each("/round_id").as_array().unwrap().contains(&daily));
    assert_eq!(link_on(&ana, "solved").await, Value::Null);

    let solo = solve(ana.solo(json!({"width": 8})).await).await;
    assert_eq!(link_on(&server, "fastest?size=8").await, solo);
    let id = ana.challenge(solo.text()).await;
    let boards = ["fastest?size=8".to_owned(), format!("challenge?id={id}")];
    let attempt = ben.play_alone(&ben.own_room(&format!("/api/challenges/{id}")).await).await;
    for board in &boards {
        assert_eq!([link_on(&ana, board).await, link_on(&ben, board).await], [solo.clone(), Value::Null]);
    }
    solve(attempt).await;
    assert_eq!([link_on(&ben, &boards[0]).await, link_on(&server, &boards[0]).await], [solo, Value::Null]);

    let quick = solve(ana.quick_race().await).await;
    assert_eq!([link_on(&ana, "fastest?size=6").await, link_on(&ben, "fastest?size=6").await], [quick, Value::Null]);
}

#[tokio::test]
async fn a_row_has_no_replay_while_its_round_is_open() {
    let server = Server::start().await;
    let (_, [mut ana, _ben]) = server.racing(["Ana", "Ben"]).await;

    ana.finish().await;

    assert_eq!(ana.player.board("fastest?size=6").await["entries"].each("/round_id"), json!([null]));
}
