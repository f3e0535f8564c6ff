//! Reads puzzles from a stream of bytes, in whatever form they are written.
//!
//! Bytes become lines (`decode`), a line becomes marks (`marks`) and gets a kind (`classify`), rows gather into blocks
//! (`gather`), and a block becomes drafts (`block`). JSON has a path of its own.

mod alphabet;
mod block;
mod classify;
mod decode;
mod drawn;
mod gather;
mod json;
mod marks;
mod run_lengths;
mod sheet;

use std::collections::VecDeque;
use std::fmt;

use decode::Decoder;
use gather::Gatherer;
pub(super) use marks::Mark;

use super::Symbols;
use crate::{Draft, Variant};

/// A file that goes on this long without a puzzle is taken to hold no more.
const MAX_LINES_WITHOUT_PUZZLE: usize = 1_000_000;

/// One puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    pub draft: Draft,
    pub symbols: Symbols,
    /// Where it starts, counted from 1.
    pub line: usize,
}

/// What could not be read, and where. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
#[non_exhaustive]
pub struct ReadError {
    pub line: usize,
    pub column: usize,
    reason: String,
}

impl ReadError {
    pub(super) fn no_puzzle() -> ReadError {
        Place { line: 1, column: 1 }
            .error("there is no puzzle. Write each row on a line, with 0, 1 and dots for blanks")
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, reason: impl fmt::Display) -> ReadError {
        ReadError { line: self.line, column: self.column, reason: reason.to_string() }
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
pub struct Reader {
    decoder: Decoder,
    gatherer: Gatherer,
    /// The error that ends the reading, once the puzzles before it are out.
    failure: Option<ReadError>,
    ended: bool,
    last_puzzle_line: Option<usize>,
}

/// The puzzles that are whole, in order.
type Found = VecDeque<Entry>;

impl Reader {
    /// `variant` counts for each puzzle that does not say whether lines may repeat. Without it, such a puzzle is
    /// classic unless it has signs.
    pub fn new(variant: Option<Variant>) -> Reader {
        let gatherer = Gatherer::new(variant);
        Reader { decoder: Decoder::default(), gatherer, failure: None, ended: false, last_puzzle_line: None }
    }

    /// Adds input. Memory stays bounded if [`Reader::next_entry`] is drained between calls.
    pub fn feed(&mut self, bytes: &[u8]) {
        if !self.ended {
            self.decoder.feed(bytes);
        }
    }

    /// Says that no more input will come.
    pub fn finish(&mut self) {
        self.decoder.finish();
    }

    /// The next puzzle. `None` if it needs more input, or if there are no more. Nothing follows an error, and input
    /// with no puzzle at all is one.
    pub fn next_entry(&mut self) -> Option<Result<Entry, ReadError>> {
        loop {
            if let Some(entry) = self.gatherer.found.pop_front() {
                self.last_puzzle_line = Some(entry.line);
                return Some(Ok(entry));
            }
            if self.ended {
                return self.failure.take().map(Err);
            }
            let taken = match self.decoder.next_line() {
                Some(Ok((line, _))) if line > self.last_puzzle_line.unwrap_or(0) + MAX_LINES_WITHOUT_PUZZLE => {
                    Err(Place { line, column: 1 }.error(format!("{MAX_LINES_WITHOUT_PUZZLE} lines hold no puzzle")))
                }
                Some(line) => line.and_then(|(line, text)| self.gatherer.take(line, &text)),
                None if self.decoder.is_finished() => {
                    self.ended = true;
                    self.gatherer.finish().and_then(|()| {
                        let any = self.last_puzzle_line.is_some() || !self.gatherer.found.is_empty();
                        any.then_some(()).ok_or_else(ReadError::no_puzzle)
                    })
                }
                None => return None,
            };
            if let Err(error) = taken {
                (self.ended, self.failure) = (true, Some(error));
            }
        }
    }
}
