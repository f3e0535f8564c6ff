//! The English sentences that explain a step.

use std::fmt;

use super::reason::{End, Forced, Link, Reason, Why};
use crate::Digit;

/// Such as "two 0s".
fn amount(count: u32, digit: Digit) -> String {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                         sixteen seventeen eighteen nineteen twenty";
    let number = WORDS.split(' ').nth(count as usize).map_or_else(|| count.to_string(), str::to_owned);
    format!("{number} {digit}{}", if count == 1 { "" } else { "s" })
}

fn ways_to_fail(signs: bool) -> &'static str {
    if signs { "breaks the triple rule or the sign rule" } else { "breaks the triple rule (three alike together)" }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, value, other) = (self.cell, self.value, self.value.flipped());
        let direct = |cause: String| format!("{cause}, so {cell} is {value}.");
        let supposing = |outcome: String| format!("Suppose {cell} were {other}. {outcome}. So {cell} is {value}.");
        f.write_str(&match &self.why {
            Why::Pair { line } => direct(format!("Two {other}s touch in {line}, and a third may not join them")),
            Why::Sandwich { line } => {
                direct(format!("A {other} between the two {other}s in {line} would make three together"))
            }
            Why::Count { line, share } => {
                direct(format!("There are already {} in {line}, its full share", amount(*share, other)))
            }
            Why::SameSign => direct(format!("An = sign means the same digit, and its other end is a {value}")),
            Why::DifferentSign => direct(format!("An x sign means different digits, and its other end is a {other}")),
            Why::UniqueLine { line, twin } => direct(format!(
                "With a {other} here, {line} would end up the same as {twin}. No two {}s may be alike",
                line.noun()
            )),
            Why::AvoidTriple { line, zeros, ones, signs } => direct(format!(
                "The empty cells of {line} must take {} and {}. With a {other} here, every way to place the rest {}",
                amount(*zeros, Digit::Zero),
                amount(*ones, Digit::One),
                ways_to_fail(*signs),
            )),
            Why::Chain { links, skipped, end } => supposing(format!("{}Then {end}", forced(links, *skipped))),
            Why::TwoCases { split, after_zero, after_one } => supposing(format!(
                "Then neither digit fits {split}. After a 0 there, {after_zero}. After a 1, {after_one}"
            )),
            Why::Cases { split, count, first } => supposing(format!(
                "Try both digits at {split}, and again wherever you are stuck. All {count} cases fail: in the first, {first}"
            )),
            Why::ManyCases { example } => supposing(format!(
                "It takes many more guesses to see, but every way to go on fails{}",
                example.map_or_else(String::new, |end| format!(": in one, {end}"))
            )),
            Why::Correction { step } => format!("The {other} at {cell} was wrong. {step}"),
        })
    }
}

fn forced(links: &[Link], skipped: usize) -> String {
    let mut told: Vec<String> = links.iter().map(Link::to_string).collect();
    let Some(last) = told.last_mut() else { return String::new() };
    match skipped {
        0 => {}
        1 => *last = format!("one more cell, and {last}"),
        _ => *last = format!("{skipped} more cells, and {last}"),
    }
    format!("That forces {}. ", told.join(", then "))
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.why {
            Forced::BesidePair => "beside a pair".to_owned(),
            Forced::BetweenAlike => "between two alike".to_owned(),
            Forced::ToBalance { line } => format!("to balance {line}"),
            Forced::AcrossSign => "across a sign".to_owned(),
            Forced::ToDiffer { twin } => format!("to differ from {twin}"),
            Forced::ToFinish { line } => format!("or {line} cannot be finished"),
        };
        write!(f, "a {} at {} ({why})", self.value, self.cell)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, what, rule) = match *self {
            End::Triple { line, digit } => (line, format!("have three {digit}s together"), "triple"),
            End::Unbalanced { line, digit, share } => {
                (line, format!("have more than {}", amount(share, digit)), "balance")
            }
            End::Duplicate { line, twin } => (line, format!("be the same as {twin}"), "duplicate"),
            End::AgainstSign { line } => (line, "go against one of its signs".to_owned(), "sign"),
            End::Unfinishable { line, signs } => {
                return write!(f, "every way to finish {line} in balance {}", ways_to_fail(signs));
            }
        };
        write!(f, "{line} would {what}, which breaks the {rule} rule")
    }
}
