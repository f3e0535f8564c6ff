//! One WebSocket to a room. It keeps all that it hears, and waits for messages by what they say.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::{Api, Held, Read, Value, in_time, json, merged};

/// What a browser reports for a connection that ends without a close frame.
const ABNORMAL_CLOSE: u16 = 1006;

pub struct Socket {
    pub stream: WebSocketStream<TcpStream>,
    /// Every message so far.
    pub heard: Vec<Value>,
    /// The last `state`.
    pub state: Value,
    /// The last grid and count heard for each player in this round.
    pub grids: Value,
    pub filled: Value,
    /// The bytes of text so far.
    pub bytes: usize,
    /// What `changes` are applied to, so that `heard` has the messages that they stand for.
    pub held: Held,
    /// The messages that no wait has taken yet.
    unclaimed: Vec<Value>,
}

impl Socket {
    /// Connects, and sends nothing.
    pub async fn open(api: &Api, code: &str) -> Self {
        let stream = TcpStream::connect(api.address()).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let url = api.url(&format!("/ws/{code}")).replacen("http", "ws", 1);
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().extend(api.headers.clone());
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let upgrade = in_time(client_async_with_config(request, stream, Some(config))).await;
        let (stream, _) = upgrade.expect("no answer to the upgrade").expect("the upgrade was refused");
        Self {
            stream,
            heard: vec![],
            state: Value::Null,
            grids: json!({}),
            filled: json!({}),
            bytes: 0,
            held: Held::default(),
            unclaimed: vec![],
        }
    }

    /// Sends `join` with these fields, and waits for no answer.
    pub async fn knock(api: &Api, code: &str, fields: Value) -> Self {
        let mut socket = Self::open(api, code).await;
        socket.send(merged(merged(json!({"type": "join", "protocol": 1}), api.join_fields.clone()), fields)).await;
        socket
    }

    /// Joins, and like any client tries again after a temporary refusal.
    pub async fn join(api: &Api, code: &str, fields: Value) -> Self {
        super::eventually("the room lets us in", async || {
            let mut socket = Self::knock(api, code, fields.clone()).await;
            let close_code = match in_time(socket.receive()).await.expect("no answer to join") {
                Ok(message) if message["type"] == "state" => return Some(socket),
                Ok(_) => socket.closed().await,
                Err(code) => code,
            };
            assert_eq!(close_code, 1013, "join was answered by {:?}", socket.heard);
            None
        })
        .await
    }

    pub async fn send(&mut self, message: Value) {
        self.send_frame(Message::text(message.to_string())).await;
    }

    pub async fn send_frame(&mut self, frame: Message) {
        self.stream.send(frame).await.unwrap();
    }

    /// Sends a message that has no fields.
    pub async fn say(&mut self, kind: &str) {
        self.send(json!({"type": kind})).await;
    }

    /// The next message, or the close code.
    async fn receive(&mut self) -> Result<Value, u16> {
        let text = loop {
            match self.stream.next().await {
                Some(Ok(Message::Text(text))) => break text,
                Some(Ok(Message::Close(frame))) => return Err(frame.map_or(1005, |frame| frame.code.into())),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(frame)) => panic!("{frame:?} is not a text frame"),
                Some(Err(_)) | None => return Err(ABNORMAL_CLOSE),
            }
        };
        self.bytes += text.len();
        let message = self.held.expand(serde_json::from_str(&text).unwrap());
        match message["type"].text() {
            "state" => self.take_state(&message),
            "grids" => self.grids = merged(self.grids.take(), message["grids"].clone()),
            "progress" => self.filled = merged(self.filled.take(), message["filled"].clone()),
            _ => self.unclaimed.push(message.clone()),
        }
        self.heard.push(message.clone());
        Ok(message)
    }

    fn take_state(&mut self, state: &Value) {
        if state["round_id"] != self.state["round_id"] {
            (self.grids, self.filled) = (json!({}), json!({}));
            self.unclaimed.retain(|message| message["type"] != "finished");
        }
        for seat in state["players"].list() {
            self.filled[seat["id"].text()] = seat["filled"].clone();
        }
        self.state = state.clone();
    }

    /// Reads until `done` holds. An `error` message fails the test, unless it makes `done` hold.
    pub async fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let reading = async {
            while !done(self) {
                let message = self.receive().await.map_err(|code| format!("the socket closed with {code}"))?;
                if message["type"] == "error" && !done(self) {
                    return Err(format!("got {message}"));
                }
            }
            Ok(())
        };
        if let Err(failure) = in_time(reading).await.unwrap_or_else(|| Err("time ran out".to_owned())) {
            let last = json!(self.heard[self.heard.len().saturating_sub(3)..]);
            panic!("waiting for {what}, {failure}\nlast messages: {last}\nlast state: {}", self.state);
        }
    }

    pub async fn expect_where(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        self.until(what, |socket| socket.unclaimed.iter().any(&wanted)).await;
        self.unclaimed.remove(self.unclaimed.iter().position(wanted).unwrap())
    }

    pub async fn expect(&mut self, kind: &str) -> Value {
        self.expect_where(kind, |message| message["type"] == kind).await
    }

    pub async fn state_where(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        self.until(what, |socket| wanted(&socket.state)).await;
        self.state.clone()
    }

    pub async fn phase(&mut self, phase: &str) -> Value {
        self.state_where(phase, |state| state["phase"] == phase).await
    }

    /// A player's entry in the last `state`, or null.
    pub fn seat(&self, id: &str) -> &Value {
        self.state["players"].list().iter().find(|seat| seat["id"] == id).unwrap_or(&Value::Null)
    }

    pub async fn seat_shows(&mut self, id: &str, field: &str, value: Value) {
        self.until(&format!("{field} of {id} to be {value}"), |socket| socket.seat(id)[field] == value).await;
    }

    pub fn round_id(&self) -> String {
        self.state["round_id"].text().to_owned()
    }

    /// Returns once all that was sent has been answered, with the server's time.
    pub async fn ping(&mut self) -> i64 {
        self.send(json!({"type": "ping", "at": 0})).await;
        self.expect("pong").await["now"].int()
    }

    pub fn has_heard(&self, kind: &str) -> bool {
        self.heard.iter().any(|message| message["type"] == kind)
    }

    /// Gives the settings that result.
    pub async fn configure(&mut self, settings: Value) -> Value {
        self.ping().await;
        let before = self.heard.len();
        self.send(json!({"type": "configure", "settings": settings})).await;
        self.until("new settings", |socket| socket.heard[before..].iter().any(|message| message["type"] == "state"))
            .await;
        self.ping().await;
        self.state["settings"].clone()
    }

    /// Gives the error's message.
    pub async fn assert_refuses(&mut self, message: Value, code: &str) -> String {
        self.send(message.clone()).await;
        let error = self.expect_where(&format!("{code} for {message}"), |answer| answer["type"] == "error").await;
        assert_eq!(error["code"], code, "{message} gave {error}");
        assert!(!error["message"].text().is_empty());
        error["message"].text().to_owned()
    }

    /// Reads to the end, and gives the close code.
    pub async fn closed(&mut self) -> u16 {
        let reading = async {
            loop {
                if let Err(code) = self.receive().await {
                    return code;
                }
            }
        };
        in_time(reading).await.unwrap_or_else(|| panic!("the socket stayed open, after {:?}", self.heard.last()))
    }

    /// The `join` was refused for good, and nothing of the room was shown.
    pub async fn assert_turned_away(mut self, code: &str) {
        let error = self.expect_where(code, |_| true).await;
        assert_eq!((self.closed().await, self.heard.len()), (4000, 1), "{:?}", self.heard);
        error.assert_has(json!({"type": "error", "code": code}));
    }
}
