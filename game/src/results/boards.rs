//! Which boards a run counts for, and with what.

use binrace_protocol::BoardName;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::records::{
    Board, DailyMark, GameResult, Keep, Millis, Origin, Purpose, PuzzleKind, Racer, Round, Run, Score, SeatKind,
    Spectators, Terms,
};

const SMALLEST_SOLVED_SIDE: u8 = 6;
pub const HINTS_ON_SOLVED: u32 = 3;
pub const HINTS_ON_FASTEST: u32 = 0;

/// The operator's choices that bear on results.
#[derive(Clone, Debug)]
pub struct Scoring {
    pub timezone: TimeZone,
    pub min_cell_ms: Millis,
}

/// All that decides where a run counts, apart from its speed.
pub(crate) struct Attempt<'a> {
    pub purpose: &'a Purpose,
    pub terms: &'a Terms,
    pub kind: &'a SeatKind,
    pub starts_at: Millis,
    pub hints: u32,
    /// By a head start, or by spectators who saw the digits earlier in the round.
    pub helped: bool,
}

impl Scoring {
    pub fn day_of(&self, at: Millis) -> Date {
        self.timezone.to_datetime(Timestamp::from_millisecond(at).unwrap_or_default()).date()
    }

    /// Whether a finish is too fast for a person. Pauses count as playing time here, since a solve that was made offline
    /// may arrive all at once, with the clock stopped. `discount_ms` is time that the player claims not to have used.
    pub(crate) fn doubts(&self, round: &Round, run: &Run, discount_ms: Millis) -> bool {
        let to_fill = (round.puzzle.givens().empty_count() - run.head_start.len()) as Millis;
        let taken_ms = run.last_move_ms + run.paused_ms - discount_ms;
        run.time_ms().is_some() && taken_ms < self.min_cell_ms.saturating_mul(to_fill)
    }

    pub(crate) fn boards_for(&self, attempt: &Attempt) -> Vec<BoardName> {
        if attempt.terms.ranked { self.boards_if_ranked(attempt) } else { Vec::new() }
    }

    fn boards_if_ranked(&self, attempt: &Attempt) -> Vec<BoardName> {
        let Terms { origin, kind, spectators, teams, .. } = *attempt.terms;
        if *attempt.kind != SeatKind::Person || origin == Origin::CarriedOn || teams > 0 {
            return Vec::new();
        }
        let generated = matches!(origin, Origin::Generated | Origin::Daily | Origin::Reused);
        let solved =
            generated && kind.width.min(kind.height) >= SMALLEST_SOLVED_SIDE && attempt.hints <= HINTS_ON_SOLVED;
        let unaided = attempt.hints == HINTS_ON_FASTEST && !attempt.helped && spectators != Spectators::Digits;
        let fastest = origin == Origin::Generated && kind.is_usual() && unaided;
        let own = attempt.purpose.own_board(self.day_of(attempt.starts_at)).map(|(name, _)| name);
        [solved.then_some(BoardName::Solved), fastest.then_some(BoardName::Fastest), own]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The boards that a run counts for as it stands.
    pub(crate) fn boards_of(&self, purpose: &Purpose, round: &Round, racer: Racer) -> Vec<BoardName> {
        if round.terms.ranked { self.boards_earned(purpose, round, racer) } else { Vec::new() }
    }

    /// Whether or not the room is ranked.
    fn boards_earned(&self, purpose: &Purpose, round: &Round, racer: Racer) -> Vec<BoardName> {
        if self.doubts(round, racer.run, 0) {
            return Vec::new();
        }
        self.boards_if_ranked(&Attempt {
            purpose,
            terms: &round.terms,
            kind: &racer.participant.kind,
            starts_at: round.starts_at,
            hints: racer.run.hints,
            helped: round.showed_digits || !racer.run.head_start.is_empty(),
        })
    }

    /// `None` unless the racer has finished.
    pub(crate) fn result(&self, purpose: &Purpose, round: &Round, racer: Racer) -> Option<GameResult> {
        let run = racer.run;
        let (time_ms, finished_at) = (racer.time_ms()?, run.end?.at);
        let (began_on, ended_on) = (self.day_of(round.starts_at), self.day_of(finished_at));
        let day = if purpose.policy().clock_stops { ended_on } else { began_on };
        let PuzzleKind { width, height, difficulty, variant, technique } = round.terms.kind;
        let lowest = |board, value| Score { board, value, keep: Keep::Lowest };
        let periods = [Some(day), None];
        let scores = |name| match name {
            BoardName::Solved => {
                periods.map(|date| Score { board: Board::solved(date), value: 1, keep: Keep::Sum }).into()
            }
            BoardName::Fastest => {
                periods.map(|date| lowest(Board::fastest(date, width, height), time_ms + run.paused_ms)).into()
            }
            _ => Vec::from_iter(purpose.own_board(began_on).and_then(|(_, board)| Some(lowest(board?, time_ms)))),
        };
        // A daily keeps the streak if it is begun by the next day, and then finished by the day after that beginning.
        let by_next_day = |day: Date, from: Date| (day - from).get_days() <= 1;
        let keeps_streak = |date| by_next_day(began_on, date) && by_next_day(ended_on, began_on);
        Some(GameResult {
            player: racer.id.clone(),
            round_id: round.id.clone(),
            finished_at,
            mode: purpose.policy().mode,
            width,
            height,
            difficulty,
            variant,
            technique,
            head_start: !run.head_start.is_empty(),
            time_ms,
            stopped_ms: run.paused_ms,
            hints: run.hints,
            mistakes: run.mistakes,
            daily: purpose.daily().map(|puzzle| DailyMark {
                puzzle,
                keeps_streak: keeps_streak(puzzle.date),
                on_the_day: puzzle.date == began_on && round.terms.origin != Origin::CarriedOn,
            }),
            scores: self.boards_of(purpose, round, racer).into_iter().flat_map(scores).collect(),
            unranked: !round.terms.ranked
                && self.boards_earned(purpose, round, racer).iter().any(|name| *name != BoardName::Tournament),
            together: racer.participant.team.is_some(),
        })
    }
}
