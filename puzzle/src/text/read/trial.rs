//! Trial solutions, which tell two readings of the same rows apart.

use crate::{Draft, Verdict};

/// A trial that takes longer counts as failed. The bound is on work, so that a text reads the same on every machine.
const POLLS_PER_TRIAL: u32 = 50;

/// Whether a reading soon turns out to have exactly one solution, with unique lines or without.
pub(super) fn is_puzzle(draft: &Draft, keep_going: &mut dyn FnMut() -> bool) -> bool {
    let mut judge = |draft: &Draft| {
        let mut polls = 0..POLLS_PER_TRIAL;
        // A search that ends quickly never asks, and there may be thousands of them.
        keep_going().then(|| draft.judge(&mut || polls.next().is_some() && keep_going())).flatten()
    };
    let verdict = match judge(draft) {
        Some(Verdict::NoSolution) if draft.unique_lines => judge(&Draft { unique_lines: false, ..draft.clone() }),
        verdict => verdict,
    };
    matches!(verdict, Some(Verdict::Unique(_)))
}
