//! The sending half of one socket. Any task writes to it directly, and never waits.
//!
//! What the socket does not take is queued for its own task to send, so a slow reader delays nobody else.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::task::{Context, Poll, Waker, ready};

use binrace_protocol::{ServerMessage, close};
use socket2::SockRef;
use tokio::net::tcp::OwnedWriteHalf;

use super::changes::{Baseline, Diffs, Update};
use super::frame::{Frame, frame};
use crate::lock::locked;

const MOST_FRAMES: usize = 8192;
const MOST_BYTES: usize = 4 * 1024 * 1024;
/// Frames are copied together up to this size, which is cheaper than a write of several parts.
const JOINED_BYTES: usize = 16 * 1024;
/// Writes take about 10 µs each, so this many keep an answer waiting for a millisecond or two.
pub(super) const WRITES_PER_TURN: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Closing {
    pub code: u16,
    pub reason: &'static str,
}

impl Closing {
    pub const GONE: Self = Self { code: 1000, reason: "" };
    pub const RESTARTING: Self = Self { code: close::RESTARTING, reason: "the server is restarting" };
    pub const BEHIND: Self = Self { code: close::TRY_AGAIN, reason: "this connection has fallen behind" };
}

pub struct Outbox {
    queue: Mutex<Queue>,
    /// Set for a client that asked for changes.
    baseline: OnceLock<Box<Mutex<Baseline>>>,
}

#[derive(Default)]
struct Queue {
    /// `None` once it is shut or broken.
    stream: Option<OwnedWriteHalf>,
    /// The first may be the rest of one that is partly sent.
    frames: VecDeque<Frame>,
    bytes: usize,
    /// The socket is full. Its own task carries on when there is space.
    blocked: bool,
    /// It was blocked at the last `has_stalled`, and has taken nothing since.
    stalled: bool,
    closing: Option<Closing>,
    task: Option<Waker>,
}

impl Outbox {
    pub fn new(stream: OwnedWriteHalf) -> Self {
        Self { queue: Mutex::new(Queue { stream: Some(stream), ..Queue::default() }), baseline: OnceLock::new() }
    }

    /// From now on, `push_update` sends only what has changed.
    pub fn send_changes(&self) {
        self.baseline.get_or_init(Box::default);
    }

    pub(super) fn sends_changes(&self) -> bool {
        self.baseline.get().is_some()
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        locked(&self.queue)
    }

    /// Queues a frame for the next `flush`, and returns whether it is the only one. `None` once the socket is closing.
    pub(super) fn push(&self, frame: Frame) -> Option<bool> {
        let mut queue = self.queue();
        queue.closing.is_none().then(|| {
            queue.push(frame);
            queue.frames.len() == 1
        })
    }

    /// As `push`, for a message that may be sent as its changes.
    pub(super) fn push_update(
        &self,
        update: Option<&Update>,
        diffs: &mut Diffs,
        whole: impl FnOnce() -> Frame,
    ) -> Option<bool> {
        let Some((update, baseline)) = update.zip(self.baseline.get()) else { return self.push(whole()) };
        // It stays locked until the frames are queued, so that they go out in the order in which they were made.
        let mut baseline = locked(baseline);
        baseline
            .frames_for(update, diffs, whole)
            .try_fold(false, |was_first, frame| Some(self.push(frame)? || was_first))
    }

    pub(super) fn is_open(&self) -> bool {
        self.queue().closing.is_none()
    }

    /// Sends all that is queued, in one write where that will do.
    pub(super) fn flush(&self) {
        self.queue().flush();
    }

    pub fn send(&self, message: &ServerMessage) {
        self.push(frame(message));
        self.flush();
    }

    /// For pings, pongs and the close frame, which goes out although the socket is closing.
    pub fn send_control(&self, frame: Frame) {
        let mut queue = self.queue();
        queue.push(frame);
        queue.flush();
    }

    /// The frames before it still go out. The first reason stands, and is returned.
    pub fn close(&self, closing: Closing) -> Closing {
        self.queue().close(closing)
    }

    /// Whether frames have been waiting since the last call, and the socket has taken none of them.
    pub fn has_stalled(&self) -> bool {
        let mut queue = self.queue();
        let blocked = queue.blocked;
        std::mem::replace(&mut queue.stalled, blocked)
    }

    /// For the socket's own task: sends the backlog whenever there is space, until the socket is to be closed.
    pub async fn run(&self) -> Closing {
        poll_fn(|context| {
            let mut queue = self.queue();
            let _ = queue.poll_unblocked(context);
            queue.task.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
            queue.closing.map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }

    /// Waits until the socket has taken everything, or has broken.
    pub async fn drain(&self) {
        self.flush();
        poll_fn(|context| self.queue().poll_unblocked(context)).await;
    }

    /// Tells the other end that nothing more will come, and lets go of the socket, whoever still holds the outbox.
    pub fn shut(&self) {
        self.queue().shut();
    }
}

/// Flushes many sockets, and lets other tasks run in between.
pub(super) async fn flush_in_turns(outboxes: impl Iterator<Item = &Arc<Outbox>>) {
    for (count, outbox) in (1..).zip(outboxes) {
        outbox.flush();
        if count % WRITES_PER_TURN == 0 {
            tokio::task::yield_now().await;
        }
    }
}

impl Queue {
    /// A socket that has fallen too far behind is closed, and gets `state` on its return.
    fn push(&mut self, frame: Frame) {
        self.bytes += frame.len();
        self.frames.push_back(frame);
        if self.frames.len() > MOST_FRAMES || self.bytes > MOST_BYTES {
            // The close frame cannot be read unless the frame that is under way is finished first.
            self.frames.truncate(1);
            self.bytes = self.frames[0].len();
            self.close(Closing::BEHIND);
        }
    }

    fn close(&mut self, closing: Closing) -> Closing {
        self.wake_task();
        *self.closing.get_or_insert(closing)
    }

    fn shut(&mut self) {
        *self = Self { closing: Some(self.close(Closing::GONE)), ..Self::default() };
    }

    fn wake_task(&mut self) {
        if let Some(task) = self.task.take() {
            task.wake();
        }
    }

    fn flush(&mut self) {
        while !self.blocked && !self.frames.is_empty() {
            match self.write() {
                Ok(written) => self.discard(written),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.blocked = true;
                    self.wake_task();
                }
                Err(_) => self.shut(),
            }
        }
    }

    /// The start of what is queued, in one piece.
    fn next_bytes(&self) -> Cow<'_, [u8]> {
        if self.frames.len() == 1 || self.frames[0].len() >= JOINED_BYTES {
            return Cow::Borrowed(&self.frames[0]);
        }
        let mut joined = Vec::with_capacity(self.bytes.min(JOINED_BYTES));
        for frame in &self.frames {
            joined.extend_from_slice(&frame[..frame.len().min(JOINED_BYTES - joined.len())]);
            if joined.len() == JOINED_BYTES {
                break;
            }
        }
        Cow::Owned(joined)
    }

    fn write(&self) -> std::io::Result<usize> {
        let stream = self.stream.as_ref().ok_or(ErrorKind::NotConnected)?;
        let bytes = &self.next_bytes();
        // Asking tokio whether there is space costs a cache miss, so it is only told when the socket is full.
        match SockRef::from(stream.as_ref()).send(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => stream.try_write(bytes),
            outcome => outcome,
        }
    }

    fn discard(&mut self, mut written: usize) {
        (self.bytes, self.stalled) = (self.bytes - written, false);
        while let Some(sent) = self.frames.pop_front_if(|frame| frame.len() <= written) {
            written -= sent.len();
        }
        match self.frames.front_mut() {
            Some(frame) => *frame = frame.slice(written..),
            // A new allocation will be in the CPU cache, and an idle old one will not.
            None => self.frames = VecDeque::new(),
        }
    }

    fn poll_unblocked(&mut self, context: &mut Context) -> Poll<()> {
        while let Some(stream) = self.stream.as_ref().filter(|_| self.blocked) {
            if ready!(stream.as_ref().poll_write_ready(context)).is_err() {
                self.shut();
            }
            self.blocked = false;
            self.flush();
        }
        Poll::Ready(())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use tokio::io::AsyncReadExt;
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    const FRAME_BYTES: usize = 100_003;

    pub async fn connected() -> (Outbox, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let reader = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        stream.writable().await.unwrap();
        (Outbox::new(stream.into_split().1), reader)
    }

    /// Sends frames, each filled with its own number, for as long as `more` says so. Returns their count.
    fn flood(outbox: &Outbox, more: impl Fn() -> bool) -> usize {
        let send = |number: usize| {
            outbox.push(vec![number as u8; FRAME_BYTES].into());
            outbox.flush();
        };
        (0..).take_while(|_| more()).map(send).count()
    }

    /// The number of frames that arrive, once it is checked that they are whole and in order.
    async fn frames_read(outbox: &Outbox, mut reader: TcpStream) -> usize {
        let mut bytes = Vec::new();
        let finish = async {
            outbox.drain().await;
            outbox.shut();
        };
        tokio::join!(reader.read_to_end(&mut bytes), finish).0.unwrap();
        for (number, frame) in bytes.chunks(FRAME_BYTES).enumerate() {
            assert!(frame == vec![number as u8; FRAME_BYTES], "frame {number} is torn or out of place");
        }
        bytes.len() / FRAME_BYTES
    }

    #[tokio::test]
    async fn what_a_full_socket_does_not_take_follows_in_order() {
        let (outbox, reader) = connected().await;

        let sent = flood(&outbox, || outbox.queue().bytes < MOST_BYTES / 2);

        assert_eq!(frames_read(&outbox, reader).await, sent);
    }

    #[tokio::test]
    async fn frames_of_any_size_that_share_a_flush_arrive_whole() {
        let (outbox, mut reader) = connected().await;
        let sizes = [3, JOINED_BYTES - 4, 2, JOINED_BYTES, 1, 3 * JOINED_BYTES, 70];
        let frames: Vec<_> = (0..).zip(sizes).map(|(number, size)| vec![number; size]).collect();
        for frame in &frames {
            outbox.push(frame.clone().into());
        }

        let mut bytes = vec![0; sizes.iter().sum()];
        tokio::join!(reader.read_exact(&mut bytes), outbox.drain()).0.unwrap();

        assert!(bytes == frames.concat());
    }

    #[tokio::test]
    async fn a_reader_that_falls_behind_is_closed_after_a_whole_frame() {
        let (outbox, reader) = connected().await;

        let sent = flood(&outbox, || outbox.queue().closing.is_none());

        assert_eq!(outbox.run().await, Closing::BEHIND);
        assert_eq!(outbox.push(Frame::from_static(b"late")), None);
        assert!(frames_read(&outbox, reader).await <= sent + 1 - MOST_BYTES / FRAME_BYTES);
    }

    #[tokio::test]
    async fn a_socket_has_stalled_when_it_takes_nothing_between_two_looks() {
        let (outbox, _reader) = connected().await;
        assert_eq!([outbox.has_stalled(), outbox.has_stalled()], [false, false]);

        flood(&outbox, || !outbox.queue().blocked);

        assert_eq!([outbox.has_stalled(), outbox.has_stalled()], [false, true]);
    }
}
