//! A socket's way into its room. Slow groundwork is done here, where it holds up this socket's later messages and no others.

use std::sync::Arc;

use binrace_protocol::{ClientMessage, Refusal};
use tokio::sync::mpsc;

use super::Rooms;
use super::task::{Command, ask};
use crate::game::{Groundwork, Input, SocketId};
use crate::records::Millis;

pub struct Link {
    rooms: Arc<Rooms>,
    inbox: mpsc::Sender<Command>,
    socket: SocketId,
}

impl Link {
    pub(super) fn new(rooms: Arc<Rooms>, inbox: mpsc::Sender<Command>, socket: SocketId) -> Self {
        Self { rooms, inbox, socket }
    }

    pub async fn send(&self, message: ClientMessage) {
        match self.groundwork(&message).await {
            Ok(groundwork) => self.feed(Input::Message { socket: self.socket, message, groundwork }).await,
            Err(refusal) => self.refuse(refusal, None).await,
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

    async fn groundwork(&self, message: &ClientMessage) -> Result<Groundwork, Refusal> {
        let socket = self.socket;
        match message {
            ClientMessage::Check { seq, .. } | ClientMessage::Hint { seq, .. } => {
                let seq = *seq;
                let would_assist = ask(&self.inbox, move |room| room.would_assist(socket, seq)).await == Some(true);
                let store_down = would_assist && self.rooms.store.now().await.is_err();
                Ok(if store_down { Groundwork::StoreDown } else { Groundwork::None })
            }
            ClientMessage::Configure { settings } if settings.0["puzzle"].is_string() => {
                let settings = settings.clone();
                match ask(&self.inbox, move |room| room.puzzle_to_judge(socket, &settings)).await.flatten() {
                    Some((text, variant)) => {
                        // Boxed, or every socket's task would be large enough to hold it.
                        Ok(Groundwork::Judged(Box::new(Box::pin(self.rooms.workshop.judge(text, variant)).await?)))
                    }
                    None => Ok(Groundwork::None),
                }
            }
            _ => Ok(Groundwork::None),
        }
    }
}
