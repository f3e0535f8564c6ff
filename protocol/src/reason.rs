//! What a sentence is made from, so that a client can say it in another language.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;
use serde::Serialize;

/// The name of a sentence, with its facts beside it. For a key that you do not know, show the English sentence.
#[apply(wire_struct)]
#[cfg_attr(test, ts(type = "{ key: string } & Record<string, any>"))]
pub struct Reason {
    pub key: String,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub facts: BTreeMap<String, serde_json::Value>,
}

impl Reason {
    /// `None` unless `value` serialises as an object with a `key`.
    pub fn of(value: &impl Serialize) -> Option<Self> {
        serde_json::to_value(value).and_then(serde_json::from_value).ok()
    }
}
