//! What one address may do: a class or a school never meets a limit, a flood does, and only a trusted proxy names the address.

use binrace_test_support::*;
use futures_util::{StreamExt, stream};

/// Repeats a request until it is refused, and gives how many passed.
async fn passes_until_refused(cause: &str, request: impl AsyncFn() -> Reply) -> usize {
    for passed in 0..20_000 {
        let reply = request().await;
        if reply.status >= 300 {
            assert_mentions(&reply.assert_rate_limited(), cause);
            return passed;
        }
    }
    panic!("nothing was refused for {cause}");
}

async fn sign_up(api: &Api) -> Reply {
    api.post("/api/players", json!({"name": "Ana"})).await
}

/// What a browser asks for when it opens an invite.
async fn open_link(pupil: &Api, code: &str) -> u16 {
    pupil.get(&format!("/r/{code}")).await.assert_status(200);
    assert_ne!(pupil.post_empty("/api/session").await.status, 429);
    pupil.read("/api/site").await;
    pupil.get(&format!("/api/rooms/{code}")).await.status
}

async fn race_and_look_back(pupil: &mut Racer) {
    pupil.begin().await;
    pupil.hint().await;
    pupil.check().await;
    pupil.finish().await;
    pupil.phase("results").await;
    let round = pupil.round_id();
    pupil.player.replay(&round).await;
    pupil.player.read(&format!("/api/replays/{round}/reviews/{}", pupil.id)).await;
    pupil.player.board(&format!("solved?room={}", pupil.code)).await;
}

/// The whole lesson is played without its pauses, so it lives on the bursts alone.
#[tokio::test]
async fn a_class_of_forty_behind_one_address_meets_no_limit_in_a_lesson() {
    let server = Launch::watched(Store::Embedded).start().await;
    let mut people = vec![server.player("Teacher").await];
    let room = people[0].make_room("race", json!({"width": 4, "assists": true})).await;

    for number in 1..40 {
        let pupil = server.player("Newcomer").await;
        for wrong in ["lastweek", "lastweek", &format!("typo{number}"), &format!("tpyo{number}")] {
            assert_eq!(open_link(&pupil, wrong).await, 404);
        }
        assert_eq!(open_link(&pupil, &room.code).await, 200);
        for name in ["Pupil", "Someone else"] {
            pupil.rename(name).await.assert_status(200);
        }
        people.push(pupil);
    }
    // Only now, and all at once: a socket that is left unread for a minute misses its pings.
    let mut class = join_all(people.iter().map(|person| person.join(&room.code))).await;
    join_all(class.iter_mut().map(Racer::rejoin)).await;
    class[0].say("start").await;
    for round in 1..=5 {
        join_all(class.iter_mut().map(race_and_look_back)).await;
        if round < 5 {
            join_all(class.iter_mut().map(|pupil| pupil.send(json!({"type": "ready", "ready": true})))).await;
        }
    }
    for pupil in &class {
        let challenge = pupil.player.challenge(&pupil.round_id()).await;
        pupil.player.own_room(&format!("/api/challenges/{challenge}")).await;
        pupil.player.daily(json!({})).await;
        pupil.player.solo(json!({"width": 14})).await;
        pupil.player.make_room("race", json!({"puzzle": fresh_puzzle("classic").to_string()})).await;
        pupil.player.read("/api/me/profile").await;
    }

    assert!(!server.metrics().await.contains("binrace_limited_total{"));
}

/// Fifty classes of thirty, with no pauses. It asks for more rooms, requests and renames than one address alone gets.
#[tokio::test]
async fn a_school_of_1500_plays_on_the_default_flags_and_one_pupil_who_floods_stops_nobody_else() {
    allow_many_sockets();
    let server = Launch::watched(Store::Embedded).start().await;
    let pupils: Vec<_> = stream::iter(0..1500).map(|_| server.player("Newcomer")).buffered(30).collect().await;
    let alone = async |pupil: &Player| {
        pupil.rename("Pupil").await.assert_status(200);
        pupil.own_room("/api/daily").await;
        for _ in 0..2 {
            pupil.make_room("race", json!({})).await;
        }
        for _ in 0..6 {
            pupil.read("/api/site").await;
        }
    };
    stream::iter(&pupils).for_each_concurrent(30, alone).await;
    let lesson = async |class: &[Player]| {
        let room = class[0].make_room("race", json!({"width": 4})).await;
        let mut racers = join_all(class.iter().map(async |pupil| pupil.with_changes().join(&room.code).await)).await;
        racers[0].say("start").await;
        join_all(racers.iter_mut().map(Racer::begin)).await;
        racers
    };
    let mut seated: Vec<_> = stream::iter(pupils.chunks(30)).map(lesson).buffered(2).concat().await;

    // With every socket still open.
    assert_eq!(server.get("/api/site").await.header("connection"), "close");
    seated.last_mut().unwrap().finish().await;
    assert!(!server.metrics().await.contains("binrace_limited_total{"));
    let passed = passes_until_refused("new rooms", async || pupils[0].post_empty("/api/rooms").await).await;
    assert!(passed < 900, "{passed}");
    pupils[1].solo(json!({})).await.finish().await;
}

#[tokio::test]
async fn a_flood_of_sign_ups_is_refused_for_its_own_address_only() {
    let server = Launch::behind_a_proxy().start().await;
    let flooder = server.seen_from("2001:db8:0:1::1");

    let passed = passes_until_refused("new players", async || sign_up(&flooder).await).await;

    assert!((2000..2300).contains(&passed), "{passed}");
    sign_up(&server.seen_from("2001:db8:0:2::1")).await.assert_status(201);
    flooder.read("/api/rooms").await;
    for same in ["2001:db8:0:1::2", "192.0.2.7, 2001:db8:0:1::1"] {
        assert!(passes_until_refused("new players", async || sign_up(&server.seen_from(same)).await).await < 100);
    }
}

#[tokio::test]
async fn forwarding_headers_count_only_from_a_trusted_proxy() {
    let forwarded = |server: &Server| {
        server.with_header("x-forwarded-proto", "https").with_header("x-forwarded-host", "race.example")
    };
    let proxied = Launch::behind_a_proxy().start().await;
    let direct = Launch::on(Store::Embedded).arguments(&["--trusted-proxy", "192.0.2.0/24"]).start().await;

    assert_eq!(forwarded(&proxied).read("/api/site").await["base_url"], "https://race.example/");
    assert_mentions(sign_up(&forwarded(&proxied)).await.header("set-cookie"), "Secure");
    assert_eq!(forwarded(&direct).read("/api/site").await["base_url"], direct.url("/"));
    direct.seen_from("198.51.100.1").read("/api/site").await;
    direct.logs("name it with --trusted-proxy peer=127.0.0.1").await;
    let disguised = || direct.seen_from(&std::net::Ipv4Addr::from_bits(rand::random()).to_string());
    assert!(passes_until_refused("new players", async || sign_up(&disguised()).await).await < 2300);
}

#[tokio::test]
async fn rooms_of_every_kind_share_one_limit() {
    let server = Server::start().await;
    let (_, [mut ana]) = server.racing(["Ana"]).await;
    ana.say("end_round").await;
    let round = ana.round_id();
    let challenge = ana.player.challenge(&round).await;

    let passed = passes_until_refused("new rooms", async || ana.player.post_empty("/api/rooms").await).await;

    assert!((599..900).contains(&passed), "{passed}");
    for path in ["/api/daily", &format!("/api/challenges/{challenge}"), &format!("/api/replays/{round}/carry-on")] {
        assert!(passes_until_refused("new rooms", async || ana.player.post_empty(path).await).await < 100, "{path}");
    }
}

#[tokio::test]
async fn renames_are_limited_and_the_log_names_the_limit() {
    let server = Server::start().await;
    let ana = server.player("Ana").await;

    assert!(passes_until_refused("changes of name", async || ana.rename("Ann").await).await >= 300);

    assert!(server.log().contains("address=127.0.0.1 limit=\"renames\""), "{}", server.log());
}

/// Sends a message until it is refused for its rate, and gives how many passed, with the refusal.
async fn sent_until_refused(socket: &mut Racer, message: impl Fn(&Racer) -> Value) -> (usize, Value) {
    for passed in 0..10_000 {
        let next = message(socket);
        socket.send(next).await;
        socket.seq += 1;
        socket.send(json!({"type": "ping", "at": 0})).await;
        loop {
            let answer = socket.expect_where("an answer", |_| true).await;
            match answer["type"].text() {
                "pong" => break,
                _ if answer["code"] == "rate_limited" => {
                    socket.expect("pong").await;
                    return (passed, answer);
                }
                _ => {}
            }
        }
    }
    panic!("{} costs nothing", message(socket));
}

#[tokio::test]
async fn a_store_write_is_never_free() {
    let server = Server::start().await;
    let (_, [mut ana]) = server.racing_with(["Ana"], json!({"assists": true})).await;
    let player = ana.player.clone();

    let ask_often = || passes_until_refused("too many changes", async || player.post_empty("/api/me/recovery").await);
    assert!(join_all((0..50).map(|_| ask_often())).await.iter().sum::<usize>() >= 5999);

    // Checks take turns, so on a slow disk they need help to outrun the refill.
    let keep_asking = async {
        loop {
            join_all((0..10).map(|_| ask_often())).await;
        }
    };
    let (_, refusal) = tokio::select! {
        refused = sent_until_refused(&mut ana, |ana| ana.numbered("check")) => refused,
        never = keep_asking => never,
    };
    assert_eq!(refusal["seq"], ana.seq);
    ana.finish().await;
}

#[tokio::test]
async fn puzzles_are_charged_by_their_cost_on_a_socket_and_over_http() {
    let server = Server::start().await;
    let dearest = json!({"width": 40, "variant": "signs"});
    let settings = json!({"rounds": vec![dearest; 10]});
    let (_, [mut host, mut guest]) = server.seated("tournament", ["Ana", "Cy"], settings).await;
    let (_, [mut ben]) = server.lobby(["Ben"], json!({})).await;
    let pasted = json!({"puzzle": fresh_puzzle("classic").to_string()});

    let (passed, _) = sent_until_refused(&mut host, |_| json!({"type": "configure", "settings": {"break_s": 5}})).await;
    assert!((300..1000).contains(&passed), "{passed}");
    assert!(sent_until_refused(&mut guest, |_| json!({"type": "start"})).await.0 < 300);

    // Judging is paid for after the fact, so it is refused while heavy reads keep the address in debt.
    let keep_reading = async {
        loop {
            join_all((0..8).map(|_| host.player.get("/api/me/profile"))).await;
        }
    };
    let paste = async {
        passes_until_refused("puzzles", async || ben.player.post("/api/rooms", json!({"settings": pasted})).await)
            .await;
        sent_until_refused(&mut ben, |_| json!({"type": "configure", "settings": pasted})).await.1
    };
    let refusal = tokio::select! {
        refusal = paste => refusal,
        never = keep_reading => never,
    };
    assert_mentions(refusal["message"].text(), "puzzles");
}

#[tokio::test]
async fn no_rate_limits_turns_off_the_rates_and_keeps_the_sizes() {
    let flags = ["--no-rate-limits", "--max-connections-per-address", "1"];
    let server = Launch::on(Store::Embedded).arguments(&flags).start().await;
    let _seated = server.lobby(["Ana", "Ben"], json!({})).await;

    for number in 0..700 {
        sign_up(&server).await.assert_status(201);
        server.get(&format!("/api/rooms/no{number}")).await.assert_status(404);
    }

    server.post("/api/players", json!({"name": "x".repeat(17_000)})).await.assert_refused(413, "too_large");
}
