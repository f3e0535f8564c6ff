//! Messages as the bytes that go down a socket, WebSocket header and all, so that many sockets can share one copy.

use binrace_protocol::ServerMessage;
use tokio_tungstenite::tungstenite::Bytes;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

const LONGEST_HEADER: usize = 10;
/// Enough for `moved` and `progress`, which are nearly all that is sent.
const USUAL_BYTES: usize = 128;

pub type Frame = Bytes;

pub(super) fn frame(message: &ServerMessage) -> Frame {
    if let ServerMessage::Error { code, .. } = message {
        crate::metrics::METRICS.refused(*code);
    }
    text_frame(USUAL_BYTES, |text| append(text, message))
}

fn append(text: &mut Vec<u8>, value: &impl serde::Serialize) {
    serde_json::to_writer(text, value).expect("messages have only text for keys");
}

/// The header holds the text's length, so it is written last, into room that was left for it.
fn text_frame(capacity: usize, write_text: impl FnOnce(&mut Vec<u8>)) -> Frame {
    let mut bytes = Vec::with_capacity(LONGEST_HEADER + capacity);
    bytes.resize(LONGEST_HEADER, 0);
    write_text(&mut bytes);
    let length = (bytes.len() - LONGEST_HEADER) as u64;
    let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
    let start = LONGEST_HEADER - header.len(length);
    header.format(length, &mut &mut bytes[start..LONGEST_HEADER]).expect("the header has room");
    Bytes::from(bytes).slice(start..)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use tokio_tungstenite::tungstenite::WebSocket;
    use tokio_tungstenite::tungstenite::protocol::Role;

    use super::*;

    #[test]
    fn a_client_reads_text_of_every_header_length() {
        for length in [0, 125, 126, 65_535, 65_536] {
            let text = "x".repeat(length);
            let frame = text_frame(0, |bytes| bytes.extend(text.bytes()));

            let mut client = WebSocket::from_raw_socket(Cursor::new(frame.to_vec()), Role::Client, None);

            assert_eq!(client.read().unwrap().into_text().unwrap(), text);
        }
    }
}
