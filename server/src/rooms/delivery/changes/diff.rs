//! The difference between two JSON texts.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;
use serde_json::value::RawValue;

use super::update::{SeatText, Text};

/// Paths are names and indexes joined by `/`.
#[derive(Clone, Default)]
pub struct Diff {
    pub set: Vec<(String, Box<RawValue>)>,
    pub unset: Vec<String>,
}

type Fields<'a> = IndexMap<&'a str, &'a RawValue, foldhash::fast::RandomState>;

fn fields(text: &RawValue) -> Option<Fields<'_>> {
    let fields: Fields = text.get().starts_with('{').then(|| serde_json::from_str(text.get()).ok())??;
    fields.keys().all(|name| !name.contains('/')).then_some(fields)
}

fn items(text: &RawValue) -> Option<Vec<&RawValue>> {
    text.get().starts_with('[').then(|| serde_json::from_str(text.get()).ok())?
}

impl Diff {
    /// Adds what turns `old` into `new`, which lie at `path`.
    pub fn add(&mut self, path: &str, old: &RawValue, new: &RawValue) {
        if old.get() == new.get() {
            return;
        }
        let below = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}/{name}") };
        if let Some((old, new)) = fields(old).zip(fields(new)) {
            self.unset.extend(old.keys().filter(|name| !new.contains_key(*name)).map(|name| below(name)));
            for (name, value) in new {
                match old.get(name) {
                    Some(held) if held.get() == value.get() => {}
                    Some(held) => self.add(&below(name), held, value),
                    None => self.set.push((below(name), value.to_owned())),
                }
            }
        } else if let Some(changed) = few_changed_items(old, new) {
            changed.into_iter().for_each(|(index, old, new)| self.add(&below(&index.to_string()), old, new));
        } else {
            self.set.push((path.to_owned(), new.to_owned()));
        }
    }
}

/// `None` where the whole list is about as short as its changes would be.
fn few_changed_items<'a>(old: &'a RawValue, new: &'a RawValue) -> Option<Vec<(usize, &'a RawValue, &'a RawValue)>> {
    let (old, new) = items(old).zip(items(new)).filter(|(old, new)| old.len() == new.len())?;
    let pairs = old.iter().zip(&new).enumerate().map(|(index, (old, new))| (index, *old, *new));
    let changed: Vec<_> = pairs.filter(|(_, old, new)| old.get() != new.get()).collect();
    (2 * changed.len() <= new.len()).then_some(changed)
}

/// A seat's fields that differ. `None` if it has lost one, and so must be sent whole.
type SeatDiff = Option<Vec<(String, Box<RawValue>)>>;

/// The differences that have been worked out for one message, since its readers mostly hold the same texts. A text is
/// known by its address, and is kept so that no other gets that address.
#[derive(Default)]
pub struct Diffs {
    states: HashMap<[usize; 2], (Diff, [Text; 2])>,
    seats: HashMap<[usize; 2], (SeatDiff, [Arc<SeatText>; 2])>,
}

fn addresses<T: ?Sized>(texts: [&Arc<T>; 2]) -> [usize; 2] {
    texts.map(|text| Arc::as_ptr(text).addr())
}

impl Diffs {
    pub(super) fn of_state(&mut self, old: &Text, new: &Text) -> &Diff {
        let work_out = || {
            let mut diff = Diff::default();
            diff.add("", old, new);
            (diff, [old.clone(), new.clone()])
        };
        &self.states.entry(addresses([old, new])).or_insert_with(work_out).0
    }

    pub(super) fn of_seat(&mut self, old: &Arc<SeatText>, new: &Arc<SeatText>) -> &SeatDiff {
        let work_out = || (seat_diff(&old.text, &new.text), [old.clone(), new.clone()]);
        &self.seats.entry(addresses([old, new])).or_insert_with(work_out).0
    }
}

fn seat_diff(old: &str, new: &str) -> SeatDiff {
    let (old, new): (Fields, Fields) = serde_json::from_str(old).ok().zip(serde_json::from_str(new).ok())?;
    let changed = new.iter().filter(|(name, value)| old.get(*name).is_none_or(|held| held.get() != value.get()));
    let changed = changed.map(|(name, value)| (name.to_string(), (*value).to_owned()));
    old.keys().all(|name| new.contains_key(name)).then(|| changed.collect())
}
