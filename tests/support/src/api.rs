//! HTTP requests, from nobody or from a player.

use std::net::SocketAddr;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::{HeaderMap, Request};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use super::{Read, Value, eventually, in_time, json};

#[derive(Clone)]
pub struct Api {
    address: Arc<Mutex<SocketAddr>>,
    sub_path: String,
    pub(super) headers: HeaderMap,
    pub(super) join_fields: Value,
}

impl Api {
    pub fn at(address: SocketAddr, sub_path: &str) -> Self {
        Self {
            address: Arc::new(Mutex::new(address)),
            sub_path: sub_path.to_owned(),
            headers: HeaderMap::new(),
            join_fields: json!({}),
        }
    }

    pub fn address(&self) -> SocketAddr {
        *self.address.lock().unwrap()
    }

    pub(super) fn move_to(&self, address: SocketAddr) {
        *self.address.lock().unwrap() = address;
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{}{path}", self.address(), self.sub_path)
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers.insert(name, value.as_bytes().try_into().unwrap());
        api
    }

    /// The same interface, with `X-Forwarded-For` set to this address on requests and sockets.
    pub fn seen_from(&self, address: &str) -> Self {
        self.with_header("x-forwarded-for", address)
    }

    /// The same interface, whose sockets join with `changes: true`.
    pub fn with_changes(&self) -> Self {
        Self { join_fields: json!({"changes": true}), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    pub async fn request(&self, method: &str, path: &str, body: impl Into<Bytes>) -> Reply {
        let (address, body) = (self.address(), body.into());
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.sub_path));
        if !body.is_empty() {
            request = request.header("content-type", "application/json");
        }
        let mut request = request.header("host", address.to_string()).body(Full::new(body)).unwrap();
        request.headers_mut().extend(self.headers.clone());
        let asked = format!("{method} {path}");
        let exchange = async {
            let stream = TokioIo::new(TcpStream::connect(address).await.unwrap());
            let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await.unwrap();
            tokio::spawn(connection);
            let (head, body) = sender.send_request(request).await.expect(&asked).into_parts();
            (head, body.collect().await.expect(&asked).to_bytes())
        };
        let (head, body) = in_time(exchange).await.unwrap_or_else(|| panic!("no answer to {asked}"));
        Reply {
            asked,
            status: head.status.as_u16(),
            headers: head.headers,
            body: String::from_utf8_lossy(&body).into(),
            bytes: body,
        }
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.request("GET", path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.request("POST", path, body.to_string()).await
    }

    pub async fn post_empty(&self, path: &str) -> Reply {
        self.request("POST", path, "").await
    }

    /// The body of a `GET` that must succeed.
    pub async fn read(&self, path: &str) -> Value {
        self.get(path).await.json(200)
    }

    /// Reads until the answer is a success of the wanted kind.
    pub async fn read_when(&self, path: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(&format!("GET {path} gives the wanted answer"), async || {
            let reply = self.get(path).await;
            (reply.status == 200).then(|| reply.json(200)).filter(&wanted)
        })
        .await
    }

    /// `query` is what follows `/api/boards/`.
    pub async fn board(&self, query: &str) -> Value {
        self.read(&format!("/api/boards/{query}")).await
    }

    /// Waits for it, since a replay goes out only once the round's end is durable.
    pub async fn replay(&self, round_id: &str) -> Value {
        self.read_when(&format!("/api/replays/{round_id}"), |_| true).await
    }

    /// The address that the page names for it, below the site's base.
    pub async fn main_script(&self) -> String {
        self.get("/").await.body.split('"').find(|value| value.ends_with("/main.js")).unwrap().to_owned()
    }

    pub async fn today(&self) -> jiff::civil::Date {
        self.read("/api/site").await["today"].text().parse().unwrap()
    }

    pub async fn player(&self, name: &str) -> Player {
        self.identify(&self.post("/api/players", json!({"name": name})).await.json(201))
    }

    pub async fn bot(&self) -> Player {
        self.identify(&self.post("/api/players", json!({"name": "Robo", "bot": true})).await.json(201))
    }

    /// The player that an `{id, name, token}` answer describes.
    pub fn identify(&self, identity: &Value) -> Player {
        let token = identity["token"].text().to_owned();
        Player { id: identity["id"].text().to_owned(), api: self.with_token(&token), token }
    }
}

/// Derefs to the HTTP interface as this player sees it.
#[derive(Clone)]
pub struct Player {
    pub id: String,
    pub token: String,
    api: Api,
}

impl Player {
    /// The same player, whose sockets join with `changes: true`.
    pub fn with_changes(&self) -> Self {
        Self { api: self.api.with_changes(), ..self.clone() }
    }

    pub async fn rename(&self, name: &str) -> Reply {
        self.request("PATCH", "/api/me", json!({"name": name}).to_string()).await
    }

    pub async fn erase(&self) -> Reply {
        let reply = self.request("DELETE", "/api/me", "").await;
        reply.assert_status(204);
        reply
    }
}

impl Deref for Player {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

#[derive(Debug)]
pub struct Reply {
    pub asked: String,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
    pub bytes: Bytes,
}

impl Reply {
    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        let Some(value) = self.headers.get(name) else { panic!("no {name} header in {self:?}") };
        value.to_str().unwrap()
    }

    #[track_caller]
    pub fn assert_status(&self, status: u16) -> &Self {
        assert_eq!(self.status, status, "{} gave {}", self.asked, self.body);
        self
    }

    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert!(self.assert_status(status).header("content-type").starts_with("application/json"), "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    /// The error in its body, whatever its status.
    pub fn error(&self) -> Value {
        self.json(self.status)["error"].take()
    }

    /// Gives the message, which must agree with `Retry-After`.
    #[track_caller]
    pub fn assert_rate_limited(&self) -> String {
        let message = self.assert_refused(429, "rate_limited");
        assert!(message.ends_with(&format!("try again in {} s", self.header("retry-after"))), "{self:?}");
        message
    }

    /// Gives the message.
    #[track_caller]
    pub fn assert_refused(&self, status: u16, code: &str) -> String {
        let error = &self.json(status)["error"];
        assert_eq!(error["code"], code, "{} gave {error}", self.asked);
        assert!(!error["message"].text().is_empty());
        error["message"].text().to_owned()
    }
}
