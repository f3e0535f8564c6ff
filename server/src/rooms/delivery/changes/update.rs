//! A message, split into the parts that are compared. Equal parts share one text among all of a room's sockets.

use std::hash::Hash;
use std::mem::take;
use std::sync::Arc;

use binrace_game::OwnPart;
use binrace_game::records::PlayerId;
use binrace_protocol::{Seat, ServerMessage, State};
use foldhash::HashSet;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

pub(super) type Text = Arc<RawValue>;

pub enum Update {
    State(Box<StateParts>),
    Progress(Vec<(PlayerId, u16)>),
    /// Each grid's rows, joined by `ROW_END`.
    Grids(Vec<(PlayerId, Arc<str>)>),
}

pub(super) const ROW_END: &str = "\n";

#[derive(Clone)]
pub struct StateParts {
    /// With no seats, no standings and no `you`.
    pub(super) rest: Text,
    pub(super) seats: Vec<SeatParts>,
    /// `None` outside a tournament.
    pub(super) standings: Option<Vec<Arc<str>>>,
    pub(super) you: Box<RawValue>,
}

/// The count is kept apart, since it changes with every move.
#[derive(Clone)]
pub(super) struct SeatParts {
    pub text: Arc<SeatText>,
    pub filled: u16,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct SeatText {
    pub id: PlayerId,
    /// With a `filled` of 0.
    pub text: String,
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages have only text for keys")
}

pub(super) fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("messages have only text for keys")
}

fn seat_text(mut seat: Seat) -> SeatText {
    seat.filled = 0;
    SeatText { id: seat.id.as_str().into(), text: text(&seat) }
}

impl StateParts {
    /// One reader's `state`, where these are the parts that all share.
    pub fn with_own(&self, OwnPart { seat, standing, you }: &OwnPart) -> Update {
        let mut parts = Self { you: raw(you), ..self.clone() };
        let own = |seat: &Seat| SeatParts { filled: seat.filled, text: Arc::new(seat_text(seat.clone())) };
        parts.seats.extend(seat.as_ref().map(own));
        if let Some(standings) = &mut parts.standings {
            standings.extend(standing.as_ref().map(|standing| text(standing).into()));
        }
        Update::State(Box::new(parts))
    }
}

#[derive(Default)]
pub struct Splitter {
    seats: Pool<SeatText>,
    texts: Pool<str>,
}

impl Splitter {
    /// `None` for a message that goes to everyone as it is.
    pub fn split(&mut self, message: &ServerMessage) -> Option<Update> {
        Some(match message {
            ServerMessage::State(state) => Update::State(Box::new(self.split_state((**state).clone()))),
            ServerMessage::Progress { filled, .. } => {
                Update::Progress(filled.iter().map(|(id, count)| (id.as_str().into(), *count)).collect())
            }
            ServerMessage::Grids { grids, .. } => {
                let grids = grids.iter().map(|(id, rows)| (id.as_str().into(), self.texts.share(rows.join(ROW_END))));
                Update::Grids(grids.collect())
            }
            _ => return None,
        })
    }

    pub fn split_state(&mut self, mut state: State) -> StateParts {
        let split_seat = |seat: Seat| SeatParts { filled: seat.filled, text: self.seats.share(seat_text(seat)) };
        let seats = take(&mut state.players).into_iter().map(split_seat).collect();
        let standings = state.tournament.as_mut().map(|tournament| {
            take(&mut tournament.standings).iter().map(|standing| self.texts.share(text(standing))).collect()
        });
        let you = raw(&state.you.take());
        StateParts { rest: raw(&state).into(), seats, standings, you }
    }
}

struct Pool<T: ?Sized>(HashSet<Arc<T>>);

impl<T: ?Sized> Default for Pool<T> {
    fn default() -> Self {
        Self(HashSet::default())
    }
}

impl<T: ?Sized + Hash + Eq> Pool<T> {
    fn share(&mut self, value: impl Into<Arc<T>>) -> Arc<T> {
        let value = value.into();
        if let Some(known) = self.0.get(&value) {
            return known.clone();
        }
        // Before it grows, it drops what no socket holds any more.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|known| Arc::strong_count(known) > 1);
            self.0.shrink_to(2 * self.0.len());
            self.0.reserve(self.0.len());
        }
        self.0.insert(value.clone());
        value
    }
}
