use std::collections::HashSet;

use binrace_protocol::{ClientMessage, ErrorCode};
use serde_json::json;

use super::simulation::*;
use crate::records::Purpose;
use crate::{Entrance, Input, Precheck, seat_name};

fn rename(sim: &mut Simulation, host: Client, player: &str, name: Option<&str>) {
    let name = name.map(str::to_owned);
    let message = ClientMessage::rename_seat(player.to_owned(), name.clone());
    sim.feed(Input::Message { socket: host.socket, message, precheck: Precheck::SeatNamed(name) });
    sim.wait(SECOND);
}

#[test]
fn no_two_of_a_hundred_seats_get_one_generated_name_and_a_restart_changes_none() {
    let mut sim = Simulation::open(Purpose::Race, json!({"names": "generated"}));
    let pupils: Vec<&str> = (0..100).map(|number| &*format!("Child {number}").leak()).collect();
    let first_draws: HashSet<_> = pupils.iter().map(|&pupil| seat_name(&pupil.into(), 0)).collect();
    assert!(first_draws.len() < 100, "these pupils would need no second draw");
    let names = |sim: &Simulation, reader| Vec::from_iter(sim.state(reader).players.iter().map(|it| it.name.clone()));

    let last = pupils.iter().map(|pupil| sim.join(pupil)).collect::<Vec<_>>()[99];

    let before = names(&sim, last);
    assert_eq!(HashSet::<&String>::from_iter(&before).len(), 100);
    sim.restart_after(SECOND);
    let back = sim.join(pupils[0]);
    assert_eq!(names(&sim, back), before);
}

#[test]
fn generated_names_cover_the_commentary_and_the_replay_of_the_round_that_is_under_way() {
    let (mut sim, [ana]) = Simulation::racing(["Ana"], json!({"spectators": "digits"}));
    let viewer = sim.watch(Entrance::WatchCode);

    sim.configure(ana, json!({"names": "generated"}));
    sim.wait(15 * SECOND);

    let name = sim.seat(viewer, "Ana").name.clone();
    assert_ne!(name, "Ana");
    assert!(sim.heard_of(viewer, "commentary")[0]["text"].as_str().unwrap().starts_with(&name));
    sim.solve(ana);
    assert_eq!((sim.ranks(viewer), &sim.replay().1[0].generated_name), (vec![(1, &*name)], &Some(name.clone())));
}

#[test]
fn delayed_spectators_lose_sight_of_a_name_at_once() {
    let (mut sim, [ana, _ben]) = Simulation::racing(["Ana", "Ben"], json!({"delay_s": 60}));
    sim.wait(2 * MINUTE);
    let viewer = sim.watch(Entrance::WatchCode);

    rename(&mut sim, ana, "Ben", Some("Table 4"));
    assert_eq!(sim.seat(viewer, "Ben").name, "Table 4");

    sim.configure(ana, json!({"names": "generated"}));
    assert_eq!(sim.seat(viewer, "Ana").name, seat_name(&"Ana".into(), 0));
}

#[test]
fn a_given_name_outlasts_leaving_and_the_players_own_rename_and_is_not_in_the_journal() {
    let mut sim = Simulation::open(Purpose::Race, json!({}));
    let [ana, ben] = ["Ana", "Ben"].map(|name| sim.join(name));
    rename(&mut sim, ben, "Ana", Some("Nobody"));
    assert_eq!(sim.errors(ben), [ErrorCode::NotHost]);

    rename(&mut sim, ana, "Ben", Some("Table 4"));
    sim.send(ben, json!({"type": "leave"}));
    let ben = sim.join("Ben");
    sim.feed(Input::Renamed { player: "Ben".into(), name: "Benjamin".to_owned() });
    sim.wait(SECOND);

    assert_eq!((&*sim.seat(ben, "Ben").name, sim.seat(ben, "Ben").renamed), ("Table 4", true));
    assert!(!sim.batches.concat().contains("Table 4"));
    rename(&mut sim, ana, "Ben", None);
    assert_eq!(sim.seat(ben, "Ben").name, "Benjamin");
}

#[test]
fn an_unranked_solve_has_no_scores_and_is_still_one_of_the_players_times() {
    let (mut sim, [ana]) = Simulation::racing(["Ana"], json!({"ranked": false}));
    sim.wait(20 * SECOND);

    sim.solve(ana);

    assert_eq!((sim.scores(), &sim.you(ana).boards), (vec![], &vec![]));
    assert_eq!(sim.results().next().unwrap().comparable_ms(), Some(20 * SECOND));
}

#[test]
fn the_new_settings_wait_until_no_older_server_shares_the_store() {
    let mut sim = Simulation::open(Purpose::Race, json!({}));
    sim.store_format = 1;
    sim.restart_after(0);
    let ana = sim.join("Ana");

    for change in [json!({"ranked": false}), json!({"names": "generated"}), json!({"teams": 1}), json!({"title": "4B"})]
    {
        sim.configure(ana, change);
    }
    rename(&mut sim, ana, "Ana", Some("Teacher"));

    assert_eq!(sim.errors(ana), [ErrorCode::StoreUnavailable; 5]);
}
