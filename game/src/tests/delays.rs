use binrace_protocol::{Phase, Role, close};
use serde_json::json;

use super::simulation::*;
use crate::records::Millis;
use crate::{Entrance, Input, JoinRequest};

const DELAY: Millis = 30 * SECOND;

/// Ana and Ben have raced for as long as the delay, so a viewer sees the start.
fn streamed() -> (Simulation, [Client; 2]) {
    let (mut sim, racers) = Simulation::racing(["Ana", "Ben"], json!({"spectators": "digits", "delay_s": 30}));
    sim.wait(DELAY);
    (sim, racers)
}

/// How many digits of Ana's own the last `grids` with her in it shows, and how many it hides.
fn seen(sim: &mut Simulation, reader: Client) -> Option<(usize, usize)> {
    let grids = sim.heard_of(reader, "grids");
    let grid = grids.iter().rev().find_map(|message| message["grids"].get("Ana"))?.to_string();
    let hidden = grid.matches('#').count();
    Some((sim.puzzle().givens().empty_count() - grid.matches('.').count() - hidden, hidden))
}

fn watch_as(sim: &mut Simulation, name: &'static str, entrance: Entrance) -> Client {
    sim.enter(name, JoinRequest { role: Role::Spectator, entrance, ..request(name) })
}

#[test]
fn a_digit_reaches_nobody_on_the_watch_link_before_the_delay_however_they_come() {
    let (mut sim, [ana, ben]) = streamed();
    let viewer = sim.watch(Entrance::WatchCode);
    sim.solve(ben);
    sim.fill(ana, 3);
    sim.wait(DELAY - 1);

    let [reloaded, host, finisher] = [
        sim.watch(Entrance::WatchCode),
        watch_as(&mut sim, "Ana", Entrance::WatchCode),
        watch_as(&mut sim, "Ben", Entrance::WatchCode),
    ];
    for reader in [viewer, reloaded, host, finisher] {
        assert_eq!((seen(&mut sim, reader), sim.seat(reader, "Ben").time_ms), (Some((0, 0)), None));
    }
    sim.wait(SECOND);
    for reader in [viewer, reloaded, host, finisher] {
        assert_eq!((seen(&mut sim, reader), sim.seat(reader, "Ben").time_ms), (Some((3, 0)), Some(DELAY)));
    }
}

#[test]
fn the_whole_race_is_shown_late_on_a_clock_that_fits_it_and_the_host_stays_live() {
    let (mut sim, [ana, ben]) = streamed();
    let (viewer, host) = (sim.watch(Entrance::Code), watch_as(&mut sim, "Ana", Entrance::Code));
    let state = sim.state(viewer);
    assert_eq!((state.delay_ms, state.starts_at, state.now), (Some(DELAY), Some(sim.now), sim.now));

    [ana, ben].into_iter().for_each(|racer| sim.solve(racer));
    sim.send(ben, json!({"type": "leave"}));
    sim.start(ana);
    sim.wait(DELAY - 1);
    assert_eq!([viewer, host].map(|reader| sim.state(reader).round), [1, 2]);
    sim.heard(viewer);
    sim.wait(1);

    let states = sim.heard_of(viewer, "state");
    let results = states.iter().find(|state| state["phase"] == "results").unwrap();
    assert_eq!(results["outcome"]["placings"][1]["player"]["name"], "Ben");
    assert_eq!((sim.state(viewer).round, sim.state(host).delay_ms), (2, None));
}

#[test]
fn after_a_restart_the_digits_are_covered_for_as_long_as_the_delay() {
    let (mut sim, [ana, _]) = streamed();
    sim.fill(ana, 3);
    sim.restart_after(SECOND);
    let viewer = sim.watch(Entrance::WatchCode);
    sim.wait(DELAY - 1);
    assert_eq!(seen(&mut sim, viewer), Some((0, 3)));
    sim.wait(1);
    assert_eq!(seen(&mut sim, viewer), Some((3, 0)));
}

#[test]
fn a_longer_delay_works_at_once_and_a_shorter_one_when_the_round_has_closed() {
    let (mut sim, [ana, ben]) = streamed();
    let viewer = sim.watch(Entrance::WatchCode);
    sim.fill(ana, 3);
    sim.configure(ana, json!({"delay_s": 60}));
    sim.configure(ana, json!({"delay_s": 0}));
    sim.wait(2 * DELAY - 1);
    assert_eq!((seen(&mut sim, viewer), sim.close_code(viewer)), (Some((0, 0)), None));

    [ana, ben].into_iter().for_each(|racer| sim.solve(racer));

    let back = sim.watch(Entrance::WatchCode);
    assert_eq!(sim.close_code(viewer), Some(close::TRY_AGAIN));
    assert_eq!((sim.phase(back), sim.state(back).delay_ms), (Phase::Results, None));
}

#[test]
fn a_delay_that_is_set_in_mid_round_takes_in_those_who_were_watching() {
    let (mut sim, [ana, ben]) = Simulation::racing(["Ana", "Ben"], json!({"spectators": "digits"}));
    sim.solve(ben);
    let watchers = [sim.watch(Entrance::WatchCode), watch_as(&mut sim, "Ben", Entrance::WatchCode)];
    sim.configure(ana, json!({"delay_s": 30}));
    assert_eq!(watchers.map(|watcher| sim.close_code(watcher)), [Some(close::TRY_AGAIN); 2]);
}

#[test]
fn hiding_the_digits_and_erasing_a_name_are_not_delayed() {
    let (mut sim, [ana, _]) = streamed();
    let viewer = sim.watch(Entrance::WatchCode);
    sim.fill(ana, 3);
    sim.wait(DELAY + SECOND);

    sim.configure(ana, json!({"spectators": "cells"}));
    sim.feed(Input::Erased("Ben".into()));
    sim.wait(SECOND);

    assert_eq!((seen(&mut sim, viewer), sim.seat(viewer, "Ben").name.as_str()), (Some((0, 3)), ""));
}
