//! What one client holds, and the frames that bring it up to date.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use binrace_game::records::PlayerId;
use binrace_protocol::ServerMessage;
use foldhash::HashMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::diff::{Diff, Diffs};
use super::update::{ROW_END, SeatParts, StateParts, Update};
use crate::rooms::delivery::frame::{Frame, frame, json_frame};

/// A `progress` with no more counts than this would get hardly shorter.
const MOST_COUNTS_UNCHANGED: usize = 2;
/// About what one changed cell takes.
const CELL_BYTES: usize = 8;
const USUAL_BYTES: usize = 256;

#[derive(Default)]
pub struct Baseline {
    /// `None` until the first `state`.
    state: Option<StateParts>,
    /// By seat. It is empty for a racer, who gets no grids.
    grids: Vec<Option<Arc<str>>>,
}

/// `binrace_protocol::Changes`, with its values already written as JSON.
#[derive(Default, Serialize)]
#[serde(tag = "type", rename = "changes")]
struct Changes {
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    set: Vec<(String, Box<RawValue>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unset: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Vec<Item>>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    seats: Vec<(String, Vec<Item>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    filled: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<Vec<Item>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Item {
    Index(usize),
    Cell(char),
    Json(Box<RawValue>),
}

fn as_object<S: Serializer>(entries: &[(String, impl Serialize)], serializer: S) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(Some(entries.len()))?;
    entries.iter().try_for_each(|(name, value)| object.serialize_entry(name, value))?;
    object.end()
}

fn json(text: String) -> Box<RawValue> {
    RawValue::from_string(text).expect("it was written as JSON")
}

fn find_seat(seats: &[SeatParts], id: &PlayerId) -> Option<usize> {
    seats.iter().position(|seat| seat.text.id == *id)
}

/// Where each of the `new` seats was among the `old`.
fn earlier_places(old: &[SeatParts], new: &[SeatParts]) -> Vec<Option<usize>> {
    let places = LazyCell::new(|| old.iter().map(|seat| &seat.text.id).zip(0..).collect::<HashMap<_, usize>>());
    let place = |(index, seat): (usize, &SeatParts)| match old.get(index) {
        Some(there) if there.text.id == seat.text.id => Some(index),
        _ => places.get(&seat.text.id).copied(),
    };
    new.iter().enumerate().map(place).collect()
}

impl Baseline {
    /// The frames to send in place of the one that `whole` makes.
    pub fn frames_for(
        &mut self,
        update: &Update,
        diffs: &mut Diffs,
        whole: impl FnOnce() -> Frame,
    ) -> impl Iterator<Item = Frame> {
        let frames = match update {
            Update::State(state) => self.take_state(state, diffs).map(|frame| [Some(frame), None]),
            Update::Progress(counts) => self.take_progress(counts).map(|frame| [frame, None]),
            Update::Grids(grids) => self.take_grids(grids),
        };
        frames.unwrap_or_else(|| [Some(whole()), None]).into_iter().flatten()
    }

    fn take_state(&mut self, new: &StateParts, diffs: &mut Diffs) -> Option<Frame> {
        let old = self.state.replace(new.clone())?;
        let mut diff = diffs.of_state(&old.rest, &new.rest).clone();
        diff.add("you", &old.you, &new.you);
        if let Some(standings) = new.standings.as_ref().filter(|_| new.standings != old.standings) {
            diff.set.push(("tournament/standings".to_owned(), json(format!("[{}]", standings.join(",")))));
        }
        let Diff { set, unset } = diff;
        let mut changes = Changes { set, unset, ..Changes::default() };
        let (mut order, mut grids) = (Vec::with_capacity(new.seats.len()), Vec::new());
        for (index, (seat, earlier)) in new.seats.iter().zip(earlier_places(&old.seats, &new.seats)).enumerate() {
            if !self.grids.is_empty() {
                grids.push(earlier.and_then(|earlier| self.grids[earlier].take()));
            }
            // A new seat is made from another, with which it shares most of its fields.
            let source = earlier.or(old.seats.len().checked_sub(1).map(|last| last.min(index)));
            let made = source.filter(|&source| changes.turn_seat(index, &old.seats[source], seat, diffs));
            order.push(made.map_or_else(|| whole_seat(seat), Item::Index));
        }
        let is_in_place = |(index, item): (usize, &Item)| matches!(item, Item::Index(source) if *source == index);
        let keeps_order = order.len() == old.seats.len() && order.iter().enumerate().all(is_in_place);
        (changes.order, self.grids) = ((!keeps_order).then_some(order), grids);
        Some(json_frame(&changes, USUAL_BYTES))
    }

    /// The inner `None` means that the client has every count already.
    fn take_progress(&mut self, counts: &[(PlayerId, u16)]) -> Option<Option<Frame>> {
        let (seats, mut changes, mut are_seated) = (&mut self.state.as_mut()?.seats, Changes::default(), true);
        for (id, count) in counts {
            match find_seat(seats, id) {
                Some(index) if seats[index].filled != *count => {
                    seats[index].filled = *count;
                    if counts.len() > MOST_COUNTS_UNCHANGED {
                        changes.filled.extend([index, usize::from(*count)]);
                    }
                }
                found => are_seated &= found.is_some(),
            }
        }
        let is_shortened = are_seated && counts.len() > MOST_COUNTS_UNCHANGED;
        is_shortened.then(|| (!changes.filled.is_empty()).then(|| json_frame(&changes, USUAL_BYTES)))
    }

    fn take_grids(&mut self, grids: &[(PlayerId, Arc<str>)]) -> Option<[Option<Frame>; 2]> {
        let seats = &self.state.as_ref()?.seats;
        self.grids.resize(seats.len(), None);
        let (mut changes, mut whole) = (Changes::default(), Vec::new());
        for (id, grid) in grids {
            let changed = find_seat(seats, id)
                .and_then(|index| changed_cells(index, &self.grids[index].replace(grid.clone())?, grid));
            match changed {
                Some(cells) => changes.cells.push(cells),
                None => whole.push((id, grid)),
            }
        }
        if changes.cells.is_empty() {
            return None;
        }
        let rows = |grid: &str| grid.split(ROW_END).map(str::to_owned).collect();
        let whole: BTreeMap<_, _> = whole.into_iter().map(|(id, grid)| (id.to_string(), rows(grid))).collect();
        let whole = (!whole.is_empty()).then(|| frame(&ServerMessage::grids(whole)));
        Some([whole, Some(json_frame(&changes, USUAL_BYTES))])
    }
}

impl Changes {
    /// Adds what turns `old` into the seat at `index`. False, with nothing added, if that cannot be said.
    fn turn_seat(&mut self, index: usize, old: &SeatParts, new: &SeatParts, diffs: &mut Diffs) -> bool {
        if old.text != new.text {
            let Some(fields) = diffs.of_seat(&old.text, &new.text) else { return false };
            for (name, value) in fields {
                let change = [Item::Index(index), Item::Json(value.clone())];
                match self.seats.iter_mut().find(|(field, _)| field == name) {
                    Some((_, column)) => column.extend(change),
                    None => self.seats.push((name.clone(), change.into())),
                }
            }
        }
        if old.filled != new.filled {
            self.filled.extend([index, new.filled.into()]);
        }
        true
    }
}

fn whole_seat(seat: &SeatParts) -> Item {
    let mut whole: Value = serde_json::from_str(&seat.text.text).expect("it was written as JSON");
    whole["filled"] = seat.filled.into();
    Item::Json(json(whole.to_string()))
}

/// The seat, and then each changed cell's number and content. `None` where the whole grid is no longer than that.
fn changed_cells(seat: usize, old: &str, new: &str) -> Option<Vec<Item>> {
    if old.len() != new.len() || old.find(ROW_END) != new.find(ROW_END) {
        return None;
    }
    let mut cells = vec![Item::Index(seat)];
    let rows = old.split(ROW_END).zip(new.split(ROW_END)).enumerate().filter(|(_, (old, new))| old != new);
    for (row, (old, new)) in rows {
        let changed = old.bytes().zip(new.bytes()).enumerate().filter(|(_, (old, new))| old != new);
        cells
            .extend(changed.flat_map(|(col, (_, cell))| [Item::Index(row * new.len() + col), Item::Cell(cell.into())]));
    }
    (cells.len() / 2 * CELL_BYTES < new.len()).then_some(cells)
}
