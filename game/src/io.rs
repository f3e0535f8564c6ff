//! What goes into a room, and what comes out.

use std::sync::Arc;

use binrace_protocol::{self as wire, ClientMessage, Refusal, Role, ServerMessage, State};
use binrace_puzzle::{Cell, Puzzle, Technique};
use serde::{Deserialize, Serialize};

use crate::records::{Daily, Ghost, Millis, Player, PlayerId, Preset, PuzzleKind, RoundId, SecretHash};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SocketId(pub u64);

/// The code that someone came by. Each has a channel, whose spectators all get the same frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entrance {
    Code,
    WatchCode,
}

#[derive(Debug)]
pub enum Caller {
    Anonymous,
    Known {
        player: Player,
        token: SecretHash,
    },
    /// The store could not say whose token it is. The room may know it from an earlier join.
    Unverified {
        token: SecretHash,
    },
}

#[derive(Debug)]
pub struct JoinRequest {
    pub caller: Caller,
    pub role: Role,
    pub entrance: Entrance,
    pub device: Option<String>,
    pub resume: bool,
    /// The caller has solved the daily puzzle that this room holds.
    pub solved_daily: bool,
}

/// What had to be found out about a message before the room could take it.
#[derive(Debug)]
pub enum Precheck {
    None,
    StoreDown,
    /// The puzzle in a `configure`.
    Judged(Box<Preset>),
    /// The name in a `rename_seat`, as the store now has it.
    SeatNamed(Option<String>),
}

#[derive(Debug)]
pub enum Input {
    Join {
        socket: SocketId,
        request: Box<JoinRequest>,
    },
    Message {
        socket: SocketId,
        message: ClientMessage,
        precheck: Precheck,
    },
    /// A message that was refused on its way. The answer goes through the room to keep its place in the order.
    Refused {
        socket: SocketId,
        refusal: Refusal,
        seq: Option<u64>,
    },
    /// `since` is when the other end was last known to be there.
    Gone {
        socket: SocketId,
        since: Millis,
    },
    Dealt(Result<Box<Deal>, Refusal>),
    /// The store has this many of the events since the room was loaded.
    Durable(u64),
    Written(Receipt),
    Renamed {
        player: PlayerId,
        name: String,
    },
    Erased(PlayerId),
    /// The deadline has come.
    Tick,
}

#[derive(Debug)]
pub enum Output {
    Answer(SocketId, ServerMessage),
    /// To be serialised once for all of them.
    Broadcast {
        sockets: Vec<SocketId>,
        channels: Vec<Entrance>,
        message: ServerMessage,
    },
    /// A `state` for each reader. What they share is to be serialised once.
    States {
        shared: Box<State>,
        readers: Vec<(SocketId, OwnPart)>,
    },
    Subscribe(SocketId, Entrance),
    Close {
        socket: SocketId,
        code: u16,
        reason: &'static str,
    },
    /// To be answered by `Input::Dealt`.
    Deal(Order),
}

/// Asks for the next round's puzzle, which is too slow to make inside the room.
#[derive(Debug)]
pub struct Order {
    pub source: Source,
    /// Head starts or computer racers need the solver's steps.
    pub wants_path: bool,
    /// The members of this player's leagues who have solved this daily are wanted as ghosts.
    pub league_ghosts: Option<(PlayerId, Daily)>,
}

#[derive(Debug)]
pub enum Source {
    Fresh(PuzzleKind),
    Known(Arc<Puzzle>),
}

#[derive(Debug)]
pub struct Deal {
    pub round_id: RoundId,
    pub puzzle: Arc<Puzzle>,
    pub path: Vec<(Cell, Technique)>,
    /// Seeds the computer racers' timing.
    pub luck: u64,
    /// Each with its player's name.
    pub ghosts: Vec<(String, Ghost)>,
}

/// Handed back once the store has all of a `PendingWrites`.
#[derive(Debug)]
pub struct Receipt {
    pub(crate) players: Vec<PlayerId>,
    pub(crate) tournaments: usize,
    pub(crate) round: bool,
}

/// What a player's `state` has beyond a spectator's.
#[derive(Clone, Debug)]
pub struct OwnPart {
    /// `None` if everyone sees it anyway. The same goes for `standing`.
    pub seat: Option<wire::Seat>,
    pub standing: Option<wire::Standing>,
    pub you: Option<wire::You>,
}

impl OwnPart {
    pub fn complete(self, mut shared: State) -> State {
        shared.players.extend(self.seat);
        shared.you = self.you;
        if let Some(tournament) = &mut shared.tournament {
            tournament.standings.extend(self.standing);
        }
        shared
    }
}
