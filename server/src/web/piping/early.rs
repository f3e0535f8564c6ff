//! Looking at what a client has sent before anybody serves its socket. All that is read is kept for whoever does.

use std::io::{Cursor, ErrorKind};
use std::time::Duration;

use binrace_protocol::MAX_MESSAGE_BYTES;
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::WebSocket;
use tokio_tungstenite::tungstenite::protocol::Role;

use super::relay::whole_frames;
use crate::web::message::read_join;

/// A client sends `join` as soon as its socket is open.
const JOIN_TIME: Duration = Duration::from_secs(1);

/// The token in the client's `join`.
pub async fn token(stream: &mut TcpStream, early: &mut Vec<u8>) -> Option<String> {
    let first_frame = async {
        while whole_frames(early).0 == 0 && early.len() < MAX_MESSAGE_BYTES {
            stream.read_buf(early).await.ok().filter(|&read| read > 0)?;
        }
        WebSocket::from_raw_socket(Cursor::new(early.clone()), Role::Server, None).read().ok()
    };
    read_join(timeout(JOIN_TIME, first_frame).await.ok()??.to_text().ok()?).ok()?.token
}

pub fn has_hung_up(stream: &TcpStream, early: &mut Vec<u8>) -> bool {
    while early.len() < MAX_MESSAGE_BYTES {
        match stream.try_read_buf(early) {
            Ok(1..) => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            Ok(0) | Err(_) => return true,
        }
    }
    whole_frames(early).1
}
