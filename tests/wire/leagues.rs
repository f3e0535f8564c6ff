//! Leagues: their members, their tables, and their members as ghosts.

use binrace_test_support::*;

/// The league's path.
async fn found(owner: &Player, request: Value) -> String {
    format!("/api/leagues/{}", owner.post("/api/leagues", request).await.json(201)["code"].text())
}

async fn join(player: &Player, league: &str) -> Reply {
    player.post_empty(&format!("{league}/members")).await
}

async fn remove(caller: &Player, league: &str, member: &Player) -> Reply {
    caller.request("DELETE", &format!("{league}/members/{}", member.id), "").await
}

async fn family<const N: usize>(server: &Server, names: [&str; N]) -> (String, [Player; N]) {
    let people = join_all(names.map(|name| server.player(name))).await;
    let league = found(&people[0], json!({"name": "Family", "kind": "mini"})).await;
    for person in &people {
        join(person, &league).await.assert_status(200);
    }
    (league, people.try_into().ok().unwrap())
}

async fn mini(player: &Player) -> Racer {
    player.daily(json!({"kind": "mini"})).await
}

#[track_caller]
fn assert_reason(reply: Reply, status: u16, key: &str) {
    assert_eq!(reply.json(status)["error"]["reason"]["key"], key);
}

#[apply(on_both_stores)]
async fn members_compare_their_times_and_see_a_replay_only_once_they_have_solved_it(store: Store) {
    let mut server = Server::on(store).await;
    let (league, [ana, ben]) = family(&server, ["Ana", "Ben"]).await;
    let mut anas = mini(&ana).await;
    anas.hint().await;
    let ana_ms = anas.finish().await;
    ben.daily(json!({})).await.finish().await;
    server.crash_and_restart().await;

    ben.read(&league).await.assert_has(json!({
        "name": "Family", "owner": ana.id, "members": [{"name": "Ana"}, {"name": "Ben"}],
        "today": [{"rank": 1, "player": {"id": ana.id}, "value": ana_ms, "round_id": null}],
        "week": [{"rank": 1, "player": {"id": ana.id}, "value": 1}],
    }));

    let ben_ms = mini(&ben).await.finish().await;
    ben.read(&league).await.assert_has(json!({
        "today": [{"rank": 1, "value": ben_ms}, {"rank": 2, "value": ana_ms, "round_id": anas.round_id()}],
        "week": [{"player": {"name": "Ben"}, "value": 2}, {"player": {"name": "Ana"}, "value": 1}],
        "head_to_head": [{"player": {"name": "Ana"}, "wins": 1, "losses": 0}],
    }));
}

#[tokio::test]
async fn a_time_that_the_public_board_leaves_out_counts_among_friends() {
    let server = Launch::on(Store::Embedded).variable("BINRACE_MIN_CELL_MS", "60000").start().await;
    let (league, [ana]) = family(&server, ["Ana"]).await;

    let time_ms = mini(&ana).await.finish().await;

    assert_eq!(server.board("daily?kind=mini").await["total"], 0);
    assert_eq!(ana.read(&league).await["today"].each("/value"), json!([time_ms]));
}

#[apply(on_both_stores)]
async fn those_who_went_before_the_start_are_ghosts_and_stay_out_of_the_replay(store: Store) {
    let server = Server::on(store).await;
    let (_, [ana, ben, _cleo]) = family(&server, ["Ana", "Ben", "Cleo"]).await;
    let stranger = server.player("Sam").await;
    ben.post("/api/daily", json!({"kind": "mini"})).await.assert_status(200);
    let (mut anas, mut sams) = (mini(&ana).await, mini(&stranger).await);
    let ana_ms = anas.finish().await;
    sams.finish().await;
    ana.replay(&anas.round_id()).await;

    let mut bens = mini(&ben).await;

    bens.state.assert_has(json!({"players": [{"name": "Ben"}, {"name": "Ana", "kind": "ghost"}]}));
    assert_eq!(mini(&server.player("Tom").await).await.state["players"].list().len(), 1);
    bens.hint().await;
    assert!(bens.heard.iter().all(|message| message["type"] != "grids"));
    bens.finish().await;
    bens.phase("results").await;
    assert_eq!(bens.state["players"][1]["time_ms"], ana_ms);
    let replay = stranger.replay(&bens.round_id()).await;
    replay["players"].assert_has(json!([{"name": "Ben", "rank": 1}]));
    assert!(!replay.to_string().contains(&ana.id));
    stranger.get(&format!("/api/replays/{}/reviews/ghost-{}", bens.round_id(), ana.id)).await.assert_status(404);
}

#[tokio::test]
async fn a_league_is_private_and_only_its_owner_manages_it() {
    let server = Server::start().await;
    let (league, [ana, ben]) = family(&server, ["Ana", "Ben"]).await;
    let stranger = server.player("Sam").await;

    server.get(&league).await.assert_refused(401, "unauthorized");
    assert_reason(stranger.get(&league).await, 403, "not_a_member");
    let invite = server.read(&format!("{league}/invite")).await;
    assert_eq!(invite, json!({"code": invite["code"], "name": "Family", "kind": "mini", "member_count": 2}));
    assert_reason(join(&stranger, "/api/leagues/nosuchleague").await, 404, "no_such_league");
    for caller in [&ben, &stranger] {
        assert_reason(remove(caller, &league, &ana).await, 403, "not_league_owner");
        assert_reason(caller.post_empty(&format!("{league}/link")).await, 403, "not_league_owner");
        let takeover = json!({"owner": caller.id}).to_string();
        assert_reason(caller.request("PATCH", &league, takeover).await, 403, "not_league_owner");
    }
    for (name, key) in [(" ".to_owned(), "name_invisible"), ("x".repeat(41), "name_too_long")] {
        assert_reason(ana.post("/api/leagues", json!({"name": name})).await, 400, key);
    }
    assert_reason(
        ana.request("PATCH", &league, json!({"owner": stranger.id}).to_string()).await,
        404,
        "no_such_member",
    );

    ana.request("PATCH", &league, json!({"owner": ben.id, "name": "Ours"}).to_string()).await.assert_status(200);
    ana.read(&league).await.assert_has(json!({"owner": ben.id, "name": "Ours"}));
    assert_reason(remove(&ana, &league, &ben).await, 403, "not_league_owner");
}

#[apply(on_both_stores)]
async fn a_removed_member_needs_a_new_link_and_the_old_one_serves_only_members(store: Store) {
    let server = Server::on(store).await;
    let (old, [ana, ben, cleo]) = family(&server, ["Ana", "Ben", "Cleo"]).await;

    remove(&ana, &old, &ben).await.assert_status(204);
    assert_reason(ben.get(&old).await, 403, "not_a_member");
    assert_reason(join(&ben, &old).await, 403, "removed_from_league");
    assert_eq!(ben.read("/api/me/profile").await["leagues"], json!([]));

    let code = ana.post_empty(&format!("{old}/link")).await.json(200)["code"].take();
    assert_reason(join(&ben, &old).await, 404, "no_such_league");
    assert_reason(server.get(&format!("{old}/invite")).await, 404, "no_such_league");
    assert_eq!(cleo.read(&old).await["code"], code);
    assert_eq!(cleo.read("/api/me/profile").await["leagues"].each("/code"), json!([code]));
    join(&ben, &format!("/api/leagues/{}", code.text())).await.assert_status(200);
}

#[apply(on_both_stores)]
async fn a_league_outlives_its_owner_and_ends_with_its_last_member(store: Store) {
    let server = Server::on(store).await;
    let (league, [ana, ben, cleo, dan]) = family(&server, ["Ana", "Ben", "Cleo", "Dan"]).await;
    mini(&ana).await.finish().await;

    ana.erase().await;
    let after = dan.read(&league).await;
    assert!(!after.to_string().contains(&ana.id), "{after}");
    after.assert_has(json!({"owner": ben.id, "today": [], "week": []}));

    server.operate(Program::Current, &["ban", &ben.id]).await.unwrap();
    assert_eq!(dan.read(&league).await["members"].each("/name"), json!(["Cleo", "Dan"]));
    for member in [&ben, &dan, &cleo] {
        remove(&cleo, &league, member).await.assert_status(204);
    }
    assert_reason(join(&dan, &league).await, 404, "no_such_league");
}

#[tokio::test]
async fn a_player_is_in_twenty_leagues_at_most() {
    let server = Server::start().await;
    let (first, [_ana, ben]) = family(&server, ["Ana", "Ben"]).await;
    for _ in 1..20 {
        found(&ben, json!({"name": "More"})).await;
    }

    assert_reason(ben.post("/api/leagues", json!({"name": "Too many"})).await, 400, "too_many_leagues");
    join(&ben, &first).await.assert_status(200);
    remove(&ben, &first, &ben).await.assert_status(204);
    found(&ben, json!({"name": "In its place"})).await;
    assert_reason(join(&ben, &first).await, 400, "too_many_leagues");
}

#[tokio::test]
async fn a_backup_takes_a_league_to_the_other_store() {
    let server = Server::start().await;
    let (league, [ana, _ben]) = family(&server, ["Ana", "Ben"]).await;
    mini(&ana).await.finish().await;
    let (redis, file) = (RedisServer::lasting().await, server.home().join("backup.gz"));
    let (url, file) = (redis.url(), file.to_str().unwrap());

    server.operate(Program::Current, &["backup", file]).await.unwrap();
    printed(binrace(server.home()).args(["restore", file, "--redis", &url])).await.unwrap();

    let timezone = server.read("/api/site").await["timezone"].take();
    let restored = Launch::bare().arguments(&["serve", "--redis", &url, "--timezone", timezone.text()]).start().await;
    assert_eq!(restored.with_token(&ana.token).read(&league).await, ana.read(&league).await);
}

#[apply(on_both_stores)]
async fn the_profile_lists_the_races_and_clubs_that_a_player_was_in(store: Store) {
    let server = Server::on(store).await;
    let [ana, ben] = [server.player("Ana").await, server.player("Ben").await];
    let lists = async |player: &Player, code: &str| {
        player.read_when("/api/me/profile", |profile| profile["rooms"][0]["code"] == code).await["rooms"].each("/code")
    };
    let club = ana.make_room("tournament", json!({})).await.code;
    ben.join(&club).await;
    let mut expected = vec![club.clone()];
    assert_eq!(lists(&ben, &club).await, json!(expected));

    for _ in 0..6 {
        let race = ana.make_room("race", json!({})).await.code;
        ben.join(&race).await;
        expected.insert(0, race);
        expected.drain(5.min(expected.len() - 1)..expected.len() - 1);
        assert_eq!(lists(&ben, &expected[0]).await, json!(expected));
        assert_eq!(lists(&ana, &expected[0]).await, json!(expected));
    }
}
