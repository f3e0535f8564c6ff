//! A closed round: its replay, a player's review, and the challenge made from it.

use macro_rules_attribute::apply;

use crate::{Mode, PlayerName, Position, Puzzle, SeatKind, Status, Step, Terms};

/// `GET /api/replays/ROUND_ID`
#[apply(wire_struct)]
pub struct Replay {
    pub round_id: String,
    pub mode: Mode,
    pub terms: Terms,
    /// It can be made a challenge.
    #[serde(default)]
    #[builder(default)]
    pub makes_challenge: bool,
    pub starts_at: i64,
    /// The length of the timeline.
    pub duration_ms: i64,
    pub puzzle: Puzzle,
    pub solution: Vec<String>,
    /// By rank.
    pub players: Vec<ReplayPlayer>,
    /// By `elapsed_ms`, which leaves out pauses.
    pub moves: Vec<ReplayMove>,
}

/// How one seat's round went.
#[apply(wire_struct)]
pub struct ReplayPlayer {
    pub id: String,
    pub name: String,
    /// Two names with the same skeleton look alike. It is left out for a name in ASCII.
    #[builder(default = crate::skeleton(name.as_str()), setter(skip))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub skeleton: Option<String>,
    pub kind: SeatKind,
    pub status: Status,
    pub rank: u32,
    pub time_ms: Option<i64>,
    /// The time that decided their place, where they finished while the server was down. Otherwise null.
    #[builder(default)]
    pub placed_ms: Option<i64>,
    pub hints: u32,
    pub mistakes: u32,
    /// The grid before their first move, with any head start.
    pub start: Vec<String>,
    /// Teammates share one grid.
    #[builder(default)]
    pub team: Option<u8>,
}

/// One change to a cell.
#[apply(wire_struct)]
pub struct ReplayMove {
    /// Its author. Empty for a teammate who was kicked or has been erased.
    pub player: String,
    pub elapsed_ms: i64,
    pub row: u8,
    pub col: u8,
    pub value: Option<u8>,
    /// A hint made it.
    pub hint: bool,
    /// The team on whose grid it was made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub team: Option<u8>,
}

/// `GET /api/replays/ROUND_ID/reviews/PLAYER`
#[apply(wire_struct)]
pub struct Review {
    pub player: PlayerName,
    /// Where the time went, the largest share first. With `late_ms` and `offline_ms`, they add up to the player's time.
    pub spent: Vec<Spent>,
    /// The longest first, three at most.
    pub stalls: Vec<Stall>,
    pub first_mistake: Option<Mistake>,
    /// The round's time that had passed when a latecomer joined.
    #[serde(default)]
    #[builder(default)]
    pub late_ms: i64,
    /// The time without a connection in which the player is not known to have been playing.
    #[serde(default)]
    #[builder(default)]
    pub offline_ms: i64,
}

/// The time and moves that went to one activity.
#[apply(wire_struct)]
pub struct Spent {
    pub on: Activity,
    pub duration_ms: i64,
    pub moves: u32,
}

/// Time is put down to the easiest technique that was available, unless a wrong digit stood on the grid.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Activity {
    Pair,
    Sandwich,
    Count,
    Sign,
    AvoidTriple,
    UniqueLine,
    Lookahead,
    WrongDigit,
    Penalties,
}

/// A long wait before a move.
#[apply(wire_struct)]
pub struct Stall {
    /// When it began.
    pub elapsed_ms: i64,
    pub duration_ms: i64,
    /// The player's grid meanwhile.
    pub grid: Vec<String>,
    /// The move that was there to see.
    pub step: Step,
}

/// A wrong digit, and what it cost.
#[apply(wire_struct)]
pub struct Mistake {
    pub elapsed_ms: i64,
    pub cell: Position,
    pub value: u8,
    /// The player's grid with the wrong digit in it.
    pub grid: Vec<String>,
    /// The time until the grid was free of wrong digits again, or until the player's round ended.
    pub cost_ms: i64,
    /// The wrong digits that followed it in that time.
    pub further_wrong: u32,
    pub mended: bool,
}

/// `GET /api/challenges/ID`, and the answer to `POST /api/replays/ROUND_ID/challenge`. It holds no grid.
/// Its ranking is `GET /api/boards/challenge?id=ID`.
#[apply(wire_struct)]
pub struct Challenge {
    pub id: String,
    pub terms: Terms,
    pub ghosts: Vec<Ghost>,
    /// The ids of the round's players who had a head start.
    #[builder(default)]
    #[serde(default)]
    pub head_starts: Vec<String>,
}

/// A recorded run that a challenge is raced against.
#[apply(wire_struct)]
pub struct Ghost {
    pub player: PlayerName,
    pub time_ms: Option<i64>,
}
