//! Plays the world around one room: its sockets, the puzzle pool, the store and the clock.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use binrace_protocol::{ErrorCode, Phase, Placing, Role, Seat, SentSettings, ServerMessage, State, You};
use binrace_puzzle::{Cell, Digit, Puzzle};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use crate::records::*;
use crate::*;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
/// 2027-01-15 12:00 UTC.
pub const NOON: Millis = 1_800_014_400_000;

pub struct Simulation {
    pub room: Room,
    pub now: Millis,
    pub store_up: bool,
    /// Takes effect at the next restart.
    pub store_format: u32,
    pub written: Vec<PendingWrites>,
    pub snapshot: String,
    pub batches: Vec<String>,
    /// Keeps only each socket's latest `state`, for rooms too large to keep more.
    pub forgetful: bool,
    scoring: Scoring,
    sockets: HashMap<SocketId, Received>,
    channels: Vec<(SocketId, Entrance)>,
    deals: u64,
}

#[derive(Default)]
struct Received {
    messages: Vec<ServerMessage>,
    state: Option<Box<State>>,
    closed: Option<u16>,
}

/// A player's id is their name.
#[derive(Clone, Copy)]
pub struct Client {
    pub name: &'static str,
    pub socket: SocketId,
}

fn player(name: &str) -> Player {
    Player { id: name.into(), name: name.to_owned(), bot: false, created_at: 0, flags: Default::default() }
}

pub fn request(name: &str) -> JoinRequest {
    let caller = Caller::Known { player: player(name), token: SecretHash::of(name) };
    JoinRequest {
        caller,
        role: Role::Player,
        entrance: Entrance::Code,
        device: None,
        resume: false,
        solved_daily: false,
    }
}

impl Simulation {
    /// Ana is host. The grid is 6×6 with no countdown, unless `change` says otherwise.
    pub fn open(purpose: Purpose, change: Value) -> Self {
        let mut settings = match purpose {
            Purpose::Tournament => settings::tournament("club".into(), None, 20, "UTC".to_owned()),
            _ => Settings { countdown_s: 0, kind: DAILY_ROUNDS[0].kind, ..settings::defaults(&purpose) },
        };
        settings = settings::merge(&settings, &settings::read(&SentSettings(change)).unwrap(), &purpose, NOON).unwrap();
        Self::of(Opening { purpose, settings, owner: Some("Ana".into()), preset: None })
    }

    pub fn of(opening: Opening) -> Self {
        let record = opening.into_record("code".into(), NOON);
        let scoring = Scoring { timezone: TimeZone::UTC, min_cell_ms: 150 };
        let mut sim = Self {
            snapshot: serde_json::to_string(&record).unwrap(),
            room: Room::restore(record, [], scoring.clone()),
            now: NOON,
            store_up: true,
            store_format: 2,
            written: Vec::new(),
            batches: Vec::new(),
            forgetful: false,
            scoring,
            sockets: HashMap::new(),
            channels: Vec::new(),
            deals: 0,
        };
        sim.restart_after(0);
        sim
    }

    /// A race that the first of `names` has started.
    pub fn racing<const N: usize>(names: [&'static str; N], change: Value) -> (Self, [Client; N]) {
        let mut sim = Self::open(Purpose::Race, change);
        let clients = names.map(|name| sim.join(name));
        sim.start(clients[0]);
        (sim, clients)
    }

    pub fn reloaded(&self) -> Room {
        let events = self.batches.iter().flat_map(|batch| serde_json::from_str::<Vec<TimedEvent>>(batch).unwrap());
        Room::restore(serde_json::from_str(&self.snapshot).unwrap(), events, self.scoring.clone())
    }

    /// The process dies with whatever the store lacks, and a new one loads the room.
    pub fn restart_after(&mut self, down_ms: Millis) {
        self.now += down_ms;
        self.store_up = true;
        self.channels.clear();
        self.room = self.reloaded();
        let players = self.room.named_players().iter().map(|id| player(id.as_str())).collect();
        self.room.set_store_format(self.store_format);
        self.room.take_over(self.now, players);
        self.settle();
    }

    pub fn feed(&mut self, input: Input) {
        self.room.handle(self.now, input);
        self.settle();
    }

    /// Delivers outputs and does the store's and the puzzle pool's part, until nothing is left to do.
    pub fn settle(&mut self) {
        let mut outputs = VecDeque::new();
        loop {
            outputs.extend(self.room.take_outputs());
            let input = if let Some(output) = outputs.pop_front() {
                self.deliver(output)
            } else if self.store_up && self.room.has_unwritten_events() {
                let (events, count) = self.room.take_events();
                self.batches.push(serde_json::to_string(&events).unwrap());
                Some(Input::Durable(count))
            } else if let Some(writes) = self.room.pending_writes().filter(|_| self.store_up) {
                self.written.extend(self.room.pending_writes());
                Some(Input::Written(writes.receipt))
            } else {
                return;
            };
            input.into_iter().for_each(|input| self.room.handle(self.now, input));
        }
    }

    fn deliver(&mut self, output: Output) -> Option<Input> {
        match output {
            Output::Answer(socket, message) => self.receive(socket, message),
            Output::Broadcast { sockets, channels, message } => {
                let watching = self.channels.iter().filter(|(_, entrance)| channels.contains(entrance));
                for socket in watching.map(|(socket, _)| *socket).chain(sockets).collect::<Vec<_>>() {
                    self.receive(socket, message.clone());
                }
            }
            Output::States { shared, readers } => {
                for (socket, own) in readers {
                    self.receive(socket, ServerMessage::State(Box::new(own.complete((*shared).clone()))));
                }
            }
            Output::Subscribe(socket, entrance) => self.channels.push((socket, entrance)),
            Output::Close { socket, code, .. } => self.sockets.get_mut(&socket).unwrap().closed = Some(code),
            Output::Deal(order) => return Some(Input::Dealt(Ok(Box::new(self.deal(order))))),
        }
        None
    }

    fn receive(&mut self, socket: SocketId, message: ServerMessage) {
        let received = self.sockets.get_mut(&socket).unwrap();
        if received.closed.is_some() {
            return;
        }
        if !self.forgetful {
            received.messages.push(message.clone());
        }
        if let ServerMessage::State(state) = message {
            received.state = Some(state);
        }
    }

    fn deal(&mut self, order: Order) -> Deal {
        self.deals += 1;
        let puzzle = match order.source {
            Source::Known(puzzle) => puzzle,
            Source::Fresh(kind) => {
                let recipe = kind.recipe();
                Arc::new(recipe.unwrap().generate(std::array::from_fn(|index| self.deals.to_le_bytes()[index % 8])))
            }
        };
        let steps = if order.wants_path { puzzle.steps() } else { Vec::new() };
        let path = steps.iter().map(|step| (step.cell, step.technique)).collect();
        Deal {
            round_id: format!("round-{}", self.deals).as_str().into(),
            puzzle,
            path,
            luck: self.deals,
            ghosts: Vec::new(),
        }
    }

    pub fn wait(&mut self, ms: Millis) {
        self.wait_until(self.now + ms);
    }

    pub fn wait_until(&mut self, until: Millis) {
        while let Some(due) = self.room.deadline().filter(|&due| due <= until) {
            self.now = self.now.max(due);
            self.feed(Input::Tick);
            assert!(self.room.deadline().is_none_or(|next| next > self.now), "the room would spin");
        }
        self.now = until;
    }

    pub fn enter(&mut self, name: &'static str, request: JoinRequest) -> Client {
        let socket = SocketId(self.sockets.len() as u64);
        self.sockets.insert(socket, Received::default());
        self.feed(Input::Join { socket, request: Box::new(request) });
        Client { name, socket }
    }

    pub fn join_as_bot(&mut self, name: &'static str) -> Client {
        let caller = Caller::Known { player: Player { bot: true, ..player(name) }, token: SecretHash::of(name) };
        self.enter(name, JoinRequest { caller, ..request(name) })
    }

    pub fn join(&mut self, name: &'static str) -> Client {
        self.enter(name, request(name))
    }

    pub fn watch(&mut self, entrance: Entrance) -> Client {
        self.enter("", JoinRequest { caller: Caller::Anonymous, role: Role::Spectator, entrance, ..request("") })
    }

    pub fn drop_out(&mut self, client: Client) {
        self.feed(Input::Gone { socket: client.socket, since: self.now });
    }

    pub fn send(&mut self, client: Client, message: Value) {
        let message = serde_json::from_value(message).unwrap();
        self.feed(Input::Message { socket: client.socket, message, precheck: Precheck::None });
    }

    /// Adds the round's id and the next `seq`.
    pub fn send_in_round(&mut self, client: Client, mut message: Value) {
        message["round_id"] = json!(self.round().id);
        message["seq"] =
            json!(self.round().runs.racer(&client.name.into()).map_or(0, |racer| racer.participant.seq) + 1);
        self.send(client, message);
    }

    pub fn configure(&mut self, host: Client, settings: Value) {
        self.send(host, json!({"type": "configure", "settings": settings}));
    }

    pub fn start(&mut self, host: Client) {
        self.send(host, json!({"type": "start"}));
    }

    pub fn round(&self) -> &Round {
        self.room.record().round.as_ref().expect("a round has been dealt")
    }

    pub fn puzzle(&self) -> Arc<Puzzle> {
        self.round().puzzle.clone()
    }

    pub fn empty_cells(&self, client: Client) -> Vec<Cell> {
        let grid = &self.round().runs.get(&client.name.into()).unwrap().grid;
        grid.cells().filter(|&cell| grid.get(cell).is_none()).collect()
    }

    pub fn play(&mut self, client: Client, cell: Cell, value: Option<Digit>) {
        self.send_in_round(client, json!({"type": "move", "row": cell.row, "col": cell.col, "value": value}));
    }

    /// Fills the next `count` empty cells with their right digits.
    pub fn fill(&mut self, client: Client, count: usize) {
        for cell in self.empty_cells(client).into_iter().take(count) {
            self.play(client, cell, Some(self.puzzle().solution().get(cell)));
        }
    }

    /// Sends the right digits for all the empty cells, as moves that were made evenly between the two times.
    pub fn resend_solve(&mut self, client: Client, from: Millis, until: Millis) {
        let cells = self.empty_cells(client);
        for (&cell, number) in cells.iter().zip(1..) {
            let at = from + (until - from) * number / cells.len() as Millis;
            self.play_at(client, cell, self.puzzle().solution().get(cell), at);
        }
    }

    pub fn play_at(&mut self, client: Client, cell: Cell, value: Digit, at: Millis) {
        self.send_in_round(client, json!({"type": "move", "row": cell.row, "col": cell.col, "value": value, "at": at}));
    }

    /// Puts the wrong digit in the next empty cell.
    pub fn slip(&mut self, client: Client) -> Cell {
        let cell = self.empty_cells(client)[0];
        self.play(client, cell, Some(self.puzzle().solution().get(cell).flipped()));
        cell
    }

    pub fn solve(&mut self, client: Client) {
        self.fill(client, usize::MAX);
    }

    /// The last `state` that the client was sent.
    pub fn state(&self, client: Client) -> &State {
        self.sockets[&client.socket].state.as_ref().expect("a state has been sent")
    }

    pub fn phase(&self, client: Client) -> Phase {
        self.state(client).phase
    }

    pub fn seat(&self, reader: Client, name: &str) -> &Seat {
        self.state(reader).players.iter().find(|seat| seat.id == name).expect("the reader sees that seat")
    }

    pub fn you(&self, client: Client) -> &You {
        self.state(client).you.as_ref().expect("the client has a seat")
    }

    pub fn placings(&self, reader: Client) -> &[Placing] {
        &self.state(reader).outcome.as_ref().expect("the round has closed").placings
    }

    /// An erased player's name is empty.
    pub fn ranks(&self, reader: Client) -> Vec<(u32, &str)> {
        let placings = self.placings(reader).iter();
        placings.map(|placing| (placing.rank, placing.player.as_ref().map_or("", |player| &player.name))).collect()
    }

    pub fn close_code(&self, client: Client) -> Option<u16> {
        self.sockets[&client.socket].closed
    }

    /// What the client was sent since the last call, as JSON.
    pub fn heard(&mut self, client: Client) -> Vec<Value> {
        self.sockets.get_mut(&client.socket).unwrap().messages.drain(..).map(|message| json!(message)).collect()
    }

    pub fn heard_of(&mut self, client: Client, kind: &str) -> Vec<Value> {
        self.heard(client).into_iter().filter(|message| message["type"] == kind).collect()
    }

    pub fn errors(&mut self, client: Client) -> Vec<ErrorCode> {
        self.heard_of(client, "error")
            .iter()
            .map(|error| serde_json::from_value(error["code"].clone()).unwrap())
            .collect()
    }

    pub fn results(&self) -> impl Iterator<Item = &GameResult> {
        self.written.iter().flat_map(|writes| &writes.results)
    }

    /// The latest round that was written.
    pub fn replay(&self) -> &(Replay, Vec<ReplayRun>) {
        self.written.iter().rev().find_map(|writes| writes.replay.as_ref()).expect("a round has closed")
    }

    /// The boards that the latest result went to, with its value on each.
    pub fn scores(&self) -> Vec<(&str, i64)> {
        self.results().last().unwrap().scores.iter().map(|score| (score.board.key(), score.value)).collect()
    }

    pub fn tournaments(&self) -> Vec<&TournamentRecord> {
        self.written
            .iter()
            .flat_map(|writes| &writes.tournaments)
            .filter(|tournament| tournament.outcome.is_some())
            .collect()
    }
}
