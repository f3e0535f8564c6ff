//! A site that grows old: a long history costs a request nothing, finished rooms shrink, and the operator says how long
//! they are kept.

use binrace_test_support::*;

#[apply(on_both_stores)]
async fn what_is_summed_up_of_a_history_follows_new_results_and_strikes(store: Store) {
    let backup = Backup::of([veteran(0, 100)]);
    let server = Launch::on(store).restoring(&backup).start().await;
    let (ana, today) = (server.veteran(0), server.today().await);
    let figures = async || {
        let [me, days, stats] = ["me", "daily", "me/stats?size=10"].map(|path| format!("/api/{path}"));
        let (me, days, stats) = (ana.read(&me).await, ana.read(&days).await, ana.read(&stats).await);
        assert_eq!((&days["streak"], days["total"].int()), (&me["streak"], days["solved"].list().len() as i64));
        [&me["solved"], &me["streak"], &me["best_streak"], &days["total"], &stats["solves"]].map(Value::int)
    };
    assert_eq!([figures().await, figures().await], [[100; 5]; 2]);
    let days = ana.read("/api/daily").await["solved"].take();
    let best_ms = days.list().iter().map(|day| day["time_ms"].int()).min().unwrap();

    let mut racer = ana.daily(json!({})).await;
    racer.finish().await;
    assert_eq!(figures().await, [101; 5]);
    for _ in 0..9 {
        ana.solo(json!({})).await.finish().await;
    }
    assert_eq!(figures().await, [110, 101, 101, 101, 101]);
    ana.replay(&racer.round_id()).await;
    assert_eq!(ana.read(&format!("/api/me/results/{}", racer.round_id())).await["earlier_best_ms"], best_ms);
    assert_eq!(ana.read("/api/me/profile").await["best_times"].each("/width"), json!([6]));

    let struck = format!("daily:{}", days[69]["date"].text());
    server.operate(Program::Current, &["strike", &ana.id, &struck]).await.unwrap();
    ana.solo(json!({})).await.finish().await;
    assert_eq!(figures().await, [110, 31, 69, 100, 100]);

    let month = days[20]["date"].text()[..7].to_owned();
    let in_month = Vec::from_iter(days.list().iter().filter(|day| day["date"].text().starts_with(&month)));
    ana.read(&format!("/api/daily?month={month}")).await.assert_has(json!({"solved": in_month, "total": 100}));
    assert_eq!(ana.read("/api/daily?month=none").await["solved"], json!([]));
    assert_mentions(&ana.get(&format!("/api/daily?month={today}")).await.assert_refused(400, "bad_message"), "month");
}

#[tokio::test]
async fn no_request_reads_more_of_a_long_history_than_of_a_short_one() {
    let backup = Backup::of([veteran(0, 100), veteran(1, 1000)]);
    let mut server = Launch::on(Store::Redis).restoring(&backup).start().await;
    let mut fields_read = Vec::new();
    for player in [server.veteran(0), server.veteran(1)] {
        let mut racer = player.daily(json!({})).await;
        racer.finish().await;
        let round = player.replay(&racer.round_id()).await["round_id"].text().to_owned();
        let paths = format!("me me/profile me/stats?size=10 me/results/{round} daily daily?month=none replays/{round}");
        for _summaries_are_made_first in 0..2 {
            server.redis().ask::<()>("CONFIG RESETSTAT").await;
            for path in paths.split(' ') {
                player.read(&format!("/api/{path}")).await;
            }
        }
        let redis = server.redis();
        assert_eq!(redis.figure("commandstats", "cmdstat_hkeys:calls=").await, 0.0);
        fields_read.push(redis.figure("commandstats", "cmdstat_hget:calls=").await);
    }

    // The node's heartbeat reads a few too.
    assert!(fields_read.iter().all(|fields| (10.0..fields_read[0] + 300.0).contains(fields)), "{fields_read:?}");
}

/// The bytes of the room's snapshot, and how many batches follow it.
async fn journal_of(server: &mut Server, store: Store, code: &str) -> (usize, usize) {
    if store == Store::Redis {
        let (redis, room) = (server.redis(), format!("binrace:{{room:{code}}}"));
        return (
            redis.ask(&format!("HSTRLEN {room}:journal snapshot")).await,
            redis.ask(&format!("LLEN {room}:batches")).await,
        );
    }
    let db = rusqlite::Connection::open(server.home().join("data/binrace.sqlite")).unwrap();
    let sizes = "SELECT coalesce((SELECT length(snapshot) FROM snapshots WHERE code = ?1), 0),
                        (SELECT count(*) FROM batches WHERE code = ?1)";
    db.query_row(sizes, [code], |row| Ok((row.get(0)?, row.get(1)?))).unwrap()
}

/// Waits until the room is one short snapshot, and checks that it still shows all that it did.
async fn assert_compacted(server: &mut Server, store: Store, clock: &FakeClock, mut racer: Racer, replay: Value) {
    let before = racer.state.clone();
    // A node that takes a room over first writes a snapshot that still has the moves.
    let is_short = async || matches!(journal_of(server, store, &racer.code).await, (100..600, 0)).then_some(());
    clock.hurry(eventually("the room is one short snapshot", is_short)).await;
    let after = racer.rejoin().await;
    for field in ["/phase", "/puzzle", "/you/grid", "/you/boards", "/you/saved", "/players/0/time_ms"] {
        assert_eq!(after.pointer(field), before.pointer(field), "{field}");
    }
    assert_eq!(racer.player.replay(&racer.round_id()).await["moves"], replay["moves"]);
}

async fn finished_daily(server: &Server) -> (Racer, Value) {
    let mut racer = server.player("Ana").await.daily(json!({})).await;
    racer.finish().await;
    let replay = racer.player.replay(&racer.round_id()).await;
    racer.rejoin().await;
    racer.disconnect().await;
    (racer, replay)
}

#[apply(on_both_stores)]
async fn a_finished_room_is_put_away_without_its_moves(store: Store) {
    let (mut server, clock) = Server::skipping(store).await;
    let (racer, replay) = finished_daily(&server).await;

    assert_compacted(&mut server, store, &clock, racer, replay).await;
}

#[apply(on_both_stores)]
async fn the_rooms_that_the_last_release_left_are_compacted_too(store: Store) {
    let clock = FakeClock::for_skipping();
    let mut server = Launch::on(store).program(Program::Released).with_clock(&clock).start().await;
    let (racer, replay) = finished_daily(&server).await;
    server.terminate().await;
    assert!(journal_of(&mut server, store, &racer.code).await.1 > 0);
    clock.skip(3_600_000);

    server.start_again_as(Program::Current).await;

    server.logs("the store is compacted rooms=1 documents=").await;
    assert_compacted(&mut server, store, &clock, racer, replay).await;
}

#[apply(on_both_stores)]
async fn the_operator_chooses_how_long_rooms_and_replays_are_kept_also_those_that_exist(store: Store) {
    let clock = FakeClock::for_skipping();
    let mut server = Launch::on(store).with_clock(&clock).variable("BINRACE_KEEP_REPLAYS_DAYS", "2").start().await;
    let mut racer = server.player("Ana").await.solo(json!({})).await;
    racer.finish().await;
    let (round, room) = (racer.round_id(), format!("/api/rooms/{}", racer.code));
    let challenge = format!("/api/challenges/{}", racer.player.challenge(&round).await);
    let replay = server.replay(&round).await;
    let mut restart = async |variable, days| {
        server.terminate().await;
        let done_before = server.log().matches("the store is compacted").count();
        server.start_again_with(variable, days).await;
        let is_done = async || (server.log().matches("the store is compacted").count() > done_before).then_some(());
        eventually("the store has been gone through", is_done).await;
    };
    restart("BINRACE_KEEP_REPLAYS_DAYS", "10").await;
    restart("BINRACE_KEEP_ROOMS_DAYS", "3").await;
    server.read("/api/site").await.assert_has(json!({"retention_ms": 10 * DAY_MS, "room_retention_ms": 3 * DAY_MS}));
    server.read(&room).await;

    clock.skip(4 * DAY_MS);

    eventually("the room is deleted", async || {
        clock.skip(600_000);
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
        (journal_of(&mut server, store, &racer.code).await == (0, 0)).then_some(())
    })
    .await;
    server.get(&room).await.assert_refused(404, "no_such_room");
    assert_eq!(server.replay(&round).await, replay);
    server.read(&challenge).await;
    clock.skip(7 * DAY_MS);
    eventually("the replay is gone", async || {
        (server.get(&format!("/api/replays/{round}")).await.status == 404).then_some(())
    })
    .await;
    assert_eq!(racer.player.read("/api/me").await["solved"], 1);
}
