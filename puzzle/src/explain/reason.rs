//! Why a cell holds its digit, as a key and its facts.

use serde::Serialize;

use super::chain::{Chain, DeadEnd, Failure, Guess};
use super::deduction::{Deduction, Evidence};
use crate::line::LineId;
use crate::position::Position;
use crate::{Cell, Digit, Rule, Technique};

/// A longer chain is told by its first links and its last.
const LINKS_TOLD: usize = 8;

/// The facts of a step. It serialises as `{key, …}`, and displays as the step's English text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    #[serde(flatten)]
    pub(super) why: Why,
    pub(super) cell: Cell,
    pub(super) value: Digit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
pub(super) enum Why {
    Pair {
        line: LineId,
    },
    Sandwich {
        line: LineId,
    },
    /// The line has `share` of the other digit.
    Count {
        line: LineId,
        share: u32,
    },
    SameSign,
    DifferentSign,
    UniqueLine {
        line: LineId,
        twin: LineId,
    },
    /// The line lacks so many `zeros` and `ones`. With `signs`, the other digit may fail on a sign instead.
    AvoidTriple {
        line: LineId,
        zeros: u32,
        ones: u32,
        signs: bool,
    },
    /// `skipped` links are left out before the last.
    Chain {
        links: Vec<Link>,
        skipped: usize,
        end: End,
    },
    TwoCases {
        split: Cell,
        after_zero: End,
        after_one: End,
    },
    Cases {
        split: Cell,
        count: usize,
        first: End,
    },
    ManyCases {
        example: Option<End>,
    },
    Correction {
        step: Box<Reason>,
    },
}

/// A digit that a guess forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Link {
    #[serde(flatten)]
    pub why: Forced,
    pub cell: Cell,
    pub value: Digit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
pub(super) enum Forced {
    BesidePair,
    BetweenAlike,
    ToBalance { line: LineId },
    AcrossSign,
    ToDiffer { twin: LineId },
    ToFinish { line: LineId },
}

/// The rule that a guess breaks in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
pub(super) enum End {
    Triple { line: LineId, digit: Digit },
    Unbalanced { line: LineId, digit: Digit, share: u32 },
    Duplicate { line: LineId, twin: LineId },
    AgainstSign { line: LineId },
    Unfinishable { line: LineId, signs: bool },
}

impl Reason {
    pub(super) fn direct(deduction: &Deduction, position: &Position) -> Self {
        let &Deduction { cell, value, technique, evidence: Evidence { line, mask, duplicate } } = deduction;
        let (digits, size) = (position.line(line), position.size(line.axis));
        let left = |digit| size.share(digit) - digits.of(digit).count_ones();
        let why = match (technique, duplicate) {
            (Technique::Pair, _) => Why::Pair { line },
            (Technique::Sandwich, _) => Why::Sandwich { line },
            (Technique::Count, _) => Why::Count { line, share: size.share(value.flipped()) },
            (Technique::Sign, _) if digits.of(value) & mask != 0 => Why::SameSign,
            (Technique::Sign, _) => Why::DifferentSign,
            (_, Some(twin)) => Why::UniqueLine { line, twin },
            _ => {
                let signs = has_open_sign(position, line);
                Why::AvoidTriple { line, zeros: left(Digit::Zero), ones: left(Digit::One), signs }
            }
        };
        Self { why, cell, value }
    }

    pub(super) fn chain(guess: Guess, chain: &Chain, position: &Position) -> Self {
        let mut links: Vec<Link> = chain.links.iter().map(Link::of).collect();
        let skipped = links.len().saturating_sub(LINKS_TOLD);
        if skipped > 0 {
            links.drain(LINKS_TOLD - 1..links.len() - 1);
        }
        Self::against(guess, Why::Chain { links, skipped, end: End::of(chain.end, position) })
    }

    /// The guess fails in each of two or more cases, which begin with both digits at `split`.
    pub(super) fn cases(guess: Guess, split: Cell, chains: &[Chain], position: &Position) -> Self {
        let end = |case: usize| End::of(chains[case].end, position);
        let why = match chains.len() {
            2 => Why::TwoCases { split, after_zero: end(0), after_one: end(1) },
            count => Why::Cases { split, count, first: end(0) },
        };
        Self::against(guess, why)
    }

    pub(super) fn many_cases(guess: Guess, example: Option<&Chain>, position: &Position) -> Self {
        Self::against(guess, Why::ManyCases { example: example.map(|chain| End::of(chain.end, position)) })
    }

    /// The same reason, for a cell that held the wrong digit.
    pub(super) fn correcting(self) -> Self {
        Self { cell: self.cell, value: self.value, why: Why::Correction { step: Box::new(self) } }
    }

    fn against((cell, wrong): Guess, why: Why) -> Self {
        Self { why, cell, value: wrong.flipped() }
    }
}

impl Link {
    fn of(&Deduction { cell, value, technique, evidence }: &Deduction) -> Self {
        let why = match (technique, evidence.duplicate) {
            (Technique::Pair, _) => Forced::BesidePair,
            (Technique::Sandwich, _) => Forced::BetweenAlike,
            (Technique::Count, _) => Forced::ToBalance { line: evidence.line },
            (Technique::Sign, _) => Forced::AcrossSign,
            (_, Some(twin)) => Forced::ToDiffer { twin },
            _ => Forced::ToFinish { line: evidence.line },
        };
        Self { why, cell, value }
    }
}

impl End {
    fn of(DeadEnd { failure, evidence }: DeadEnd, position: &Position) -> Self {
        let line = evidence.line;
        match (failure, evidence.duplicate) {
            (Failure::Stuck, _) => Self::Unfinishable { line, signs: has_open_sign(position, line) },
            (Failure::Broken(Rule::Triple, digit), _) => Self::Triple { line, digit },
            (Failure::Broken(Rule::Balance, digit), _) => {
                Self::Unbalanced { line, digit, share: position.size(line.axis).share(digit) }
            }
            (_, Some(twin)) => Self::Duplicate { line, twin },
            _ => Self::AgainstSign { line },
        }
    }
}

fn has_open_sign(position: &Position, line: LineId) -> bool {
    let known = position.line(line).known();
    position.signs(line).any() & !(known & known >> 1) != 0
}
