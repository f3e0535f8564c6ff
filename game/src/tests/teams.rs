use binrace_protocol::{ErrorCode, Phase, Status};
use binrace_puzzle::{Cell, Digit, Grid};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::simulation::*;
use crate::Entrance;
use crate::records::Purpose;

fn teams(sim: &Simulation, reader: Client) -> Vec<Option<u8>> {
    sim.state(reader).players.iter().map(|seat| seat.team).collect()
}

#[test]
fn one_grid_ends_for_all_at_once_shows_who_filled_what_and_reaches_no_board() {
    let (mut sim, [ana, ben]) = Simulation::racing(["Ana", "Ben"], json!({"teams": 1}));
    let cells = sim.empty_cells(ana);
    sim.wait(20 * SECOND);

    sim.fill(ana, 3);
    let value = sim.puzzle().solution().get(cells[0]);
    let moved =
        json!({"type": "team_moved", "player": "Ana", "row": cells[0].row, "col": cells[0].col, "value": value});
    assert_eq!((&sim.heard_of(ben, "team_moved")[0], sim.heard_of(ana, "team_moved").len()), (&moved, 0));
    sim.solve(ben);

    for client in [ana, ben] {
        let heard = sim.heard(client);
        assert!(heard.contains(&json!({"type": "finished", "player": client.name, "time_ms": 20_000})));
        assert!(heard.contains(&json!({"type": "saved", "round_id": "round-1"})));
    }
    let own_cells: Vec<_> = sim.placings(ana).iter().map(|placing| (placing.rank, placing.own_cells)).collect();
    assert_eq!(own_cells, [(1, Some(cells.len() as u16 - 3)), (1, Some(3))]);
    assert_eq!(sim.you(ben).filled_by.as_ref().unwrap()["Ana"], binrace_protocol::positions(&cells[..3]));
    let counts = sim.results().map(|result| (result.together, result.scores.len(), result.comparable_ms()));
    assert_eq!(counts.collect::<Vec<_>>(), [(true, 0, None); 2]);
    let team = &sim.replay().0.teams[0];
    assert_eq!([2, 3].map(|index| team.author_of(index).unwrap().as_str()), ["Ana", "Ben"]);
}

#[test]
fn no_digit_cursor_or_point_reaches_another_team_or_a_spectator() {
    let (mut sim, [ana, ben, cy, _dee]) =
        Simulation::racing(["Ana", "Ben", "Cy", "Dee"], json!({"teams": 2, "assists": true}));
    let viewer = sim.watch(Entrance::Code);
    assert_eq!(teams(&sim, viewer), [1, 2, 1, 2].map(Some));

    sim.fill(ana, 4);
    for kind in ["hint", "check", "cursor", "point"] {
        sim.send_in_round(ana, json!({"type": kind, "row": 1, "col": 2}));
    }
    sim.wait(SECOND);

    let of_team =
        |heard: Vec<Value>| heard.iter().filter(|it| it["type"].as_str().unwrap().starts_with("team_")).count();
    assert_eq!([cy, ben, viewer].map(|client| of_team(sim.heard(client))), [7, 0, 0]);
    assert_eq!(sim.you(ben).grid, sim.puzzle().givens().rows());
    assert_eq!((sim.you(cy).hints, sim.you(cy).checks, sim.seat(ben, "Cy").filled), (1, 1, 5));
}

#[test]
fn a_teammates_hint_is_shown_only_once_the_journal_has_it() {
    let (mut sim, [ana, ben]) = Simulation::racing(["Ana", "Ben"], json!({"teams": 1, "assists": true}));
    sim.store_up = false;

    sim.send_in_round(ana, json!({"type": "hint"}));

    assert_eq!(sim.heard_of(ben, "team_moved").len(), 0);
    sim.store_up = true;
    sim.settle();
    assert_eq!(sim.heard_of(ben, "team_moved").len(), 1);
}

#[test]
fn each_team_takes_one_place_and_a_computer_races_alone() {
    let mut sim = Simulation::open(Purpose::Race, json!({"teams": 2}));
    let [ana, ben, cy, _dee] = ["Ana", "Ben", "Cy", "Dee"].map(|name| sim.join(name));
    sim.send(ana, json!({"type": "add_computer", "pace": "gentle"}));
    sim.start(ana);

    sim.solve(ben);
    sim.wait(SECOND);
    assert_eq!(sim.phase(ana), Phase::Racing);
    sim.solve(cy);

    let rows: Vec<_> = sim.placings(ana).iter().map(|placing| (placing.rank, placing.team, placing.gained)).collect();
    assert_eq!(rows, [(1, Some(2), 3), (1, Some(2), 3), (2, Some(1), 2), (2, Some(1), 2), (3, None, 1)]);
}

#[test]
fn players_choose_the_host_overrules_or_deals_and_the_countdown_fixes_it() {
    let mut sim = Simulation::open(Purpose::Race, json!({"teams": 2}));
    let [ana, ben, cy, dee] = ["Ana", "Ben", "Cy", "Dee"].map(|name| sim.join(name));
    let choose = |team: u8, player: Option<&str>| json!({"type": "choose_team", "team": team, "player": player});

    sim.send(ana, json!({"type": "deal_teams"}));
    sim.wait(SECOND);
    assert_eq!(teams(&sim, ben).iter().filter(|&&team| team == Some(1)).count(), 2);

    sim.configure(ana, json!({"teams": 3}));
    sim.send(dee, choose(1, None));
    sim.send(ana, choose(1, Some("Cy")));
    sim.send(ben, choose(2, Some("Cy")));
    sim.send(ben, choose(4, None));
    sim.start(ana);
    sim.send(ben, choose(1, None));

    assert_eq!(teams(&sim, cy), [2, 3, 1, 1].map(Some));
    assert_eq!(sim.errors(ben), [ErrorCode::NotHost, ErrorCode::BadMessage, ErrorCode::WrongPhase]);
    sim.send(ana, json!({"type": "end_round"}));
    assert_eq!(teams(&sim, cy), [2, 3, 1, 1].map(Some));
}

#[test]
fn a_latecomer_joins_the_smallest_team_that_is_still_playing_and_gets_its_grid() {
    let (mut sim, [ana, ben, _cy]) = Simulation::racing(["Ana", "Ben", "Cy"], json!({"teams": 2}));
    sim.fill(ben, 2);

    let dee = sim.join("Dee");
    assert_eq!((sim.seat(dee, "Dee").team, sim.seat(dee, "Dee").filled), (Some(2), 2));

    sim.solve(ana);
    let eve = sim.join("Eve");
    assert_eq!(sim.seat(eve, "Eve").team, Some(2));
}

#[test]
fn a_team_plays_on_with_the_digits_of_those_who_give_up_leave_or_are_kicked() {
    let (mut sim, [ana, ben, cy, dee]) = Simulation::racing(["Ana", "Ben", "Cy", "Dee"], json!({"teams": 1}));
    [ben, cy, dee].into_iter().for_each(|client| sim.fill(client, 1));

    sim.send_in_round(ben, json!({"type": "give_up"}));
    sim.send(cy, json!({"type": "leave"}));
    sim.send(ana, json!({"type": "kick", "player": "Dee"}));
    sim.fill(ben, 1);
    assert_eq!(
        (sim.errors(ben), sim.round().runs.get(&"Ana".into()).unwrap().filled),
        (vec![ErrorCode::WrongPhase], 3)
    );
    sim.solve(ana);

    let rows: Vec<_> = sim.placings(ana).iter().map(|placing| (placing.rank, placing.status)).collect();
    assert_eq!(rows, [(1, Status::Finished), (2, Status::GaveUp), (2, Status::GaveUp)]);
    assert_eq!(sim.results().map(|result| result.player.as_str()).collect::<Vec<_>>(), ["Ana"]);
}

#[test]
fn a_round_on_one_grid_closes_when_the_last_gives_up() {
    let (mut sim, [ana, ben]) = Simulation::racing(["Ana", "Ben"], json!({"teams": 1}));

    sim.send_in_round(ana, json!({"type": "give_up"}));
    assert_eq!(sim.room.phase(), Phase::Racing);
    sim.send_in_round(ben, json!({"type": "give_up"}));

    assert_eq!(sim.ranks(ana), [(1, "Ana"), (1, "Ben")]);
}

/// A client that follows docs/protocol.md, on a link that holds messages back in both directions.
struct Screen {
    client: Client,
    is_online: bool,
    /// As the server last told it.
    confirmed: Grid,
    /// Every move of the round. A move's `seq` is its place here, from 1.
    moves: Vec<(Cell, Option<Digit>)>,
    answered: usize,
    sent: usize,
}

impl Screen {
    fn shown(&self) -> Grid {
        let mut grid = self.confirmed.clone();
        self.moves[self.answered..].iter().for_each(|&(cell, value)| grid.set(cell, value));
        grid
    }

    fn connect(&mut self, sim: &mut Simulation) {
        if !std::mem::replace(&mut self.is_online, true) {
            self.client = sim.join(self.client.name);
            self.receive(sim);
            self.sent = self.answered;
        }
    }

    fn send(&mut self, sim: &mut Simulation, most: usize) {
        for &(cell, value) in self.moves[self.sent..].iter().take(most) {
            self.sent += 1;
            let (row, col, seq) = (cell.row, cell.col, self.sent);
            sim.send(
                self.client,
                json!({"type": "move", "round_id": "round-1", "seq": seq, "row": row, "col": col, "value": value}),
            );
        }
    }

    fn receive(&mut self, sim: &mut Simulation) {
        for message in sim.heard(self.client) {
            let field = |name: &str| message.pointer(name).unwrap().clone();
            match message["type"].as_str().unwrap() {
                "state" => {
                    self.confirmed =
                        Grid::from_rows(&serde_json::from_value::<Vec<String>>(field("/you/grid")).unwrap()).unwrap();
                    self.answered = serde_json::from_value(field("/you/seq")).unwrap();
                }
                "moved" => {
                    self.answered = serde_json::from_value(field("/seq")).unwrap();
                    let (cell, value) = self.moves[self.answered - 1];
                    self.confirmed.set(cell, value);
                }
                "team_moved" => {
                    let cell = serde_json::from_value(json!([field("/row"), field("/col")])).unwrap();
                    self.confirmed.set(cell, serde_json::from_value(field("/value")).unwrap());
                }
                kind => assert_ne!(kind, "error", "{message}"),
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Act {
    /// On one of three cells, so that moves often meet.
    Play(usize, Option<Digit>),
    Send(usize),
    Receive,
    GoOffline,
    Connect,
    /// Until the next takeover, which then loses what was played since.
    StoreLags,
    Takeover {
        from_snapshot: bool,
    },
    Wait,
}

fn act() -> impl Strategy<Value = Act> {
    let value = prop::sample::select(vec![None, Some(Digit::Zero), Some(Digit::One)]);
    prop_oneof![
        10 => (0..3usize, value).prop_map(|(cell, value)| Act::Play(cell, value)),
        8 => (1..4usize).prop_map(Act::Send),
        5 => Just(Act::Receive),
        1 => Just(Act::GoOffline),
        5 => Just(Act::Connect),
        1 => Just(Act::StoreLags),
        1 => any::<bool>().prop_map(|from_snapshot| Act::Takeover { from_snapshot }),
        1 => Just(Act::Wait),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn crossing_moves_offline_teammates_and_takeovers_leave_one_grid_on_a_teams_screens(
        teams in 1..=2,
        acts in prop::collection::vec((0..4usize, act()), 0..150),
    ) {
        let (mut sim, clients) = Simulation::racing(["Ana", "Ben", "Cy", "Dee"], json!({"teams": teams}));
        let (cells, confirmed) = (sim.empty_cells(clients[0]), sim.puzzle().givens().clone());
        clients.iter().for_each(|&client| drop(sim.heard(client)));
        let mut screens = clients.map(|client| {
            Screen { client, is_online: true, confirmed: confirmed.clone(), moves: Vec::new(), answered: 0, sent: 0 }
        });

        for (who, act) in acts {
            let screen = &mut screens[who];
            match act {
                Act::Play(cell, value) => screen.moves.push((cells[cell], value)),
                Act::Send(most) if screen.is_online => screen.send(&mut sim, most),
                Act::Receive if screen.is_online => screen.receive(&mut sim),
                Act::GoOffline if screen.is_online => {
                    screen.is_online = false;
                    sim.drop_out(screen.client);
                }
                Act::Connect => screen.connect(&mut sim),
                Act::StoreLags => sim.store_up = false,
                Act::Takeover { from_snapshot } => {
                    if from_snapshot {
                        sim.snapshot = json!(sim.reloaded().record()).to_string();
                        sim.batches.clear();
                    }
                    sim.restart_after(SECOND);
                    screens.iter_mut().for_each(|screen| screen.is_online = false);
                }
                Act::Wait => sim.wait(SECOND),
                _ => {}
            }
        }
        for screen in &mut screens {
            screen.connect(&mut sim);
            screen.send(&mut sim, usize::MAX);
        }

        for screen in &mut screens {
            screen.receive(&mut sim);
            let racer = sim.round().runs.racer(&screen.client.name.into()).unwrap();
            prop_assert_eq!((&screen.shown(), screen.moves.len() as u64), (&racer.run.grid, racer.participant.seq));
        }
        let grid_of = |index: usize| screens[index].shown();
        prop_assert_eq!((grid_of(0), grid_of(1)), (grid_of(2), grid_of(3)));
    }
}
