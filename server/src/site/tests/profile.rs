use serde_json::json;

use super::world::*;
use crate::store::REMEMBERED_ROOMS;
use crate::store::scratch::{Scratch, on_both_stores};

on_both_stores!(a_club_and_an_unfinished_game_stay_on_the_profile_however_many_rooms_follow);

async fn a_club_and_an_unfinished_game_stay_on_the_profile_however_many_rooms_follow(scratch: Scratch) {
    let world = World::start(scratch, at("01-15T12:00+01"), &[]).await;
    let ana = world.person("Ana").await;
    let make = async |mode| {
        let request = serde_json::from_value(json!({"mode": mode, "settings": {"countdown_s": 0}})).unwrap();
        world.site.create_room(&ana.player.id, request).await.unwrap().code
    };
    let (club, unfinished) = (make("tournament").await, make("solo").await);
    let mut seated = world.join(&unfinished, &ana).await;
    seated.send(json!({"type": "start"})).await;
    seated.next(json!({"phase": "racing"})).await;

    for _ in 0..2 * REMEMBERED_ROOMS {
        make("solo").await;
    }

    let profile = world.site.profile(&ana.player.id).await.unwrap();
    assert_eq!(profile.clubs.iter().map(|room| &room.code).collect::<Vec<_>>(), [&club]);
    assert_eq!(profile.unfinished.iter().map(|game| &game.code).collect::<Vec<_>>(), [&unfinished]);
}
