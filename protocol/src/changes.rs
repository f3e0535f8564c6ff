//! A `state`, `progress` or `grids`, as its difference from what the client holds.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;
use serde_json::Value;

/// It applies, field by field in this order, to the last `state` with the counts of each `progress` since. A seat is
/// known by its index in `players`.
///
/// With `cells` it stands for a `grids`, with `filled` alone for a `progress`, and otherwise for a `state`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct Changes {
    /// New values, by paths such as `you/grid/3`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Record<string, unknown>"))]
    #[builder(default)]
    pub set: Option<BTreeMap<String, Value>>,
    /// The paths of fields that are gone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[builder(default)]
    pub unset: Option<Vec<String>>,
    /// The new `players`: for each, the index of an earlier seat to copy, or a whole seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Array<number | Seat>"))]
    #[builder(default)]
    pub order: Option<Vec<Value>>,
    /// By a seat's field: an index, that seat's new value, the next index, and so on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Record<string, Array<unknown>>"))]
    #[builder(default)]
    pub seats: Option<BTreeMap<String, Vec<Value>>>,
    /// An index, that seat's new `filled`, the next index, and so on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[builder(default)]
    pub filled: Option<Vec<u32>>,
    /// For each grid: its seat's index, then each changed cell's number, counted row by row from 0, and character.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Array<Array<number | string>>"))]
    #[builder(default)]
    pub cells: Option<Vec<Vec<Value>>>,
}
