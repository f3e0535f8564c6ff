use binrace_protocol::{ErrorCode, Phase, TournamentState};
use serde_json::{Value, json};

use super::simulation::*;
use crate::records::{DAY_MS, Millis, Purpose, TournamentStatus};
use crate::{Entrance, board_value};

const BREAK: Millis = 20 * SECOND;
const START: Millis = NOON + MINUTE;

fn knockout(names: impl IntoIterator<Item = &'static str>, rounds: Value) -> (Simulation, Vec<Client>) {
    let mut sim =
        Simulation::open(Purpose::Tournament, json!({"format": "knockout", "starts_at": START, "rounds": rounds}));
    let clients = names.into_iter().map(|name| sim.join(name)).collect();
    sim.wait_until(START + 10 * SECOND);
    (sim, clients)
}

fn four() -> (Simulation, [Client; 4]) {
    let (sim, clients) = knockout(["Ana", "Ben", "Cy", "Dee"], json!([{"width": 6, "time_limit_s": 60}]));
    (sim, std::array::from_fn(|index| clients[index]))
}

fn numbers(count: usize) -> impl Iterator<Item = &'static str> {
    (0..count).map(|number| &*number.to_string().leak())
}

fn tournament(sim: &Simulation, client: Client) -> &TournamentState {
    sim.state(client).tournament.as_ref().unwrap()
}

/// Rank, name, the round reached, and whether they are out.
fn standings(sim: &Simulation, client: Client) -> Vec<(u32, &str, u32, bool)> {
    let rows = tournament(sim, client).standings.iter();
    rows.map(|row| (row.rank, row.player.name.as_str(), row.reached.unwrap(), row.out)).collect()
}

fn solve_in_turn(sim: &mut Simulation, clients: impl IntoIterator<Item = Client>) {
    for client in clients {
        sim.wait(10);
        sim.solve(client);
    }
}

fn racers(sim: &Simulation) -> Vec<&str> {
    sim.round().runs.racers().map(|racer| racer.id.as_str()).collect()
}

#[test]
fn any_number_is_halved_and_rounded_up_until_one_is_left_and_the_last_round_repeats() {
    for count in (1..=18).chain([33, 70]) {
        let (mut sim, mut left) = knockout(numbers(count), json!([{"width": 6}, {"width": 4}]));
        let (reader, announced) = (left[0], tournament(&sim, left[0]).rounds);
        let mut out = Vec::new();
        for round in 1.. {
            assert_eq!((sim.round().number, racers(&sim).len()), (round, left.len()), "of {count}");
            assert_eq!(sim.round().terms.kind.width, if round == 1 { 6 } else { 4 });
            // The slowest to stay is the fastest of the next round, so totals would rank them otherwise.
            left.reverse();
            solve_in_turn(&mut sim, left.clone());
            out.splice(..0, left.split_off(left.len().div_ceil(2)));
            sim.wait(BREAK + 10 * SECOND);
            if left.len() == 1 {
                assert_eq!(round, announced, "of {count}");
                break;
            }
        }

        let ended = &sim.written.iter().rev().find_map(|writes| writes.standings.as_ref()).unwrap().tournament;
        let board = ended.tallies.iter().map(|(player, tally)| (player.as_str(), board_value(ended, tally)));
        assert!(board.eq(left.iter().chain(&out).map(|client| client.name).zip(1..)), "of {count}");
        assert!(tournament(&sim, reader).over);
        let [record] = sim.tournaments()[..] else { panic!("it ends once") };
        assert_eq!((record.entrants, record.rounds.len() as u32), (count as u32, announced));
    }
}

#[test]
fn those_who_are_out_and_those_who_come_after_round_1_watch_and_cannot_move() {
    let (mut sim, [ana, ben, cy, dee]) = four();
    let eve = sim.join("Eve");
    solve_in_turn(&mut sim, [eve, ana, ben, cy, dee]);
    let expected =
        [(1, "Eve", 2, false), (2, "Ana", 2, false), (3, "Ben", 2, false), (4, "Cy", 1, true), (5, "Dee", 1, true)];
    assert_eq!(standings(&sim, dee), expected);
    let fay = sim.join("Fay");
    sim.wait(BREAK);
    let (gus, cy) = (sim.join("Gus"), sim.join("Cy"));

    sim.fill(ana, 3);
    sim.wait(SECOND);

    assert_eq!((racers(&sim), sim.state(gus).entrants), (vec!["Ana", "Ben", "Eve"], 5));
    for watcher in [cy, dee, fay, gus] {
        let grids = sim.heard_of(watcher, "grids");
        assert_eq!(grids.last().unwrap()["grids"]["Ana"].to_string().matches('#').count(), 3);
        sim.play(watcher, sim.empty_cells(ana)[0], None);
        assert_eq!(sim.errors(watcher), [ErrorCode::WrongPhase]);
    }
}

#[test]
fn a_tie_shares_a_place_unless_the_cut_divides_it() {
    let (mut sim, [ana, ben, cy, dee]) = four();
    solve_in_turn(&mut sim, [dee]);
    sim.wait(SECOND);
    [cy, ben, ana].into_iter().for_each(|client| sim.solve(client));
    assert_eq!(
        standings(&sim, ana),
        [(1, "Dee", 2, false), (2, "Ana", 2, false), (3, "Ben", 1, true), (3, "Cy", 1, true)]
    );

    sim.wait(BREAK + 10 * SECOND);
    [ana, dee].into_iter().for_each(|client| sim.solve(client));

    assert_eq!(standings(&sim, ana)[..2], [(1, "Dee", 2, false), (2, "Ana", 2, true)], "Dee stood higher");
}

#[test]
fn a_no_show_goes_out_before_someone_who_only_went_wrong() {
    let (mut sim, [ana, ben, cy, dee]) = four();
    sim.drop_out(ana);
    sim.slip(cy);
    sim.solve(dee);
    sim.wait(50 * SECOND);
    assert_eq!(
        standings(&sim, ben),
        [(1, "Dee", 2, false), (2, "Cy", 2, false), (3, "Ana", 1, true), (3, "Ben", 1, true)]
    );

    sim.send(dee, json!({"type": "leave"}));
    sim.wait(BREAK + MINUTE);

    assert_eq!(standings(&sim, ben)[..2], [(1, "Cy", 2, false), (2, "Dee", 2, true)]);
}

#[test]
fn it_ends_when_nobody_plays_at_all() {
    for count in [0, 2, 9] {
        let (mut sim, clients) = knockout(numbers(count), json!([{"width": 6}]));
        clients.into_iter().for_each(|client| sim.drop_out(client));
        sim.wait(DAY_MS);
        let ended: Vec<_> = sim.tournaments().iter().map(|record| (record.outcome, record.fields.clone())).collect();
        let fields = match count {
            0 => vec![],
            2 => vec![2],
            _ => vec![9, 5, 3, 2],
        };
        assert_eq!(ended, [(Some(TournamentStatus::Held), fields)]);
    }
}

#[test]
fn a_restart_in_the_break_or_in_the_final_lets_nobody_back_in() {
    for down_after in [SECOND, BREAK - SECOND, BREAK + SECOND] {
        let (mut sim, clients) = four();
        solve_in_turn(&mut sim, clients);
        sim.wait(down_after);
        sim.restart_after(5 * SECOND);
        let [dee, _, ben, ana] = ["Dee", "Cy", "Ben", "Ana"].map(|name| sim.join(name));
        sim.wait(BREAK + 10 * SECOND);
        assert_eq!(racers(&sim), ["Ana", "Ben"]);
        solve_in_turn(&mut sim, [ben, ana]);
        assert_eq!(
            standings(&sim, dee),
            [(1, "Ben", 2, false), (2, "Ana", 2, true), (3, "Cy", 1, true), (4, "Dee", 1, true)]
        );
    }
}

#[test]
fn someone_who_is_let_back_in_is_still_in_only_if_they_missed_no_round() {
    let (mut sim, clients) =
        knockout(["Ana", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida"], json!([{"width": 6}]));
    let [ana, _, _, dee, eve, ..] = clients[..] else { unreachable!() };
    solve_in_turn(&mut sim, clients);
    for (kind, player) in [("kick", "Ben"), ("kick", "Cy"), ("readmit", "Ben")] {
        sim.send(ana, json!({"type": kind, "player": player}));
    }
    let ben = sim.join("Ben");
    sim.wait(BREAK + 10 * SECOND);
    solve_in_turn(&mut sim, [ben, ana, dee, eve]);
    sim.send(ana, json!({"type": "readmit", "player": "Cy"}));
    sim.join("Cy");
    sim.wait(BREAK);

    assert_eq!(racers(&sim), ["Ana", "Ben"]);
    assert_eq!(standings(&sim, ana)[4], (5, "Cy", 1, true));
}

#[test]
fn a_club_opens_its_entry_again_for_the_next_one() {
    let (mut sim, [ana, ben, cy, dee]) = four();
    solve_in_turn(&mut sim, [ana, ben, cy, dee]);
    sim.wait(BREAK + 10 * SECOND);
    solve_in_turn(&mut sim, [ana, ben]);
    sim.start(ana);
    assert_eq!((sim.phase(dee), sim.state(dee).round, racers(&sim).len()), (Phase::Countdown, 1, 4));
}

#[test]
fn viewers_see_everyone_up_to_32_and_all_the_racers_once_that_few_are_left() {
    for (count, first_round, second_round) in [(32, 32, 32), (33, 10, 17), (80, 10, 10)] {
        let (mut sim, clients) = knockout(numbers(count), json!([{"width": 6}]));
        let viewer = sim.watch(Entrance::WatchCode);
        assert_eq!(sim.state(viewer).players.len(), first_round);
        solve_in_turn(&mut sim, clients);
        assert_eq!([tournament(&sim, viewer).standings.len(), sim.replay().0.shown.len()], [second_round, first_round]);
        sim.wait(BREAK);
        assert_eq!(sim.state(viewer).players.len(), second_round);
    }
}

#[test]
fn viewers_of_a_small_one_see_a_move_as_soon_as_in_a_race() {
    let (mut sim, [ana, ..]) = four();
    let viewer = sim.watch(Entrance::WatchCode);
    sim.wait(SECOND);
    sim.heard(viewer);

    sim.fill(ana, 1);
    sim.wait(100);

    assert_eq!(sim.heard_of(viewer, "progress"), [json!({"type": "progress", "filled": {"Ana": 1}})]);
}
