//! One game at a time on the time boards. Putting a game aside for a whole other one is allowed.

use super::Solve;
use crate::records::{Conduct, RoundId, Span};

const GAMES_KEPT: usize = 4;
const INTERLEAVED_KEPT: usize = 12;
/// One move in another window may be a stray tap.
const MOVES_THAT_INTERLEAVE: usize = 2;

impl Solve {
    /// When it was certainly being played. It is not known which moves came before a pause, and which after.
    fn span(&self) -> Option<Span> {
        let at = |elapsed_ms| self.starts_at + self.paused_ms + elapsed_ms;
        Some(Span { from: at(self.moves.first()?.elapsed_ms), until: at(self.moves.last()?.elapsed_ms) })
    }

    fn moved_within(&self, span: Span) -> bool {
        let arrivals = self.moves.iter().map(|played| self.starts_at + played.elapsed_ms);
        arrivals.filter(|&at| span.contains(at) && span.contains(at + self.paused_ms)).count() >= MOVES_THAT_INTERLEAVE
    }
}

impl Conduct {
    /// Whether the solve may count on a time board. Of games whose moves interleave, the first to be offered does.
    pub fn admit_timed(&mut self, round: &RoundId, solve: &Solve) -> bool {
        if self.interleaved.contains(round) || self.timed.iter().any(|(counted, _)| counted == round) {
            return !self.interleaved.contains(round);
        }
        let Some(span) = solve.span() else { return true };
        if self.timed.iter().any(|(_, other)| solve.moved_within(*other)) {
            self.interleaved.push(round.clone());
            self.interleaved.drain(..self.interleaved.len().saturating_sub(INTERLEAVED_KEPT));
            return false;
        }
        self.timed.push((round.clone(), span));
        self.timed.drain(..self.timed.len().saturating_sub(GAMES_KEPT));
        true
    }
}
