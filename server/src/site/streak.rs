//! Streaks: runs of dailies, each solved on its day or the next.

use jiff::civil::Date;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Streaks {
    pub current: u32,
    pub best: u32,
}

/// `days` are the dates of the puzzles that were solved in time, the earliest first.
pub fn streaks(days: &[Date], today: Date) -> Streaks {
    let days_between = |earlier: Date, later: Date| (later - earlier).get_days();
    let runs = || days.chunk_by(|&day, &next| days_between(day, next) == 1);
    // A run that ended the day before yesterday is alive, because yesterday's puzzle can still join it to today's.
    let alive = runs().next_back().filter(|run| run.last().is_some_and(|&last| days_between(last, today) <= 2));
    Streaks {
        current: alive.map_or(0, |run| run.len() as u32),
        best: runs().map(|run| run.len() as u32).max().unwrap_or(0),
    }
}
