//! Everything that one line's own rules force, in a few operations on its masks.

use super::{Line, Links, Span, signed, triples};
use crate::Digit;

/// The cells at both ends of each two set bits that touch.
pub(crate) fn beside_pairs(mask: u64) -> u64 {
    let pairs = mask & mask >> 1;
    pairs >> 1 | pairs << 2
}

/// The cells with a set bit on each side.
pub(crate) fn between_twins(mask: u64) -> u64 {
    mask << 1 & mask >> 1
}

/// Fills what the basics force or, if `exact`, every cell on which all legal ways to finish the line agree.
/// `None` means that the line cannot be finished.
#[inline(always)]
pub(crate) fn settle(mut line: Line, span: Span, links: Links, exact: bool) -> Option<Line> {
    loop {
        let before = line;
        line.ones |= (beside_pairs(line.zeros) | between_twins(line.zeros)) & span.all;
        line.zeros |= (beside_pairs(line.ones) | between_twins(line.ones)) & span.all;
        if links.any() != 0 {
            let across = links.across(line);
            line.zeros |= across.zeros;
            line.ones |= across.ones;
        }
        if line.zeros & line.ones != 0 {
            return None;
        }
        if line != before {
            continue;
        }
        let zeros_left = span.share(Digit::Zero).checked_sub(line.zeros.count_ones())?;
        let ones_left = span.share(Digit::One).checked_sub(line.ones.count_ones())?;
        let empty = span.all & !line.known();
        if empty == 0 {
            return Some(line);
        }
        if zeros_left == 0 || ones_left == 0 {
            line.fill(empty, Digit::one_if(zeros_left == 0));
            continue;
        }
        if !exact {
            return Some(line);
        }
        if links.open(line) != 0 {
            return signed::settle(line, span, links);
        }
        return ration(line, span, zeros_left, ones_left);
    }
}

/// Exact reasoning for a line on which the basics are spent, and which has no sign between two empty cells.
#[inline(always)]
pub(crate) fn ration(line: Line, span: Span, zeros_left: u32, ones_left: u32) -> Option<Line> {
    // Each break needs two empty cells to itself, so only the scarcer digit can run short.
    let settled = place_breaks(line, span, Digit::one_if(ones_left < zeros_left), zeros_left.min(ones_left))?;
    if zeros_left == ones_left && settled == line {
        return place_breaks(line, span, Digit::One, ones_left);
    }
    Some(settled)
}

/// What follows from having only `left` more of `digit` to place.
///
/// Every three cells in a row need that digit once, to break up the other. The line's rules are all bounds on
/// differences of prefix sums, so they force a cell only when those breaks use up all that is left. Then the k-th
/// break lies between where a greedy pass from the far end puts it and where one from the near end does.
#[inline(always)]
fn place_breaks(mut line: Line, span: Span, digit: Digit, left: u32) -> Option<Line> {
    let empty = span.all & !line.known();
    let unbroken = triples(span.all & !line.of(digit));

    let (mut windows, mut latest, mut breaks) = (unbroken, 0, 0);
    while windows != 0 {
        let first = windows & windows.wrapping_neg();
        let place = if first << 2 & empty != 0 { first << 2 } else { first << 1 };
        latest |= place;
        breaks += 1;
        windows &= (place << 1).wrapping_neg();
    }
    if breaks != left {
        return (breaks < left).then_some(line);
    }

    let (mut windows, mut earliest) = (unbroken, 0);
    while windows != 0 {
        let first = 1 << windows.ilog2();
        let place = if first & empty != 0 { first } else { first << 1 };
        earliest |= place;
        windows &= (place - 1) >> 2;
    }
    let possible = (latest << 1) - earliest;
    line.fill(latest & earliest, digit);
    line.fill(empty & !possible, digit.flipped());
    Some(line)
}
