//! Works out what a grid's characters mean: which is 0, which is 1 and which is blank.

use super::marks::{BLANKS, LONE_BLANKS, Mark};
use super::row::Row;
use super::{ReadError, ReadErrorKind};
use crate::text::Symbols;
use crate::text::symbols::PAIRS;
use crate::{Cell, Grid, rules};

const DIGITS: [char; 3] = ['0', '1', '2'];

/// How often each character occurs, in upper case.
struct Tally(Vec<(char, usize)>);

impl Tally {
    fn of(rows: &[Row]) -> Tally {
        let mut counts: Vec<(char, usize)> = Vec::new();
        for symbol in rows.iter().flat_map(|row| &row.marks).map(|mark| mark.symbol.to_ascii_uppercase()) {
            match counts.iter_mut().find(|(seen, _)| *seen == symbol) {
                Some((_, count)) => *count += 1,
                None => counts.push((symbol, 1)),
            }
        }
        Tally(counts)
    }

    fn count(&self, symbols: &[char]) -> usize {
        self.0.iter().filter(|(symbol, _)| symbols.contains(symbol)).map(|(_, count)| count).sum()
    }

    /// The pair that explains the most cells, and of equals the first.
    fn likeliest_pair(&self) -> [char; 2] {
        let [noughts, crosses, digits, blanks] = [&['O'][..], &['X'], &DIGITS, &BLANKS].map(|these| self.count(these));
        // An x beside digits is a blank, however many there are of it.
        let x_is_blank = noughts < digits && blanks < crosses || noughts + blanks == 0;
        let explained = |pair: &[char; 2]| if *pair == ['O', 'X'] && x_is_blank { 0 } else { self.count(pair) };
        PAIRS.into_iter().rev().max_by_key(explained).unwrap_or(PAIRS[0])
    }

    /// The `x`, `?` or `*` that outnumbers the usual blanks.
    fn lone_blank(&self, pair: [char; 2]) -> Option<char> {
        let candidates = LONE_BLANKS.into_iter().filter(|blank| !pair.contains(blank));
        candidates.max_by_key(|&blank| self.count(&[blank])).filter(|&blank| self.count(&[blank]) > self.count(&BLANKS))
    }
}

/// Reads rows that are of one length, and of an allowed size.
pub(super) fn read(rows: &[Row]) -> Result<(Grid, Symbols), ReadError> {
    let tally = Tally::of(rows);
    let pair = tally.likeliest_pair();
    let lone_blank = tally.lone_blank(pair);

    let (zeros, twos) = (tally.count(&['0']), tally.count(&['2']));
    let only_digits = pair[1] == '1' && lone_blank.is_none() && tally.count(&BLANKS) == 0;
    let three_digits = only_digits && zeros > 0 && twos > 0;
    // So many 2s cannot all be givens.
    let two_is_blank = only_digits && zeros == 0 && 3 * twos > 2 * tally.count(&DIGITS);

    let is_known = |mark: &Mark| {
        let symbol = mark.symbol.to_ascii_uppercase();
        pair.contains(&symbol)
            || BLANKS.contains(&symbol)
            || lone_blank == Some(symbol)
            || (three_digits || two_is_blank) && DIGITS.contains(&symbol)
    };
    for row in rows {
        if let Some(index) = row.marks.iter().position(|mark| !is_known(mark)) {
            let (found, [zero, one], blank) = (row.marks[index].symbol, pair, lone_blank.unwrap_or('.'));
            let reason =
                format!("{found:?} is not a cell of this grid, which is written in {zero}, {one} and {blank:?}");
            return Err(row.place(index).error(reason).of_kind(ReadErrorKind::NotACell));
        }
    }
    if three_digits {
        return with_a_digit_for_blank(rows);
    }
    let symbols = if two_is_blank { Symbols::default() } else { in_the_case_written(pair, rows) };
    Ok((grid(rows, symbols), symbols))
}

fn in_the_case_written(pair: [char; 2], rows: &[Row]) -> Symbols {
    let mut written = rows.iter().flat_map(|row| &row.marks).map(|mark| mark.symbol);
    let lower_case = written.find(|symbol| pair.contains(&symbol.to_ascii_uppercase())).is_some_and(char::is_lowercase);
    Symbols(if lower_case { pair.map(|symbol| symbol.to_ascii_lowercase()) } else { pair })
}

/// With 0, 1 and 2 all present, the blank is whichever of 2 and 0 leaves givens that keep the rules.
fn with_a_digit_for_blank(rows: &[Row]) -> Result<(Grid, Symbols), ReadError> {
    let readings = [PAIRS[0], PAIRS[1]].map(|pair| (grid(rows, Symbols(pair)), Symbols(pair)));
    let mut legal = readings.into_iter().filter(|(grid, _)| rules::violations(grid, false, &[]).is_empty());
    let outcome = match (legal.next(), legal.next()) {
        (Some(only), None) => return Ok(only),
        (None, _) => "the givens break a rule in both readings",
        _ => "the givens keep the rules in both readings",
    };
    // The rarer of the two is where a slip would be.
    let places = |symbol| {
        let found = rows.iter().flat_map(move |row| {
            (0..row.marks.len()).filter(move |&index| row.marks[index].symbol == symbol).map(|index| row.place(index))
        });
        found.collect::<Vec<_>>()
    };
    let rarer = [places('2'), places('0')].into_iter().min_by_key(Vec::len).and_then(|places| places.first().copied());
    Err(rarer.unwrap_or(rows[0].place(0)).error(format!(
        "the grid has 0, 1 and 2, so either 2 is the blank or 0 is the blank, and {outcome}. Write each blank as a dot"
    )).of_kind(ReadErrorKind::Blanks))
}

fn grid(rows: &[Row], symbols: Symbols) -> Grid {
    let mut grid = Grid::blank(rows[0].marks.len() as u8, rows.len() as u8);
    for (row, marks) in (0..).zip(rows) {
        for (col, mark) in (0..).zip(&marks.marks) {
            grid.set(Cell { row, col }, symbols.digit(mark.symbol));
        }
    }
    grid
}
