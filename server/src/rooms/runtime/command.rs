//! What a room's task can be told.

use std::sync::Arc;

use binrace_game::{Input, JoinRequest, Room, SocketId};
use tokio::sync::oneshot;

use crate::rooms::delivery::Outbox;

pub enum Command {
    Connect {
        socket: SocketId,
        request: Box<JoinRequest>,
        outbox: Arc<Outbox>,
        accepted: oneshot::Sender<()>,
    },
    /// Boxed, since a room's queue has room for 32 commands at least, and each socket's task for a few.
    Input(Box<Input>),
    Read(Box<dyn FnOnce(&Room) + Send>),
    /// The agenda shows the room as due.
    Due,
    Stop(Exit),
}

impl From<Input> for Command {
    fn from(input: Input) -> Self {
        Self::Input(Box::new(input))
    }
}

/// Why a room stops running.
#[derive(Clone, Copy)]
pub enum Exit {
    Unused,
    Shutdown,
    /// The room is saved with its times shifted by the step, and loaded again.
    ClockStepped,
    /// Another node has claimed it, or it is deleted.
    LeaseLost,
}
