//! The frames that wait for one socket. Adding to it never waits, so a slow reader holds nobody up.

use std::sync::{Mutex, MutexGuard, PoisonError};

use binrace_protocol::{ServerMessage, close};
use tokio::sync::Notify;
use tokio_tungstenite::tungstenite::Utf8Bytes;

const MOST_FRAMES: usize = 8192;
const MOST_BYTES: usize = 4 * 1024 * 1024;

/// A serialised message, cheap to share between sockets.
pub type Frame = Utf8Bytes;

pub fn frame(message: &ServerMessage) -> Frame {
    super::encode(message).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closing {
    pub code: u16,
    pub reason: &'static str,
}

#[derive(Default)]
pub struct Outbox {
    queue: Mutex<Queue>,
    changed: Notify,
}

#[derive(Default)]
struct Queue {
    frames: Vec<Frame>,
    bytes: usize,
    closing: Option<Closing>,
}

impl Outbox {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// False once the socket is closing. One that has fallen too far behind is closed, and gets `state` on its return.
    pub fn push(&self, frame: Frame) -> bool {
        let mut queue = self.queue();
        if queue.closing.is_some() {
            return false;
        }
        queue.bytes += frame.len();
        queue.frames.push(frame);
        if queue.frames.len() > MOST_FRAMES || queue.bytes > MOST_BYTES {
            let closing = Closing { code: close::TRY_AGAIN, reason: "this connection has fallen behind" };
            *queue = Queue { closing: Some(closing), ..Queue::default() };
        }
        drop(queue);
        self.changed.notify_one();
        true
    }

    pub fn send(&self, message: &ServerMessage) {
        self.push(frame(message));
    }

    /// The frames before it still go out. The first reason stands.
    pub fn close(&self, closing: Closing) {
        self.queue().closing.get_or_insert(closing);
        self.changed.notify_one();
    }

    /// Waits for frames or for the end, and takes all that there is.
    pub async fn take(&self) -> (Vec<Frame>, Option<Closing>) {
        loop {
            let (frames, closing) = {
                let mut queue = self.queue();
                queue.bytes = 0;
                (std::mem::take(&mut queue.frames), queue.closing)
            };
            if !frames.is_empty() || closing.is_some() {
                return (frames, closing);
            }
            self.changed.notified().await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_reader_that_falls_behind_is_closed_and_its_frames_are_dropped() {
        let outbox = Outbox::default();
        let large = Frame::from("x".repeat(MOST_BYTES / 4));

        let taken = (0..100).take_while(|_| outbox.push(large.clone())).count();

        assert_eq!(taken, 5);
        let (frames, closing) = outbox.take().await;
        assert_eq!((frames.len(), closing.map(|closing| closing.code)), (0, Some(close::TRY_AGAIN)));
    }
}
