//! One WebSocket, from its `join` to its close.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use binrace_protocol::{ErrorCode, MAX_MESSAGE_BYTES, Refusal, Role, ServerMessage, close};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, Stream, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use super::pace::Pace;
use super::{Web, message};
use crate::records::{Millis, SECOND_MS};
use crate::rooms::{Closing, Link, Outbox};

type Socket = WebSocketStream<TokioIo<Upgraded>>;

const JOIN_TIME: Duration = Duration::from_secs(10);
/// A hidden tab answers protocol pings though its timers sleep, and nginx drops a socket after 60 silent seconds.
const PING_EVERY: Duration = Duration::from_secs(20);
const DEAD_AFTER_MS: Millis = 70 * SECOND_MS;
const WRITE_TIME: Duration = Duration::from_secs(30);
const PARTING_TIME: Duration = Duration::from_secs(2);

const GONE: Closing = Closing { code: 1000, reason: "" };
const SILENT: Closing = Closing { code: close::TRY_AGAIN, reason: "nothing was heard for too long" };

enum Heard {
    Text(Utf8Bytes),
    Binary,
    /// A ping or a pong.
    Sign,
    End(Closing),
}

async fn hear(frames: &mut (impl Stream<Item = Result<Message, Error>> + Unpin), outbox: &Outbox) -> Heard {
    match frames.next().await {
        Some(Ok(Message::Text(text))) => Heard::Text(text),
        Some(Ok(Message::Binary(_))) => Heard::Binary,
        Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => Heard::Sign,
        Some(Err(Error::Capacity(_))) => {
            refuse(
                outbox,
                ErrorCode::TooLarge.because(format!("a message may take {MAX_MESSAGE_BYTES} bytes at most")),
            );
            Heard::End(Closing { code: close::TOO_LARGE, reason: "the message is too large" })
        }
        Some(Err(Error::Utf8(_))) => Heard::End(Closing { code: 1007, reason: "a text frame must be UTF-8" }),
        Some(Err(Error::Protocol(_))) => Heard::End(Closing { code: 1002, reason: "that is not a WebSocket frame" }),
        Some(Ok(Message::Close(_)) | Err(_)) | None => Heard::End(GONE),
    }
}

fn refuse(outbox: &Outbox, refusal: Refusal) {
    outbox.send(&ServerMessage::Error { code: refusal.code, message: refusal.message, seq: None });
}

fn not_text() -> Refusal {
    ErrorCode::BadMessage.because("a message must be a text frame, not a binary one")
}

pub async fn serve(web: Arc<Web>, mut socket: Socket, code: String) {
    let outbox = Arc::new(Outbox::default());
    let rooms = web.site.rooms.clone();
    let joined = rooms.stopping.run_until_cancelled(Box::pin(join(&web, &mut socket, &code, &outbox))).await;
    match joined.unwrap_or(Err(Closing { code: close::RESTARTING, reason: "the server is restarting" })) {
        Ok((link, Role::Player)) => converse(web, socket, outbox, link).await,
        Ok((link, Role::Spectator)) => {
            drop(rooms.tasks.spawn_on(converse(web, socket, outbox, link), &rooms.spectators))
        }
        Err(closing) => {
            outbox.close(closing);
            part(socket, &outbox).await;
        }
    }
}

async fn join(web: &Web, socket: &mut Socket, code: &str, outbox: &Arc<Outbox>) -> Result<(Link, Role), Closing> {
    let first = async {
        loop {
            match hear(socket, outbox).await {
                Heard::Text(text) => return Ok(message::read_join(&text)),
                Heard::Binary => return Ok(Err(not_text())),
                Heard::Sign => {}
                Heard::End(closing) => return Err(closing),
            }
        }
    };
    let joined = match timeout(JOIN_TIME, first).await.map_err(|_| SILENT)?? {
        Ok(join) => web.site.join(code, &join, outbox).await.map(|link| (link, join.role)),
        Err(refusal) => Err(refusal),
    };
    joined.map_err(|refusal| {
        let code = close::of_refused_join(refusal.code);
        refuse(outbox, refusal);
        Closing { code, reason: "join refused" }
    })
}

async fn converse(web: Arc<Web>, socket: Socket, outbox: Arc<Outbox>, link: Link) {
    let clock = &web.site.rooms.clock;
    let heard_at = AtomicI64::new(clock.now());
    let (mut sink, mut frames) = socket.split();
    let closing = tokio::select! {
        biased;
        closing = write(&web, &mut sink, &outbox, &heard_at) => closing,
        closing = read(&web, &mut frames, &outbox, &link, &heard_at) => closing,
    };
    outbox.close(closing);
    link.hang_up(if closing == SILENT { heard_at.into_inner() } else { clock.now() }).await;
    if let Ok(socket) = frames.reunite(sink) {
        Box::pin(part(socket, &outbox)).await;
    }
}

async fn read(
    web: &Web,
    frames: &mut SplitStream<Socket>,
    outbox: &Outbox,
    link: &Link,
    heard_at: &AtomicI64,
) -> Closing {
    let mut pace = Pace::new();
    loop {
        let heard = hear(frames, outbox).await;
        heard_at.store(web.site.rooms.clock.now(), Ordering::Relaxed);
        let delay = pace.delay(Instant::now());
        if web.rate_limits && !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        match heard {
            Heard::Text(text) => match message::read(&text) {
                Ok(message) => link.send(message).await,
                Err(unreadable) => link.refuse(unreadable.refusal, unreadable.seq).await,
            },
            Heard::Binary => link.refuse(not_text(), None).await,
            Heard::Sign => {}
            Heard::End(closing) => return closing,
        }
    }
}

async fn write(web: &Web, sink: &mut SplitSink<Socket, Message>, outbox: &Outbox, heard_at: &AtomicI64) -> Closing {
    let mut next_ping = std::pin::pin!(tokio::time::sleep(PING_EVERY));
    loop {
        let (frames, closing) = tokio::select! {
            biased;
            () = &mut next_ping => {
                if web.site.rooms.clock.now() - heard_at.load(Ordering::Relaxed) > DEAD_AFTER_MS {
                    return SILENT;
                }
                next_ping.as_mut().reset(Instant::now() + PING_EVERY);
                (vec![Message::Ping(Default::default())], None)
            }
            (frames, closing) = outbox.take() => (frames.into_iter().map(Message::Text).collect(), closing),
        };
        match timeout(WRITE_TIME, sink.send_all(&mut futures_util::stream::iter(frames.into_iter().map(Ok)))).await {
            Ok(Ok(())) => {}
            Ok(Err(_)) => return GONE,
            Err(_) => return Closing { code: close::TRY_AGAIN, reason: "this connection has fallen behind" },
        }
        if let Some(closing) = closing {
            return closing;
        }
    }
}

/// Sends what is left and the close frame. It then reads on for a moment: closing a socket that has unread input resets
/// it, and the other end may lose the reason.
async fn part(mut socket: Socket, outbox: &Outbox) {
    let (frames, closing) = outbox.take().await;
    let close = closing.map(|closing| CloseFrame { code: closing.code.into(), reason: closing.reason.into() });
    let farewell = async {
        for frame in frames.into_iter().map(Message::Text).chain([Message::Close(close)]) {
            // This fails once the other end has closed, and the flush then answers their close frame.
            let _ = socket.feed(frame).await;
        }
        let _ = socket.flush().await;
        let stream = socket.get_mut();
        stream.shutdown().await?;
        tokio::io::copy(stream, &mut tokio::io::sink()).await
    };
    let _ = timeout(PARTING_TIME, farewell).await;
}
