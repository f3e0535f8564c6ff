//! Nodes on one Redis are one site.

use crate::nodes::*;
use binrace_test_support::*;

#[tokio::test]
async fn friends_on_different_nodes_share_a_room_a_list_and_boards() {
    let (_redis, owner, other) = two_nodes().await;
    let (room, mut ana, ben) = race_across(&owner, &other, json!({"public": true})).await;
    let mut spectator = other.spectator(&room.watch_code).await;

    ana.play_right(1).await;

    spectator.until("Ana's move", |spectator| spectator.filled[&ana.id] == 1).await;
    let listed = other.read_when("/api/rooms", |list| list["rooms"][0]["entrants"] == 2).await;
    assert_eq!(listed["rooms"].each("/code"), json!([room.code]));
    finish_and_count(&other, ana, ben).await;
    let among_them = format!("fastest?size=6&room={}", room.code);
    assert_eq!(other.board(&among_them).await["total"], 2);
    assert_eq!(other.board(&among_them).await, owner.board(&among_them).await);
}

#[tokio::test]
async fn the_daily_is_one_puzzle_even_when_two_nodes_draw_it_at_once() {
    let (_redis, one, other) = two_nodes().await;
    let (ana, ben) = (one.player("Ana").await, other.player("Ben").await);

    let (ana, ben) = tokio::join!(ana.daily(json!({})), ben.daily(json!({})));

    assert_eq!(ana.state["puzzle"], ben.state["puzzle"]);
    assert_eq!(other.serving(&ana.player).post("/api/daily", json!({})).await.json(200)["code"], ana.code);
}

#[tokio::test]
async fn the_tournament_runs_once_for_all_nodes_and_outlives_the_one_that_began_it() {
    let redis = RedisServer::lasting().await;
    let starts_at = (now_ms() / 1000 + 7) * 1000;
    let launch = || Node::launch().tournament_at(starts_at).arguments(&["--tournament-break-s", "0"]);
    let mut owner = Node::start(launch(), &redis.url(), Port::reserve()).await;
    let other = Node::start(launch(), &redis.url(), Port::reserve()).await;
    let listed = other.read("/api/tournaments").await["tournaments"][0].clone();
    let code = listed["code"].text();
    let (mut ana, mut ben) = (owner.player("Ana").await.join(code).await, other.player("Ben").await.join(code).await);

    for round in 1..=3 {
        Room::begin([&mut ana, &mut ben]).await;
        assert_eq!((&ana.state["round"], &ana.state["puzzle"]), (&json!(round), &ben.state["puzzle"]));
        ana.finish().await;
        if round == 2 {
            owner.kill().await;
            other.take_back(&mut ana).await;
            other.take_back(&mut ben).await;
        }
        ben.finish().await;
    }

    let past = other.read_when("/api/tournaments/past", |past| past["tournaments"] != json!([])).await;
    past["tournaments"].assert_has(json!([{"id": listed["id"], "entrants": 2, "outcome": "held"}]));
    assert_eq!(past["tournaments"][0]["round_ids"].list().len(), 3);
    assert_eq!(other.board(&format!("tournament?id={}", listed["id"].text())).await["total"], 2);
    assert_eq!(other.board("solved").await["entries"].each("/value"), json!([3, 3]));
}

#[tokio::test]
async fn a_deadline_does_not_move_a_room_whose_owner_is_alive() {
    let (redis, owner, other) = two_nodes().await;
    let (room, mut ana, mut ben) = race_across(&owner, &other, json!({"time_limit_s": 1})).await;
    let claim = claim_on(&redis, &room).await;

    // The owner is silent for less than a heartbeat, so the other node sees the room due.
    clock_reaches(ana.state["ends_at"].int() - 200).await;
    owner.freeze();
    clock_reaches(now_ms() + 800).await;
    owner.thaw();

    ana.phase("results").await;
    ben.phase("results").await;
    assert_eq!(claim_on(&redis, &room).await, claim);
}

#[tokio::test]
async fn a_page_on_another_node_asks_the_owner_and_reads_no_journal() {
    let (redis, owner, other) = two_nodes().await;
    let (room, _ana, _ben) = lobby_across(&owner, &other, json!({})).await;

    for code in [&room.code, &room.watch_code] {
        let path = format!("/api/rooms/{code}");
        // The journal is the fallback for an owner that is too busy to answer.
        let summary = eventually("a page is served without the journal", async || {
            redis.ask::<()>("CONFIG RESETSTAT").await;
            let summary = other.read(&path).await;
            (!redis.ask::<String>("INFO commandstats").await.contains("cmdstat_lrange")).then_some(summary)
        })
        .await;

        summary.assert_has(json!({"code": code, "connected": 2, "host": {"name": "Ana"}}));
        assert_eq!(summary, owner.read(&path).await);
    }
}

#[tokio::test]
async fn nodes_that_disagree_on_the_zone_or_the_schedule_both_say_so() {
    let redis = RedisServer::lasting().await;
    let start =
        async |flags: &[&str]| Node::start(Node::launch().arguments(flags), &redis.url(), Port::reserve()).await;
    let first = start(&["--timezone=UTC", "--tournament-at=19:00,08:00"]).await;
    let alike = start(&["--timezone=UTC", "--tournament-at=08:00:00,19:00"]).await;
    assert!(!alike.log().contains("disagree"));

    let odd = start(&["--timezone=Asia/Tokyo", "--tournament-at=off"]).await;

    assert_mentions(&odd.log(), "disagree on --timezone: it is Asia/Tokyo here, and UTC on the node at");
    assert_mentions(&odd.log(), "disagree on --tournament-at: it is off here, and 08:00:00,19:00:00 on the node at");
    first.logs(&format!("it is UTC here, and Asia/Tokyo on the node at {}", odd.address())).await;
}

#[tokio::test]
async fn people_who_ask_for_a_quick_race_through_different_nodes_meet() {
    let (_redis, first, second) = two_nodes().await;
    let (ana, ben) = (first.player("Ana").await, second.player("Ben").await);

    let (ana, ben) = tokio::join!(ana.quick_race(), ben.quick_race());

    assert_eq!(ana.round_id(), ben.round_id());
    assert_eq!(second.serving(&ana.player).ask_for_race().await, ana.code);
}

#[tokio::test]
async fn a_crowd_that_joins_a_league_through_two_nodes_fills_it_exactly() {
    let redis = RedisServer::lasting().await;
    let url = redis.url();
    let start = || Node::start(Node::launch().arguments(&["--no-rate-limits"]), &url, Port::reserve());
    let nodes = [start().await, start().await];
    let owner = nodes[0].player("Ana").await;
    let code = owner.post("/api/leagues", json!({"name": "School"})).await.json(201)["code"].take();
    let league = format!("/api/leagues/{}", code.text());
    let join = async |number: usize| {
        let pupil = nodes[number % 2].player("Pupil").await;
        let reply = pupil.post_empty(&format!("{league}/members")).await;
        (reply.status == 200).then_some(pupil.id).ok_or_else(|| reply.error()["reason"].take())
    };

    let mut outcomes = Vec::new();
    for wave in 0..13 {
        outcomes.extend(join_all((0..40).map(|number| join(wave * 40 + number))).await);
    }

    let members = nodes[1].serving(&owner).read(&league).await["members"].each("/id");
    let (admitted, refused): (Vec<_>, Vec<_>) = outcomes.into_iter().partition(Result::is_ok);
    assert!(admitted.into_iter().flatten().all(|id| members.list().contains(&json!(id))));
    assert_eq!((members.list().len(), refused), (500, vec![Err(json!({"key": "league_full", "most": 500})); 21]));
}
