//! Arbitrary messages in arbitrary order, with crashes and outages between them, in every mode.

use std::collections::HashSet;

use binrace_protocol::{PlayerName, Role};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::simulation::*;
use crate::records::{Move, PlayerId, Purpose, Racer, Spectators};
use crate::{Entrance, Input, JoinRequest, review};

const NAMES: [&str; 4] = ["Ana", "Ben", "Cy", "Dee"];

#[derive(Clone, Debug)]
enum Act {
    Join { role: Role, entrance: Entrance, resume: bool },
    Drop,
    Send(Value),
    SendInRound(Value),
    Fill(usize),
    Erase,
    Wait(i64),
    Store(bool),
    Restart(i64),
}

fn message() -> impl Strategy<Value = Value> {
    let player = || prop::sample::select(vec!["Ana", "Ben", "Cy", "computer-1", "nobody"]);
    let plain = prop::sample::select(vec!["start", "start", "start", "end_round", "leave", "pause", "resume"]);
    let settings = prop::sample::select(vec![
        json!({"width": 4}),
        json!({"width": 5, "variant": "signs"}),
        json!({"width": 4, "height": 40}),
        json!({"countdown_s": 2, "finish_window_s": 5, "time_limit_s": 50}),
        json!({"handicap": true}),
        json!({"assists": true}),
        json!({"teams": 1}),
        json!({"teams": 2}),
        json!({"names": "generated", "ranked": false}),
        json!({"locked": true}),
        json!({"spectators": "digits"}),
        json!({"spectators": "none"}),
        json!({"rounds": [{"width": 4, "time_limit_s": 20}], "break_s": 0}),
        json!({"starts_at": NOON + MINUTE, "repeat": "daily"}),
        json!({"starts_at": i64::MAX}),
        json!({"starts_at": null}),
        json!({"colour": 1}),
        json!([]),
    ]);
    prop_oneof![
        6 => plain.prop_map(|kind| json!({"type": kind})),
        3 => settings.prop_map(|settings| json!({"type": "configure", "settings": settings})),
        2 => any::<bool>().prop_map(|ready| json!({"type": "ready", "ready": ready})),
        1 => player().prop_map(|player| json!({"type": "kick", "player": player})),
        1 => player().prop_map(|player| json!({"type": "readmit", "player": player})),
        1 => player().prop_map(|player| json!({"type": "make_host", "player": player})),
        1 => (player(), any::<Option<u8>>()).prop_map(|(to, cells)| json!({"type": "head_start", "player": to, "cells": cells})),
        1 => Just(json!({"type": "deal_teams"})),
        1 => (player(), 0..4).prop_map(|(player, team)| json!({"type": "choose_team", "player": player, "team": team})),
        1 => Just(json!({"type": "add_computer", "pace": "swift"})),
        1 => Just(json!({"type": "join", "protocol": 1, "role": "player"})),
        1 => (1..3, any::<u64>(), any::<i64>()).prop_map(|(round, seq, row)| {
            json!({"type": "move", "round_id": format!("round-{round}"), "seq": seq, "row": row, "col": 0, "value": 1})
        }),
    ]
}

fn act() -> impl Strategy<Value = Act> {
    let role = prop::sample::select(vec![Role::Player, Role::Player, Role::Player, Role::Spectator]);
    let entrance = prop::sample::select(vec![Entrance::Code, Entrance::Code, Entrance::Code, Entrance::WatchCode]);
    let duration = || prop::sample::select(vec![0, 50, 900, 4000, 11_000, 31_000, 61_000, 700_000]);
    prop_oneof![
        12 => (role, entrance, any::<bool>()).prop_map(|(role, entrance, resume)| Act::Join { role, entrance, resume }),
        2 => Just(Act::Drop),
        24 => message().prop_map(Act::Send),
        8 => (-1..7, -1..7, prop::option::of(0..3)).prop_map(|(row, col, value)| {
            Act::SendInRound(json!({"type": "move", "row": row, "col": col, "value": value}))
        }),
        4 => (0..6, 0..6, prop_oneof![NOON - MINUTE..NOON + 20 * MINUTE, any::<i64>()]).prop_map(|(row, col, at)| {
            Act::SendInRound(json!({"type": "move", "row": row, "col": col, "value": 1, "at": at}))
        }),
        5 => prop::sample::select(vec!["check", "hint", "hint", "give_up"]).prop_map(|kind| Act::SendInRound(json!({"type": kind}))),
        10 => prop::sample::select(vec![1, 5, 100]).prop_map(Act::Fill),
        1 => Just(Act::Erase),
        10 => duration().prop_map(Act::Wait),
        4 => prop::bool::weighted(0.7).prop_map(Act::Store),
        1 => duration().prop_map(Act::Restart),
    ]
}

fn perform(sim: &mut Simulation, client: &mut Client, act: Act) {
    let has_run = sim.room.record().round.as_ref().map(|round| round.runs.get(&client.name.into()).is_some());
    match act {
        Act::Join { role, entrance, resume } => {
            *client = sim.enter(client.name, JoinRequest { role, entrance, resume, ..request(client.name) });
        }
        Act::Drop => sim.drop_out(*client),
        Act::Send(message) => sim.send(*client, message),
        Act::SendInRound(message) if has_run.is_some() => sim.send_in_round(*client, message),
        Act::Fill(count) if has_run == Some(true) => sim.fill(*client, count),
        Act::SendInRound(_) | Act::Fill(_) => {}
        Act::Erase => sim.feed(Input::Erased(client.name.into())),
        Act::Wait(ms) => sim.wait(ms),
        Act::Store(up) => {
            sim.store_up = up;
            sim.settle();
        }
        Act::Restart(down_ms) => sim.restart_after(down_ms),
    }
}

/// Whether a frame shows a digit that is not a given, or the solver's remarks, to someone other than its player.
fn shows_digits(sim: &Simulation, frame: &Value) -> bool {
    let givens = || sim.puzzle().givens().rows().concat().matches(['0', '1']).count();
    let digits = |rows: &Value| rows.to_string().matches(['0', '1']).count();
    let grids = frame["grids"].as_object().into_iter().flat_map(|grids| grids.values());
    frame["type"] == "commentary" || grids.into_iter().any(|rows| digits(rows) > givens())
}

fn check_step(sim: &mut Simulation, clients: &[Client], actor: Client, act: &Act, before: (Value, Option<String>)) {
    let round = sim.room.record().round.clone();
    let same_round = round.as_ref().map(|round| round.id.to_string()) == before.1;
    for &client in clients {
        let heard = sim.heard(client);
        let refused = client.socket == actor.socket && heard.iter().any(|frame| frame["type"] == "error");
        if refused && matches!(act, Act::Send(_) | Act::SendInRound(_)) && sim.close_code(client).is_none() {
            let mut after = json!(sim.room.record());
            // A solo player's presence is noted whatever they send.
            for noted in ["last_event_at", "last_used_at"] {
                after[noted] = before.0[noted].clone();
            }
            assert_eq!(after, before.0, "a refused message changed the room");
        }
        let Some(round) = round.as_ref().filter(|_| same_round) else { continue };
        let run = round.runs.get(&PlayerId::from(client.name));
        let on_show = round.terms.spectators == Spectators::Digits;
        let may_see = run.map_or(on_show, |run| run.time_ms().is_some() || on_show && run.end.is_some());
        // Frames that were held back for the journal may be from before the reader lost their run.
        if !matches!(act, Act::Store(_)) {
            assert!(may_see || !heard.iter().any(|frame| shows_digits(sim, frame)), "{} saw digits", client.name);
        }
    }
}

fn check_end(sim: &mut Simulation) {
    sim.store_up = true;
    sim.settle();
    sim.wait(SECOND);
    assert_eq!(json!(sim.reloaded().record()), json!(sim.room.record()), "the journal tells another story");
    assert!(!sim.room.is_busy());
    let mut written = HashSet::new();
    assert!(
        sim.results().all(|result| written.insert((&result.round_id, &result.player))),
        "a result was written twice"
    );
    for (replay, runs) in sim.written.iter().filter_map(|writes| writes.replay.as_ref()) {
        assert!(
            runs.is_sorted_by_key(|run| (run.end.how.time_ms().is_none(), run.rank)),
            "a solve ranks below no solve"
        );
        for run in runs {
            let run = &replay.with_team_moves(run.clone());
            assert!(run.moves.is_sorted_by_key(Move::made_ms), "a replay runs backwards");
            let review = review(&replay.puzzle, run, PlayerName::builder().id("".into()).name("".into()).build());
            assert!(review.spent.iter().all(|spent| spent.duration_ms >= 0));
        }
    }
    let Some(round) = &sim.room.record().round else { return };
    for racer @ Racer { id: player, run, .. } in round.runs.racers() {
        assert_eq!(run.time_ms().is_some(), &run.grid == round.puzzle.solution().reveal());
        assert_eq!(written.contains(&(&round.id, player)), racer.time_ms().is_some() && run.script.is_none());
        assert_eq!(round.outcome.iter().any(|outcome| outcome.placings.contains_key(player)), round.is_closed());
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_sent_the_journal_agrees_refusals_change_nothing_and_results_count_once(
        purpose in prop::sample::select(vec![Purpose::Race, Purpose::Race, Purpose::Solo, Purpose::Tournament]),
        store_format in prop::sample::select(vec![1, 2, 2]),
        acts in prop::collection::vec((prop::sample::select(vec![0, 0, 0, 1, 1, 2, 3]), act()), 0..120),
    ) {
        let mut sim = Simulation::open(purpose, json!({}));
        sim.store_format = store_format;
        sim.restart_after(0);
        let mut clients = NAMES.map(|name| sim.join(name));
        clients.iter().for_each(|&client| drop(sim.heard(client)));
        for (who, act) in acts {
            let record = sim.room.record();
            let before = (json!(record), record.round.as_ref().map(|round| round.id.to_string()));
            perform(&mut sim, &mut clients[who], act.clone());
            check_step(&mut sim, &clients, clients[who], &act, before);
        }
        check_end(&mut sim);
    }
}
