//! A room's settings, and a tournament's schedule.

use binrace_puzzle::{Difficulty, Recipe, RecipeError, Technique, Variant};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use serde::{Deserialize, Serialize};

use super::{DAY_MS, Millis, SECOND_MS, SeriesId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub kind: PuzzleKind,
    pub assists: bool,
    pub spectators: Spectators,
    pub public: bool,
    pub locked: bool,
    pub handicap: bool,
    pub countdown_s: u32,
    pub finish_window_s: u32,
    pub time_limit_s: Option<u32>,
    pub schedule: Option<Schedule>,
    #[serde(default = "super::is_ranked_by_default", skip_serializing_if = "Clone::clone")]
    pub ranked: bool,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub names: Naming,
    /// 0 has everyone play alone.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub teams: u8,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub title: Option<String>,
    /// Of what spectators see.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub delay_s: u32,
}

impl Settings {
    /// The first version of the stored format whose servers keep all of these.
    pub fn format(&self) -> u32 {
        let is_knockout = self.schedule.as_ref().is_some_and(|schedule| schedule.format == TournamentFormat::Knockout);
        let is_newer = !self.ranked || self.names != Naming::Own || self.teams > 0;
        if is_newer || is_knockout || self.title.is_some() || self.delay_s > 0 { 2 } else { 1 }
    }
}

/// Which names a room shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Naming {
    #[default]
    Own,
    Generated,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentFormat {
    #[default]
    TotalTime,
    Knockout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleKind {
    pub width: u8,
    pub height: u8,
    pub difficulty: Difficulty,
    pub variant: Variant,
    /// A drill's hardest step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub technique: Option<Technique>,
}

impl PuzzleKind {
    pub const fn classic(side: u8, difficulty: Difficulty) -> Self {
        Self { width: side, height: side, difficulty, variant: Variant::Classic, technique: None }
    }

    /// Classic, at the size's default difficulty.
    pub fn usual(width: u8, height: u8) -> Option<Self> {
        Recipe::new(width.into(), height.into(), Variant::Classic, None).ok().map(Self::from)
    }

    pub fn is_usual(self) -> bool {
        Self::usual(self.width, self.height) == Some(self)
    }

    pub fn recipe(self) -> Result<Recipe, RecipeError> {
        let (width, height, difficulty) = (self.width.into(), self.height.into(), Some(self.difficulty));
        match self.technique {
            Some(technique) => Recipe::drill(width, height, self.variant, difficulty, technique),
            None => Recipe::new(width, height, self.variant, difficulty),
        }
    }
}

impl From<Recipe> for PuzzleKind {
    fn from(recipe: Recipe) -> Self {
        Self {
            width: recipe.width(),
            height: recipe.height(),
            difficulty: recipe.difficulty(),
            variant: recipe.variant(),
            technique: recipe.technique(),
        }
    }
}

/// What spectators see, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spectators {
    None,
    Cells,
    Digits,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub series: SeriesId,
    pub rounds: Vec<RoundPlan>,
    pub break_s: u32,
    /// Of the next tournament.
    pub starts_at: Option<Millis>,
    /// Repeats are counted from here, so that one start which daylight saving moves does not move the later ones.
    pub first_starts_at: Option<Millis>,
    pub repeat: Repeat,
    pub timezone: String,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub format: TournamentFormat,
}

impl Schedule {
    /// The first repeat after `after`, at the same time of day in the schedule's zone.
    pub fn next_repeat(&self, after: Millis) -> Option<Millis> {
        let period_days = match self.repeat {
            Repeat::Never => return None,
            Repeat::Daily => 1,
            Repeat::Weekly => 7,
        };
        let first_at = self.first_starts_at?;
        let first = Timestamp::from_millisecond(first_at).ok()?.to_zoned_datetime(TimeZone::get(&self.timezone).ok()?);
        let periods_past = ((after - first_at) / (period_days * DAY_MS)).max(0);
        let repeat = |periods| first.checked_add(Span::new().try_days(periods * period_days).ok()?).ok();
        (periods_past..).map_while(repeat).map(|start| start.timestamp().as_millisecond()).find(|&start| start > after)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundPlan {
    pub kind: PuzzleKind,
    pub time_limit_s: u32,
}

impl RoundPlan {
    pub fn time_limit_ms(&self) -> Millis {
        Millis::from(self.time_limit_s) * SECOND_MS
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    Never,
    Daily,
    Weekly,
}
