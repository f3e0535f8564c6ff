//! Signing up, and who the caller is.

use macro_rules_attribute::apply;

use crate::Rating;

/// Sent to `POST /api/players`.
#[apply(wire_struct)]
#[cfg_attr(test, ts(optional_fields))]
pub struct SignUp {
    pub name: String,
    #[builder(default)]
    pub bot: Option<bool>,
}

/// Answers `POST /api/players`, `POST /api/recover` and `POST /api/session`.
#[apply(wire_struct)]
pub struct Identity {
    pub id: String,
    pub name: String,
    pub token: String,
    /// The name that others see, if this one was taken for rude.
    #[builder(default)]
    pub shown_as: Option<String>,
    /// The player's runs wait for review.
    #[builder(default)]
    #[serde(default)]
    pub held: bool,
}

/// Sent to `PATCH /api/me`.
#[apply(wire_struct)]
pub struct Rename {
    pub name: String,
}

/// Answers `POST /api/me/recovery`, which revokes the one before. Sent to `POST /api/recover`.
#[apply(wire_struct)]
pub struct Recovery {
    pub secret: String,
}

/// `GET /api/me`, and the answer to `PATCH /api/me`.
#[apply(wire_struct)]
pub struct Me {
    pub id: String,
    pub name: String,
    pub bot: bool,
    pub solved: i64,
    pub streak: u32,
    pub best_streak: u32,
    /// The length of the streak that ended the day before yesterday, while yesterday's daily can still save it. Else 0.
    #[builder(default)]
    #[serde(default)]
    pub streak_to_save: u32,
    /// `streak` is that streak, so it lasts only if yesterday's daily is solved today.
    #[builder(default)]
    #[serde(default)]
    pub streak_broken: bool,
    /// Null before the first rated race.
    #[builder(default)]
    pub rating: Option<Rating>,
    /// The name that others see, if `name` was taken for rude.
    #[builder(default)]
    pub shown_as: Option<String>,
    /// The generated name that boards show, if the player has chosen that.
    #[builder(default)]
    pub listed_as: Option<String>,
    /// The operator chose `name`, and the player cannot change it.
    #[builder(default)]
    #[serde(default)]
    pub name_fixed: bool,
    /// The player's runs wait for review, and are on no board meanwhile.
    #[builder(default)]
    #[serde(default)]
    pub held: bool,
}
