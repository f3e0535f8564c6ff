//! What each route costs on a new site, on an old one, and on one of ten times that size.

use binrace_test_support::*;
use jiff::ToSpan;

use super::{launch, server_cpu_us};

/// The caller's dailies, the other players, and the rounds in the caller's room.
const SIZES: [(i32, usize, usize); 3] = [(0, 10, 1), (1000, 1000, 10), (10_000, 10_000, 100)];
/// They all have the caller's history, and founded their league when it began.
const MEMBERS: usize = 3;
const TURNS: usize = 4;
const REQUESTS_A_TURN: usize = 15;

const ROUTES: &str = "GET me, GET me/profile, GET me/stats?size=10, GET me/results/ROUND, GET daily?month=none, \
    GET daily?month=MONTH, GET daily, POST daily, POST session, POST me/recovery, POST rooms, GET rooms, GET rooms/ROOM, \
    GET rooms/ROOM/entrants, GET rooms/ROOM/rounds, GET rooms/ROOM/results.csv, GET replays/ROUND, \
    GET replays/ROUND/reviews/PLAYER, GET challenges/CHALLENGE, GET challenges/CHALLENGE/attempt, GET boards/daily, \
    GET boards/solved?date=all&limit=10, GET boards/fastest?date=all&size=6, GET boards/rating, GET leagues, GET leagues/family, \
    POST leagues/family/members, GET tournaments, GET tournaments/past, GET tournaments.ics, GET site, GET admin/overview, \
    GET admin/players/PLAYER, GET admin/players?name=nobody";

fn backup(days: i32, others: usize) -> Backup {
    let document =
        |key: String, text: Value| json!({"document": {"key": key, "text": text.to_string(), "expires_at": null}});
    let founded = test_today() - days.days();
    let members: Value = (0..MEMBERS).map(|number| (id_of(number), json!(founded))).collect();
    let league = json!({"id": "one", "code": "family", "name": "Family", "kind": "classic", "founded": founded, "members": members, "removed": []});
    let people = (0..MEMBERS + others).map(|number| veteran(number, if number < MEMBERS { days } else { 1 }));
    Backup::of(people.chain([
        document("league:one".to_owned(), league),
        document("league-code:family".to_owned(), json!("one")),
        document(format!("leagues-of:{}", id_of(0)), json!(["one"])),
    ]))
}

struct Site {
    server: Server,
    /// A player who is also signed in as the operator.
    caller: Api,
    names: [(&'static str, String); 5],
}

impl Site {
    async fn start(store: Store, (days, others, rounds): (i32, usize, usize)) -> Self {
        let backup = backup(days, others);
        let server = launch(store, Program::Current).restoring(&backup).start().await;
        let mut daily = server.veteran(0).daily(json!({})).await;
        daily.finish().await;
        let room = daily.player.make_room("race", json!({"width": 4})).await;
        let mut racer = daily.player.join(&room.code).await;
        for _ in 0..rounds {
            racer.start().await;
            racer.finish().await;
            daily.player.replay(&racer.round_id()).await;
        }
        let link = server.operate(Program::Current, &["admin"]).await.unwrap();
        let session = server.post("/api/admin/session", json!({"secret": link.trim().split('#').nth(1)})).await;
        let caller = daily.player.with_header("cookie", session.header("set-cookie").split(';').next().unwrap());
        let names = [
            ("ROUND", daily.round_id()),
            ("ROOM", room.code),
            ("PLAYER", id_of(0)),
            ("MONTH", test_today().saturating_sub(1.month()).strftime("%Y-%m").to_string()),
            ("CHALLENGE", daily.player.challenge(&racer.round_id()).await),
        ];
        Self { server, caller, names }
    }

    /// Of the server, and of its Redis.
    async fn cpu_us(&mut self, store: Store) -> [f64; 2] {
        [server_cpu_us(&self.server), if store == Store::Redis { self.server.redis().cpu_us().await } else { 0.0 }]
    }

    async fn cost_us(&mut self, store: Store, route: &str) -> [f64; 2] {
        let route = self.names.iter().fold(route.to_owned(), |route, (name, value)| route.replace(name, value));
        let (method, path) = route.split_once(' ').unwrap();
        let before = self.cpu_us(store).await;
        for _ in 0..REQUESTS_A_TURN {
            let status = self.caller.request(method, &format!("/api/{path}"), "").await.status;
            assert!(status < 300, "{route}: {status}");
        }
        let after = self.cpu_us(store).await;
        [0, 1].map(|part| (after[part] - before[part]) / REQUESTS_A_TURN as f64)
    }
}

async fn measure(store: Store) {
    let mut sites = join_all(SIZES.map(|size| Site::start(store, size))).await;
    println!("| route | the server's CPU, µs: new, old, ten times | Redis's |");
    for route in ROUTES.split(", ") {
        let mut costs = SIZES.map(|_| Vec::new());
        for _ in 0..=TURNS {
            for (site, costs) in sites.iter_mut().zip(&mut costs) {
                costs.push(site.cost_us(store, route).await);
            }
        }
        // The first turn makes the summaries. A thread that has ended takes its time with it, so it is the median.
        let median = |part: usize, costs: &[[f64; 2]]| {
            let mut costs = Vec::from_iter(costs[1..].iter().map(|cost| cost[part]));
            costs.sort_by(f64::total_cmp);
            format!("{:.0}", costs[TURNS / 2])
        };
        let [server, redis] = [0, 1].map(|part| costs.each_ref().map(|costs| median(part, costs)).join(", "));
        println!("| {route} | {server} | {redis} |");
    }
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn on_redis() {
    measure(Store::Redis).await;
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn on_sqlite() {
    measure(Store::Embedded).await;
}
