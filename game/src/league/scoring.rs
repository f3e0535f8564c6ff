//! A league's tables. A day earns a point, plus one for each slower time, and a week counts the best six days.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};

use crate::records::{Board, GameResult, League, LeagueHistory, Millis, PlayerId, WeekWinners};

const DAYS_COUNTED: usize = 6;
const DAYS_KEPT: usize = 28;
const WEEKS_KEPT: usize = 52;

#[derive(Debug, PartialEq)]
pub struct WeekRow {
    pub player: PlayerId,
    pub points: u32,
    /// From Monday.
    pub days: Vec<u32>,
}

pub fn monday_of(date: Date) -> Date {
    date.saturating_sub(date.weekday().to_monday_zero_offset().days())
}

/// The rank of each of these sorted values. Equal ones share the higher.
pub fn ranks<T: Ord>(sorted: &[T]) -> Vec<u32> {
    sorted.iter().map(|own| sorted.partition_point(|other| other < own) as u32 + 1).collect()
}

/// At most `most` of them, evenly from the first to the last, so that a player of any speed has a close rival.
pub fn spread<T>(sorted: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = sorted.len().min(most);
    (0..count).map(move |index| &sorted[index * (sorted.len() - 1) / (count - 1).max(1)])
}

impl GameResult {
    /// The day for which it counts in a league. Among friends, it counts whether or not it reached a public board.
    pub fn league_day(&self) -> Option<Date> {
        let mark = self.daily.filter(|mark| mark.keeps_streak)?;
        // A result of format 1 shows only by its scores that it was made on its day.
        let is_ranked = || self.scores.iter().any(|score| score.board == Board::daily(mark.puzzle));
        (mark.on_the_day || is_ranked()).then_some(mark.puzzle.date)
    }
}

impl League {
    /// The members whose time on this day counts.
    pub fn members_on(&self, date: Date) -> impl Iterator<Item = &PlayerId> {
        self.members.iter().filter(move |(_, joined)| **joined <= date).map(|(member, _)| member)
    }
}

impl LeagueHistory {
    /// One that has yet to take in the league's days, or as many of them as it would keep.
    pub fn begin(league: &League, today: Date) -> Self {
        let earliest = monday_of(today).saturating_sub((WEEKS_KEPT as i64).weeks());
        let through = league.founded.clamp(earliest, today).saturating_sub(1.day());
        Self { through, times: Default::default(), winners: VecDeque::new() }
    }

    /// Forgets the times of those who have left, and of the days before a member came back.
    pub fn keep_members(&mut self, league: &League) {
        self.times.retain(|player, times| {
            let days_in = league.members.get(player).map_or(0, |&joined| (self.through - joined).get_days() + 1);
            times.truncate(days_in.max(0) as usize);
            times.iter().any(|&time_ms| time_ms > 0)
        });
    }

    /// Takes in the day after `through`, from the results of that day.
    pub fn add_day<'a>(&mut self, results: impl Iterator<Item = &'a GameResult>) {
        if self.through.weekday() == Weekday::Sunday {
            self.crown();
        }
        self.through = self.through.saturating_add(1.day());
        let mut new: HashMap<_, _> = results.map(|result| (&result.player, result.time_ms.max(1))).collect();
        for (player, times) in &mut self.times {
            times.push_front(new.remove(player).unwrap_or(0));
            times.truncate(DAYS_KEPT);
        }
        self.times.extend(new.into_iter().map(|(player, time_ms)| (player.clone(), [time_ms].into())));
    }

    fn crown(&mut self) {
        let week = self.week();
        let Some(points) = week.first().map(|row| row.points) else { return };
        let players = week.into_iter().take_while(|row| row.points == points).map(|row| row.player).collect();
        self.winners.push_front(WeekWinners { monday: monday_of(self.through), players, points });
        self.winners.truncate(WEEKS_KEPT);
    }

    /// The week of `through` as it stands, the most points first.
    pub fn week(&self) -> Vec<WeekRow> {
        let time_on = |times: &VecDeque<Millis>, days_ago: usize| times.get(days_ago).copied().filter(|&ms| ms > 0);
        let field_on = |days_ago| {
            let mut field: Vec<_> = self.times.values().filter_map(|times| time_on(times, days_ago)).collect();
            field.sort_unstable();
            (days_ago, field)
        };
        let fields: Vec<_> =
            (0..=self.through.weekday().to_monday_zero_offset() as usize).rev().map(field_on).collect();
        let row = |(player, times): (&PlayerId, _)| {
            let points_on = |(days_ago, field): &(usize, Vec<Millis>)| {
                time_on(times, *days_ago).map_or(0, |own| 1 + field.len() - field.partition_point(|&ms| ms <= own))
                    as u32
            };
            let days: Vec<u32> = fields.iter().map(points_on).collect();
            let mut best = days.clone();
            best.sort_unstable_by_key(|&points| Reverse(points));
            WeekRow { player: player.clone(), points: best.iter().take(DAYS_COUNTED).sum(), days }
        };
        let mut rows: Vec<_> = self.times.iter().map(row).filter(|row| row.points > 0).collect();
        rows.sort_by(|a, b| b.points.cmp(&a.points).then_with(|| a.player.cmp(&b.player)));
        rows
    }

    /// The days on which `player` was faster than `rival`, and slower. `None` if they never played on the same day.
    pub fn head_to_head(&self, player: &PlayerId, rival: &PlayerId) -> Option<(u32, u32)> {
        let days = self.times.get(player)?.iter().zip(self.times.get(rival)?);
        let shared = days.filter(|&(&own, &other)| own > 0 && other > 0);
        let outcomes = shared.map(|(own, other)| (u32::from(own < other), u32::from(own > other)));
        outcomes.reduce(|(wins, losses), (won, lost)| (wins + won, losses + lost))
    }
}
