//! Streaks: dailies of consecutive days, each solved on its day or the next.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Streaks {
    /// It includes `to_save` until today's is solved, since yesterday's puzzle can still continue that streak.
    pub current: u32,
    pub best: u32,
    /// The length of a streak that ended the day before yesterday.
    pub to_save: u32,
    /// `current` is `to_save`.
    pub broken: bool,
}

/// The dates of the puzzles that were solved in time, as the first and last of each streak, the earliest first.
#[derive(Default, Serialize, Deserialize)]
pub struct StreakDays(Vec<(Date, Date)>);

fn days_between(earlier: Date, later: Date) -> i32 {
    (later - earlier).get_days()
}

impl StreakDays {
    /// Yesterday's may come after today's, and join two streaks.
    pub fn add(&mut self, day: Date) {
        self.0.insert(self.0.partition_point(|(first, _)| *first < day), (day, day));
        self.0.dedup_by(|(first, last), (_, earlier_last)| {
            let follows = first.yesterday().is_ok_and(|eve| eve <= *earlier_last);
            if follows {
                *earlier_last = (*last).max(*earlier_last);
            }
            follows
        });
    }
}

pub fn streaks(days: &StreakDays, today: Date) -> Streaks {
    let measure = |&(first, last): &(Date, Date)| (days_between(first, last) as u32 + 1, days_between(last, today));
    let streaks: Vec<_> = days.0.iter().map(measure).collect();
    let latest = streaks.last().filter(|(_, ended_days_ago)| *ended_days_ago <= 2);
    Streaks {
        current: latest.map_or(0, |(length, _)| *length),
        best: streaks.iter().map(|(length, _)| *length).max().unwrap_or(0),
        to_save: streaks.iter().find(|(_, ended_days_ago)| *ended_days_ago == 2).map_or(0, |(length, _)| *length),
        broken: latest.is_some_and(|(_, ended_days_ago)| *ended_days_ago == 2),
    }
}
