//! A room's settings, as shown and as changed.

use macro_rules_attribute::apply;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Difficulty, Technique, Variant};

/// What spectators see during a round.
#[apply(wire_words)]
pub enum Spectators {
    /// Which cells are filled.
    Cells,
    /// The digits, through the watch code only.
    Digits,
    /// They are not let in.
    None,
}

/// How often a tournament comes round.
#[apply(wire_words)]
#[non_exhaustive]
pub enum Repeat {
    Never,
    Daily,
    Weekly,
}

/// Which names a room shows.
#[apply(wire_words)]
#[derive(Default)]
#[non_exhaustive]
pub enum Names {
    #[default]
    Own,
    /// The room gives each seat a name, and shows no other.
    Generated,
}

/// How a tournament is decided.
#[apply(wire_words)]
#[derive(Default)]
#[non_exhaustive]
pub enum TournamentFormat {
    #[default]
    TotalTime,
    /// After each round the slower half is out, until one is left.
    Knockout,
}

/// A room's settings, as the server shows them.
#[apply(wire_struct)]
pub struct Settings {
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    /// A drill's hardest step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    #[builder(default)]
    pub technique: Option<Technique>,
    pub assists: bool,
    pub spectators: Spectators,
    pub public: bool,
    pub locked: bool,
    pub handicap: bool,
    pub countdown_s: u32,
    pub finish_window_s: u32,
    /// Null where there is no limit.
    pub time_limit_s: Option<u32>,
    /// With false, the room's results reach no public board.
    #[serde(default = "ranked_by_default")]
    #[builder(default = true)]
    pub ranked: bool,
    #[serde(default)]
    #[builder(default)]
    pub names: Names,
    /// 0: everyone alone. 1: all on one grid. 2 to 8: that many teams, each on one grid.
    #[serde(default)]
    #[builder(default)]
    pub teams: u8,
    #[builder(default)]
    pub title: Option<String>,
    /// How long what spectators see is delayed.
    #[serde(default)]
    #[builder(default)]
    pub delay_s: u32,
    /// In a tournament only.
    #[serde(flatten)]
    #[cfg_attr(test, ts(flatten))]
    pub schedule: Schedule,
}

/// The settings that only a tournament has. Elsewhere they are left out.
#[apply(wire_struct)]
#[derive(Default)]
#[cfg_attr(test, ts(optional_fields))]
pub struct Schedule {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<Vec<RoundPlan>>,
    /// When the next tournament starts by itself. Without it, the host starts it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Repeat>,
    /// A repeat keeps its time of day in this zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timezone: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub break_s: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[builder(default)]
    pub format: Option<TournamentFormat>,
}

/// One of a tournament's rounds, as the server shows it.
#[apply(wire_struct)]
pub struct RoundPlan {
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    pub time_limit_s: u32,
}

/// The settings to change. An unknown one is refused by name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields, expecting = "an object of settings")]
#[non_exhaustive]
pub struct SettingsChange {
    /// 4 to 40. It sets `height` too, unless that is given.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub difficulty: Option<Difficulty>,
    pub variant: Option<Variant>,
    /// Makes drills: puzzles whose hardest step is this, at least three times. Null, or a new difficulty, ends that.
    #[serde(deserialize_with = "null_or_value")]
    pub technique: Option<Option<Technique>>,
    /// Text in any form that `binrace solve` reads, to play in the next round. Null takes it back.
    #[serde(deserialize_with = "null_or_value")]
    pub puzzle: Option<Option<String>>,
    pub assists: Option<bool>,
    pub spectators: Option<Spectators>,
    pub public: Option<bool>,
    pub locked: Option<bool>,
    pub handicap: Option<bool>,
    /// 0 to 60.
    pub countdown_s: Option<u32>,
    /// 1 to 86,400.
    pub finish_window_s: Option<u32>,
    /// 1 to 86,400.
    pub time_limit_s: Option<u32>,
    /// A tournament's rounds: 1 to 10.
    pub rounds: Option<Vec<RoundChoice>>,
    /// When a tournament starts, within a year. Null leaves the start to the host.
    #[serde(deserialize_with = "null_or_value")]
    pub starts_at: Option<Option<i64>>,
    pub repeat: Option<Repeat>,
    /// An IANA name such as `Europe/Brussels`.
    pub timezone: Option<String>,
    /// The pause between a tournament's rounds: 0 to 3,600.
    pub break_s: Option<u32>,
    pub format: Option<TournamentFormat>,
    pub ranked: Option<bool>,
    pub names: Option<Names>,
    /// 0 to 8, in a race.
    pub teams: Option<u32>,
    /// Up to 60 characters. Null or an empty text removes it.
    #[serde(deserialize_with = "null_or_value")]
    pub title: Option<Option<String>>,
    /// 0 to 3,600.
    pub delay_s: Option<u32>,
}

/// One of a tournament's rounds, as the host asks for it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields, expecting = "an object with a round's settings")]
#[non_exhaustive]
pub struct RoundChoice {
    pub width: u32,
    pub height: Option<u32>,
    pub difficulty: Option<Difficulty>,
    pub variant: Option<Variant>,
    /// 600 unless given.
    pub time_limit_s: Option<u32>,
}

/// Settings as they were sent. They are read in a second step, so that a fault in them is `bad_settings`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct SentSettings(
    #[cfg_attr(test, schemars(with = "SettingsChange"), ts(as = "SettingsChange"))] pub serde_json::Value,
);

pub(crate) fn ranked_by_default() -> bool {
    true
}

fn null_or_value<'de, T: Deserialize<'de>, D: Deserializer<'de>>(input: D) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(input).map(Some)
}
