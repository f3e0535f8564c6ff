//! One tournament of a series: in its room while it runs, and on record afterwards.

use serde::{Deserialize, Serialize};

use super::{ByPlayer, Millis, PlayerId, RoundId, RoundPlan, Schedule, SeriesId, TournamentFormat, TournamentId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tournament {
    pub series: SeriesId,
    /// As scheduled, even if it began late.
    pub starts_at: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub format: TournamentFormat,
    /// A knockout plays as many as it needs, and repeats the last.
    pub rounds: Vec<RoundPlan>,
    pub break_s: u32,
    /// Of the closed rounds.
    pub round_ids: Vec<RoundId>,
    /// In a knockout: how many stayed after the last closed round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stayed: Option<u32>,
    /// In the order of the standings.
    pub tallies: ByPlayer<Tally>,
    /// Of the entrants who were kicked, in case the host lets them back in.
    #[serde(default, skip_serializing_if = "ByPlayer::is_empty")]
    pub removed: ByPlayer<Tally>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub cut_short: bool,
}

impl Tournament {
    pub fn id(&self) -> TournamentId {
        TournamentId::of(&self.series, self.starts_at)
    }

    pub fn is_over(&self) -> bool {
        self.cut_short
            || match self.format {
                TournamentFormat::TotalTime => self.round_ids.len() >= self.rounds.len(),
                TournamentFormat::Knockout => self.stayed.is_some_and(|stayed| stayed <= 1),
            }
    }

    /// Each round's plan, without end.
    pub fn plans(&self) -> impl Iterator<Item = &RoundPlan> {
        self.rounds.iter().chain(self.rounds.last().into_iter().cycle())
    }

    /// Whether the player may play the round in play, or else the next. A knockout's entry closes with its first round.
    pub fn admits(&self, player: &PlayerId) -> bool {
        self.stayed.is_none() || self.tallies.get(player).is_some_and(|tally| !self.is_out(tally))
    }

    pub fn is_out(&self, tally: &Tally) -> bool {
        tally.times_ms.len() < self.round_ids.len() || tally.place > self.stayed
    }

    /// In a knockout: the round that the entrant went out in, won, or is still in.
    pub fn reached(&self, tally: &Tally) -> Option<u32> {
        let goes_on = !self.is_out(tally) && !self.is_over();
        tally.place.map(|_| tally.times_ms.len() as u32 + u32::from(goes_on))
    }

    /// In a knockout: how many of those on its board have reached each round.
    fn fields(&self) -> Vec<u32> {
        let mut fields = Vec::new();
        let ranked = self.tallies.values().filter(|tally| tally.reaches_board);
        for reached in ranked.filter_map(|tally| self.reached(tally)) {
            fields.resize(fields.len().max(reached as usize), 0);
            fields[..reached as usize].iter_mut().for_each(|field| *field += 1);
        }
        fields
    }

    /// The rounds that it will have had in the end. `entrants` counts only until a knockout's entry has closed.
    pub fn plan(&self, entrants: usize) -> Vec<RoundPlan> {
        let count = match (self.format, self.stayed) {
            (TournamentFormat::TotalTime, _) => self.rounds.len(),
            (TournamentFormat::Knockout, None) => knockout_rounds(entrants),
            (TournamentFormat::Knockout, Some(..=1)) => self.round_ids.len(),
            (TournamentFormat::Knockout, Some(stayed)) => self.round_ids.len() + knockout_rounds(stayed as usize),
        };
        self.plans().take(count).copied().collect()
    }

    pub fn to_record(&self) -> TournamentRecord {
        let status = if self.round_ids.is_empty() { TournamentStatus::NotHeld } else { TournamentStatus::Held };
        TournamentRecord {
            series: self.series.clone(),
            starts_at: self.starts_at,
            title: self.title.clone(),
            format: self.format,
            rounds: self.plan(0),
            fields: self.fields(),
            round_ids: self.round_ids.clone(),
            entrants: self.tallies.len() as u32,
            outcome: self.is_over().then_some(status),
            cut_short: self.cut_short && status == TournamentStatus::Held,
        }
    }
}

impl Schedule {
    /// The tournament as it would begin now.
    pub fn tournament(&self, title: Option<String>, starts_at: Millis) -> Tournament {
        Tournament {
            series: self.series.clone(),
            starts_at,
            title,
            format: self.format,
            rounds: self.rounds.clone(),
            break_s: self.break_s,
            round_ids: Vec::new(),
            stayed: None,
            tallies: ByPlayer::default(),
            removed: ByPlayer::default(),
            cut_short: false,
        }
    }
}

/// How often the entrants must be halved until one is left, and at least once.
fn knockout_rounds(entrants: usize) -> usize {
    entrants.max(2).next_power_of_two().ilog2() as usize
}

/// One entrant's row in the standings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    /// What each closed round counted. In a knockout they end with the entrant's last.
    pub times_ms: Vec<Millis>,
    pub solved: u32,
    /// False for a bot, and after a solve too fast to believe.
    pub reaches_board: bool,
    /// In a knockout: the place in the last of those rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<u32>,
}

impl Tally {
    pub fn total_ms(&self) -> Millis {
        self.times_ms.iter().sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentRecord {
    pub series: SeriesId,
    pub starts_at: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub format: TournamentFormat,
    pub rounds: Vec<RoundPlan>,
    /// In a knockout: how many of those on its board have reached each round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<u32>,
    pub round_ids: Vec<RoundId>,
    pub entrants: u32,
    /// `None` until it has ended.
    pub outcome: Option<TournamentStatus>,
    /// The server was down for its later rounds. The standings of the earlier ones stand.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub cut_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentStatus {
    Held,
    NotHeld,
}

impl TournamentRecord {
    pub fn not_held(series: SeriesId, starts_at: Millis, rounds: Vec<RoundPlan>) -> Self {
        Self {
            series,
            starts_at,
            title: None,
            format: TournamentFormat::TotalTime,
            rounds,
            fields: Vec::new(),
            round_ids: Vec::new(),
            entrants: 0,
            outcome: Some(TournamentStatus::NotHeld),
            cut_short: false,
        }
    }

    pub fn id(&self) -> TournamentId {
        TournamentId::of(&self.series, self.starts_at)
    }

    pub fn key(id: &TournamentId) -> String {
        format!("tournament:{id}")
    }

    /// The timeline of a series' tournaments that have ended.
    pub fn timeline(series: &SeriesId) -> String {
        format!("ended:{series}")
    }
}
