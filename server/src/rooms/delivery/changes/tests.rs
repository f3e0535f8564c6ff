//! A room in virtual time whose clients all ask for changes, held against what they would have been sent whole.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::Arc;

use binrace_game::records::{Millis, Player, Purpose, SecretHash};
use binrace_game::{
    Caller, Deal, Entrance, Input, JoinRequest, Opening, Output, Precheck, Room, Scoring, SocketId, Source, settings,
};
use binrace_protocol::{Role, ServerMessage};
use binrace_test_support::{Held, Read};
use jiff::tz::TimeZone;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;

use super::*;
use crate::rooms::delivery::frame::frame;

/// More than a tournament shows, so that its leaders change.
const PEOPLE: usize = 14;

#[derive(Clone, Debug)]
enum Act {
    Join(Role, Entrance),
    Drop,
    Send(Value),
    Fill(usize),
    Rename,
    Wait(Millis),
}

fn act() -> impl Strategy<Value = Act> {
    let plain = select(vec!["start", "start", "start", "start", "end_round", "leave", "hint", "check", "give_up"]);
    let settings = select(vec![
        json!({"width": 4}),
        json!({"width": 4, "height": 6}),
        json!({"width": 6, "height": 4}),
        json!({"assists": true, "handicap": true}),
        json!({"assists": false}),
        json!({"spectators": "digits"}),
        json!({"spectators": "cells"}),
    ]);
    let about_another = (select(vec!["kick", "readmit", "make_host"]), 0..PEOPLE);
    prop_oneof![
        6 => Just(Act::Join(Role::Player, Entrance::Code)),
        3 => select(vec![Entrance::Code, Entrance::WatchCode]).prop_map(|by| Act::Join(Role::Spectator, by)),
        2 => Just(Act::Drop),
        8 => plain.prop_map(|kind| Act::Send(json!({"type": kind}))),
        3 => settings.prop_map(|settings| Act::Send(json!({"type": "configure", "settings": settings}))),
        1 => about_another.prop_map(|(kind, who)| Act::Send(json!({"type": kind, "player": format!("p{who}")}))),
        1 => Just(Act::Send(json!({"type": "add_computer", "pace": "swift"}))),
        4 => (0..4, 0..4, prop::option::of(0..2))
            .prop_map(|(row, col, value)| Act::Send(json!({"type": "move", "row": row, "col": col, "value": value}))),
        16 => select(vec![1, 1, 2, 5, 100]).prop_map(Act::Fill),
        1 => Just(Act::Rename),
        8 => select(vec![50, 100, 900, 4000, 61_000]).prop_map(Act::Wait),
    ]
}

#[derive(Default)]
struct Client {
    baseline: Baseline,
    from_changes: Held,
    from_whole: Held,
    channel: Option<Entrance>,
    bytes: [usize; 2],
}

impl Client {
    fn receive(&mut self, message: &ServerMessage, update: Option<&Update>, diffs: &mut Diffs) {
        let whole = self.from_whole.expand(json!(message));
        let Some(update) = update else { return };
        let mut grids = serde_json::Map::new();
        for frame in self.baseline.frames_for(update, diffs, || frame(message)) {
            let mut cursor = Cursor::new(&frame);
            FrameHeader::parse(&mut cursor).unwrap();
            let text = &frame[cursor.position() as usize..];
            let sent: Value = serde_json::from_slice(text).unwrap();
            assert_eq!(json!(serde_json::from_slice::<ServerMessage>(text).unwrap()), sent, "the protocol's type");
            grids.extend(self.from_changes.expand(sent)["grids"].as_object().cloned().unwrap_or_default());
            self.bytes[0] += frame.len();
        }
        self.bytes[1] += frame(message).len();
        assert_eq!(self.from_changes.state, self.from_whole.state);
        assert_eq!(grids, whole["grids"].as_object().cloned().unwrap_or_default());
    }
}

struct World {
    room: Room,
    now: Millis,
    splitter: Splitter,
    clients: Vec<Client>,
    seq: u64,
}

impl World {
    fn open(purpose: Purpose) -> Self {
        let mut settings = match purpose {
            Purpose::Tournament => settings::tournament("club".into(), None, 1, "UTC".to_owned()),
            _ => settings::defaults(&purpose),
        };
        settings.countdown_s = 0;
        let now = 1_800_000_000_000;
        let record = Opening { purpose, settings, owner: Some("p0".into()), preset: None }.into_record("c".into(), now);
        let mut room = Room::restore(record, [], Scoring { timezone: TimeZone::UTC, min_cell_ms: 0 });
        room.set_store_format(2);
        room.take_over(now, vec![player(0)]);
        Self { room, now, splitter: Splitter::default(), clients: Vec::new(), seq: 0 }
    }

    fn feed(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            self.room.handle(self.now, input);
            for output in self.room.take_outputs() {
                inputs.extend(self.deliver(output));
            }
            if self.room.has_unwritten_events() {
                inputs.push_back(Input::Durable(self.room.take_events().1));
            } else if inputs.is_empty() {
                inputs.extend(self.room.pending_writes().map(|writes| Input::Written(writes.receipt)));
            }
        }
    }

    fn deliver(&mut self, output: Output) -> Option<Input> {
        let mut diffs = Diffs::default();
        match output {
            Output::Answer(socket, message) => {
                self.clients[socket.0 as usize].receive(&message, self.splitter.split(&message).as_ref(), &mut diffs);
            }
            Output::Broadcast { sockets, channels, message } => {
                let update = self.splitter.split(&message);
                for (socket, client) in (0..).map(SocketId).zip(&mut self.clients) {
                    if sockets.contains(&socket) || client.channel.is_some_and(|own| channels.contains(&own)) {
                        client.receive(&message, update.as_ref(), &mut diffs);
                    }
                }
            }
            Output::States { shared, readers } => {
                let parts = self.splitter.split_state((*shared).clone());
                for (socket, own) in readers {
                    let update = parts.with_own(&own);
                    let whole = ServerMessage::State(Box::new(own.complete((*shared).clone())));
                    self.clients[socket.0 as usize].receive(&whole, Some(&update), &mut diffs);
                }
            }
            Output::Subscribe(socket, channel) => self.clients[socket.0 as usize].channel = Some(channel),
            Output::Close { socket, .. } => self.close(socket),
            Output::Deal(order) => {
                let Source::Fresh(kind) = order.source else { panic!("nothing is pasted") };
                self.seq += 1;
                let puzzle = Arc::new(kind.recipe().unwrap().generate([self.seq as u8; 32]));
                let path = puzzle.steps().iter().map(|step| (step.cell, step.technique)).collect();
                let round_id = format!("round-{}", self.seq).as_str().into();
                return Some(Input::Dealt(Ok(Box::new(Deal {
                    round_id,
                    puzzle,
                    path,
                    luck: self.seq,
                    ghosts: Default::default(),
                }))));
            }
        }
        None
    }

    fn close(&mut self, socket: SocketId) {
        self.clients[socket.0 as usize].channel = None;
    }

    fn join(&mut self, caller: Caller, role: Role, entrance: Entrance) -> SocketId {
        let socket = SocketId(self.clients.len() as u64);
        self.clients.push(Client::default());
        let request = JoinRequest { caller, role, entrance, device: None, resume: false, solved_daily: false };
        self.feed(Input::Join { socket, request: Box::new(request) });
        socket
    }

    fn send(&mut self, socket: SocketId, mut message: Value) {
        self.seq += 1;
        message["seq"] = self.seq.into();
        message["round_id"] = json!(self.room.record().round.as_ref().map_or("none", |round| round.id.as_str()));
        let message = serde_json::from_value(message).unwrap();
        self.feed(Input::Message { socket, message, precheck: Precheck::None });
    }

    fn wait(&mut self, ms: Millis) {
        let until = self.now + ms;
        while let Some(due) = self.room.deadline().filter(|&due| due <= until) {
            self.now = self.now.max(due);
            self.feed(Input::Tick);
        }
        self.now = until;
    }

    fn perform(&mut self, who: usize, socket: &mut SocketId, act: Act) {
        match act {
            Act::Join(role, entrance) => *socket = self.join(known(who), role, entrance),
            Act::Drop => {
                self.close(*socket);
                self.feed(Input::Gone { socket: *socket, since: self.now });
            }
            Act::Send(message) => self.send(*socket, message),
            Act::Fill(count) => {
                let record = self.room.record();
                let Some((round, run)) = record.round.as_ref().zip(record.run_of(&player(who).id)) else { return };
                let empty = run.grid.cells().filter(|&cell| run.grid.get(cell).is_none()).take(count);
                let moves: Vec<_> = empty.map(|cell| (cell, round.puzzle.solution().get(cell))).collect();
                for (cell, value) in moves {
                    self.send(*socket, json!({"type": "move", "row": cell.row, "col": cell.col, "value": value}));
                }
            }
            Act::Rename => self.feed(Input::Renamed { player: player(who).id, name: format!("\"/{}", self.seq) }),
            Act::Wait(ms) => self.wait(ms),
        }
    }
}

fn player(who: usize) -> Player {
    serde_json::from_value(
        json!({"id": format!("p{who}"), "name": format!("Player {who}"), "bot": false, "created_at": 0}),
    )
    .unwrap()
}

fn known(who: usize) -> Caller {
    Caller::Known { player: player(who), token: SecretHash::of(&who.to_string()) }
}

/// Without what has a message of its own, or runs with the clock. A tournament's leaders may have changed places.
fn settled(state: &Value) -> Value {
    let mut state = state.clone();
    state.as_object_mut().unwrap().retain(|name, _| !["now", "watching"].contains(&name.as_str()));
    state["players"].as_array_mut().unwrap().sort_by_key(|seat| seat["id"].text().to_owned());
    state
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_client_that_asks_for_changes_always_holds_what_a_whole_state_gives(
        purpose in select(vec![Purpose::Race, Purpose::Tournament]),
        acts in prop::collection::vec((prop_oneof![1 => Just(0), 2 => 0..PEOPLE], act()), 40..100),
    ) {
        let mut world = World::open(purpose);
        let watcher = world.join(Caller::Anonymous, Role::Spectator, Entrance::WatchCode);
        let mut sockets: Vec<_> = (0..PEOPLE - 2).map(|who| world.join(known(who), Role::Player, Entrance::Code)).collect();
        sockets.resize_with(PEOPLE, || world.join(Caller::Anonymous, Role::Spectator, Entrance::Code));
        for (who, act) in acts {
            world.perform(who, &mut sockets[who], act);
        }
        // Until no update is waiting to be sent.
        while world.room.deadline().is_some_and(|due| due < world.now + 1000) {
            world.wait(1000);
        }

        let fresh = world.join(Caller::Anonymous, Role::Spectator, Entrance::WatchCode);

        let [watcher, fresh] = [watcher, fresh].map(|socket| &world.clients[socket.0 as usize]);
        prop_assert_eq!(settled(&watcher.from_changes.state), settled(&fresh.from_changes.state));
        prop_assert!(watcher.bytes[0] < watcher.bytes[1]);
    }
}
