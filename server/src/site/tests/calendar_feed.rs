use serde_json::json;

use super::world::*;
use crate::store::scratch::{Scratch, on_both_stores};

on_both_stores!(
    a_feed_with_no_event_is_still_a_calendar,
    an_event_has_its_link_where_google_calendar_shows_it,
    a_title_names_the_calendar_and_its_events_and_stays_text,
    a_clubs_event_stays_once_it_has_begun_and_its_host_is_erased,
);

/// With its long lines joined again.
async fn feed(world: &World, room: Option<&str>) -> String {
    world.site.calendar_feed(room, "https://example.org/a,b/").await.unwrap().replace("\r\n ", "")
}

async fn a_feed_with_no_event_is_still_a_calendar(scratch: Scratch) {
    let world = World::start(scratch, at("01-15T12:00+01"), &[]).await;
    let club = world.room(&world.person("Ana").await, json!({"mode": "tournament"})).await;

    for feed in [feed(&world, None).await, feed(&world, Some(&club)).await] {
        assert!(feed.contains("\r\nBEGIN:VTIMEZONE\r\n") && !feed.contains("VEVENT"), "{feed}");
    }
}

async fn an_event_has_its_link_where_google_calendar_shows_it(scratch: Scratch) {
    let world = World::start(scratch, at("01-15T12:00+01"), &["19:00"]).await;

    let feed = feed(&world, None).await;

    assert!(feed.contains("\r\nDESCRIPTION:Play at https://example.org/a\\,b/tournaments\r\n"), "{feed}");
}

async fn a_title_names_the_calendar_and_its_events_and_stays_text(scratch: Scratch) {
    let world = World::start(scratch, at("01-15T12:00+01"), &[]).await;
    let title = format!("Cup; 1,2 {}", "杯".repeat(50));
    let settings = json!({"title": title, "starts_at": at("01-16T12:00+01")});
    let club = world.room(&world.person("Ana").await, json!({"mode": "tournament", "settings": settings})).await;

    let feed = feed(&world, Some(&club)).await;

    for property in ["X-WR-CALNAME", "SUMMARY"] {
        assert!(feed.contains(&format!("\r\n{property}:Cup\\; 1\\,2 {}\r\n", "杯".repeat(50))), "{feed}");
    }
}

async fn a_clubs_event_stays_once_it_has_begun_and_its_host_is_erased(scratch: Scratch) {
    let start = at("01-15T12:00:30+01");
    let world = World::start(scratch, start - 30_000, &[]).await;
    let (ana, ben) = (world.person("Ana").await, world.person("Ben").await);
    let settings = json!({"starts_at": start, "countdown_s": 0, "rounds": [{"width": 6}]});
    let club = world.room(&ana, json!({"mode": "tournament", "settings": settings})).await;
    let events = async || {
        let feed = feed(&world, Some(&club)).await;
        feed.lines().filter(|line| line.starts_with("UID") || line.starts_with("DTSTART")).collect::<String>()
    };
    let planned = events().await;
    assert!(planned.ends_with(&format!("DTSTART:{YEAR}0115T110030Z")), "{planned}");
    let mut seated = world.join(&club, &ben).await;
    world.site.erase(&ana.player.id).await.unwrap();

    world.set_time(start);
    let state = seated.next(json!({"phase": "racing"})).await;
    assert_eq!(events().await, planned);
    seated.solve(&state).await;
    assert_eq!(events().await, planned);
}
