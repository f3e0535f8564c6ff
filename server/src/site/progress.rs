//! How a player is doing: their times at one size, and how one round compares.

use std::cmp::Ordering;

use binrace_game::records::{Board, Daily, GameResult, Millis, PlayerId, Replay, RoundId};
use binrace_protocol::{Activity, Comparison, ErrorCode, Spent, Stats, Time};

use super::boards::parse_size;
use super::history::{Solves, Totals};
use super::{Site, SiteResult, Viewer};
use crate::rooms::{conduct, document, rating_history};
use crate::store::PageRequest;

/// A round is nearly always asked about just after it has ended.
const LATEST_RESULTS: usize = 2;
const ROUNDS_REVIEWED: usize = 12;
const FEWEST_TO_COMPARE: u64 = 4;

impl Site {
    pub async fn stats(&self, player: &PlayerId, size: Option<&str>) -> SiteResult<Stats> {
        let (width, height) = size.map_or(Ok((6, 6)), parse_size)?;
        let solves = self.summary::<Solves>(player).await?.of_size(width, height);
        let times: Vec<_> = solves.latest.iter().map(|(.., time_ms)| *time_ms).collect();
        let time = |(round, finished_at, time_ms): &(RoundId, Millis, Millis)| {
            Time::builder().round_id(round.to_string()).finished_at(*finished_at).time_ms(*time_ms).build()
        };
        let reviewed: Vec<_> = solves.latest.iter().take(ROUNDS_REVIEWED).map(|(round, ..)| round).collect();
        Ok(Stats::builder()
            .solves(solves.count)
            .best_ms(solves.best_ms)
            .average_of_5_ms(trimmed_mean(&times, 5))
            .average_of_12_ms(trimmed_mean(&times, 12))
            .times(solves.latest.iter().rev().map(time).collect())
            .techniques(self.techniques(player, &reviewed).await?)
            .build())
    }

    async fn techniques(&self, player: &PlayerId, rounds: &[&RoundId]) -> SiteResult<Vec<Spent>> {
        let mut totals: Vec<Spent> = Vec::new();
        for round in rounds {
            let review = match self.review(round, player, Viewer::Visitor(Some(player))).await {
                Err(refusal) if refusal.code == ErrorCode::NotFound => continue,
                review => review?,
            };
            let is_technique = |spent: &Spent| !matches!(spent.on, Activity::WrongDigit | Activity::Penalties);
            for spent in review.spent.into_iter().filter(|spent| is_technique(spent) && spent.moves > 0) {
                match totals.iter_mut().find(|total| total.on == spent.on) {
                    Some(total) => {
                        total.duration_ms += spent.duration_ms;
                        total.moves += spent.moves;
                    }
                    None => totals.push(spent),
                }
            }
        }
        totals.sort_by(slowest_first);
        Ok(totals)
    }

    pub async fn comparison(&self, player: &PlayerId, round: &RoundId) -> SiteResult<Comparison> {
        let result = self.result_in(player, round).await?;
        let solve = result.as_ref().and_then(|result| Some((result, result.comparable_ms()?)));
        let (earlier_best_ms, faster_than) = match solve {
            Some((result, time_ms)) => (
                self.summary::<Totals>(player).await?.best_before(result),
                self.faster_than_percent(result, time_ms).await?,
            ),
            None => (None, None),
        };
        let history = rating_history(self.store(), player).await?;
        let conduct = conduct(self.store(), player).await?;
        let waits = |result: &GameResult| !result.scores.is_empty() && !conduct.released.contains(&result.key());
        Ok(Comparison::builder()
            .held(conduct.suspicion().held && result.as_ref().is_some_and(waits))
            .interleaved(conduct.interleaved.contains(round))
            .time_ms(solve.map(|(_, time_ms)| time_ms))
            .earlier_best_ms(earlier_best_ms)
            .faster_than_percent(faster_than)
            .rating(history.rating_after(round))
            .rating_change(history.step_in(round).map(|step| step.after.value() - step.before.value()))
            .build())
    }

    async fn result_in(&self, player: &PlayerId, round: &RoundId) -> SiteResult<Option<GameResult>> {
        let of_round = |results: Vec<GameResult>| results.into_iter().find(|result| result.round_id == *round);
        if let Some(result) = of_round(self.store().recent_results(player, LATEST_RESULTS).await?) {
            return Ok(Some(result));
        }
        // A daily's result is kept under its day.
        let replay = document::<Replay>(self.store(), Replay::key(round)).await?;
        let key = replay.and_then(|replay| replay.purpose.daily()).map_or_else(|| round.to_string(), Daily::key);
        Ok(of_round(self.store().results_under(&[(player.clone(), key)]).await?))
    }

    async fn faster_than_percent(&self, result: &GameResult, time_ms: Millis) -> SiteResult<Option<u8>> {
        let (width, height, day) = (result.width, result.height, self.rooms.scoring.day_of(result.finished_at));
        let board = match result.daily {
            Some(mark) => Board::daily(mark.puzzle),
            None if result.kind().is_usual() => Board::fastest(Some(day), width, height),
            None => return Ok(None),
        };
        let page = self
            .store()
            .page(&board, &PageRequest { reader: Some(result.player.clone()), ..Default::default() })
            .await?;
        let others = page.total - u64::from(page.reader.is_some());
        let slower = page.total - self.count_below(&board, &None, page.total, time_ms + 1).await?;
        let slower_others = slower.saturating_sub(page.reader.is_some_and(|own| own.value > time_ms).into());
        Ok((others >= FEWEST_TO_COMPARE).then(|| (100 * slower_others / others) as u8))
    }
}

/// Of the first `count`, without the best and the worst.
fn trimmed_mean(times: &[Millis], count: usize) -> Option<Millis> {
    let mut latest = times.get(..count)?.to_vec();
    latest.sort_unstable();
    let kept = count as Millis - 2;
    Some((latest[1..count - 1].iter().sum::<Millis>() + kept / 2) / kept)
}

fn slowest_first(a: &Spent, b: &Spent) -> Ordering {
    (b.duration_ms * Millis::from(a.moves)).cmp(&(a.duration_ms * Millis::from(b.moves)))
}
