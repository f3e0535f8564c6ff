use binrace_protocol::{ErrorCode, Phase, Role, TournamentState};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::simulation::*;
use crate::records::{DAY_MS, Millis, Purpose, TournamentStatus};
use crate::{Entrance, JoinRequest};

const START: Millis = NOON + 10 * MINUTE;
const BREAK: Millis = 20 * SECOND;
/// The three time limits, and the two breaks.
const LONGEST: Millis = 17 * MINUTE + 2 * BREAK;

fn scheduled() -> Simulation {
    Simulation::open(Purpose::Tournament, json!({"starts_at": START}))
}

fn tournament(sim: &Simulation, client: Client) -> &TournamentState {
    sim.state(client).tournament.as_ref().unwrap()
}

fn standings(sim: &Simulation, client: Client) -> Vec<(&str, i64)> {
    tournament(sim, client).standings.iter().map(|standing| (standing.player.name.as_str(), standing.value)).collect()
}

fn outcomes(sim: &Simulation) -> Vec<(Millis, Option<TournamentStatus>, u32)> {
    sim.tournaments().iter().map(|tournament| (tournament.starts_at, tournament.outcome, tournament.entrants)).collect()
}

#[test]
fn with_no_entrants_each_round_stays_open_for_a_latecomer_and_the_podium_is_empty() {
    let mut sim = scheduled();

    sim.wait_until(START + LONGEST - 1);
    assert_eq!((sim.room.phase(), sim.round().number), (Phase::Racing, 3));
    sim.wait(1);

    assert_eq!(outcomes(&sim), [(START, Some(TournamentStatus::Held), 0)]);
    sim.wait(2 * DAY_MS);
    assert_eq!(sim.tournaments().len(), 1);
}

#[test]
fn one_entrant_plays_three_rounds_that_each_end_early() {
    let mut sim = scheduled();
    let ana = sim.join("Ana");
    sim.wait_until(START - 1);
    assert_eq!(sim.phase(ana), Phase::Countdown);
    sim.wait(1);

    for (round, side, limit) in [(1, 6, 2 * MINUTE), (2, 8, 5 * MINUTE), (3, 10, 10 * MINUTE)] {
        let state = sim.state(ana);
        assert_eq!((state.round, state.phase, state.settings.width), (round, Phase::Racing, side));
        assert_eq!((state.ends_at, state.settings.assists), (Some(sim.now + limit), false));
        sim.wait(30 * SECOND);
        sim.solve(ana);
        assert_eq!((sim.phase(ana), standings(&sim, ana)), (Phase::Results, vec![("Ana", i64::from(round) * 30_000)]));
        assert_eq!(tournament(&sim, ana).next_starts_at, (round < 3).then_some(sim.now + BREAK));
        sim.wait(BREAK);
    }

    assert!(tournament(&sim, ana).over);
}

#[test]
fn an_unsolved_round_counts_between_one_and_two_limits_and_a_missed_one_two() {
    let mut sim = scheduled();
    let (ana, ben) = (sim.join("Ana"), sim.join("Ben"));
    sim.wait_until(START + 30 * SECOND);
    let empty = sim.empty_cells(ben).len() as i64;
    sim.solve(ana);
    sim.fill(ben, 7);
    sim.slip(ben);
    sim.wait_until(START + 2 * MINUTE + BREAK + MINUTE);
    let ben_first = 240_000 - 120_000 * 6 / empty;

    let cy = sim.join("Cy");
    sim.solve(cy);
    sim.slip(ana);
    sim.send_in_round(ana, json!({"type": "give_up"}));
    sim.wait(MINUTE);
    sim.solve(ben);

    assert_eq!(
        standings(&sim, cy),
        [("Cy", 240_000 + 60_000), ("Ben", ben_first + 120_000), ("Ana", 30_000 + 600_000)]
    );
}

#[test]
fn each_of_10_000_entrants_sees_the_leading_ten_and_their_own_place() {
    let mut sim =
        Simulation::open(Purpose::Tournament, json!({"starts_at": START, "rounds": [{"width": 4}, {"width": 4}]}));
    sim.forgetful = true;
    let clients: Vec<_> = (0..10_000).map(|number| sim.join(format!("{number}").leak())).collect();
    let one_too_many = sim.join("Ben");
    assert_eq!(sim.close_code(one_too_many), Some(4000));
    sim.wait_until(START);

    for _ in 0..2 {
        sim.wait(10 * SECOND);
        // The last to come finish first, a hundred in each millisecond.
        for (index, &client) in clients.iter().rev().enumerate() {
            sim.now += i64::from(index % 100 == 0 || index <= 10);
            sim.solve(client);
        }
        sim.wait(BREAK);
    }

    let leaders: Vec<_> = (9990..10_000).rev().map(|number| number.to_string()).collect();
    let mut ranks = Vec::new();
    for &client in &clients {
        let (state, standings) = (sim.state(client), &tournament(&sim, client).standings);
        let own = standings.iter().find(|standing| standing.player.id == client.name).unwrap();
        assert!(state.players.iter().map(|seat| &seat.id).take(10).eq(&leaders));
        assert!(standings.iter().map(|standing| &standing.player.id).take(10).eq(&leaders));
        assert_eq!([state.players.len(), standings.len()], [if own.rank > 10 { 11 } else { 10 }; 2]);
        assert_eq!((state.entrants, state.you.as_ref().unwrap().place), (10_000, Some(own.rank)));
        ranks.push((own.rank, own.value));
    }
    ranks.sort_unstable();
    assert!(ranks.iter().all(|&(rank, value)| rank as usize == 1 + ranks.partition_point(|other| other.1 < value)));
    assert_eq!((sim.results().count(), outcomes(&sim)), (20_000, vec![(START, Some(TournamentStatus::Held), 10_000)]));
}

#[test]
fn only_the_leading_ten_and_the_reader_are_reported_live() {
    let mut sim = scheduled();
    let clients: Vec<_> = (0..40).map(|number| sim.join(format!("{number}").leak())).collect();
    sim.wait_until(START + 10 * SECOND);
    let last = clients[0];

    clients[1..].iter().rev().for_each(|&client| {
        sim.wait(10);
        sim.solve(client);
    });
    sim.fill(last, 1);
    sim.wait(SECOND);

    let heard = sim.heard(last);
    let finished: Vec<_> = heard.iter().filter(|it| it["type"] == "finished").map(|it| it["player"].clone()).collect();
    assert_eq!(finished, (30..40).rev().map(|number| json!(number.to_string())).collect::<Vec<_>>());
    let reported = heard.iter().filter_map(|message| message["filled"].as_object()).flat_map(|filled| filled.keys());
    let mut reported: Vec<u32> = reported.map(|player| player.parse().unwrap()).collect();
    reported.sort_unstable();
    assert_eq!(reported, [0].into_iter().chain(30..40).collect::<Vec<_>>());
    assert_eq!(sim.state(last).you.as_ref().unwrap().place, Some(40));
}

#[test]
fn the_host_sees_every_entrant_come_move_and_go_but_not_on_the_stream() {
    let mut sim = scheduled();
    let [host, on_stream] = [Entrance::Code, Entrance::WatchCode]
        .map(|entrance| sim.enter("Ana", JoinRequest { role: Role::Spectator, entrance, ..request("Ana") }));
    let clients: Vec<_> = (0..40).map(|number| sim.join(format!("{number}").leak())).collect();
    sim.wait_until(START + 10 * SECOND);
    clients[..10].iter().for_each(|&client| sim.fill(client, 5));
    sim.wait(5 * SECOND);

    sim.fill(clients[38], 2);
    sim.drop_out(clients[39]);
    sim.wait(SECOND);

    let roster = sim.state(host).roster.as_ref().unwrap();
    assert_eq!((roster.len(), roster[38].filled, roster[39].connected), (40, 2, false));
    assert_eq!((&sim.state(on_stream).roster, &sim.state(clients[0]).roster), (&None, &None));
    assert!(sim.room.summary(Entrance::Code).host_watches);
    sim.send(host, json!({"type": "end_round"}));
    assert_eq!([host, on_stream].map(|reader| tournament(&sim, reader).standings.len()), [40, 10]);
}

#[test]
fn a_restart_at_any_moment_neither_skips_it_nor_runs_it_twice() {
    for down_at in (START - 10 * SECOND..START + LONGEST + MINUTE).step_by(6500) {
        let mut sim = scheduled();
        sim.wait_until(down_at);

        sim.restart_after(5 * SECOND);
        sim.wait(DAY_MS);

        assert_eq!(outcomes(&sim), [(START, Some(TournamentStatus::Held), 0)], "down at {}", down_at - START);
        assert_eq!(sim.written.iter().filter(|writes| writes.replay.is_some()).count(), 3);
    }
}

#[test]
fn it_starts_late_while_it_would_still_be_running_and_after_that_is_not_held() {
    for (late_by, outcome) in [(LONGEST, TournamentStatus::Held), (LONGEST + 1, TournamentStatus::NotHeld)] {
        let mut sim = scheduled();

        sim.restart_after(START + late_by - NOON);
        sim.wait(DAY_MS);

        assert_eq!(outcomes(&sim), [(START, Some(outcome), 0)]);
        let ana = sim.join("Ana");
        assert_eq!(tournament(&sim, ana).not_held, outcome == TournamentStatus::NotHeld);
    }
}

fn instant(text: &str) -> Millis {
    text.parse::<Timestamp>().unwrap().as_millisecond()
}

fn starts_of_a_club(first: &str, repeat: &str, count: usize) -> Vec<Value> {
    let change = json!({"starts_at": instant(first), "repeat": repeat, "timezone": "Europe/Brussels"});
    let mut sim = Simulation::open(Purpose::Tournament, change);
    sim.wait_until(instant(first) + 30 * DAY_MS);
    sim.tournaments()
        .iter()
        .take(count)
        .map(|held| json!(Timestamp::from_millisecond(held.starts_at).unwrap()))
        .collect()
}

#[test]
fn a_repeating_club_keeps_its_time_of_day_across_both_clock_changes() {
    let spring = ["2027-03-27T01:30:00Z", "2027-03-28T01:30:00Z", "2027-03-29T00:30:00Z"];
    assert_eq!(starts_of_a_club(spring[0], "daily", 3), spring, "02:30 does not exist on the 28th");
    let autumn = ["2027-10-30T00:30:00Z", "2027-10-31T00:30:00Z", "2027-11-01T01:30:00Z"];
    assert_eq!(starts_of_a_club(autumn[0], "daily", 3), autumn, "02:30 comes twice on the 31st");
    let weekly = ["2027-10-26T17:00:00Z", "2027-11-02T18:00:00Z"];
    assert_eq!(starts_of_a_club(weekly[0], "weekly", 2), weekly);
}

#[test]
fn each_tournament_of_a_club_has_standings_of_its_own_and_missed_ones_are_on_record() {
    let change = json!({"starts_at": START, "repeat": "daily", "rounds": [{"width": 6}]});
    let mut sim = Simulation::open(Purpose::Tournament, change);
    let ana = sim.join("Ana");
    sim.wait_until(START + MINUTE);
    sim.solve(ana);
    sim.drop_out(ana);

    sim.restart_after(2 * DAY_MS + 60 * MINUTE);
    let ben = sim.join("Ben");
    sim.wait_until(START + 3 * DAY_MS + 30 * SECOND);
    sim.solve(ben);

    assert_eq!((sim.state(ben).round, standings(&sim, ben)), (1, vec![("Ben", 30_000)]));
    let expected = [
        (0, TournamentStatus::Held, 1),
        (1, TournamentStatus::NotHeld, 0),
        (2, TournamentStatus::NotHeld, 0),
        (3, TournamentStatus::Held, 1),
    ];
    assert_eq!(
        outcomes(&sim),
        expected.map(|(day, outcome, entrants)| (START + day * DAY_MS, Some(outcome), entrants))
    );
}

#[test]
fn a_finisher_who_is_kicked_stays_out_of_the_standings() {
    let mut sim = scheduled();
    let (ana, ben) = (sim.join("Ana"), sim.join("Ben"));
    sim.wait_until(START + 30 * SECOND);
    sim.solve(ben);

    sim.send(ana, json!({"type": "kick", "player": "Ben"}));
    sim.solve(ana);

    assert_eq!(standings(&sim, ana), [("Ana", 30_000)]);
}

#[test]
fn the_start_of_a_tournament_that_has_begun_cannot_be_scheduled_again() {
    let mut sim = scheduled();
    let ana = sim.join("Ana");
    sim.wait_until(START + 30 * SECOND);

    sim.send(ana, json!({"type": "configure", "settings": {"starts_at": START}}));
    sim.wait(DAY_MS);

    assert_eq!(sim.errors(ana), [ErrorCode::BadSettings]);
    assert_eq!(outcomes(&sim), [(START, Some(TournamentStatus::Held), 1)]);
}

#[test]
fn one_that_the_server_was_down_all_night_for_ends_with_the_rounds_that_were_played() {
    let mut sim = scheduled();
    let ana = sim.join("Ana");
    sim.wait_until(START + 30 * SECOND);
    sim.solve(ana);
    sim.wait(BREAK / 4);

    sim.restart_after(12 * 60 * MINUTE);
    let passer_by = sim.join("Ben");
    sim.wait(DAY_MS);

    let seen = tournament(&sim, passer_by);
    assert_eq!((seen.over, seen.cut_short, seen.next_starts_at), (true, true, None));
    assert_eq!((sim.state(passer_by).round, standings(&sim, passer_by)), (1, vec![("Ana", 30_000)]));
    assert_eq!(outcomes(&sim), [(START, Some(TournamentStatus::Held), 1)]);
    assert!(sim.tournaments()[0].cut_short);
}

#[test]
fn one_that_was_cut_off_in_its_first_countdown_was_not_held() {
    let mut sim = scheduled();
    sim.join("Ana");
    sim.wait_until(START - 100);

    sim.restart_after(12 * 60 * MINUTE);

    assert_eq!(outcomes(&sim), [(START, Some(TournamentStatus::NotHeld), 0)]);
    let ana = sim.join("Ana");
    assert_eq!(tournament(&sim, ana).not_held_at, Some(START));
}

#[test]
fn a_solve_during_an_outage_beats_a_player_who_never_moved() {
    let mut sim = Simulation::open(
        Purpose::Tournament,
        json!({"starts_at": START, "rounds": [{"width": 6, "time_limit_s": 20}]}),
    );
    let _entrants = (sim.join("Ana"), sim.join("Ben"));
    sim.wait_until(START);

    sim.restart_after(2 * MINUTE);
    let (ana, _ben) = (sim.join("Ana"), sim.join("Ben"));
    sim.resend_solve(ana, START, START + 5 * SECOND);
    sim.wait(MINUTE);

    assert_eq!(standings(&sim, ana), [("Ana", 5000), ("Ben", 40_000)]);
}

#[test]
fn a_bot_stands_below_those_who_are_on_the_board() {
    let mut sim = scheduled();
    let (ana, bot) = (sim.join("Ana"), sim.join_as_bot("Bot"));
    sim.wait_until(START + 10 * SECOND);
    sim.solve(bot);
    sim.wait(10 * SECOND);
    sim.solve(ana);

    let rows = tournament(&sim, ana).standings.iter().map(|it| (it.rank, it.player.name.as_str(), it.unranked));
    assert_eq!(rows.collect::<Vec<_>>(), [(1, "Ana", false), (2, "Bot", true)]);
}

#[test]
fn a_place_is_among_those_who_came_and_not_among_all_of_a_clubs_members() {
    let mut sim = scheduled();
    let [ana, ben, cy, dee] = ["Ana", "Ben", "Cy", "Dee"].map(|name| sim.join(name));
    [cy, dee].into_iter().for_each(|absent| sim.drop_out(absent));

    sim.wait_until(START + 10 * SECOND);
    sim.solve(ben);
    sim.wait(SECOND);

    assert_eq!((sim.you(ana).place, sim.state(ana).entrants), (Some(2), 2));
}

#[test]
fn an_entrant_who_is_let_back_in_has_their_earlier_rounds_back() {
    let mut sim = scheduled();
    let (ana, ben) = (sim.join("Ana"), sim.join("Ben"));
    sim.wait_until(START + 20 * SECOND);
    sim.solve(ben);
    sim.wait(10 * SECOND);
    sim.solve(ana);

    sim.send(ana, json!({"type": "kick", "player": "Ben"}));
    sim.send(ana, json!({"type": "readmit", "player": "Ben"}));

    assert_eq!(standings(&sim, ana), [("Ben", 20_000), ("Ana", 30_000)]);
}
