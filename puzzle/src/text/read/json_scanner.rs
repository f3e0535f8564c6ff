//! Finds each JSON value among the lines, on one or on many.

use super::decode::MAX_BYTES;
use super::marks::{is_invisible, plain};
use super::{Found, Place, ReadError, json_value};
use crate::Variant;

/// Collects the lines of one value. On the way it mends what Python and editors leave in JSON (other quotes, `None`,
/// comments, trailing commas), each character in its place, so that columns stay true.
#[derive(Default)]
pub(super) struct JsonScanner {
    text: String,
    start: Option<Place>,
    depth: usize,
}

impl JsonScanner {
    pub fn is_open(&self) -> bool {
        self.start.is_some()
    }

    /// Whether this line begins a value, or continues one.
    pub fn wants(&self, text: &str) -> bool {
        let mut visible = text.chars().map(plain).filter(|&c| !c.is_whitespace() && !is_invisible(c));
        self.is_open()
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
        json_value::read(&text, start, variant, found)
    }
}
