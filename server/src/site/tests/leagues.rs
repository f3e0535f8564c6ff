use binrace_game::records::{DAY_MS, Daily, DailyKind, DailyMark, GameResult, Millis, Mode, RoundId};
use binrace_protocol::{League, NewLeague};
use jiff::ToSpan;
use jiff::civil::Date;
use serde_json::Value;

use super::world::*;
use crate::store::contract::samples::solve;
use crate::store::scratch::{Scratch, on_both_stores};

on_both_stores!(
    a_week_forgives_one_missed_day_and_then_has_a_winner,
    weeks_in_which_nobody_looked_still_have_their_winners,
    a_member_counts_from_the_day_of_joining_and_until_leaving,
    only_a_first_attempt_that_was_begun_on_its_day_counts,
);

/// Noon on a Monday, and so many days on.
fn noon(day: i64) -> Millis {
    at("04-04T12:00:00+02") + day * DAY_MS
}

fn date(day: i64) -> Date {
    format!("{YEAR}-04-04").parse::<Date>().unwrap() + day.days()
}

async fn family<const N: usize>(scratch: Scratch, names: [&str; N]) -> (World, String, [Person; N]) {
    let (world, mut people) = (World::start(scratch, noon(0), &[]).await, Vec::new());
    for name in names {
        people.push(world.person(name).await);
    }
    let request = NewLeague::builder().name("Family".to_owned()).build();
    let code = world.site.found_league(&people[0].player.id, request).await.unwrap().code;
    for person in &people {
        world.site.join_league(&code, &person.player.id).await.unwrap();
    }
    (world, code, people.try_into().ok().unwrap())
}

async fn record(world: &World, person: &Person, day: i64, seconds: Millis) {
    let result = GameResult {
        mode: Mode::Daily,
        daily: Some(DailyMark { puzzle: Daily::classic(date(day)), keeps_streak: true, on_the_day: true }),
        scores: Vec::new(),
        ..solve(&person.player.id, RoundId::random().as_str(), noon(day), seconds * 1000)
    };
    world.site.store().record_results(&[result]).await.unwrap();
}

async fn read_on(world: &World, code: &str, reader: &Person, day: i64) -> League {
    world.set_time(noon(day));
    world.site.league(code, &reader.player.id).await.unwrap()
}

fn week(league: &League) -> Vec<(u32, &str, u32)> {
    league.week.iter().map(|row| (row.rank, &*row.player.name, row.value)).collect()
}

fn winners(league: &League) -> Vec<(Date, &str, u32)> {
    let weeks = league.winners.iter();
    weeks
        .flat_map(|week| week.players.iter().map(|who| (week.week_starts.parse().unwrap(), &*who.name, week.points)))
        .collect()
}

async fn a_week_forgives_one_missed_day_and_then_has_a_winner(scratch: Scratch) {
    let (world, code, [ana, ben, cleo]) = family(scratch, ["Ana", "Ben", "Cleo"]).await;
    // Ben misses Wednesday, and beats Ana on four of the other six days.
    for (day, bens) in (0..).zip([50, 70, 0, 50, 70, 50, 50]) {
        record(&world, &ana, day, 60).await;
        record(&world, &cleo, day, 90).await;
        if bens > 0 {
            record(&world, &ben, day, bens).await;
        }
        assert_eq!(read_on(&world, &code, &ana, day).await.winners, []);
    }

    let sunday = read_on(&world, &code, &ana, 6).await;
    assert_eq!(week(&sunday), [(1, "Ben", 16), (2, "Ana", 14), (3, "Cleo", 6)]);
    assert_eq!([&sunday.week[0].days, &sunday.week[1].days], [&[3, 2, 0, 3, 2, 3, 3], &[2, 3, 2, 2, 3, 2, 2]]);
    let records = sunday.head_to_head.iter().map(|record| (&*record.player.name, record.wins, record.losses));
    assert_eq!(Vec::from_iter(records), [("Cleo", 7, 0), ("Ben", 2, 4)]);

    for day in [7, 8, 9, 13] {
        let later = read_on(&world, &code, &cleo, day).await;
        assert_eq!((week(&later), winners(&later)), (vec![], vec![(date(0), "Ben", 16)]));
        assert_eq!(later.week_starts, date(7).to_string());
        assert_eq!(later.yesterday.len(), if day == 7 { 3 } else { 0 });
    }
}

async fn weeks_in_which_nobody_looked_still_have_their_winners(scratch: Scratch) {
    let (world, code, [ana, ben]) = family(scratch, ["Ana", "Ben"]).await;
    for (person, day, seconds) in [(&ana, 1, 60), (&ben, 1, 61), (&ben, 16, 60), (&ana, 60, 45), (&ben, 60, 45)] {
        record(&world, person, day, seconds).await;
    }

    let league = read_on(&world, &code, &ana, 70).await;

    let mut found = winners(&league);
    found.sort();
    assert_eq!(found, [(date(0), "Ana", 2), (date(14), "Ben", 1), (date(56), "Ana", 1), (date(56), "Ben", 1)]);
    assert_eq!((league.head_to_head[0].wins, league.head_to_head[0].losses), (0, 0), "day 1 is over 28 days ago");
    world.site.erase(&ben.player.id).await.unwrap();
    assert_eq!(winners(&read_on(&world, &code, &ana, 70).await), [(date(56), "Ana", 1), (date(0), "Ana", 2)]);
}

async fn a_member_counts_from_the_day_of_joining_and_until_leaving(scratch: Scratch) {
    let (world, code, [ana]) = family(scratch, ["Ana"]).await;
    let ben = world.person("Ben").await;
    let bens = &ben.player.id;
    for day in 0..3 {
        record(&world, &ana, day, 60).await;
        record(&world, &ben, day, 30).await;
    }
    world.set_time(noon(2));

    world.site.join_league(&code, bens).await.unwrap();
    assert_eq!(week(&read_on(&world, &code, &ana, 5).await), [(1, "Ana", 3), (2, "Ben", 2)]);

    world.site.remove_member(&code, bens, bens).await.unwrap();
    assert_eq!(week(&read_on(&world, &code, &ana, 5).await), [(1, "Ana", 3)]);
    world.site.join_league(&code, bens).await.unwrap();
    assert_eq!(week(&read_on(&world, &code, &ana, 5).await), [(1, "Ana", 3)]);
}

async fn begin(world: &World, person: &Person, day: i64) -> (Seated, Value) {
    let date = date(day).to_string();
    let room = world.site.daily_room(&person.player.id, DailyKind::Classic, Some(&date)).await.unwrap();
    let mut seated = world.join(&room.code, person).await;
    let state = seated.start().await;
    (seated, state)
}

async fn only_a_first_attempt_that_was_begun_on_its_day_counts(scratch: Scratch) {
    let (world, code, [ana, ben, cleo]) = family(scratch, ["Ana", "Ben", "Cleo"]).await;
    let (mut bens, state) = begin(&world, &ben, 0).await;
    bens.give_up(&state).await;
    let again = world.site.carry_on(&round_of(&state), &ben.player.id).await.unwrap();
    let mut bens = world.join(&again.code, &ben).await;
    let state = bens.start().await;
    bens.solve(&state).await;
    let (mut anas, over_midnight) = begin(&world, &ana, 0).await;

    world.set_time(noon(1));
    anas.solve(&over_midnight).await;
    let (mut cleos, state) = begin(&world, &cleo, 0).await;
    cleos.solve(&state).await;

    assert_eq!(week(&read_on(&world, &code, &ana, 1).await), [(1, "Ana", 1)]);
}
