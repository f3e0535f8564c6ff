//! What is summed up of a player's results. Each part is stored apart, so that a request reads only what it shows.

use std::collections::{BTreeMap, VecDeque};

use binrace_game::records::{Board, DailyKind, GameResult, Millis, PuzzleKind, RoundId};
use binrace_protocol::SolvedDaily;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Summary;
use crate::site::streak::StreakDays;

const LATEST_SOLVES: usize = 100;

/// JSON has only text for keys, so these are pairs.
#[derive(Serialize, Deserialize)]
struct By<K, V>(Vec<(K, V)>);

impl<K, V> Default for By<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, V: Default> By<K, V> {
    fn entry(&mut self, key: K) -> &mut V {
        let index = self.0.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.0.push((key, V::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    fn take(mut self, key: K) -> V {
        std::mem::take(self.entry(key))
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Totals {
    dailies: By<DailyKind, DailyTotals>,
    /// Each solve that was a new best, as its finish and its time.
    bests: By<PuzzleKind, Vec<(Millis, Millis)>>,
    /// The all-time `fastest` boards that the player has scored on.
    pub fastest_boards: Vec<Board>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct DailyTotals {
    pub solved: u32,
    pub days: StreakDays,
}

impl Summary for Totals {
    const NAME: &str = "totals";

    fn add(&mut self, result: &GameResult) {
        if let Some(mark) = result.daily {
            let totals = self.dailies.entry(mark.puzzle.kind);
            totals.solved += 1;
            if mark.keeps_streak {
                totals.days.add(mark.puzzle.date);
            }
        }
        if let Some(time_ms) = result.comparable_ms() {
            let bests = self.bests.entry(result.kind());
            if bests.last().is_none_or(|(_, best_ms)| time_ms < *best_ms) {
                bests.push((result.finished_at, time_ms));
            }
        }
        for board in result.scores.iter().map(|score| &score.board) {
            if board.all_time_fastest_size().is_some() && !self.fastest_boards.contains(board) {
                self.fastest_boards.push(board.clone());
            }
        }
    }
}

impl Totals {
    pub fn of_daily(self, kind: DailyKind) -> DailyTotals {
        self.dailies.take(kind)
    }

    pub fn best_before(self, result: &GameResult) -> Option<Millis> {
        let bests = self.bests.take(result.kind());
        bests.into_iter().rfind(|(finished_at, _)| *finished_at < result.finished_at).map(|(_, time_ms)| time_ms)
    }
}

/// Of each size's usual kind of puzzle.
#[derive(Default, Serialize, Deserialize)]
pub struct Solves(By<(u8, u8), SolvesOfSize>);

#[derive(Default, Serialize, Deserialize)]
pub struct SolvesOfSize {
    pub count: u32,
    pub best_ms: Option<Millis>,
    /// The round, the finish and the time, the latest first.
    pub latest: VecDeque<(RoundId, Millis, Millis)>,
}

impl Summary for Solves {
    const NAME: &str = "solves";

    fn add(&mut self, result: &GameResult) {
        let Some(time_ms) = result.comparable_ms().filter(|_| result.kind().is_usual()) else { return };
        let solves = self.0.entry((result.width, result.height));
        solves.count += 1;
        solves.best_ms = Some(solves.best_ms.map_or(time_ms, |best_ms| best_ms.min(time_ms)));
        solves.latest.truncate(LATEST_SOLVES - 1);
        solves.latest.push_front((result.round_id.clone(), result.finished_at, time_ms));
    }
}

impl Solves {
    pub fn of_size(self, width: u8, height: u8) -> SolvesOfSize {
        self.0.take((width, height))
    }
}

/// Its time, its finish, whether it was ranked, and whether it kept the streak. A tuple is stored without its names.
type DailySolve = (Millis, Millis, bool, bool);

/// Every solved daily.
#[derive(Default, Serialize, Deserialize)]
pub struct Dailies(By<DailyKind, BTreeMap<Date, DailySolve>>);

impl Summary for Dailies {
    const NAME: &str = "dailies";

    fn add(&mut self, result: &GameResult) {
        let Some(mark) = result.daily else { return };
        let ranked = result.scores.iter().any(|score| score.board == Board::daily(mark.puzzle));
        let solved = (result.time_ms, result.finished_at, ranked, mark.keeps_streak);
        self.0.entry(mark.puzzle.kind).insert(mark.puzzle.date, solved);
    }
}

impl Dailies {
    /// The earliest first.
    pub fn of_kind(self, kind: DailyKind) -> Vec<SolvedDaily> {
        let solved = self.0.take(kind).into_iter().map(|(date, (time_ms, finished_at, ranked, keeps_streak))| {
            let daily = SolvedDaily::builder().date(date.to_string()).time_ms(time_ms);
            daily.ranked(ranked).keeps_streak(keeps_streak).finished_at(finished_at).build()
        });
        solved.collect()
    }
}
