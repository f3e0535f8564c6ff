//! A solution's lines, with the patterns in them that deductions start from.

use crate::line::{Line, Span};
use crate::{Grid, MAX_SIDE};

pub(super) const SIDE: usize = MAX_SIDE as usize;

/// One line of the solution.
#[derive(Clone, Copy, Default)]
pub(super) struct Answer {
    pub digits: Line,
    /// Bit `i`: cells `i` and `i + 1` are alike.
    pub pairs: u64,
    /// Bit `i`: cells `i` and `i + 2` are alike.
    pub twins: u64,
    /// The cells that break up no triple alone. While one is empty, its digit is not short in this line.
    pub spare: Line,
}

/// A solution, prepared for [`Reach`](super::Reach).
pub(super) struct AnswerKey {
    pub lines: [[Answer; SIDE]; 2],
    pub spans: [Span; 2],
}

impl AnswerKey {
    pub fn new(solution: &Grid) -> AnswerKey {
        let spans = [Span::new(solution.width()), Span::new(solution.height())];
        let mut lines = [[Answer::default(); SIDE]; 2];
        let columns = solution.column_lines();
        for (axis, solved) in [solution.row_lines(), &columns[..solution.width().into()]].into_iter().enumerate() {
            for (answer, &digits) in lines[axis].iter_mut().zip(solved) {
                let alike = |gap: u32| !(digits.ones ^ digits.ones >> gap) & spans[axis].all >> gap;
                let (pairs, twins) = (alike(1), alike(2));
                *answer = Answer { digits, pairs, twins, spare: digits.without(pairs >> 1 | pairs << 2 | twins << 1) };
            }
        }
        AnswerKey { lines, spans }
    }
}

impl Answer {
    /// What `pair` and `sandwich` see from the known cells.
    pub fn next_to(&self, known: u64) -> u64 {
        let pairs = known & known >> 1 & self.pairs;
        pairs >> 1 | pairs << 2 | (known & known >> 2 & self.twins) << 1
    }
}
