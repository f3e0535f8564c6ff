//! The daily puzzles: drawn at random and stored once, with a room of their own for each player.

use binrace_game::records::{Daily, DailyKind, Origin, PlayerId, Preset, Purpose, PuzzleKind, Settings};
use binrace_game::{Opening, Reason, settings};
use binrace_protocol::{DailyHistory, DailyRoom};
use binrace_puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};
use binrace_puzzle::Variant;
use futures_util::TryFutureExt;
use jiff::ToSpan;
use jiff::civil::Date;

use super::history::{Dailies, Summary, Totals};
use super::streak::streaks;
use super::{Site, SiteResult};
use crate::rooms::{document, encode};
use crate::store::StoreError;

/// From Monday.
const MINI_WEEK: [Difficulty; 7] = [Easy, Easy, Medium, Medium, Hard, Hard, Expert];
/// Each day that is asked for stores a puzzle for good, so the number of days must be bounded.
const FIRST_DAY: Date = Date::constant(2020, 1, 1);

pub(super) fn parse_date(text: &str) -> SiteResult<Date> {
    let date = text.parse::<Date>().ok().filter(|date| date.to_string() == text);
    date.ok_or_else(|| Reason::BadDate { text: text.to_owned() }.into())
}

pub(super) fn daily_topic(daily: Daily) -> String {
    format!("{} {}", daily.kind, daily.date)
}

pub(super) fn daily_settings(daily: Daily) -> Settings {
    let kind = match daily.kind {
        DailyKind::Classic => PuzzleKind::classic(10, Hard),
        DailyKind::Mini => {
            let difficulty = MINI_WEEK[daily.date.weekday().to_monday_zero_offset() as usize];
            PuzzleKind { variant: Variant::Signs, ..PuzzleKind::classic(6, difficulty) }
        }
    };
    Settings { kind, ..settings::defaults(&Purpose::Daily(daily)) }
}

impl Site {
    pub async fn daily_room(&self, player: &PlayerId, kind: DailyKind, date: Option<&str>) -> SiteResult<DailyRoom> {
        let today = self.today();
        let date = date.map_or(Ok(today), parse_date)?;
        let daily = Daily { date, kind };
        if !(FIRST_DAY..=today).contains(&date) {
            return Err(Reason::NoSuchDaily { date, first: FIRST_DAY, today }.into());
        }
        let opening = async {
            // Its room has expired. A new one would offer the puzzle as unplayed, and its result would not be kept.
            if self.has_solved(player, daily).await? {
                return Err(Reason::DailyTooOld { kind, date }.into());
            }
            // A crowd that finishes together then finds its summaries made.
            self.summary::<Totals>(player).await?;
            let (purpose, settings) = (Purpose::Daily(daily), daily_settings(daily));
            Ok(Opening {
                purpose,
                settings,
                owner: Some(player.clone()),
                preset: Some(self.daily_puzzle(daily).await?),
            })
        };
        let code = self.own_room(player, &daily_topic(daily), opening).await?;
        Ok(DailyRoom::builder().code(code.to_string()).date(date.to_string()).build())
    }

    async fn daily_puzzle(&self, daily: Daily) -> SiteResult<Preset> {
        let (key, kind) = (daily.key(), daily_settings(daily).kind);
        if let Some(preset) = document(self.store(), key.clone()).await? {
            return Ok(preset);
        }
        let drawn = Preset::new(self.rooms.puzzles.generate(kind).await?, kind, Origin::Daily);
        let kept = self.store().put_document_once(&key, &encode(&drawn), None).await?;
        Ok(serde_json::from_str(&kept).map_err(StoreError::from)?)
    }

    pub(super) async fn has_solved(&self, player: &PlayerId, daily: Daily) -> SiteResult<bool> {
        Ok(!self.store().results_under(&[(player.clone(), daily.key())]).await?.is_empty())
    }

    /// `month` limits the list of solved days.
    pub async fn daily_history(
        &self,
        player: &PlayerId,
        kind: DailyKind,
        month: Option<&str>,
    ) -> SiteResult<DailyHistory> {
        let today = Daily { date: self.today(), kind };
        let attempt = async {
            match self.has_solved(player, today).await? {
                true => Ok(None),
                false => self.attempt(player, &daily_topic(today), true).await.map(Some),
            }
        };
        let (dailies, totals, attempt) =
            tokio::try_join!(self.dailies_in(player, kind, month), self.summary::<Totals>(player).err_into(), attempt)?;
        let totals = totals.of_daily(kind);
        let streaks = streaks(&totals.days, today.date);
        Ok(DailyHistory::builder()
            .solved(dailies.of_kind(kind))
            .total(totals.solved)
            .today(attempt)
            .streak(streaks.current)
            .best_streak(streaks.best)
            .streak_to_save(streaks.to_save)
            .streak_broken(streaks.broken)
            .build())
    }

    async fn dailies_in(&self, player: &PlayerId, kind: DailyKind, month: Option<&str>) -> SiteResult<Dailies> {
        let mut dailies = Dailies::default();
        match month {
            None => dailies = self.summary(player).await?,
            Some("none") => {}
            Some(month) => {
                let cause = || format!("`month` must be written like 2026-01, or be `none`, not `{month}`");
                let first = parse_date(&format!("{month}-01")).map_err(|_| Reason::Malformed { cause: cause() })?;
                let days = first.series(1.day()).take(first.days_in_month() as usize);
                let keys: Vec<_> = days.map(|date| (player.clone(), Daily { date, kind }.key())).collect();
                self.store().results_under(&keys).await?.iter().for_each(|result| dailies.add(result));
            }
        }
        Ok(dailies)
    }
}
