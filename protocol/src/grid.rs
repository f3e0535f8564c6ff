//! Puzzles, and the words that describe them.

use macro_rules_attribute::apply;

/// `[row, col]`.
pub type Position = [u8; 2];

/// An enum of the puzzle crate, repeated here so that the client's types and the schema can be derived from it.
macro_rules! puzzle_words {
    ($name:ident { $($word:ident),+ }) => {
        wire_words! { pub enum $name { $($word),+ } }

        impl From<binrace_puzzle::$name> for $name {
            fn from(word: binrace_puzzle::$name) -> Self {
                match word { $(binrace_puzzle::$name::$word => Self::$word),+ }
            }
        }

        impl From<$name> for binrace_puzzle::$name {
            fn from(word: $name) -> Self {
                match word { $($name::$word => Self::$word),+ }
            }
        }
    };
}

puzzle_words!(Difficulty { Easy, Medium, Hard, Expert });
puzzle_words!(Variant { Classic, Repeats, Signs });
puzzle_words!(Rule { Triple, Balance, Duplicate, Sign });
puzzle_words!(Technique { Pair, Sandwich, Count, Sign, AvoidTriple, UniqueLine, Lookahead });

#[apply(wire_struct)]
pub struct Puzzle {
    /// The givens, a string for each row: `0`, `1`, or `.` for an empty cell.
    pub grid: Vec<String>,
    pub unique_lines: bool,
    pub signs: Vec<Sign>,
}

#[apply(wire_struct)]
pub struct Sign {
    pub cells: [Position; 2],
    pub sign: SignKind,
}

#[apply(wire_words)]
pub enum SignKind {
    #[serde(rename = "=")]
    Same,
    #[serde(rename = "x")]
    Different,
}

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
}

pub fn positions<'a>(cells: impl IntoIterator<Item = &'a binrace_puzzle::Cell>) -> Vec<Position> {
    cells.into_iter().map(|cell| [cell.row, cell.col]).collect()
}

impl From<&binrace_puzzle::Puzzle> for Puzzle {
    fn from(puzzle: &binrace_puzzle::Puzzle) -> Self {
        let sign = |sign: &binrace_puzzle::Sign| Sign {
            cells: sign.cells.map(|cell| [cell.row, cell.col]),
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
        }
    }
}
