//! A socket's way into its room. Slow groundwork is done here, where it holds up this socket's later messages and no others.

use std::sync::Arc;

use binrace_protocol::{ClientMessage, Refusal};
use tokio::sync::mpsc;

use super::Rooms;
use super::cost::next_puzzles_ms;
use super::task::{Command, ask};
use crate::game::{Groundwork, Input, Room, SocketId};
use crate::limits::{Client, Limit};
use crate::metrics::{Counted, METRICS};
use crate::records::Millis;

pub struct Link {
    rooms: Arc<Rooms>,
    inbox: mpsc::Sender<Command>,
    socket: SocketId,
    _counted: Counted,
}

impl Link {
    pub(super) fn new(rooms: Arc<Rooms>, inbox: mpsc::Sender<Command>, socket: SocketId) -> Self {
        Self { rooms, inbox, socket, _counted: Counted::new(&METRICS.sockets) }
    }

    pub async fn send(&self, message: ClientMessage, client: &Client) {
        match self.groundwork(&message, client).await {
            Ok(groundwork) => self.feed(Input::Message { socket: self.socket, message, groundwork }).await,
            Err(refusal) => self.refuse(refusal, message.seq()).await,
        }
    }

    pub async fn refuse(&self, refusal: Refusal, seq: Option<u64>) {
        self.feed(Input::Refused { socket: self.socket, refusal, seq }).await;
    }

    /// `since` is when the other end was last known to be there.
    pub async fn hang_up(self, since: Millis) {
        self.feed(Input::Gone { socket: self.socket, since }).await;
    }

    /// A room that has stopped has closed the socket too, so a failure needs no answer.
    async fn feed(&self, input: Input) {
        let _ = self.inbox.send(Command::Input(input)).await;
    }

    async fn groundwork(&self, message: &ClientMessage, client: &Client) -> Result<Groundwork, Refusal> {
        let socket = self.socket;
        match message {
            ClientMessage::Move { .. } => {
                METRICS.moves.inc();
                Ok(Groundwork::None)
            }
            ClientMessage::Start | ClientMessage::Ready { ready: true } => {
                client.spend(Limit::Writes, 1)?;
                client.spend(Limit::Work, ask(&self.inbox, next_puzzles_ms).await.unwrap_or(0))?;
                Ok(Groundwork::None)
            }
            ClientMessage::Check { seq, .. } | ClientMessage::Hint { seq, .. } => {
                let seq = *seq;
                let would_assist = ask(&self.inbox, move |room| room.would_assist(socket, seq)).await == Some(true);
                client.spend(Limit::Writes, would_assist.into())?;
                let store_down = would_assist && self.rooms.store.now().await.is_err();
                Ok(if store_down { Groundwork::StoreDown } else { Groundwork::None })
            }
            ClientMessage::Configure { settings } if settings.0["puzzle"].is_string() => {
                let settings = settings.clone();
                match ask(&self.inbox, move |room| room.puzzle_to_judge(socket, &settings)).await.flatten() {
                    Some((text, variant)) => {
                        // Boxed, or every socket's task would be large enough to hold it.
                        let judged = Box::pin(client.metered(self.rooms.workshop.judge(text, variant))).await;
                        judged.map(|preset| Groundwork::Judged(Box::new(preset)))
                    }
                    None => Ok(Groundwork::None),
                }
            }
            // A tournament can be set to start by the clock.
            ClientMessage::Configure { .. } => {
                let cost = |room: &Room| room.record().settings.schedule.as_ref().map(|_| next_puzzles_ms(room));
                if let Some(cost_ms) = ask(&self.inbox, cost).await.flatten() {
                    client.spend(Limit::Work, cost_ms)?;
                }
                Ok(Groundwork::None)
            }
            _ => Ok(Groundwork::None),
        }
    }
}
