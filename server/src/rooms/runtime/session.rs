//! One socket's connection to its room. Slow prechecks run here, where they delay only this socket's later messages.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use binrace_game::records::{Millis, PlayerId, Purpose};
use binrace_game::{Input, JoinRequest, Precheck, Room, SocketId};
use binrace_protocol::{ClientMessage, Refusal, Role};
use tokio::sync::oneshot;

use super::command::Command;
use super::inbox::Inbox;
use crate::limits::{Client, Limit};
use crate::metrics::{Counted, METRICS};
use crate::name;
use crate::node::Node;
use crate::rooms::delivery::Outbox;
use crate::rooms::persistence::put_seat_name;
use crate::rooms::puzzles::{PuzzlePool, next_puzzles_cost_ms};

/// A room that is running on this node.
pub struct RunningRoom {
    pub purpose: Purpose,
    pub(super) inbox: Inbox,
    pub(super) node: Arc<Node>,
    pub(super) puzzles: Arc<PuzzlePool>,
}

impl RunningRoom {
    /// Hands a socket to the room, which answers through `outbox`. `None` when the room has just stopped.
    pub async fn connect(self, request: JoinRequest, outbox: Arc<Outbox>) -> Option<RoomSession> {
        static SOCKETS_OPENED: AtomicU64 = AtomicU64::new(0);
        let Self { purpose, inbox, node, puzzles } = self;
        let socket = SocketId(SOCKETS_OPENED.fetch_add(1, Ordering::Relaxed));
        // A spectator's low-priority thread must not hold the room's lock, and a crowd's moves are cheaper in batches.
        let moves_inline = request.role == Role::Player && purpose != Purpose::Tournament;
        let (accepted, was_accepted) = oneshot::channel();
        inbox.send(Command::Connect { socket, request: Box::new(request), outbox, accepted }).await;
        was_accepted.await.ok()?;
        Some(RoomSession { node, puzzles, inbox, socket, moves_inline, _counted: Counted::new(&METRICS.sockets) })
    }
}

pub struct RoomSession {
    node: Arc<Node>,
    puzzles: Arc<PuzzlePool>,
    inbox: Inbox,
    socket: SocketId,
    moves_inline: bool,
    _counted: Counted,
}

impl RoomSession {
    pub async fn send(&self, message: ClientMessage, client: &Client) {
        let input = |message, precheck| Input::Message { socket: self.socket, message, precheck };
        let to_queue = if let ClientMessage::Move { .. } = message {
            METRICS.moves.inc();
            let input = input(message, Precheck::None);
            if self.moves_inline { self.inbox.try_inline(input).err() } else { Some(input) }.map(Command::from)
        } else {
            // Boxed, or every socket's task would be large enough to hold it.
            Some(Command::from(match Box::pin(self.precheck(&message, client)).await {
                Ok(precheck) => input(message, precheck),
                Err(refusal) => Input::Refused { socket: self.socket, refusal, seq: message.seq() },
            }))
        };
        if let Some(command) = to_queue {
            self.inbox.send(command).await;
        }
    }

    /// Not `async`, or every socket's task would be large enough to hold the refusal.
    pub fn refuse(&self, refusal: Refusal, seq: Option<u64>) -> impl Future<Output = ()> {
        self.inbox.send(Input::Refused { socket: self.socket, refusal, seq }.into())
    }

    /// `since` is when the other end was last known to be there.
    pub async fn hang_up(self, since: Millis) {
        self.inbox.send(Input::Gone { socket: self.socket, since }.into()).await;
    }

    async fn store_seat_name(&self, player: &str, name: Option<&str>, client: &Client) -> Result<Precheck, Refusal> {
        let (socket, player) = (self.socket, PlayerId::from(player));
        let asked = player.clone();
        let codes = move |room: &Room| {
            room.would_rename(socket, &asked).then(|| (room.record().code.clone(), room.record().watch_code.clone()))
        };
        let Some(codes) = self.inbox.read(codes).await.flatten() else { return Ok(Precheck::None) };
        let name = name.map(name::accept).transpose()?;
        if name.as_deref().is_some_and(binrace_game::rude_names::is_rude) {
            return Err(binrace_game::Reason::RudeSeatName.into());
        }
        client.spend(Limit::Writes, 1)?;
        put_seat_name(self.node.store.as_ref(), &player, &codes, name.as_deref()).await?;
        Ok(Precheck::SeatNamed(name))
    }

    async fn precheck(&self, message: &ClientMessage, client: &Client) -> Result<Precheck, Refusal> {
        let socket = self.socket;
        match message {
            ClientMessage::Start | ClientMessage::Ready { ready: true, .. } => {
                client.spend(Limit::Writes, 1)?;
                client.spend(Limit::Work, self.inbox.read(next_puzzles_cost_ms).await.unwrap_or(0))?;
                Ok(Precheck::None)
            }
            ClientMessage::Check { seq, .. } | ClientMessage::Hint { seq, .. } => {
                let seq = *seq;
                let would_assist = self.inbox.read(move |room| room.would_assist(socket, seq)).await == Some(true);
                client.spend(Limit::Writes, would_assist.into())?;
                let store_down = would_assist && self.node.store.check_writable().await.is_err();
                Ok(if store_down { Precheck::StoreDown } else { Precheck::None })
            }
            ClientMessage::Configure { settings, .. } if settings.0["puzzle"].is_string() => {
                let settings = settings.clone();
                match self.inbox.read(move |room| room.puzzle_to_judge(socket, &settings)).await.flatten() {
                    Some((text, variant)) => {
                        let judged = client.metered(self.puzzles.judge(text, variant)).await;
                        judged.map(|preset| Precheck::Judged(Box::new(preset)))
                    }
                    None => Ok(Precheck::None),
                }
            }
            ClientMessage::RenameSeat { player, name, .. } => {
                self.store_seat_name(player, name.as_deref(), client).await
            }
            // A scheduled tournament starts without a `start`, so its puzzles are charged when it is configured.
            ClientMessage::Configure { .. } => {
                let cost = |room: &Room| room.record().settings.schedule.as_ref().map(|_| next_puzzles_cost_ms(room));
                if let Some(cost_ms) = self.inbox.read(cost).await.flatten() {
                    client.spend(Limit::Work, cost_ms)?;
                }
                Ok(Precheck::None)
            }
            _ => Ok(Precheck::None),
        }
    }
}
