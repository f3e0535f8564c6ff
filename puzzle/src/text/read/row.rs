//! Splits a line's marks into the cells of a row, however they are spaced, quoted or framed.

use super::marks::{EMPTY, Mark, is_sign, is_symbol, one_cell, trim};
use super::sign_list::ListedSign;
use super::{Place, ReadError, ReadErrorKind};

/// A line, as the row of cells that it may be.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    pub marks: Vec<Mark>,
    /// Whether separators part its fields, as in a spreadsheet.
    pub sheet: bool,
    /// The length of its groups, if it is four or more equal groups of four or more cells.
    pub group: Option<usize>,
    /// The same line, as the listed sign that it may be.
    pub as_sign: Option<ListedSign>,
}

impl Row {
    pub fn new(line: usize, marks: Vec<Mark>) -> Row {
        Row { line, marks, sheet: false, group: None, as_sign: None }
    }

    /// Takes the line as a list in brackets, a framed row, a spreadsheet's fields, or words.
    pub fn split(line: usize, characters: &[Mark]) -> Row {
        let characters = match trim(characters, " \t,;") {
            [Mark { symbol: '[', .. }, inner @ .., Mark { symbol: ']', .. }] => inner,
            _ => characters,
        };
        Row::split_fields(line, characters, true)
    }

    fn split_fields(line: usize, characters: &[Mark], may_unwrap: bool) -> Row {
        let has = |marks: &[Mark], symbol| fields(marks, symbol).len() > 1;
        let (characters, separator) = match trim(characters, " \t") {
            [Mark { symbol: '|', .. }, inner @ .., Mark { symbol: '|', .. }] if !has(inner, '|') => {
                return Row::new(line, inner.to_vec());
            }
            [Mark { symbol: '|', .. }, inner @ .., Mark { symbol: '|', .. }] => (inner, Some('|')),
            _ => (characters, [';', ',', '\t', '|'].into_iter().find(|&symbol| has(characters, symbol))),
        };
        let fields = separator.map_or_else(|| vec![(characters, 1)], |separator| fields(characters, separator));
        let fields: Vec<_> = fields.into_iter().map(|(field, column)| (trim(field, " \t\"'"), column)).collect();

        // A spreadsheet may hold a whole row in one of its cells.
        let mut filled = fields.iter().map(|(field, _)| *field).filter(|field| !field.is_empty());
        if let (Some(only), None) = (filled.next(), filled.next())
            && (separator.is_none() || only.len() >= 4 && one_cell(only).is_none())
        {
            let unwrap = may_unwrap && only.len() < characters.len();
            return if unwrap { Row::split_fields(line, only, false) } else { Row::split_words(line, only) };
        }
        let mut marks = Vec::new();
        for (field, column) in fields {
            match one_cell(field) {
                Some(mark) => marks.push(mark),
                None if field.is_empty() => marks.push(Mark { symbol: EMPTY, column }),
                None => marks.extend(field.iter().filter(|mark| mark.symbol != ' ')),
            }
        }
        Row { sheet: separator.is_some(), ..Row::new(line, marks) }
    }

    fn split_words(line: usize, characters: &[Mark]) -> Row {
        let split = |apart: &str| -> Vec<&[Mark]> {
            characters.split(|mark| apart.contains(mark.symbol)).filter(|word| !word.is_empty()).collect()
        };
        let slashed = split(" \t/");
        if slashed.len() >= 4 && slashed[0].len() >= 4 && slashed.iter().all(|word| word.len() == slashed[0].len()) {
            return Row { group: Some(slashed[0].len()), ..Row::new(line, slashed.concat()) };
        }
        let words = split(" \t");
        let cells: Option<Vec<Mark>> = words.iter().map(|word| one_cell(trim(word, "\"'"))).collect();
        // One word that is not a cell must not make each -1 beside it count as two.
        let spaced = words.len() >= 4 && words.iter().any(|word| word.len() == 1) || cells.is_some();
        let marks = words.iter().flat_map(|word| match one_cell(trim(word, "\"'")) {
            Some(mark) if spaced && words.len() > 2 => vec![mark],
            _ => word.to_vec(),
        });
        Row::new(line, marks.collect())
    }

    /// How many of its marks are cells.
    pub fn width(&self) -> usize {
        self.marks.iter().filter(|mark| !is_sign(mark.symbol)).count()
    }

    pub fn is_all(&self, symbol: char) -> bool {
        self.marks.iter().all(|mark| mark.symbol == symbol)
    }

    pub fn has(&self, symbols: &[char]) -> bool {
        self.marks.iter().any(|mark| symbols.contains(&mark.symbol))
    }

    /// Where a mark stands. Past the last, it is the column after it.
    pub fn place(&self, index: usize) -> Place {
        let after_last = || self.marks.last().map_or(1, |mark| mark.column + 1);
        Place { line: self.line, column: self.marks.get(index).map_or_else(after_last, |mark| mark.column) }
    }

    pub fn first_stray(&self) -> Option<usize> {
        self.marks.iter().position(|mark| !is_symbol(mark.symbol))
    }

    pub fn stray_error(&self, index: usize) -> ReadError {
        let found = self.marks.get(index).map_or(' ', |mark| mark.symbol);
        self.place(index)
            .vague_error(format!("{found:?} is not a cell. A row holds 0, 1 and a dot for each blank"))
            .of_kind(ReadErrorKind::NotACell)
    }

    /// For a line that would pass as a title, but for the grid beside it.
    pub fn misfit_error(&self) -> ReadError {
        let index = self.first_stray().unwrap_or(0);
        let found = self.marks.get(index).map_or(' ', |mark| mark.symbol);
        self.place(index)
            .error(format!("the grid beside this line lacks a row, but this is none: {found:?} is not a cell"))
            .of_kind(ReadErrorKind::NotACell)
    }
}

/// The parts between separators that are outside quotes, each with the column where it starts.
fn fields(marks: &[Mark], separator: char) -> Vec<(&[Mark], usize)> {
    let (mut fields, mut start, mut column, mut quoted) = (Vec::new(), 0, 1, false);
    for (index, mark) in marks.iter().enumerate() {
        quoted ^= mark.symbol == '"';
        if mark.symbol == separator && !quoted {
            fields.push((&marks[start..index], column));
            (start, column) = (index + 1, mark.column + 1);
        }
    }
    fields.push((&marks[start..], column));
    fields
}
