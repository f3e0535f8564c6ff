//! A whole site on a real store, with a clock that moves only when a test moves it.

use std::sync::Arc;

use binrace_game::Scoring;
use binrace_game::records::{Millis, Player, Retention, RoundId};
use binrace_protocol::{Join, Role};
use binrace_puzzle::{Cell, read_one};
use futures_util::StreamExt;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::Role::Client;

use crate::clock::Clock;
use crate::cluster::{Cluster, SharedFlags};
use crate::limits::{self, Bounds, Limits};
use crate::node::Node;
use crate::rooms::{Closing, Outbox, RoomSession, Rooms};
use crate::site::{BoardQuery, Site, Timetable};
use crate::store::scratch::{PATIENCE, Scratch};
use crate::tasks::Tasks;

/// Far enough ahead that nothing expires by Redis's real clock. Its clocks go forward on 27 March and back on 30 October.
pub const YEAR: &str = "2061";
const ZONE: &str = "Europe/Brussels";

/// `MM-DDTHH:MM:SS` and an offset, in `YEAR`.
pub fn at(text: &str) -> Millis {
    format!("{YEAR}-{text}").parse::<Timestamp>().unwrap().as_millisecond()
}

pub struct World {
    pub site: Arc<Site>,
    time: watch::Sender<Millis>,
    pub scratch: Scratch,
}

pub struct Person {
    pub player: Player,
    token: String,
}

pub struct Seated {
    session: RoomSession,
    closing: JoinHandle<Closing>,
    frames: WebSocketStream<TcpStream>,
}

impl World {
    pub async fn start(scratch: Scratch, now: Millis, tournaments_at: &[&str]) -> Self {
        let time = watch::Sender::new(now);
        let scoring = Scoring { timezone: TimeZone::get(ZONE).unwrap(), min_cell_ms: 0 };
        let clock = Clock::Manual(time.clone());
        let cluster = Cluster::join(scratch.store.clone(), String::new(), SharedFlags::default()).await.unwrap();
        let tasks = Tasks::new(tokio::runtime::Handle::current());
        let node = Arc::new(Node { store: scratch.store.clone(), cluster, clock, tasks, retention: Retention::USUAL });
        let rooms = Rooms::new(node.clone(), scoring);
        let timetable =
            Timetable { times: tournaments_at.iter().map(|time| time.parse().unwrap()).collect(), break_s: 20 };
        let site = Site::open(node, rooms, timetable).await.unwrap();
        tokio::spawn(site.clone().run_background());
        Self { site, time, scratch }
    }

    /// Stops the server, and starts another at `now`.
    pub async fn restart(self, now: Millis, tournaments_at: &[&str]) -> Self {
        self.site.rooms.stop().await;
        Self::start(self.scratch, now, tournaments_at).await
    }

    pub fn set_time(&self, now: Millis) {
        assert!(self.time.send_replace(now) <= now, "time does not run backwards");
    }

    /// For as long as `during` takes, the clock shows a time to which nothing can be added.
    pub fn at_the_end_of_time<T>(&self, during: impl FnOnce() -> T) -> T {
        let now = self.time.send_replace(Millis::MAX);
        let outcome = during();
        self.time.send_replace(now);
        outcome
    }

    pub async fn person(&self, name: &str) -> Person {
        let token = self.site.sign_up(name, false).await.unwrap().token;
        Person { player: self.site.authenticate(&token).await.unwrap(), token }
    }

    /// The code of the room that `request` asks for.
    pub async fn room(&self, host: &Person, request: Value) -> String {
        self.site.create_room(&host.player.id, serde_json::from_value(request).unwrap()).await.unwrap().code
    }

    pub async fn join(&self, code: &str, person: &Person) -> Seated {
        let join = Join::builder().protocol(1).role(Role::Player).token(Some(person.token.clone())).build();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let outbox = Arc::new(Outbox::new(listener.accept().await.unwrap().0.into_split().1));
        let session = self.site.join(code, &join, &outbox).await.unwrap();
        let closing = tokio::spawn(async move { outbox.run().await });
        Seated { session, closing, frames: WebSocketStream::from_raw_socket(stream, Client, None).await }
    }

    /// The names and values on a board. `query` is its `date` or its `id`.
    pub async fn board(&self, name: &str, query: &str) -> Vec<(String, i64)> {
        let query = BoardQuery { date: Some(query.to_owned()), id: Some(query.to_owned()), ..BoardQuery::default() };
        let page = self.site.board_page(name, &query, None).await.unwrap();
        page.entries.into_iter().map(|entry| (entry.player.name, entry.value)).collect()
    }
}

impl Seated {
    pub async fn send(&self, message: Value) {
        let limits = Limits::new(Bounds { connections: 1, connections_per_address: 1, by_address: false });
        let client = limits::Client::new(&limits.connect(None).unwrap(), [127, 0, 0, 1].into());
        self.session.send(serde_json::from_value(message).unwrap(), &client).await;
    }

    /// The close code.
    pub async fn closed(self) -> u16 {
        tokio::time::timeout(PATIENCE, self.closing).await.expect("the socket stayed open").unwrap().code
    }

    /// Skips to the next message that has all of `pattern`'s fields.
    pub async fn next(&mut self, pattern: Value) -> Value {
        let fields = pattern.as_object().unwrap();
        loop {
            let frame = tokio::time::timeout(PATIENCE, self.frames.next()).await;
            let frame = frame.unwrap_or_else(|_| panic!("nothing like {pattern} came")).unwrap().unwrap();
            let message: Value = serde_json::from_str(frame.to_text().unwrap()).unwrap();
            if fields.iter().all(|(name, value)| message[name] == *value) {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    /// Starts a round with no countdown, and returns the `state` that shows its puzzle.
    pub async fn start(&mut self) -> Value {
        self.send(json!({"type": "configure", "settings": {"countdown_s": 0}})).await;
        self.send(json!({"type": "start"})).await;
        self.next(json!({"phase": "racing"})).await
    }

    /// Fills the first `count` empty cells of the round of `state` with the right digits.
    pub async fn play(&mut self, state: &Value, count: usize) {
        let puzzle = read_one(&state["puzzle"].to_string(), None, &mut || true).unwrap();
        let empty = puzzle.givens().cells().filter(|&cell| puzzle.givens().get(cell).is_none());
        let own = &state["you"];
        let is_open = |cell: &Cell| {
            own["grid"][usize::from(cell.row)].as_str().is_none_or(|row| row.as_bytes()[usize::from(cell.col)] == b'.')
        };
        for (cell, seq) in empty.filter(is_open).take(count).zip(1..) {
            let (round_id, value) = (&state["round_id"], puzzle.solution().get(cell));
            self.send(json!({"type": "move", "round_id": round_id, "seq": seq, "row": cell.row, "col": cell.col, "value": value}))
                .await;
            self.next(json!({"type": "moved", "seq": seq})).await;
        }
    }

    /// Plays the round of `state` to the end, and waits until that is saved.
    pub async fn solve(&mut self, state: &Value) {
        self.play(state, usize::MAX).await;
        self.next(json!({"type": "saved"})).await;
    }

    /// Gives the round of `state` up, and waits until it has closed.
    pub async fn give_up(&mut self, state: &Value) {
        self.send(json!({"type": "give_up", "round_id": state["round_id"]})).await;
        self.next(json!({"phase": "results", "round_id": state["round_id"]})).await;
    }
}

pub fn round_of(state: &Value) -> RoundId {
    state["round_id"].as_str().unwrap().into()
}
