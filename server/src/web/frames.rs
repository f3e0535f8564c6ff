//! The reading half of one socket. tungstenite reads it, and its own replies join the frames in the outbox.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use binrace_protocol::MAX_MESSAGE_BYTES;
use tokio::io::{AsyncWrite, Join};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Bytes;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::rooms::Outbox;

/// tungstenite zeroes its whole read buffer before each read, and most messages are under 100 bytes.
const READ_BUFFER_BYTES: usize = 512;

pub type Frames = WebSocketStream<Join<OwnedReadHalf, Controls>>;

/// `early` is what was read from the stream together with the handshake.
pub async fn split(stream: TcpStream, early: Vec<u8>) -> (Frames, Arc<Outbox>) {
    let (reading, writing) = stream.into_split();
    let outbox = Arc::new(Outbox::new(writing));
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(MAX_MESSAGE_BYTES))
        .max_message_size(Some(MAX_MESSAGE_BYTES));
    let stream = tokio::io::join(reading, Controls(outbox.clone()));
    (WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config)).await, outbox)
}

/// Takes each write whole, so a ping, a pong or a close never lands inside another frame.
pub struct Controls(Arc<Outbox>);

impl AsyncWrite for Controls {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, frames: &[u8]) -> Poll<std::io::Result<usize>> {
        self.0.send_control(Bytes::copy_from_slice(frames));
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<std::io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<std::io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
