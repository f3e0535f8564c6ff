//! The commands on the store of a running server, and what its players then see.

use crate::harness::*;
use crate::{Printed, run};

async fn operate(server: &mut Server, store: Store, arguments: &[&str]) -> Printed {
    let flags = match store {
        Store::Embedded => ["--data".to_owned(), "data".to_owned()],
        Store::Redis => ["--redis".to_owned(), server.redis().url()],
    };
    run(server.home(), &[arguments, &[&flags[0], &flags[1]]].concat()).await
}

fn tell_redis(server: &mut Server, command: &str) {
    let mut redis = redis::Client::open(server.redis().url()).unwrap();
    redis::Cmd::new().arg(Vec::from_iter(command.split(' '))).exec(&mut redis).unwrap();
}

#[apply(on_both_stores)]
async fn a_backup_moves_a_race_in_play_to_the_other_store(store: Store) {
    let mut old = Server::on(store).await;
    let (room, [mut ana, mut ben]) = old.racing(["Ana", "Ben"]).await;
    ben.play_right(3).await;
    // Her result is saved after his moves are.
    ana.finish().await;
    let file = old.home().join("site.backup").to_str().unwrap().to_owned();

    assert_mentions(&operate(&mut old, store, &["backup", &file]).await.unwrap(), "players 2, results 1");

    let other = if store == Store::Redis { Store::Embedded } else { Store::Redis };
    let mut new = Server::on(other).await;
    new.kill().await;
    // A server that has run leaves its store not empty.
    match other {
        Store::Embedded => std::fs::remove_dir_all(new.home().join("data")).unwrap(),
        Store::Redis => tell_redis(&mut new, "FLUSHALL"),
    }
    operate(&mut new, other, &["restore", &file]).await.unwrap();
    new.start_again().await;
    assert_eq!(new.board("fastest?size=6").await, old.board("fastest?size=6").await);
    let mut moved = new.identify(&json!({"id": ben.id, "token": ben.player.token})).join(&room.code).await;
    assert_eq!(Grid::read(&moved.state["you"]["grid"]), ben.grid);
    moved.begin().await;
    moved.finish().await;
    assert_eq!(new.board("solved").await["entries"].each("/player/name"), json!(["Ana", "Ben"]));
}

#[tokio::test]
async fn a_restore_keeps_out_of_the_folder_of_a_running_server() {
    let mut server = Server::start().await;
    operate(&mut server, Store::Embedded, &["backup", "site.backup"]).await.unwrap();

    let refusal = operate(&mut server, Store::Embedded, &["restore", "site.backup"]).await.unwrap_err();

    assert_mentions(&refusal, "in use by another binrace");
}

#[tokio::test]
async fn a_server_warns_of_a_redis_that_evicts_or_does_not_persist() {
    let mut server = Server::on(Store::Redis).await;
    let log = server.home().join("binrace.log");
    assert!(!std::fs::read_to_string(&log).unwrap().contains("WARN"));
    tell_redis(&mut server, "CONFIG SET maxmemory-policy allkeys-lru appendonly no");

    server.crash_and_restart().await;

    let log = std::fs::read_to_string(&log).unwrap();
    assert_mentions(&log, "set maxmemory-policy noeviction");
    assert_mentions(&log, "set appendonly yes");
}

#[apply(on_both_stores)]
async fn a_struck_result_gives_way_to_the_next_best_even_after_a_crash(store: Store) {
    let mut server = Server::on(store).await;
    let mut ana = server.player("Ana").await.solo(json!({})).await;
    ana.check().await;
    let slow_ms = ana.finish().await;
    ana.start().await;
    ana.finish().await;
    let quick_round = ana.state["round_id"].text().to_owned();

    operate(&mut server, store, &["strike", &ana.id, &quick_round]).await.unwrap();

    for _ in ["at once", "after the room has been loaded again"] {
        assert_eq!(server.board("fastest?size=6").await["entries"].each("/value"), json!([slow_ms]));
        assert_eq!(server.board("solved?date=all").await["entries"].each("/value"), json!([1]));
        server.crash_and_restart().await;
        ana.rejoin().await;
    }
}

#[apply(on_both_stores)]
async fn a_player_is_renamed_banned_and_let_back(store: Store) {
    let mut server = Server::on(store).await;
    let rude = server.player("Rude").await;
    rude.solo(json!({})).await.finish().await;
    let names = async |server: &Server| server.board("solved").await["entries"].each("/player/name");

    operate(&mut server, store, &["rename", &rude.id, " Polite "]).await.unwrap();
    assert_eq!(names(&server).await, json!(["Polite"]));

    operate(&mut server, store, &["ban", &rude.id]).await.unwrap();
    assert_eq!(names(&server).await, json!([]));
    rude.get("/api/me").await.assert_refused(401, "unauthorized");

    operate(&mut server, store, &["ban", &rude.id, "--lift"]).await.unwrap();
    assert_eq!(names(&server).await, json!(["Polite"]));
    rude.read("/api/me").await.assert_has(json!({"name": "Polite", "solved": 1}));
}
