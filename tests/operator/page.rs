//! The routes of the operator's page: who gets in, and what they can do.

use binrace_test_support::*;

use crate::holding::{cheat_until_held, judging_server};

async fn new_link(server: &Server) -> Value {
    let printed = server.operate(Program::Current, &["admin"]).await.unwrap();
    let (page, secret) = printed.trim().split_once('#').unwrap();
    assert_eq!(page, server.url("/admin"));
    json!({"secret": secret})
}

async fn sign_in(api: &Api, link: Value) -> Api {
    let reply = api.post("/api/admin/session", link).await;
    let cookie = reply.assert_status(204).header("set-cookie");
    assert!(cookie.contains("HttpOnly; SameSite=Strict"), "{cookie}");
    api.with_header("cookie", cookie.split(';').next().unwrap())
}

async fn act(operator: &Api, player: &Player, action: Value) {
    operator.post(&format!("/api/admin/players/{}", player.id), action).await.assert_status(204);
}

async fn report(by: &Player, about: &Player, fields: Value) -> Reply {
    by.post("/api/reports", merged(json!({"player": about.id, "reason": "name"}), fields)).await
}

#[apply(on_both_stores)]
async fn each_route_refuses_everyone_but_a_session_on_the_sites_own_page(store: Store) {
    let server = Server::on(store).await;
    let mut ana = server.player("Ana").await.solo(json!({})).await;
    ana.finish().await;
    let round = server.replay(ana.state["round_id"].text()).await["round_id"].take();
    let (unused, token) = (new_link(&server).await, &ana.player.token);
    let (operator, ended) =
        (sign_in(&server, new_link(&server).await).await, sign_in(&server, new_link(&server).await).await);
    ended.request("DELETE", "/api/admin/session", "").await.assert_status(204);
    let as_cookie =
        |secret: &str| server.with_header("cookie", &format!("binrace-operator={secret}; binrace={secret}"));
    let others = [
        ((*server).clone(), 401),
        (server.with_token(token), 401),
        (as_cookie(token), 401),
        (as_cookie(""), 401),
        (as_cookie(unused["secret"].text()), 401),
        (ended, 401),
        (operator.with_header("origin", "http://127.0.0.1:1"), 403),
        (operator.with_header("origin", "null"), 403),
        (operator.with_header("sec-fetch-site", "same-site"), 403),
        (operator.with_header("sec-fetch-site", "cross-site"), 403),
    ];
    let routes = [
        ("GET", "overview".to_owned()),
        ("GET", "players?name=Ana".to_owned()),
        ("GET", format!("players/{}", ana.id)),
        ("GET", format!("replays/{}", round.text())),
        ("GET", format!("replays/{}/reviews/{}", round.text(), ana.id)),
        ("POST", format!("players/{}", ana.id)),
        ("DELETE", "session".to_owned()),
        ("DELETE", "sessions".to_owned()),
    ];

    for (method, path) in &routes {
        let (path, body) = (format!("/api/admin/{path}"), if *method == "POST" { r#"{"action": "ban"}"# } else { "" });
        for (other, status) in &others {
            other.request(method, &path, body).await.assert_refused(*status, "unauthorized");
        }
        if *method == "GET" {
            operator.read(&path).await;
        }
    }

    ana.player.read("/api/me").await;
    server.post("/api/admin/session", json!({"secret": token})).await.assert_refused(401, "unauthorized");
    server.with_header("origin", "http://127.0.0.1:1").post("/api/admin/session", unused).await.assert_status(403);
    assert_mentions(server.get("/admin").await.header("content-security-policy"), "frame-ancestors 'none'");
}

#[apply(on_both_stores)]
async fn a_link_works_once_and_for_ten_minutes_and_a_session_can_be_ended(store: Store) {
    let server = Server::on(store).await;
    let link = new_link(&server).await;
    let tries = futures_util::future::join_all((0..5).map(|_| server.post("/api/admin/session", link.clone()))).await;
    assert_eq!(tries.iter().filter(|reply| reply.status == 204).count(), 1);

    let (operator, unused) = (sign_in(&server, new_link(&server).await).await, new_link(&server).await);
    server.operate(Program::Current, &["admin", "--sign-out"]).await.unwrap();
    operator.get("/api/admin/overview").await.assert_status(401);
    server.post("/api/admin/session", unused).await.assert_status(401);

    let (server, clock) = Server::skipping(store).await;
    let (operator, late) = (sign_in(&server, new_link(&server).await).await, new_link(&server).await);
    clock.skip(660_000);
    assert_mentions(&server.post("/api/admin/session", late).await.assert_refused(401, "unauthorized"), "ten minutes");
    operator.read("/api/admin/overview").await;
    clock.skip(12 * 3_600_000);
    operator.get("/api/admin/overview").await.assert_status(401);
}

#[tokio::test]
async fn the_operator_sees_the_evidence_and_acts_through_another_node() {
    let (mut server, clock) = judging_server(Store::Redis).await;
    let (ana, rude) = (server.player("Ana").await, server.player("Sexy Lexy").await);
    let rounds = cheat_until_held(&clock, &ana).await;
    report(&rude, &ana, json!({"reason": "cheating", "round_id": rounds[0], "note": " <b>fast</b>\n"}))
        .await
        .assert_status(201);
    let (_, [mut watcher]) = server.lobby(["Ben"], json!({})).await;
    let _seated = rude.join(&watcher.code).await;
    let launch = Launch::on(Store::Embedded).variable("BINRACE_MIN_CELL_MS", "150").with_clock(&clock);
    let other = launch.variable("BINRACE_REDIS", &server.redis().url()).start().await;
    let link = server.operate(Program::Current, &["admin"]).await.unwrap();
    let operator = sign_in(&other, json!({"secret": link.trim().split('#').nth(1)})).await;

    let overview =
        operator.read_when("/api/admin/overview", |all| all["nodes"][1]["busiest"][0]["connected"] == 2).await;

    assert_eq!((&overview["held"], &overview["reports"][0]["note"]), (&json!([ana.id]), &json!("<b>fast</b>")));
    assert_eq!(overview["new_names"], json!([watcher.id, rude.id, ana.id]));
    let case = operator.read(&format!("/api/admin/players/{}", ana.id)).await;
    assert_eq!(
        (&case["runs"][0]["evidence"]["burst"], &case["runs"][0]["round_id"]),
        (&json!(true), &json!(rounds.last()))
    );
    let found = operator.read("/api/admin/players?name=L%D0%B5X").await;
    assert_eq!(found.each("/id"), json!([rude.id]));
    assert!(found[0]["shown_as"].is_string());

    act(&operator, &rude, json!({"action": "clear_name"})).await;
    watcher.state_where("the cleared name", |state| state["players"][1]["name"] == "Sexy Lexy").await;
    act(&operator, &ana, json!({"action": "release"})).await;
    assert_eq!(server.board("solved").await["entries"][0]["value"], rounds.len());
    act(&operator, &ana, json!({"action": "strike", "key": rounds[0]})).await;
    act(&operator, &ana, json!({"action": "dismiss_reports"})).await;
    act(&operator, &ana, json!({"action": "ban"})).await;
    ana.get("/api/me").await.assert_status(401);

    let overview = operator.read("/api/admin/overview").await;
    assert_eq!([&overview["held"], &overview["reports"]], [&json!([]); 2]);
    let actions = json!(["ban", "dismiss_reports", "strike", "release", "clear_name", "sign_in", "make_link"]);
    assert_eq!(overview["log"].each("/action"), actions);
    other.logs("dismiss_reports").await;
    assert!(!other.log().contains("Lexy"));
}

#[apply(on_both_stores)]
async fn a_search_puts_the_exact_name_first_however_many_others_hold_it(store: Store) {
    let server = Server::on(store).await;
    for number in 0..110 {
        server.player(&format!("Joanna {number}")).await;
    }
    let jo = server.player("Jo").await;
    let operator = sign_in(&server, new_link(&server).await).await;

    let found = operator.read("/api/admin/players?name=jo").await;

    assert_eq!((&found[0]["id"], found.as_array().unwrap().len()), (&json!(jo.id), 50));
}

#[apply(on_both_stores)]
async fn a_long_record_shows_its_latest_runs_an_older_best_and_its_standings(store: Store) {
    let mut entry = veteran(0, 60);
    let mut best = entry["player"]["results"][59].clone();
    let (at, board) = (best["finished_at"].clone(), "fastest:all:10x10");
    let scores = json!([{"board": board, "value": 50_000, "keep": "lowest"}]);
    best = merged(best, json!({"mode": "solo", "daily": null, "time_ms": 50_000, "scores": scores}));
    entry["player"]["results"][59] = best.clone();
    let rows = [(board, 50_000), ("tournament:cup", 7), ("rating", 1234)];
    let rows = rows.map(|(board, value)| json!({"board": board, "value": value, "reached_at": at}));
    entry["player"]["rows"].as_array_mut().unwrap().extend(rows);
    let server = Launch::on(store).restoring(&Backup::of([entry])).start().await;
    let operator = sign_in(&server, new_link(&server).await).await;

    let case = operator.read(&format!("/api/admin/players/{}", id_of(0))).await;

    let latest = (1..=50).map(|ago| json!(id_of((0, ago))));
    assert_eq!(case["runs"].each("/round_id"), Value::from_iter(latest.chain([best["round_id"].take()])));
    assert_eq!((&case["results"], &case["standings"]), (&json!(60), &json!([["rating", 1234], ["tournament:cup", 7]])));
}

#[apply(on_both_stores)]
async fn reports_are_checked_limited_and_erased_with_their_sender(store: Store) {
    let server = Server::on(store).await;
    let (ana, ben) = (server.player("Ana").await, server.player("Ben").await);
    let operator = sign_in(&server, new_link(&server).await).await;
    let reports = async || operator.read("/api/admin/overview").await["reports"].take();

    server.post("/api/reports", json!({"player": ben.id, "reason": "name"})).await.assert_status(401);
    assert_mentions(
        &report(&ana, &ben, json!({"reason": "hat"})).await.assert_refused(400, "bad_message"),
        "`cheating`",
    );
    assert_mentions(
        &report(&ana, &ben, json!({"note": "é".repeat(501)})).await.assert_refused(400, "bad_message"),
        "501",
    );
    report(&ana, &ben, json!({"round_id": "../me"})).await.assert_refused(400, "bad_message");
    report(&ana, &ben, json!({"player": "nobody"})).await.assert_refused(404, "not_found");
    for note in ["first", "second"] {
        report(&ana, &ben, json!({"note": note})).await.assert_status(201);
    }
    assert_eq!(reports().await.each("/note"), json!(["second"]));

    for _ in 1..10 {
        report(&ana, &server.player("Cy").await, json!({})).await.assert_status(201);
    }
    assert_mentions(&report(&ana, &ana, json!({})).await.assert_refused(400, "bad_message"), "10 of your reports");
    let mut sent = 0;
    while report(&ben, &ana, json!({})).await.status == 201 {
        sent += 1;
        assert!(sent < 40);
    }
    report(&ben, &ana, json!({})).await.assert_rate_limited();

    ana.erase().await;
    assert_eq!(reports().await, json!([]));
}
