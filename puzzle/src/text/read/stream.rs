//! Leads the decoder's lines to the gatherer, and ends the reading at the first fault.

use super::decode::Decoder;
use super::gather::Gatherer;
use super::{Entry, Place, ReadError};
use crate::Variant;

/// A file that goes on this long without a puzzle is taken to hold no more.
const MAX_LINES_WITHOUT_PUZZLE: usize = 1_000_000;

/// A [`Reader`](super::Reader) whose trial solutions can be stopped.
pub(in crate::text) struct Stream<K> {
    decoder: Decoder,
    gatherer: Gatherer<K>,
    /// The error that ends the reading, once the puzzles before it are out.
    failure: Option<ReadError>,
    ended: bool,
    last_puzzle_line: Option<usize>,
}

impl<K: FnMut() -> bool> Stream<K> {
    /// Once `keep_going` has said false, what comes out may be a misreading.
    pub fn new(variant: Option<Variant>, keep_going: K) -> Self {
        let gatherer = Gatherer::new(variant, keep_going);
        Stream { decoder: Decoder::default(), gatherer, failure: None, ended: false, last_puzzle_line: None }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        if !self.ended && !self.decoder.is_finished() {
            self.decoder.feed(bytes);
        }
    }

    pub fn finish(&mut self) {
        self.decoder.finish();
    }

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
