//! Puzzles in JSON: our own objects, bare arrays of rows, and lists of either, on one line or many.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::block::Block;
use super::decode::MAX_BYTES;
use super::marks::{Mark, Row, characters, is_invisible, one_cell, plain};
use super::{Entry, Found, Place, ReadError};
use crate::{Draft, MAX_SIDE, Sign, Variant};

/// Collects the lines of one value. On the way it mends what Python and editors leave in JSON (other quotes, `None`,
/// comments, trailing commas), each character in its place, so that columns stay true.
#[derive(Default)]
pub(super) struct JsonScanner {
    text: String,
    start: Option<Place>,
    depth: usize,
}

impl JsonScanner {
    pub fn wants(&self, text: &str) -> bool {
        let mut visible = text.chars().map(plain).filter(|&c| !c.is_whitespace() && !is_invisible(c));
        self.start.is_some()
            || match (visible.next(), visible.next()) {
                (Some('{'), _) | (Some('['), None | Some('[' | '{')) => true,
                // A row of quoted cells, such as ["0", "."], is read as any other row.
                (Some('['), Some('"' | '\'')) => visible.take(3).all(|c| !matches!(c, '"' | '\'')),
                _ => false,
            }
    }

    pub fn take(
        &mut self,
        line: usize,
        text: &str,
        variant: Option<Variant>,
        found: &mut Found,
    ) -> Result<(), ReadError> {
        let (mut quote, mut escaped) = (None, false);
        let mut chars = (1..).zip(text.chars().skip_while(|&c| c == '\u{feff}')).peekable();
        while let Some((column, raw)) = chars.next() {
            let c = if is_invisible(raw) { ' ' } else { plain(raw) };
            if let Some(opened_by) = quote {
                let closes = !escaped && (raw == opened_by || c == plain(opened_by) && !opened_by.is_ascii());
                escaped = !escaped && raw == '\\';
                self.text.push(if closes {
                    '"'
                } else if raw == '\t' {
                    ' '
                } else {
                    raw
                });
                quote = quote.filter(|_| !closes);
                continue;
            }
            if c == '#' || c == '/' && chars.peek().is_some_and(|&(_, next)| next == '/') {
                break;
            }
            match c {
                ' ' | '\t' | ',' | ';' if self.start.is_none() => continue,
                '[' | '{' => {
                    self.start.get_or_insert(Place { line, column });
                    self.depth += 1;
                }
                _ if self.start.is_none() => {
                    return Err(Place { line, column }.error(format!("{raw:?} follows a JSON value")));
                }
                ']' | '}' => {
                    let end = self.text.trim_end().len();
                    if self.text[..end].ends_with(',') {
                        self.text.replace_range(end - 1..end, " ");
                    }
                    self.depth -= 1;
                }
                '"' | '\'' => quote = Some(raw),
                _ => {}
            }
            self.text.push(if quote.is_some() { '"' } else { c.to_ascii_lowercase() });
            if c == 'e' && self.text.ends_with("none") {
                self.text.replace_range(self.text.len() - 4.., "null");
            } else if c == 'N' && self.text.ends_with("nan") {
                self.text.replace_range(self.text.len() - 3.., " -1");
            }
            if self.depth == 0 {
                self.read(variant, found)?;
            }
        }
        match self.start {
            // No string spans lines, so this value is already beyond repair.
            Some(_) if quote.is_some() => self.finish(),
            Some(start) if self.text.len() > MAX_BYTES => Err(start
                .error(format!("this JSON value is longer than {} MiB. Write one puzzle to a line", MAX_BYTES >> 20))),
            Some(_) => {
                self.text.push('\n');
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Reports a value that is left open.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        let Some(start) = self.start else { return Ok(()) };
        self.text.truncate(self.text.trim_end().len());
        self.read(None, &mut Found::new())?;
        // Mending its quotes made it parse, but what it holds would be a guess.
        Err(start.error("a quote in this JSON value is never closed"))
    }

    fn read(&mut self, variant: Option<Variant>, found: &mut Found) -> Result<(), ReadError> {
        let Some(start) = self.start.take() else { return Ok(()) };
        let text = std::mem::take(&mut self.text);
        let mut value = JsonValue { text: &text, start, cursor: (0, start), variant };
        let items: Vec<&RawValue> = if text.starts_with('[') { value.parse(&text)? } else { Vec::new() };
        let is_puzzle = |item: &&RawValue| {
            let mut visible = item.get().chars().filter(|c| !c.is_whitespace());
            match (visible.next(), visible.next()) {
                (Some('{'), _) | (Some('['), Some('[')) => true,
                (Some('['), Some('"')) => visible.take(3).all(|c| c != '"'),
                _ => false,
            }
        };
        let puzzles = if items.first().is_some_and(is_puzzle) {
            items.iter().map(|item| item.get()).collect()
        } else {
            vec![&*text]
        };
        puzzles.into_iter().try_for_each(|puzzle| value.puzzle(puzzle).map(|entry| found.push_back(entry)))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a puzzle, with a grid")]
struct JsonPuzzle<'a> {
    #[serde(borrow)]
    grid: &'a RawValue,
    unique_lines: Option<bool>,
    signs: Option<Vec<Sign>>,
}

/// One whole value, and where each part of it stood in the input.
struct JsonValue<'a> {
    text: &'a str,
    start: Place,
    /// The last offset that was placed: parts are mostly asked for in order.
    cursor: (usize, Place),
    variant: Option<Variant>,
}

impl<'a> JsonValue<'a> {
    /// Where a slice of the text begins.
    fn place(&mut self, part: &str) -> Place {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let (from, mut place) = if offset < self.cursor.0 { (0, self.start) } else { self.cursor };
        for c in self.text[from..offset].chars() {
            place = if c == '\n' {
                Place { line: place.line + 1, column: 1 }
            } else {
                Place { column: place.column + 1, ..place }
            };
        }
        self.cursor = (offset, place);
        place
    }

    fn parse<T: Deserialize<'a>>(&mut self, part: &'a str) -> Result<T, ReadError> {
        serde_json::from_str(part).map_err(|error| {
            let line = part.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(part);
            let place = self.place(&line[line.floor_char_boundary(error.column().saturating_sub(1))..]);
            let message = error.to_string();
            let reason: String =
                message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason).chars().take(200).collect();
            place.error(format!("this is not a puzzle in JSON: {reason}"))
        })
    }

    fn puzzle(&mut self, part: &'a str) -> Result<Entry, ReadError> {
        let start = self.place(part);
        let (grid, unique_lines, signs) = if part.starts_with('{') {
            let object: JsonPuzzle = self.parse(part)?;
            (object.grid.get(), object.unique_lines, object.signs.unwrap_or_default())
        } else {
            (part, None, Vec::new())
        };
        let rows = self.list(grid)?.into_iter().map(|row| self.row(row.get())).collect::<Result<Vec<_>, _>>()?;
        if rows.is_empty() {
            return Err(self.place(grid).error("the grid has no rows"));
        }
        let entry = Block::default().entry(rows)?;
        let unique_lines = unique_lines.or(self.variant.map(Variant::unique_lines)).unwrap_or(signs.is_empty());
        let draft = Draft::new(entry.draft.givens, unique_lines, signs).map_err(|error| start.error(error))?;
        Ok(Entry { draft, line: start.line, ..entry })
    }

    fn list(&mut self, part: &'a str) -> Result<Vec<&'a RawValue>, ReadError> {
        let items: Vec<&RawValue> = self.parse(part)?;
        match items.get(usize::from(MAX_SIDE)) {
            Some(extra) => Err(self
                .place(extra.get())
                .error(format!("a side of the grid is longer than {MAX_SIDE}, but each must be 4 to {MAX_SIDE}"))),
            None => Ok(items),
        }
    }

    /// A string of cells, or an array of them.
    fn row(&mut self, part: &'a str) -> Result<Row, ReadError> {
        let line = self.place(part).line;
        let marks = if part.starts_with('"') {
            self.string(part)?
        } else {
            self.list(part)?.into_iter().map(|cell| self.cell(cell.get())).collect::<Result<_, _>>()?
        };
        let row = Row::new(line, marks);
        match row.marks.iter().position(|mark| super::marks::is_sign(mark.symbol)) {
            Some(index) => Err(row.stray_error(index)),
            None => Ok(row),
        }
    }

    fn string(&mut self, part: &'a str) -> Result<Vec<Mark>, ReadError> {
        let (quote, text) = (self.place(part), self.parse::<String>(part)?);
        let start: String = text.chars().take(4 * usize::from(MAX_SIDE)).collect();
        Ok(characters(&start).into_iter().map(|mark| Mark { column: quote.column + mark.column, ..mark }).collect())
    }

    fn cell(&mut self, part: &'a str) -> Result<Mark, ReadError> {
        let place = self.place(part);
        let word =
            if part.starts_with('"') { self.string(part)? } else { characters(&part[..part.floor_char_boundary(32)]) };
        let symbol = if word.is_empty() { Some('.') } else { one_cell(&word).map(|mark| mark.symbol) };
        match symbol.filter(|&symbol| super::marks::is_symbol(symbol)) {
            Some(symbol) => Ok(Mark { symbol, column: place.column }),
            None => Err(place.error("this is not a cell, which is 0, 1 or null")),
        }
    }
}
