//! What is kept of how a player has played lately, to tell a script from a person.

use serde::{Deserialize, Serialize};

use super::{Millis, PlayerId, RoundId, Span};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Conduct {
    /// From the runs that are too old for `runs`.
    #[serde(skip_serializing_if = "super::is_default")]
    pub earlier: Suspicion,
    /// Those since suspicion was last zero, the earliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<JudgedRun>,
    /// The keys of the results that the operator has released.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub released: Vec<String>,
    /// The latest games that counted on a time board, each from its first move to its last.
    pub timed: Vec<(RoundId, Span)>,
    /// The latest that did not, because their moves fell within one of those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interleaved: Vec<RoundId>,
    #[serde(skip_serializing_if = "super::is_default")]
    pub was_ever_held: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Suspicion {
    pub level: f32,
    pub held: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JudgedRun {
    /// Of its result.
    pub key: String,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The cells that the player had to fill.
    pub cells: u16,
    /// Right digits that nothing visible forced.
    pub unforced: u16,
    /// Those of them that lay far ahead.
    pub far: u16,
    /// Wrong digits that nothing visible forced or ruled out.
    pub wrong_guesses: u16,
    pub beat: Option<Beat>,
    /// All moves came at once, sooner than a person could have made them.
    pub burst: bool,
}

/// The waits between a run's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    pub waits: u16,
    pub median_ms: Millis,
    /// About the standard deviation of their logarithms: 0.1 means that most lie within 10% of the median.
    pub spread: f32,
    /// The waits before hard steps, as a multiple of the median. `None` if no step was hard.
    pub slowdown: Option<f32>,
}

impl Conduct {
    pub fn key(player: &PlayerId) -> String {
        format!("conduct:{player}")
    }
}
