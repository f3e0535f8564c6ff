//! The keys and facts that stand beside English sentences.

use binrace_test_support::*;

#[tokio::test]
async fn a_refusal_over_http_gives_its_key_and_facts() {
    let server = Server::start().await;
    let ana = server.player("Ana").await;
    let room = |settings| ("/api/rooms", json!({"settings": settings}));
    let round = json!({"mode": "tournament", "settings": {"rounds": [{"width": 6}, {"width": 5, "height": 6}]}});

    for ((path, body), reason) in [
        (("/api/players", json!({"name": "x".repeat(30)})), json!({"key": "name_too_long", "most": 24, "count": 30})),
        (room(json!({"width": 99})), json!({"key": "out_of_range", "setting": "width", "least": 4, "value": 99})),
        (room(json!({"width": 30, "difficulty": "expert"})), json!({"key": "too_large_for_expert", "width": 30})),
        (("/api/rooms", round), json!({"key": "in_round", "number": 2, "cause": {"key": "odd_side", "width": 5}})),
        (
            room(json!({"puzzle": "0..1\n....\n.1.\n0..1"})),
            json!({"key": "paste_unreadable", "line": 3, "kind": "uneven_rows"}),
        ),
        (room(json!({"puzzle": "000.\n....\n....\n...."})), json!({"key": "paste_breaks_rule", "from": [0, 0]})),
        (("/api/worksheet", json!({"count": 37})), json!({"key": "worksheet_count", "most": 36})),
        (("/api/nothing", json!({})), json!({"key": "no_such_route", "path": "/api/nothing"})),
    ] {
        ana.post(path, body).await.error()["reason"].assert_has(reason);
    }
}

#[tokio::test]
async fn a_hint_and_a_refusal_on_the_socket_give_theirs() {
    let server = Server::start().await;
    let mut ana = server.player("Ana").await.solo(json!({"width": 6})).await;

    let hinted = ana.hint().await;
    let cell = json!([hinted["row"], hinted["col"]]);
    hinted["reason"].assert_has(json!({"key": hinted["technique"], "cell": cell, "value": hinted["value"]}));
    let line = &hinted["reason"]["line"];
    assert_mentions(hinted["text"].text(), &format!("in {} {}", line["axis"].text(), line["index"].int() + 1));

    let wrong = ana.play_wrong().await;
    ana.hint().await["reason"].assert_has(json!({"key": "correction", "cell": wrong, "step": {"cell": wrong}}));

    let off_the_grid = ana.next_move([6, 0], 1);
    ana.send(off_the_grid).await;
    ana.expect("error").await["reason"].assert_has(json!({"key": "out_of_bounds", "row": 6, "last_row": 5}));
}
