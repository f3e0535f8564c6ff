//! What a client needs to know of the server before it plays.

use macro_rules_attribute::apply;

/// `GET /api/site`
#[apply(wire_struct)]
pub struct SiteInfo {
    pub now: i64,
    /// What links to share begin with. It ends in `/`.
    pub base_url: String,
    /// Links work on this machine only: the server wants `--lan` or `--public-url`.
    pub local_only: bool,
    pub timezone: String,
    pub today: String,
    pub day_ends_at: i64,
    /// A solve that took less than this for each empty cell stays off the boards.
    pub min_cell_ms: i64,
    /// How long a replay, or a room that nobody uses, is kept.
    #[builder(default)]
    #[serde(default)]
    pub retention_ms: i64,
    /// How long an unused room is kept. Absent from servers that keep it as long as a replay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub room_retention_ms: Option<i64>,
    /// How to reach the operator, in their words.
    #[builder(default)]
    pub contact: Option<String>,
}
