use binrace_game::records::{DailyKind, Millis, Retention};
use binrace_protocol::{ErrorCode, Status};
use serde_json::Value;

use super::world::*;
use crate::store::scratch::{Scratch, eventually, on_both_stores};

const HOUR: Millis = 3_600_000;

on_both_stores!(
    a_solve_across_midnight_counts_for_the_day_on_which_it_began,
    a_missed_day_can_be_made_up_on_the_next_and_no_later,
    the_day_turns_at_local_midnight_across_both_clock_changes,
    a_days_puzzle_is_the_same_for_everyone_and_after_a_restart,
    a_streak_that_missed_yesterday_says_that_it_can_be_saved,
    a_daily_that_was_given_up_is_finished_unranked,
    a_solved_daily_is_not_offered_again_once_its_room_has_expired,
);

fn date(day: &str) -> String {
    format!("{YEAR}-{day}")
}

/// Starts a day's puzzle now, and returns the `state` that shows it.
async fn begin(world: &World, person: &Person, day: &str) -> (Seated, Value) {
    let room = world.site.daily_room(&person.player.id, DailyKind::Classic, Some(&date(day))).await.unwrap();
    let mut seated = world.join(&room.code, person).await;
    let state = seated.start().await;
    (seated, state)
}

async fn solve(world: &World, person: &Person, day: &str) {
    let (mut seated, state) = begin(world, person, day).await;
    seated.solve(&state).await;
}

async fn streaks(world: &World, person: &Person) -> (u32, u32) {
    let me = world.site.me(person.player.clone()).await.unwrap();
    (me.streak, me.best_streak)
}

async fn a_solve_across_midnight_counts_for_the_day_on_which_it_began(scratch: Scratch) {
    let world = World::start(scratch, at("01-15T23:58+01"), &[]).await;
    let (ana, ben) = (world.person("Ana").await, world.person("Ben").await);
    let (mut seated, state) = begin(&world, &ana, "01-15").await;

    world.set_time(at("01-16T00:03+01"));
    seated.solve(&state).await;
    solve(&world, &ben, "01-15").await;

    assert_eq!(world.board("daily", &date("01-15")).await, [("Ana".to_owned(), 300_000)]);
    assert_eq!(world.board("daily", &date("01-16")).await, []);
    assert_eq!(world.board("solved", &date("01-15")).await, [("Ana".to_owned(), 1)]);
    assert_eq!(world.board("solved", &date("01-16")).await, [("Ben".to_owned(), 1)]);
    assert_eq!((streaks(&world, &ana).await, streaks(&world, &ben).await), ((1, 1), (1, 1)));
}

async fn a_missed_day_can_be_made_up_on_the_next_and_no_later(scratch: Scratch) {
    let world = World::start(scratch, at("01-10T12:00+01"), &[]).await;
    let ana = world.person("Ana").await;
    solve(&world, &ana, "01-10").await;

    world.set_time(at("01-12T12:00+01"));
    assert_eq!(streaks(&world, &ana).await, (1, 1), "yesterday's can still save it");
    solve(&world, &ana, "01-12").await;
    solve(&world, &ana, "01-11").await;
    assert_eq!(streaks(&world, &ana).await, (3, 3));

    world.set_time(at("01-15T00:00+01"));
    assert_eq!(streaks(&world, &ana).await, (0, 3));
    for day in ["01-13", "01-14", "01-15"] {
        solve(&world, &ana, day).await;
    }
    assert_eq!(streaks(&world, &ana).await, (2, 3));
    let history = world.site.daily_history(&ana.player.id, DailyKind::Classic, None).await.unwrap().solved;
    let marks: Vec<_> = history.iter().map(|daily| (daily.ranked, daily.keeps_streak)).collect();
    assert_eq!(marks, [(true, true), (false, true), (true, true), (false, false), (false, true), (true, true)]);
}

async fn the_day_turns_at_local_midnight_across_both_clock_changes(scratch: Scratch) {
    let world = World::start(scratch, at("03-01T00:00Z"), &[]).await;
    for (eve, day, morrow, midnight, hours) in
        [("03-26", "03-27", "03-28", at("03-27T00:00+01"), 23), ("10-29", "10-30", "10-31", at("10-30T00:00+02"), 25)]
    {
        let ana = world.person("Ana").await;
        world.set_time(midnight - 1);
        solve(&world, &ana, eve).await;

        world.set_time(midnight + hours * HOUR - 1);
        let info = world.site.info(String::new(), false, None);
        assert_eq!((info.today, info.day_ends_at), (date(day), midnight + hours * HOUR));
        let too_early = world.site.daily_room(&ana.player.id, DailyKind::Classic, Some(&date(morrow))).await;
        assert_eq!(too_early.unwrap_err().code, ErrorCode::NotFound);
        solve(&world, &ana, day).await;

        world.set_time(midnight + hours * HOUR);
        solve(&world, &ana, morrow).await;
        assert_eq!(streaks(&world, &ana).await, (3, 3));
        assert_eq!(world.board("daily", &date(day)).await.len(), 1);
    }
}

async fn a_days_puzzle_is_the_same_for_everyone_and_after_a_restart(scratch: Scratch) {
    let world = World::start(scratch, at("01-15T08:00+01"), &[]).await;
    let (ana, ben, cy) = (world.person("Ana").await, world.person("Ben").await, world.person("Cy").await);
    let ((_, for_ana), (_, for_ben)) = tokio::join!(begin(&world, &ana, "01-15"), begin(&world, &ben, "01-15"));

    let world = world.restart(at("01-15T12:00+01"), &[]).await;

    assert_eq!(for_ana["puzzle"], for_ben["puzzle"]);
    assert_eq!(begin(&world, &cy, "01-15").await.1["puzzle"], for_ana["puzzle"]);
    assert_ne!(begin(&world, &cy, "01-14").await.1["puzzle"], for_ana["puzzle"]);
}

async fn a_streak_that_missed_yesterday_says_that_it_can_be_saved(scratch: Scratch) {
    let world = World::start(scratch, at("01-10T12:00+01"), &[]).await;
    let ana = world.person("Ana").await;
    let warning = async || {
        let me = world.site.me(ana.player.clone()).await.unwrap();
        (me.streak_to_save, me.streak_broken)
    };
    solve(&world, &ana, "01-09").await;
    solve(&world, &ana, "01-10").await;
    world.set_time(at("01-11T23:59+01"));
    assert_eq!(warning().await, (0, false));

    world.set_time(at("01-12T00:00+01"));
    assert_eq!(warning().await, (2, true));
    solve(&world, &ana, "01-12").await;
    assert_eq!(warning().await, (2, false), "today's has begun a new streak");
    solve(&world, &ana, "01-11").await;
    assert_eq!((warning().await, streaks(&world, &ana).await), ((0, false), (4, 4)));
}

async fn a_daily_that_was_given_up_is_finished_unranked(scratch: Scratch) {
    let world = World::start(scratch, at("01-15T12:00+01"), &[]).await;
    let ana = world.person("Ana").await;
    let id = &ana.player.id;
    let today = async || {
        world
            .site
            .daily_history(id, DailyKind::Classic, None)
            .await
            .unwrap()
            .today
            .map(|today| (today.status, today.ranked))
    };
    assert_eq!(today().await, Some((Status::Waiting, true)));
    let (mut seated, first) = begin(&world, &ana, "01-15").await;
    seated.play(&first, 7).await;
    assert_eq!(today().await, Some((Status::Racing, true)));
    seated.give_up(&first).await;
    assert_eq!(today().await, Some((Status::GaveUp, true)));

    let code = world.site.carry_on(&round_of(&first), id).await.unwrap().code;
    let mut seated = world.join(&code, &ana).await;
    let second = seated.start().await;
    assert_eq!((&second["puzzle"], &second["players"][0]["filled"]), (&first["puzzle"], &7.into()));
    assert_eq!(today().await, Some((Status::Racing, false)));
    let replay = world.site.replay(&round_of(&first), crate::site::Viewer::Visitor(Some(id))).await;
    assert_eq!(replay.unwrap_err().code, ErrorCode::Unauthorized, "the replay holds the solution");
    seated.solve(&second).await;

    let history = world.site.daily_history(id, DailyKind::Classic, None).await.unwrap();
    assert_eq!((history.solved[0].ranked, history.solved[0].keeps_streak, history.today), (false, true, None));
    assert_eq!(world.board("daily", &date("01-15")).await, []);
    assert_eq!(world.site.daily_room(id, DailyKind::Classic, None).await.unwrap().code, code);
}

async fn a_solved_daily_is_not_offered_again_once_its_room_has_expired(scratch: Scratch) {
    let noon = at("01-15T12:00+01");
    let world = World::start(scratch, noon, &[]).await;
    let ana = world.person("Ana").await;
    solve(&world, &ana, "01-15").await;
    let code = world.site.daily_room(&ana.player.id, DailyKind::Classic, None).await.unwrap().code;

    let world = world.restart(noon + Retention::USUAL.rooms_ms + HOUR, &[]).await;
    eventually("the room has expired", async || world.site.room_summary(&code, None).await.err()).await;

    let refusal = world.site.daily_room(&ana.player.id, DailyKind::Classic, Some(&date("01-15"))).await.unwrap_err();
    assert!(refusal.message.contains("you have solved"), "{refusal:?}");
    assert_eq!(
        world.site.daily_history(&ana.player.id, DailyKind::Classic, None).await.unwrap().solved[0].finished_at,
        noon
    );
}
