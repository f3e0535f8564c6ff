//! A full tournament over real sockets: 10,000 entrants play a round, and each must be told their own place.
//!
//! `cargo test --release --test wire entrants_benchmark -- --ignored --nocapture`

use std::time::Instant;

use crate::harness::*;

const ENTRANTS: usize = 10_000;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "a benchmark"]
async fn a_full_tournament() {
    allow_many_sockets();
    let server = Launch::on(Store::Embedded).arguments(&["--no-rate-limits"]).start().await;
    let (room, [host]) = server.seated("tournament", ["Host"], json!({"rounds": [{"width": 4}]})).await;
    let began = Instant::now();
    let mut entrants = server.crowd(&room.code, ENTRANTS - 1).await;
    entrants.push(host);
    println!("signed up and seated in {:.1?}", began.elapsed());
    server.player("Late").await.knock(&room.code).await.assert_turned_away("room_full").await;

    let began = Instant::now();
    entrants.last_mut().unwrap().say("start").await;
    let play = async |mut entrant: Racer| {
        entrant.begin_and_finish().await;
        let podium = entrant.state_where("the podium", |state| state["tournament"]["over"] == true).await;
        let place = podium["you"]["place"].int();
        assert_eq!(podium["players"].list().len(), if place <= 10 { 10 } else { 11 });
        (place, entrant)
    };
    let played = join_all(entrants.into_iter().map(play).map(tokio::spawn)).await;
    println!("played, saved and ranked in {:.1?}", began.elapsed());

    let mut places: Vec<_> = played.iter().map(|outcome| outcome.as_ref().unwrap().0).collect();
    places.sort_unstable();
    assert!(places.into_iter().eq(1..=ENTRANTS as i64));
}
