//! Leads the decoder's lines to the gatherer, and ends the reading at the first fault.

use std::collections::VecDeque;

use super::decode::Decoder;
use super::gather::Gatherer;
use super::{Entry, Place, ReadError, ReadErrorKind, unread};
use crate::Variant;

/// A file that goes on this long without a puzzle is taken to hold no more.
const MAX_LINES_WITHOUT_PUZZLE: usize = 1_000_000;
/// Of the lines since the last puzzle, this many are kept to explain a refusal, and this many bytes of each.
const KEPT: usize = 256;

/// A [`Reader`](super::Reader) whose trial solutions can be stopped.
pub(in crate::text) struct Stream<K> {
    decoder: Decoder,
    gatherer: Gatherer<K>,
    /// The error that ends the reading, once the puzzles before it are out.
    failure: Option<ReadError>,
    ended: bool,
    last_puzzle_line: Option<usize>,
    recent_lines: VecDeque<(usize, String)>,
}

impl<K: FnMut() -> bool> Stream<K> {
    /// Once `keep_going` has said false, what comes out may be a misreading.
    pub fn new(variant: Option<Variant>, keep_going: K) -> Self {
        let gatherer = Gatherer::new(variant, keep_going);
        Stream {
            decoder: Decoder::default(),
            gatherer,
            failure: None,
            ended: false,
            last_puzzle_line: None,
            recent_lines: VecDeque::new(),
        }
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
        // Signs may be listed under the last puzzle, so it waits while there are more lines to read.
        while !self.ended && self.gatherer.found.len() < 2 {
            let taken = match self.decoder.next_line() {
                Some(line) => line.and_then(|(line, text)| self.take(line, text)),
                None if self.decoder.is_finished() => self.end(),
                None if self.gatherer.is_listing_signs() => return None,
                None => break,
            };
            if let Err(error) = taken {
                if self.gatherer.is_listing_signs() {
                    self.gatherer.found.pop_back();
                }
                (self.ended, self.failure) = (true, Some(self.explain(error)));
            }
        }
        let Some(entry) = self.gatherer.found.pop_front() else { return self.failure.take().map(Err) };
        self.last_puzzle_line = Some(entry.line);
        Some(Ok(entry))
    }

    fn take(&mut self, line: usize, mut text: String) -> Result<(), ReadError> {
        if line > self.last_puzzle_line.unwrap_or(0) + MAX_LINES_WITHOUT_PUZZLE {
            return Err(Place { line, column: 1 }.error(format!("{MAX_LINES_WITHOUT_PUZZLE} lines hold no puzzle")));
        }
        let taken = self.gatherer.take(line, &text);
        if !text.trim().is_empty() {
            text.truncate(text.floor_char_boundary(KEPT));
            text.shrink_to(2 * KEPT);
            self.recent_lines.push_back((line, text));
            self.recent_lines.drain(..self.recent_lines.len().saturating_sub(KEPT));
        }
        taken
    }

    fn end(&mut self) -> Result<(), ReadError> {
        self.ended = true;
        self.gatherer.finish()?;
        match self.recent_lines.front() {
            _ if self.has_found_any() => Ok(()),
            Some(&(line, _)) => Err(Place { line, column: 1 }
                .error(format!("this looks like words or comments, with no grid among them. {}", unread::WRITE_ROWS))
                .of_kind(ReadErrorKind::NoGrid)),
            None => Err(ReadError::empty()),
        }
    }

    fn has_found_any(&self) -> bool {
        self.last_puzzle_line.is_some() || !self.gatherer.found.is_empty()
    }

    /// Says what form the text is in, if a line shows that: the faulty one, or any in a text that held no puzzle.
    fn explain(&self, error: ReadError) -> ReadError {
        let describe = |(line, text): &(usize, String)| {
            let reason = unread::other_form(text);
            let reason = reason.or_else(|| unread::odd_line(text).filter(|_| *line == error.line && error.is_vague))?;
            Some(Place { line: *line, column: 1 }.error(reason))
        };
        let suspects = self.recent_lines.iter().filter(|(line, _)| *line == error.line || !self.has_found_any());
        suspects.rev().filter_map(describe).last().unwrap_or(error)
    }
}
