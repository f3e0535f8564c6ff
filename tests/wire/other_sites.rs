//! What other sites get: frames and public routes under `--embed-origin`, and previews of links.

use binrace_test_support::*;

const PAPER: &str = "https://paper.example";

fn ancestors(page: &Reply) -> &str {
    page.header("content-security-policy").split_once("frame-ancestors ").unwrap().1
}

fn reader(reply: &Reply) -> Option<&str> {
    assert!(!reply.headers.contains_key("access-control-allow-credentials"));
    reply.headers.get("access-control-allow-origin").map(|origin| origin.to_str().unwrap())
}

async fn embedded() -> Server {
    let flags = ["--embed-origin", "HTTPS://Paper.example:443/", "--embed-origin", "http://localhost:3000"];
    Launch::on(Store::Embedded).arguments(&flags).start().await
}

#[tokio::test]
async fn without_the_flag_no_site_frames_a_page_or_reads_a_route() {
    let paper = Server::start().await;
    let paper = paper.with_header("origin", PAPER);

    assert_eq!(ancestors(&paper.get("/daily").await), "'none'");
    assert_eq!(reader(&paper.get("/api/boards/daily").await), None);
}

#[tokio::test]
async fn a_named_site_frames_the_game_but_not_the_pages_that_manage_a_player() {
    let server = embedded().await;

    for path in ["/", "/daily?kind=mini", "/r/abcdefgh", "/race", "/boards/", "/replay/x"] {
        assert_eq!(ancestors(&server.get(path).await), "https://paper.example http://localhost:3000", "{path}");
    }
    for path in ["/me", "/me/", "//me", "/r/x/../../me", "/recover", "/from-frame", "/admin", "/l/x", "/api/site"] {
        assert_eq!(ancestors(&server.get(path).await), "'none'", "{path}");
    }
}

#[tokio::test]
async fn a_named_site_reads_the_public_routes_and_nothing_of_a_players() {
    let server = embedded().await;
    let ana = server.player("Ana").await;
    let paper = server.with_header("origin", PAPER).with_header("cookie", &format!("binrace={}", ana.token));

    for path in ["/api/boards/daily", "/api/site", "/api/rooms", "/api/tournaments", "/api/boards/nothing"] {
        let reply = paper.get(path).await;
        assert_eq!((reader(&reply), reply.header("vary").contains("origin")), (Some(PAPER), true), "{path}");
        assert_eq!(reader(&server.with_header("origin", "https://other.example").get(path).await), None);
    }
    for path in ["/api/me", "/api/daily", "/api/boards/daily", "/api/leagues/x"] {
        assert_eq!(reader(&paper.with_token(&ana.token).get(path).await), None, "{path}");
        assert_eq!(reader(&paper.request("OPTIONS", path, "").await), None, "{path}");
    }
    assert_eq!(reader(paper.post_empty("/api/session").await.assert_status(403)), None);
    assert_eq!(reader(&paper.post("/api/players", json!({"name": "Sam"})).await), None);
}

#[tokio::test]
async fn an_origin_with_a_path_or_a_wildcard_is_refused() {
    let home = tempfile::tempdir().unwrap();
    for origin in ["*", "paper.example", "https://*.example", "https://paper.example/puzzles", "https://a;b.example"] {
        let error =
            printed(binrace(home.path()).args(["serve", "--listen", "127.0.0.1:0", "--embed-origin", origin])).await;
        assert_mentions(&error.unwrap_err(), "such as https://example.org");
    }
}

fn property<'a>(page: &'a str, name: &str) -> &'a str {
    page.split_once(&format!(r#"property="og:{name}" content=""#)).unwrap().1.split('"').next().unwrap()
}

#[tokio::test]
async fn each_kind_of_link_unfurls_with_a_title_of_its_own_and_the_one_picture() {
    let server = Server::start().await;
    let ana = server.player("Ana").await;
    let room = ana.make_room("race", json!({"title": "Friday <b>"})).await.code;
    let league = ana.post("/api/leagues", json!({"name": "\"Us\" & co"})).await.json(201)["code"].take();
    let mut solo = ana.solo(json!({"width": 6})).await;
    solo.finish().await;
    ana.replay(&solo.round_id()).await;
    let challenge = ana.post_empty(&format!("/api/replays/{}/challenge", solo.round_id())).await.json(200)["id"].take();

    for (path, title) in [
        (format!("/r/{room}"), "Ana invites you to “Friday &lt;b&gt;”"),
        (format!("/l/{}", league.text()), "Join the league “&quot;Us&quot; &amp; co” on binrace"),
        (format!("/c/{}", challenge.text()), "A challenge: can you beat Ana’s 0:"),
        ("/daily".into(), "The daily puzzle on binrace"),
        (
            "/daily?kind=mini&date=2026-03-01&beat=65300".into(),
            "Can you beat 1:05.3 on the daily mini of 1 March 2026?",
        ),
        ("/daily?date=soon".into(), "The daily puzzle on binrace"),
    ] {
        let page = server.get(&path).await.body;
        assert!(property(&page, "title").starts_with(title), "{page}");
        assert_eq!(property(&page, "url"), server.url(&path).replace('&', "&amp;"));
        assert_eq!(property(&page, "image"), server.url("/assets/preview.png"));
    }
    let picture = server.get("/assets/preview.png").await;
    assert_eq!(picture.header("content-type"), "image/png");
    assert_eq!(picture.bytes[16..24], [1200_u32, 630].map(u32::to_be_bytes).concat());
}
