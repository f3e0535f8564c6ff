//! Reports, runs that are held for review, and names that look alike.

use macro_rules_attribute::apply;

/// Sent to `POST /api/reports`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewReport {
    pub player: String,
    pub reason: ReportReason,
    #[builder(default)]
    pub round_id: Option<String>,
    /// For the operator: up to 500 characters.
    #[builder(default)]
    pub note: Option<String>,
}

/// What a player is reported for.
#[apply(wire_words)]
#[non_exhaustive]
pub enum ReportReason {
    Name,
    Cheating,
}

/// The row that the caller will have on a board once their runs are released.
#[apply(wire_struct)]
pub struct HeldRow {
    pub value: i64,
    /// Null unless the row is one run.
    pub round_id: Option<String>,
}

/// Sent to `PUT /api/me/anonymous`.
#[apply(wire_struct)]
pub struct Anonymity {
    pub anonymous: bool,
}

/// The name with each character replaced by the one that it can be taken for, as Unicode's TS 39 has it. `None` for a
/// name in ASCII, whose few such pairs a client can fold itself.
pub fn skeleton(name: &str) -> Option<String> {
    (!name.is_ascii()).then(|| unicode_security::skeleton(name).collect())
}
