//! The example bot, run by Node against the real server.

use tokio::process::Command;

use crate::harness::*;

#[tokio::test]
async fn the_example_bot_joins_by_the_invite_link_and_solves_each_round() {
    let server = Server::start().await;
    let (room, [mut ana]) = server.lobby(["Ana"], json!({"width": 10})).await;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/bot.mjs");
    let mut command = Command::new("node");
    command.args(["--experimental-websocket", script, &server.url(&format!("/r/{}", room.code)), "0"]);
    let mut process = command.kill_on_drop(true).spawn().expect("cannot run node, which tests/run installs");
    let bot = ana.state_where("the bot", |state| state["entrants"] == 2).await["players"][1].clone();
    assert_eq!(bot["kind"], "bot");

    ana.start().await;
    assert_eq!(ana.expect("finished").await["player"], bot["id"]);
    ana.finish().await;
    ana.configure(json!({"width": 7, "variant": "signs"})).await;
    ana.send(json!({"type": "ready", "ready": true})).await;
    ana.begin().await;
    assert_eq!(ana.expect("finished").await["player"], bot["id"]);

    ana.send(json!({"type": "kick", "player": bot["id"]})).await;
    assert!(in_time(process.wait()).await.expect("the bot stayed").unwrap().success());
}
