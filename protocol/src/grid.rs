//! Puzzles, and the words that describe them.

use macro_rules_attribute::apply;

use crate::Reason;

/// `[row, col]`.
pub type Position = [u8; 2];

/// An enum of the puzzle crate, repeated here so that the client's types and the schema can be derived from it.
macro_rules! puzzle_words {
    ($(#[$attribute:meta])* $name:ident { $($word:ident),+ }) => {
        wire_words! { $(#[$attribute])* pub enum $name { $($word),+ } }

        impl From<binrace_puzzle::$name> for $name {
            fn from(word: binrace_puzzle::$name) -> Self {
                match word {
                    $(binrace_puzzle::$name::$word => Self::$word,)+
                    #[allow(unreachable_patterns, reason = "not every one of these enums may grow")]
                    _ => unreachable!("this release of the protocol has no word for {word}"),
                }
            }
        }

        impl From<$name> for binrace_puzzle::$name {
            fn from(word: $name) -> Self {
                match word { $($name::$word => Self::$word),+ }
            }
        }
    };
}

puzzle_words! {
    /// How much a puzzle asks of its solver.
    Difficulty { Easy, Medium, Hard, Expert }
}

puzzle_words! {
    /// Which rules a puzzle is played by.
    #[non_exhaustive]
    Variant { Classic, Repeats, Signs }
}

puzzle_words! {
    /// A rule of the puzzle.
    #[non_exhaustive]
    Rule { Triple, Balance, Duplicate, Sign }
}

puzzle_words! {
    /// A way to deduce a cell, easiest first.
    #[non_exhaustive]
    Technique { Pair, Sandwich, Count, Sign, AvoidTriple, UniqueLine, Lookahead }
}

/// Givens and rules that have exactly one solution.
#[apply(wire_struct)]
pub struct Puzzle {
    /// The givens, a string for each row: `0`, `1`, or `.` for an empty cell.
    pub grid: Vec<String>,
    pub unique_lines: bool,
    pub signs: Vec<Sign>,
}

/// Says whether two neighbours hold the same digit.
#[apply(wire_struct)]
pub struct Sign {
    pub cells: [Position; 2],
    pub sign: SignKind,
}

/// What a sign says.
#[apply(wire_words)]
pub enum SignKind {
    #[serde(rename = "=")]
    Same,
    #[serde(rename = "x")]
    Different,
}

/// One broken rule, and the cells that break it.
#[apply(wire_struct)]
pub struct Violation {
    pub rule: Rule,
    pub cells: Vec<Position>,
}

/// One deduction.
#[apply(wire_struct)]
pub struct Step {
    pub row: u8,
    pub col: u8,
    pub value: u8,
    pub technique: Technique,
    /// The cells that force it.
    pub because: Vec<Position>,
    pub text: String,
    #[builder(default)]
    pub reason: Option<Reason>,
}

/// The engine's cells as they are sent.
pub fn positions<'a>(cells: impl IntoIterator<Item = &'a binrace_puzzle::Cell>) -> Vec<Position> {
    cells.into_iter().map(|&cell| cell.into()).collect()
}

impl From<&binrace_puzzle::Puzzle> for Puzzle {
    fn from(puzzle: &binrace_puzzle::Puzzle) -> Self {
        let sign = |sign: &binrace_puzzle::Sign| Sign {
            cells: sign.cells.map(Position::from),
            sign: match sign.kind {
                binrace_puzzle::SignKind::Same => SignKind::Same,
                binrace_puzzle::SignKind::Different => SignKind::Different,
            },
        };
        Self {
            grid: puzzle.givens().rows(),
            unique_lines: puzzle.unique_lines(),
            signs: puzzle.signs().iter().map(sign).collect(),
        }
    }
}

impl From<&binrace_puzzle::Violation> for Violation {
    fn from(violation: &binrace_puzzle::Violation) -> Self {
        Self { rule: violation.rule.into(), cells: positions(&violation.cells) }
    }
}

impl From<binrace_puzzle::Step> for Step {
    fn from(step: binrace_puzzle::Step) -> Self {
        Self {
            row: step.cell.row,
            col: step.cell.col,
            value: step.value.into(),
            technique: step.technique.into(),
            because: positions(&step.because),
            text: step.text,
            reason: Reason::of(&step.reason),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde::Serialize;
    use serde_json::to_value;

    fn assert_spelled_alike<Theirs: Copy + Serialize, Ours: From<Theirs> + Serialize>(words: &[Theirs]) {
        for &word in words {
            assert_eq!(to_value(Ours::from(word)).unwrap(), to_value(word).unwrap());
        }
    }

    #[test]
    fn every_word_of_the_engine_is_sent_under_its_own_name() {
        assert_spelled_alike::<_, super::Difficulty>(binrace_puzzle::Difficulty::ALL);
        assert_spelled_alike::<_, super::Variant>(binrace_puzzle::Variant::ALL);
        assert_spelled_alike::<_, super::Rule>(binrace_puzzle::Rule::ALL);
        assert_spelled_alike::<_, super::Technique>(binrace_puzzle::Technique::ALL);
    }
}
