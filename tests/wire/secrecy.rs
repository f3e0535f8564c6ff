//! The answer stays on the server: all that a racer or a `cells` spectator can get is recorded and searched.

use std::collections::BTreeSet;

use binrace_test_support::*;

/// Searches messages for what their reader must not learn. It goes by shapes, so a leak in a new field is found too.
struct Detector {
    /// The digits that the reader may see: the givens, and a racer's own.
    known: Grid,
    solution: Grid,
    found: BTreeSet<&'static str>,
}

impl Detector {
    fn leaks(known: &Grid, solution: &Grid, recording: &[Value]) -> BTreeSet<&'static str> {
        let mut detector = Self { known: known.clone(), solution: solution.clone(), found: BTreeSet::new() };
        for message in recording {
            // Whatever stands between the digits, be it quotes, commas or markup.
            let digits: String = message.to_string().chars().filter(char::is_ascii_digit).collect();
            detector.note("solution", digits.contains(&solution.rows().concat()));
            detector.search(message);
        }
        detector.found
    }

    fn note(&mut self, leak: &'static str, is_there: bool) {
        self.found.extend(is_there.then_some(leak));
    }

    fn search(&mut self, value: &Value) {
        match value {
            Value::Object(fields) => {
                let has = |word: &str| fields.iter().any(|(name, value)| name.contains(word) && !value.is_null());
                self.note("solution", has("solution"));
                self.note("seed", has("seed"));
                self.note("cell", has("row") || fields.contains_key("cell"));
                fields.values().for_each(|field| self.search(field));
            }
            Value::Array(items) => {
                self.note("seed", items.len() >= 32 && items.iter().all(Value::is_number));
                self.note("digit", self.shows_unknown_digit(items));
                items.iter().for_each(|item| self.search(item));
            }
            // A seed is 32 bytes: 43 characters in base 64, and more in hex.
            Value::String(text) => self.note("seed", text.len() >= 43 && !text.contains([' ', ':'])),
            Value::Number(number) => self.note("seed", number.as_u64().is_some_and(|number| number >= 1 << 53)),
            Value::Bool(_) | Value::Null => {}
        }
    }

    fn shows_unknown_digit(&self, rows: &[Value]) -> bool {
        let (width, height) = self.solution.size();
        let is_row =
            |row: &Value| row.as_str().is_some_and(|row| row.len() == width && row.chars().all(|c| "01.#".contains(c)));
        rows.len() == height && rows.iter().all(is_row) && {
            let grid = Grid::read(&json!(rows));
            grid.cells().into_iter().any(|cell| grid.get(cell).is_some_and(|digit| Some(digit) != self.known.get(cell)))
        }
    }
}

/// Every HTTP answer about the round that the racer, or a caller with no token, can get.
async fn everything_over_http(server: &Server, racer: &Racer, rival: &Racer) -> Vec<Value> {
    let (code, round, state) = (&racer.code, racer.round_id(), &racer.state);
    let (tournament, challenge) =
        (state["tournament"]["id"].as_str().unwrap_or("x"), state["challenge"].as_str().unwrap_or("x"));
    let mut reads = format!(
        "/ /r/{code} /replay/{round} /c/{challenge} /daily /api/site /api/me /api/me/profile /api/daily /api/rooms \
         /api/rooms/{code} /api/tournaments /api/tournaments/past /api/tournaments/{tournament} /api/tournaments.ics \
         /api/challenges/{challenge} /api/boards/solved /api/boards/fastest /api/boards/daily \
         /api/boards/tournament?id={tournament} /api/boards/challenge?id={challenge}"
    );
    let mut writes = format!("/api/daily /api/challenges/{challenge}");
    // A challenge's own page must not lead to the round that it was made from, so that round's id is not tried.
    let rounds =
        BTreeSet::from([round, rival.round_id()]).into_iter().filter(|id| challenge == "x" || id == &racer.round_id());
    for round in rounds {
        reads += &format!(
            " /api/replays/{round} /api/replays/{round}/reviews/{} /api/replays/{round}/reviews/{}",
            racer.id, rival.id
        );
        writes += &format!(" /api/replays/{round}/challenge /api/replays/{round}/carry-on");
    }
    let requests = reads.split(' ').map(|path| ("GET", path)).chain(writes.split(' ').map(|path| ("POST", path)));
    let mut answers = Vec::new();
    for (method, path) in requests {
        for caller in [&**server, &racer.player] {
            let reply = caller.request(method, path, "").await;
            assert!(reply.status < 500 && (reply.status >= 400 || !path.starts_with("/api/replays")), "{reply:?}");
            answers.push(json!(format!("{:?}", reply.headers)));
            answers.push(serde_json::from_str(&reply.body).unwrap_or(Value::String(reply.body)));
        }
    }
    answers
}

/// The racer plays a little, reloads and pries, and nothing that they are sent gives anything away.
async fn assert_racer_learns_nothing(server: &Server, racer: &mut Racer, rival: &Racer) {
    racer.play_right(2).await;
    let cell = racer.play_wrong().await;
    for kind in ["check", "hint"] {
        racer.ask(merged(racer.numbered(kind), json!({"seq": 1}))).await;
    }
    let outside = merged(racer.next_move(cell, 1), json!({"row": 99}));
    racer.assert_refuses(outside, "out_of_bounds").await;
    let mut recording = everything_over_http(server, racer, rival).await;
    for _ in ["before a reload", "after it"] {
        racer.ping().await;
        recording.extend(racer.heard.clone());
        racer.rejoin().await;
    }
    // The refusal repeats the cell that the racer named, and nothing more.
    for refusal in recording.iter_mut().filter(|message| message["code"] == "out_of_bounds") {
        let (width, height) = racer.solution.size();
        let asked =
            json!({"key": "out_of_bounds", "row": 99, "col": cell[1], "last_row": height - 1, "last_col": width - 1});
        assert_eq!(refusal["reason"].take(), asked);
    }
    assert_eq!(Detector::leaks(&racer.grid, &racer.solution, &recording), BTreeSet::new(), "{}", json!(recording));
}

async fn assert_spectator_learns_nothing(fan: &mut Socket, racer: &Racer) {
    let filled: Vec<_> =
        racer.givens().empty_cells().into_iter().filter(|&cell| racer.grid.get(cell).is_some()).collect();
    fan.until("the racer's cells", |fan| fan.grids[&racer.id] == json!(racer.givens().with_hidden(&filled))).await;
    assert_eq!(Detector::leaks(&racer.givens(), &racer.solution, &fan.heard), BTreeSet::new(), "{}", json!(fan.heard));
}

#[tokio::test]
async fn a_race_or_a_tournament_gives_nothing_away() {
    let server = Server::start().await;

    for (mode, settings) in [
        ("race", json!({"width": 10, "assists": true, "public": true})),
        ("race", json!({"width": 10, "spectators": "digits", "variant": "signs"})),
        ("race", json!({"puzzle": fresh_puzzle("classic").to_string()})),
        ("tournament", json!({"rounds": [{"width": 10}, {"width": 10}]})),
    ] {
        let (room, [mut ana, mut ben, mut cai, mut dee]) =
            server.seated(mode, ["Ana", "Ben", "Cai", "Dee"], settings).await;
        let mut fan = server.spectator(&room.code).await;
        if mode == "race" {
            ana.send(json!({"type": "head_start", "player": cai.id, "cells": 9})).await;
            ana.send(json!({"type": "add_computer", "pace": "swift"})).await;
        }
        Room::start([&mut ana, &mut ben, &mut cai, &mut dee]).await;
        dee.give_up().await;
        ben.finish().await;
        cai.play_wrong().await;
        cai.play_right(8).await;
        ben.expect("commentary").await;

        assert_racer_learns_nothing(&server, &mut ana, &ben).await;
        assert_spectator_learns_nothing(&mut fan, &cai).await;
        assert_spectator_learns_nothing(&mut server.spectator(&room.code).await, &ben).await;
        dee.ping().await;
        assert_eq!(
            Detector::leaks(&dee.grid, &dee.solution, &dee.heard),
            BTreeSet::new(),
            "giving up is not finishing"
        );
    }
}

#[tokio::test]
async fn a_solo_game_gives_nothing_away() {
    let server = Server::start().await;
    let mut ana = server.player("Ana").await.solo(json!({"width": 10})).await;
    let other = server.player("Ben").await.solo(json!({})).await;
    let mut fan = server.spectator(ana.state["watch_code"].text()).await;

    assert_racer_learns_nothing(&server, &mut ana, &other).await;
    ana.hint().await;
    ana.check().await;
    ana.say("pause").await;

    ana.ping().await;
    server.get(&format!("/api/replays/{}", ana.round_id())).await.assert_refused(404, "not_found");
    assert_spectator_learns_nothing(&mut fan, &ana).await;
}

#[tokio::test]
async fn a_daily_that_someone_else_has_solved_gives_nothing_away() {
    let server = Server::start().await;
    let mut ben = server.player("Ben").await.daily(json!({})).await;
    ben.finish().await;
    ben.player.replay(&ben.round_id()).await;

    let mut ana = server.player("Ana").await.daily(json!({})).await;

    assert_racer_learns_nothing(&server, &mut ana, &ben).await;
}

#[tokio::test]
async fn a_challenges_ghosts_give_nothing_away() {
    let server = Server::start().await;
    let mut ben = server.player("Ben").await.solo(json!({"width": 10})).await;
    ben.finish().await;
    let path = format!("/api/challenges/{}", ben.player.challenge(&ben.round_id()).await);
    let friend = server.player("Ana").await;
    let mut ana = friend.play_alone(&friend.own_room(&path).await).await;
    let mut fan = server.spectator(ana.state["watch_code"].text()).await;
    ana.expect("finished").await;

    assert!(!json!([ana.heard, fan.heard]).to_string().contains(&ben.round_id()));
    assert_racer_learns_nothing(&server, &mut ana, &ben).await;
    assert_spectator_learns_nothing(&mut fan, &ana).await;
}

#[tokio::test]
async fn a_count_of_filled_cells_does_not_tell_a_right_guess_from_a_wrong_one() {
    let server = Server::start().await;
    let (_, [mut ana]) = server.racing_with(["Ana"], json!({"width": 14})).await;

    for cell in ana.grid.empty_cells() {
        if ana.play(cell, ana.wrong_digit(cell)).await["violations"] == json!([]) {
            return assert_eq!(ana.rejoin().await["players"][0]["filled"], 1);
        }
        ana.play(cell, None).await;
    }
    panic!("every wrong digit broke a rule");
}

#[tokio::test]
async fn the_detector_fires_on_what_a_finisher_gets_and_on_a_seed() {
    let server = Server::start().await;
    let (_, [mut ana, mut ben]) = server.racing_with(["Ana", "Ben"], json!({"width": 10})).await;
    let (givens, solution) = (ana.givens(), ana.solution.clone());
    let leaks = |recording: &[Value]| Vec::from_iter(Detector::leaks(&givens, &solution, recording));
    ana.finish().await;
    ben.play_wrong().await;
    ana.until("Ben's one digit", |ana| ana.grids[&ben.id] == json!(ben.grid.rows())).await;
    assert_eq!(leaks(&[ana.grids[&ben.id].clone()]), ["digit"]);

    ben.play_right(3).await;
    ana.expect("commentary").await;
    ben.give_up().await;
    ana.phase("results").await;

    assert_eq!(leaks(&ana.heard), ["cell", "digit", "solution"]);
    assert_eq!(leaks(&[server.replay(&ana.round_id()).await]), ["cell", "digit", "solution"]);
    assert_eq!(leaks(&[json!(format!("<p>{}</p>", solution.rows().join("<br> ")))]), ["solution"]);
    for seed in [json!({"rng_seed": 1}), json!(vec![7; 32]), json!("ab".repeat(32)), json!(u64::MAX)] {
        assert_eq!(leaks(&[seed]), ["seed"]);
    }
}
