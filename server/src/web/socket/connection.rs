//! One WebSocket, from its `join` to its close.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use binrace_game::Reason;
use binrace_game::records::{Millis, SECOND_MS};
use binrace_protocol::{MAX_MESSAGE_BYTES, Refusal, Role, ServerMessage, close};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message, Utf8Bytes};

use super::frames::Frames;
use super::message;
use super::throttle::Throttle;
use crate::limits::Client;
use crate::rooms::{Closing, Outbox, RoomSession};
use crate::web::state::Web;

const JOIN_TIMEOUT: Duration = Duration::from_secs(10);
/// nginx closes a socket that is silent for 60 s. The server pings, because a hidden tab's timers may not run.
const PING_INTERVAL: Duration = Duration::from_secs(20);
/// A ping frame with no payload.
const PING: &[u8] = &[0x89, 0];
const SILENCE_TIMEOUT_MS: Millis = 70 * SECOND_MS;
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
const LINGER: Duration = Duration::from_secs(2);

const SILENT: Closing = Closing { code: close::TRY_AGAIN, reason: "nothing was heard for too long" };

enum Received {
    Text(Utf8Bytes),
    Binary,
    PingOrPong,
    Closed(Closing),
}

async fn receive(frames: &mut Frames, outbox: &Outbox) -> Received {
    match frames.next().await {
        Ok(Message::Text(text)) => Received::Text(text),
        Ok(Message::Binary(_)) => Received::Binary,
        Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => Received::PingOrPong,
        Err(Error::Capacity(_)) => {
            refuse(outbox, Reason::MessageTooLarge { most: MAX_MESSAGE_BYTES }.into());
            Received::Closed(Closing { code: close::TOO_LARGE, reason: "the message is too large" })
        }
        Err(Error::Utf8(_)) => Received::Closed(Closing { code: 1007, reason: "a text frame must be UTF-8" }),
        Err(Error::Protocol(_)) => Received::Closed(Closing { code: 1002, reason: "that is not a WebSocket frame" }),
        Ok(Message::Close(_)) | Err(_) => Received::Closed(Closing::GONE),
    }
}

fn refuse(outbox: &Outbox, refusal: Refusal) {
    outbox.send(&ServerMessage::refused(refusal, None));
}

fn not_text() -> Refusal {
    Reason::BinaryFrame.into()
}

/// `buffered` is what was read from the stream beyond the handshake.
pub async fn serve(web: Arc<Web>, stream: TcpStream, buffered: Vec<u8>, code: String, client: Client) {
    let (mut frames, outbox) = Frames::split(stream, buffered);
    let node = web.node.clone();
    let joined = node.tasks.until_stopping(join(&web, &mut frames, &code, &outbox, &client)).await;
    match joined.unwrap_or(Err(Closing::RESTARTING)) {
        // A new task is smaller than this one, whose future has room for the whole handshake.
        Ok((session, Role::Player)) => node.tasks.spawn(run(web, frames, outbox, session, client)),
        Ok((session, Role::Spectator)) => node.tasks.spawn_spectator(run(web, frames, outbox, session, client)),
        Err(closing) => close_gracefully(frames, &outbox, closing).await,
    }
}

async fn join(
    web: &Web,
    frames: &mut Frames,
    code: &str,
    outbox: &Arc<Outbox>,
    client: &Client,
) -> Result<(RoomSession, Role), Closing> {
    let first = async {
        if let Err(exceeded) = client.enter() {
            return Ok(Err(exceeded.into()));
        }
        loop {
            match receive(frames, outbox).await {
                Received::Text(text) => return Ok(message::read_join(&text)),
                Received::Binary => return Ok(Err(not_text())),
                Received::PingOrPong => {}
                Received::Closed(closing) => return Err(closing),
            }
        }
    };
    let joined = match timeout(JOIN_TIMEOUT, first).await.map_err(|_| SILENT)?? {
        Ok(join) => {
            if join.changes == Some(true) {
                outbox.send_changes();
            }
            web.join(client, code, &join, outbox).await.map(|session| (session, join.role))
        }
        Err(refusal) => Err(refusal),
    };
    joined.map_err(|refusal| {
        let code = close::of_refused_join(refusal.code);
        refuse(outbox, refusal);
        Closing { code, reason: "join refused" }
    })
}

#[expect(clippy::manual_async_fn, reason = "an async fn would keep a second copy of its arguments for each socket")]
fn run(
    web: Arc<Web>,
    mut frames: Frames,
    outbox: Arc<Outbox>,
    session: RoomSession,
    client: Client,
) -> impl Future<Output = ()> {
    async move {
        let clock = &web.node.clock;
        let last_received_at = AtomicI64::new(clock.now());
        let closing = tokio::select! {
            biased;
            closing = outbox.run() => closing,
            closing = keep_alive(&web, &outbox, &last_received_at) => closing,
            closing = read(&web, &mut frames, &outbox, &session, &client, &last_received_at) => closing,
        };
        outbox.close(closing);
        session.hang_up(if closing == SILENT { last_received_at.into_inner() } else { clock.now() }).await;
        Box::pin(close_gracefully(frames, &outbox, closing)).await;
    }
}

async fn read(
    web: &Web,
    frames: &mut Frames,
    outbox: &Outbox,
    session: &RoomSession,
    client: &Client,
    last_received_at: &AtomicI64,
) -> Closing {
    let mut throttle = Throttle::new();
    loop {
        let received = receive(frames, outbox).await;
        // Yields now and then, so that a flood of messages cannot hog the thread.
        tokio::task::coop::consume_budget().await;
        last_received_at.store(web.node.clock.now(), Ordering::Relaxed);
        let delay = throttle.delay(Instant::now());
        if web.limits.are_on() && !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        match received {
            Received::Text(text) => match message::read(&text) {
                Ok(message) => session.send(message, client).await,
                Err(unreadable) => session.refuse(unreadable.refusal, unreadable.seq).await,
            },
            Received::Binary => session.refuse(not_text(), None).await,
            Received::PingOrPong => {}
            Received::Closed(closing) => return closing,
        }
    }
}

/// Sends pings. Returns once the client has gone silent or has stopped reading.
async fn keep_alive(web: &Web, outbox: &Outbox, last_received_at: &AtomicI64) -> Closing {
    loop {
        tokio::time::sleep(PING_INTERVAL).await;
        if web.node.clock.now() - last_received_at.load(Ordering::Relaxed) > SILENCE_TIMEOUT_MS {
            return SILENT;
        }
        if outbox.has_stalled() {
            return Closing::BEHIND;
        }
        outbox.send_control(Bytes::from_static(PING));
    }
}

/// Sends the queued frames and the close frame, then discards input for a moment. Closing with unread input would
/// reset the connection, and the client might lose the close reason.
async fn close_gracefully(frames: Frames, outbox: &Outbox, closing: Closing) {
    let mut unread = frames.close(outbox.close(closing));
    let _ = timeout(WRITE_TIMEOUT, outbox.drain()).await;
    outbox.shut();
    let _ = timeout(LINGER, tokio::io::copy(&mut unread, &mut tokio::io::sink())).await;
}
