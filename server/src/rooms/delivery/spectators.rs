//! Fan-out to a room's spectators, on low-priority threads. The room hands over one frame, however many they are.

use std::sync::Arc;

use binrace_game::Entrance;
use binrace_protocol::close;
use tokio::sync::mpsc;

use super::changes::{Diffs, Update};
use super::frame::Frame;
use super::outbox::{Closing, Outbox, flush_in_turns};
use crate::tasks::Tasks;

/// Every spectator of a full room may arrive at once.
const BACKLOG: usize = 16_384;

pub enum Relayed {
    Spectator(Arc<Outbox>, Entrance),
    Frame(Frame, Option<Update>, Vec<Entrance>),
}

/// Dropping it closes its spectators, who come back and get a fresh `state`.
pub struct SpectatorFeed(mpsc::Sender<Relayed>);

impl SpectatorFeed {
    pub fn open(tasks: &Tasks) -> Self {
        let (relay, relayed) = mpsc::channel(BACKLOG);
        tasks.spawn_spectator(fan_out(relayed));
        Self(relay)
    }

    /// False when the feed has fallen too far behind.
    pub fn relay(&self, relayed: Relayed) -> bool {
        let Err(refused) = self.0.try_send(relayed) else { return true };
        if let Relayed::Spectator(outbox, _) = refused.into_inner() {
            outbox.close(BEHIND);
        }
        false
    }
}

const BEHIND: Closing = Closing { code: close::TRY_AGAIN, reason: "the spectators have fallen behind" };

/// Frames that arrive while the spectators are being written to go out together next, so lagging makes each cheaper.
async fn fan_out(mut relayed: mpsc::Receiver<Relayed>) {
    let (mut spectators, mut batch) = (Vec::<(Arc<Outbox>, Entrance)>::new(), Vec::new());
    while relayed.recv_many(&mut batch, BACKLOG).await > 0 {
        let has_frames = batch.iter().any(|next| matches!(next, Relayed::Frame(..)));
        for next in batch.drain(..) {
            match next {
                Relayed::Spectator(outbox, entrance) => {
                    // Those who come and go between two frames would otherwise pile up.
                    if spectators.len() == spectators.capacity() {
                        spectators.retain(|(outbox, _)| outbox.is_open());
                    }
                    spectators.push((outbox, entrance));
                }
                Relayed::Frame(frame, update, entrances) => {
                    let mut diffs = Diffs::default();
                    spectators.retain(|(outbox, entrance)| {
                        !entrances.contains(entrance)
                            || outbox.push_update(update.as_ref(), &mut diffs, || frame.clone()).is_some()
                    });
                }
            }
        }
        if has_frames {
            flush_in_turns(spectators.iter().map(|(outbox, _)| outbox)).await;
        }
    }
    for (outbox, _) in spectators {
        outbox.close(BEHIND);
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::super::outbox::tests::connected;
    use super::*;

    #[tokio::test]
    async fn spectators_who_come_and_go_between_two_frames_do_not_pile_up() {
        let feed = SpectatorFeed::open(&Tasks::new(tokio::runtime::Handle::current()));
        let (stayer, mut reader) = connected().await;
        feed.relay(Relayed::Spectator(Arc::new(stayer), Entrance::WatchCode));
        let mut departed = Vec::new();
        for _ in 0..40 {
            let outbox = Arc::new(connected().await.0);
            outbox.shut();
            departed.push(Arc::downgrade(&outbox));
            feed.relay(Relayed::Spectator(outbox, Entrance::Code));
        }

        // It is for the other entrance, so the departed are not found by sending it.
        feed.relay(Relayed::Frame(Frame::from_static(b"!"), None, vec![Entrance::WatchCode]));
        reader.read_u8().await.unwrap();

        assert!(departed.iter().filter(|outbox| outbox.strong_count() > 0).count() < 8);
    }
}
