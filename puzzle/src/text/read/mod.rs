//! Reads puzzles from a stream of bytes, in whatever form they are written.
//!
//! Bytes become lines (`decode`). A line becomes marks (`marks`), gets a kind (`classify`) and may be a `row`. Rows
//! gather into blocks (`gather`), a block is cut into grids (`cut`, `sheet`), and each grid becomes an `entry`, to which
//! a `sign_list` may add. JSON has a path of its own. `unread` names the forms that are refused.

mod alphabet;
mod block;
mod classify;
mod cut;
mod decode;
mod drawn;
mod entry;
mod gather;
mod json_keys;
mod json_scanner;
mod json_value;
mod marks;
mod row;
mod run_lengths;
mod sheet;
mod sign_list;
mod spaced;
mod stream;
mod trial;
mod unread;
mod unruly_id;

use std::collections::VecDeque;
use std::fmt;

pub(super) use stream::Stream;

use super::Symbols;
use crate::{Draft, Variant};

/// One puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its givens and rules.
    pub draft: Draft,
    /// How it wrote 0 and 1.
    pub symbols: Symbols,
    /// Where it starts, counted from 1.
    pub line: usize,
}

/// What could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
#[non_exhaustive]
pub struct ReadError {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What sort of fault it is.
    pub kind: ReadErrorKind,
    reason: String,
    /// The reason says only that the line is no row, or the rows no grid. The line itself may show a better one.
    is_vague: bool,
}

/// The common faults in a text, for saying them in another language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The text holds no grid.
    NoGrid,
    /// A character in a row is no cell.
    NotACell,
    /// A row is longer or shorter than the others.
    UnevenRows,
    /// A side is out of range.
    Size,
    /// It is unclear which cells are blank.
    Blanks,
    /// A sign is misplaced, or its place is unclear.
    Sign,
    /// Any other.
    Other,
}

impl ReadError {
    fn of_kind(self, kind: ReadErrorKind) -> ReadError {
        ReadError { kind, ..self }
    }

    pub(super) fn empty() -> ReadError {
        Place { line: 1, column: 1 }
            .error(format!("the text is empty. {}", unread::WRITE_ROWS))
            .of_kind(ReadErrorKind::NoGrid)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, reason: impl fmt::Display) -> ReadError {
        ReadError {
            line: self.line,
            column: self.column,
            kind: ReadErrorKind::Other,
            reason: reason.to_string(),
            is_vague: false,
        }
    }

    fn vague_error(self, reason: impl fmt::Display) -> ReadError {
        ReadError { is_vague: true, ..self.error(reason) }
    }
}

/// Takes bytes in pieces of any size, and gives back each puzzle as soon as it is whole.
///
/// ```
/// let mut reader = binrace_puzzle::Reader::new(None);
/// reader.feed(b"Tuesday\r\n;0;;\r\n1;;;\r\n;;0;\r\n1;;0;\r\n");
/// reader.finish();
///
/// let entry = reader.next_entry().expect("a puzzle")?;
/// assert_eq!(entry.draft.givens().rows(), [".0..", "1...", "..0.", "1.0."]);
/// # Ok::<(), binrace_puzzle::ReadError>(())
/// ```
pub struct Reader(Stream<fn() -> bool>);

/// The puzzles that are whole, in order.
type Found = VecDeque<Entry>;

impl Reader {
    /// `variant` counts for each puzzle that does not say whether lines may repeat. Without it, such a puzzle is
    /// classic unless it has signs.
    pub fn new(variant: Option<Variant>) -> Reader {
        Reader(Stream::new(variant, || true))
    }

    /// Adds input. Memory stays bounded if [`Reader::next_entry`] is drained between calls.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.0.feed(bytes);
    }

    /// Says that no more input will come. Any that does is ignored.
    pub fn finish(&mut self) {
        self.0.finish();
    }

    /// The next puzzle. `None` if it needs more input, or if there are no more. Nothing follows an error, and input
    /// with no puzzle at all is one.
    pub fn next_entry(&mut self) -> Option<Result<Entry, ReadError>> {
        self.0.next_entry()
    }
}
