//! A room's life in memory and in the store: a panic, being put away, and expiring.

use binrace_game::records::{DAY_MS, Retention, RoomCode, SECOND_MS, WatchCode};
use binrace_protocol::{NewRoom, close};
use futures_util::FutureExt;
use futures_util::future::join_all;
use serde_json::{Value, json};

use super::world::{Person, Seated, World, at};
use crate::store::Lease;
use crate::store::scratch::{Scratch, eventually, on_both_stores};

on_both_stores!(
    a_panic_in_one_room_takes_down_no_other,
    a_panic_in_a_move_takes_the_room_down_too,
    a_move_overtakes_no_message_that_waits_for_the_room,
    what_a_room_takes_just_before_a_shutdown_is_answered,
    a_room_that_is_put_away_gives_up_its_lease,
    rooms_that_stay_due_do_not_hide_the_rest_of_the_agenda,
    expired_rooms_and_replays_leave_nothing_behind,
);

async fn begin(world: &World, host: &Person, request: Value) -> (RoomCode, Seated, Value) {
    let request: NewRoom = serde_json::from_value(request).unwrap();
    let code = world.site.create_room(&host.player.id, request).await.unwrap().code;
    let mut seated = world.join(&code, host).await;
    seated.send(json!({"type": "start"})).await;
    let state = seated.next(json!({"type": "state", "phase": "racing"})).await;
    (code.as_str().into(), seated, state)
}

fn quick(mode: &str, public: bool) -> Value {
    json!({"mode": mode, "settings": {"width": 6, "countdown_s": 0, "public": public}})
}

async fn a_panic_in_one_room_takes_down_no_other(scratch: Scratch) {
    let world = World::start(scratch, at("06-01T12:00:00Z"), &[]).await;
    let (ana, ben) = (world.person("Ana").await, world.person("Ben").await);
    let (doomed, in_doomed, shown) = begin(&world, &ana, quick("race", false)).await;
    let (_, mut in_other, other) = begin(&world, &ben, quick("race", false)).await;

    // A look runs inside the room's task. Once that is gone, it is taken again from the journal.
    let panic_if_running = |room: &binrace_game::Room| assert!(room.is_empty(), "a fault in one room");
    world.site.rooms.inspect(&doomed, panic_if_running).await.unwrap();

    assert_eq!(in_doomed.closed().await, close::TRY_AGAIN);
    in_other.solve(&other).await;
    let mut back = world.join(doomed.as_str(), &ana).await;
    let state = back.next(json!({"type": "state", "round_id": shown["round_id"], "puzzle": shown["puzzle"]})).await;
    back.solve(&state).await;
}

fn erasing_a_cell(state: &Value, seq: u64) -> Value {
    let rows = state["puzzle"]["grid"].as_array().unwrap().iter().enumerate();
    let (row, col) = rows.filter_map(|(row, text)| Some((row, text.as_str()?.find('.')?))).next_back().unwrap();
    json!({"type": "move", "round_id": state["round_id"], "seq": seq, "row": row, "col": col, "value": null})
}

/// The move runs on its sender's task, where the overflow check of a test build panics.
async fn a_panic_in_a_move_takes_the_room_down_too(scratch: Scratch) {
    let world = World::start(scratch, at("06-01T12:00:00Z"), &[]).await;
    let ana = world.person("Ana").await;
    let (code, seated, shown) = begin(&world, &ana, quick("race", false)).await;

    world.at_the_end_of_time(|| seated.send(erasing_a_cell(&shown, 1)).now_or_never()).unwrap();

    assert_eq!(seated.closed().await, close::TRY_AGAIN);
    let mut back = world.join(code.as_str(), &ana).await;
    let state = back.next(json!({"type": "state", "phase": "racing", "round_id": shown["round_id"]})).await;
    back.solve(&state).await;
}

async fn a_move_overtakes_no_message_that_waits_for_the_room(scratch: Scratch) {
    let world = World::start(scratch, at("06-01T12:00:00Z"), &[]).await;
    let (_, mut seated, state) = begin(&world, &world.person("Ana").await, quick("race", false)).await;

    seated.send(json!({"type": "ping", "at": 7})).await;
    seated.send(erasing_a_cell(&state, 1)).await;

    seated.next(json!({"type": "pong"})).await;
    seated.next(json!({"type": "moved", "seq": 1})).await;
}

async fn what_a_room_takes_just_before_a_shutdown_is_answered(scratch: Scratch) {
    let world = World::start(scratch, at("06-01T12:00:00Z"), &[]).await;
    let (_, seated, _) = begin(&world, &world.person("Ana").await, quick("race", false)).await;

    seated.send(json!({"type": "leave"})).await;
    world.site.rooms.stop().await;

    assert_eq!(seated.closed().await, close::LEFT);
}

async fn a_room_that_is_put_away_gives_up_its_lease(scratch: Scratch) {
    let world = World::start(scratch, at("06-01T12:00:00Z"), &[]).await;
    let (code, seated, _) = begin(&world, &world.person("Ana").await, quick("solo", false)).await;
    let lease = async || world.site.store().lease(&code).await.unwrap();
    assert!(matches!(lease().await, Lease::Held(_)));

    seated.send(json!({"type": "leave"})).await;

    eventually("the room is free", async || {
        world.set_time(world.site.node.clock.now() + 10 * SECOND_MS);
        (lease().await == Lease::Free && !world.site.rooms.is_running(code.as_str())).then_some(())
    })
    .await;
}

async fn rooms_that_stay_due_do_not_hide_the_rest_of_the_agenda(scratch: Scratch) {
    let (store, stuck) = (scratch.store.clone(), 250);
    let unreadable = async |_| {
        let code = RoomCode::random();
        store.create_room(&code, &WatchCode::random(), "unreadable").await.unwrap();
        store.schedule(&code, Some(0)).await.unwrap();
    };
    join_all((0..stuck).map(unreadable)).await;
    store.schedule(&"nowhere".into(), Some(1)).await.unwrap();

    let world = World::start(scratch, at("06-01T12:00:00Z"), &[]).await;

    eventually("the last entry is seen to", async || {
        world.set_time(world.site.node.clock.now() + SECOND_MS);
        (store.due(1, 1000).await.unwrap().len() == stuck).then_some(())
    })
    .await;
}

/// It lies in the past, since Redis expires replays by its own clock.
async fn expired_rooms_and_replays_leave_nothing_behind(scratch: Scratch) {
    let began = scratch.store.now().await.unwrap() - Retention::USUAL.rooms_ms - 10 * DAY_MS;
    let world = World::start(scratch, began, &[]).await;
    let (store, at_first) = (world.site.store(), world.scratch.footprint().await);
    let ana = world.person("Ana").await;
    for request in [quick("race", true), quick("solo", false)] {
        let (_, mut seated, state) = begin(&world, &ana, request).await;
        seated.solve(&state).await;
        seated.send(json!({"type": "leave"})).await;
        seated.closed().await;
    }
    let never_joined = serde_json::from_value(json!({"mode": "tournament"})).unwrap();
    world.site.create_room(&ana.player.id, never_joined).await.unwrap();
    assert_eq!(store.remembered_rooms(&ana.player.id).await.unwrap().len(), 2);

    world.set_time(began + Retention::USUAL.rooms_ms);

    let time_passes = || world.set_time(world.site.node.clock.now() + 600 * SECOND_MS);
    eventually("the rooms are forgotten", async || {
        time_passes();
        store.remembered_rooms(&ana.player.id).await.unwrap().is_empty().then_some(())
    })
    .await;
    assert_eq!(store.recent_results(&ana.player.id, 10).await.unwrap().len(), 2, "results are kept for good");
    store.erase_player(&ana.player.id).await.unwrap();
    eventually("nothing else is left", async || {
        time_passes();
        (world.scratch.footprint().await == at_first).then_some(())
    })
    .await;
}
