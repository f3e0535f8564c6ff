//! How a league stands. A reading fetches the results of two days: the days before are settled, and in its history.

use std::cmp::Reverse;
use std::collections::HashMap;

use binrace_game::Reason;
use binrace_game::league::{WeekRow, monday_of, ranks};
use binrace_game::records::{Daily, GameResult, League, LeagueHistory, PlayerId, WeekWinners};
use binrace_protocol::{self as wire, HeadToHead, LeaguePoints, LeagueTime, LeagueWinners, PlayerName};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::rooms::{document, encode, leagues};
use crate::site::players::player_name;
use crate::site::{Site, SiteResult};

/// A history that is far behind catches up by this many results at a time, and is stored after each step.
const RESULTS_PER_STEP: usize = 4000;

type Names = HashMap<PlayerId, String>;

fn on_day(results: &[GameResult], date: Date) -> impl Iterator<Item = &GameResult> {
    results.iter().filter(move |result| result.league_day() == Some(date))
}

impl Site {
    pub async fn league(&self, code: &str, reader: &PlayerId) -> SiteResult<wire::League> {
        let mut league = self.league_at(code, Some(reader)).await?;
        if !league.has(reader) {
            return Err(Reason::NotAMember.into());
        }
        let mut names = self.names_of(league.members.keys().cloned().collect()).await?;
        league.members.retain(|member, _| names.contains_key(member));

        let today = self.today();
        let open_days = [today.saturating_sub(1.day()), today];
        let (mut history, results) =
            tokio::try_join!(self.settled_history(&league, today), self.results_on(&league, &open_days))?;
        for date in open_days {
            if date > history.through {
                history.add_day(on_day(&results, date));
            }
        }
        let winners = history.winners.iter().flat_map(|week| &week.players);
        names.extend(self.names_of(winners.filter(|id| !names.contains_key(id)).cloned().collect()).await?);

        let solved = self
            .store()
            .results_under(&open_days.map(|date| (reader.clone(), Daily { date, kind: league.kind }.key())))
            .await?;
        let has_solved = |date| solved.iter().filter_map(|result| result.daily).any(|mark| mark.puzzle.date == date);
        let [yesterday, todays] =
            open_days.map(|date| times(on_day(&results, date).collect(), has_solved(date), &names));
        let members = Vec::from_iter(league.members.keys().filter_map(|member| named(member, &names)));
        Ok(wire::League::builder()
            .code(league.code.to_string())
            .kind(league.kind.into())
            .owner(members.first().ok_or(Reason::NotAMember)?.id.clone())
            .members(members)
            .date(today.to_string())
            .today(todays)
            .yesterday(yesterday)
            .week_starts(monday_of(today).to_string())
            .week(points(history.week(), &names))
            .winners(history.winners.iter().filter_map(|week| week_winners(week, &names)).collect())
            .head_to_head(head_to_head(&league, &history, reader, &names))
            .name(league.name)
            .build())
    }

    /// Up to the day before yesterday, since a daily that was begun yesterday can still be finished today.
    async fn settled_history(&self, league: &League, today: Date) -> SiteResult<LeagueHistory> {
        let (key, fresh) = (LeagueHistory::key(&league.id), LeagueHistory::begin(league, today));
        let stored: Option<LeagueHistory> = document(self.store(), key.clone()).await?.flatten();
        // One that has reached today was written by a clock that was ahead.
        let mut history = stored.filter(|stored| (fresh.through..today).contains(&stored.through)).unwrap_or(fresh);
        history.keep_members(league);
        let unsettled = history.through.series(1.day()).skip(1).take_while(|&date| (today - date).get_days() >= 2);
        for days in Vec::from_iter(unsettled).chunks(RESULTS_PER_STEP / league.members.len().max(1)) {
            let results = self.results_on(league, days).await?;
            days.iter().for_each(|&date| history.add_day(on_day(&results, date)));
            // It can be worked out again, so a store that is full still shows the league.
            let _ = self.store().put_documents(&[(key.clone(), encode(&history))], None).await;
        }
        Ok(history)
    }

    async fn results_on(&self, league: &League, days: &[Date]) -> SiteResult<Vec<GameResult>> {
        let of_day = |&date| league.members_on(date).map(move |member| (member, Daily { date, kind: league.kind }));
        let asked = days.iter().flat_map(of_day).collect();
        Ok(leagues::results(self.store(), asked).await?)
    }
}

fn named(id: &PlayerId, names: &Names) -> Option<PlayerName> {
    Some(player_name(id, names.get(id)?))
}

fn times(results: Vec<&GameResult>, has_solved: bool, names: &Names) -> Vec<LeagueTime> {
    let ranks = ranks(&Vec::from_iter(results.iter().map(|result| result.time_ms)));
    let row = |(result, rank): (&GameResult, u32)| {
        let row = LeagueTime::builder().rank(rank).player(named(&result.player, names)?).value(result.time_ms);
        Some(row.round_id(has_solved.then(|| result.round_id.to_string())).build())
    };
    results.into_iter().zip(ranks).filter_map(row).collect()
}

fn points(week: Vec<WeekRow>, names: &Names) -> Vec<LeaguePoints> {
    let ranks = ranks(&Vec::from_iter(week.iter().map(|row| Reverse(row.points))));
    let row = |(WeekRow { player, points, days }, rank)| {
        Some(LeaguePoints::builder().rank(rank).player(named(&player, names)?).value(points).days(days).build())
    };
    week.into_iter().zip(ranks).filter_map(row).collect()
}

fn week_winners(week: &WeekWinners, names: &Names) -> Option<LeagueWinners> {
    let players: Vec<_> = week.players.iter().filter_map(|player| named(player, names)).collect();
    let winners = LeagueWinners::builder().week_starts(week.monday.to_string()).points(week.points);
    (!players.is_empty()).then(|| winners.players(players).build())
}

/// The rivals who were met most often come first.
fn head_to_head(league: &League, history: &LeagueHistory, reader: &PlayerId, names: &Names) -> Vec<HeadToHead> {
    let record = |rival| {
        let (wins, losses) = history.head_to_head(reader, rival)?;
        Some(HeadToHead::builder().player(named(rival, names)?).wins(wins).losses(losses).build())
    };
    let mut records: Vec<_> = league.members.keys().filter(|rival| *rival != reader).filter_map(record).collect();
    records.sort_by_key(|record| Reverse(record.wins + record.losses));
    records
}
