//! Works out what a grid's characters mean: which is 0, which is 1 and which is blank.

use super::ReadError;
use super::marks::{BLANKS, LONE_BLANKS, Mark, Row};
use crate::text::Symbols;
use crate::text::symbols::PAIRS;
use crate::{Cell, Grid, rules};

/// Reads rows that are of one length, and of an allowed size.
pub(super) fn read(rows: &[Row]) -> Result<(Grid, Symbols), ReadError> {
    let marks = || rows.iter().flat_map(|row| &row.marks);
    let mut tally: Vec<(char, usize)> = Vec::new();
    for symbol in marks().map(|mark| mark.symbol.to_ascii_uppercase()) {
        match tally.iter_mut().find(|(seen, _)| *seen == symbol) {
            Some((_, count)) => *count += 1,
            None => tally.push((symbol, 1)),
        }
    }
    let count = |symbols: &[char]| -> usize {
        tally.iter().filter(|(symbol, _)| symbols.contains(symbol)).map(|(_, count)| count).sum()
    };
    let blanks = count(&BLANKS);

    // An x beside digits is a blank, however many there are of it.
    let digits = count(&['0', '1', '2']);
    let score = |pair: &[char; 2]| match pair {
        ['O', 'X'] if count(&['O']) < digits && blanks < count(&['X']) || count(&['O']) + blanks == 0 => 0,
        _ => count(pair),
    };
    let mut pair = PAIRS.into_iter().rev().max_by_key(score).unwrap_or(PAIRS[0]);
    let lone_blank = LONE_BLANKS.into_iter().filter(|blank| !pair.contains(blank)).max_by_key(|&blank| count(&[blank]));
    let lone_blank = lone_blank.filter(|&blank| count(&[blank]) > blanks);

    let digit_is_blank = pair[1] == '1' && lone_blank.is_none() && blanks == 0;
    let mostly_twos = count(&['0']) == 0 && 3 * count(&['2']) > 2 * digits;
    let digit_is_blank = digit_is_blank && (count(&['0']) > 0 && count(&['2']) > 0 || mostly_twos);

    let is_known = |mark: &Mark| {
        let symbol = mark.symbol.to_ascii_uppercase();
        pair.contains(&symbol)
            || BLANKS.contains(&symbol)
            || lone_blank == Some(symbol)
            || digit_is_blank && matches!(symbol, '0' | '2')
    };
    for row in rows {
        if let Some(index) = row.marks.iter().position(|mark| !is_known(mark)) {
            let (found, [zero, one], blank) = (row.marks[index].symbol, pair, lone_blank.unwrap_or('.'));
            let reason =
                format!("{found:?} is not a cell of this grid, which is written in {zero}, {one} and {blank:?}");
            return Err(row.place(index).error(reason));
        }
    }
    if digit_is_blank && !mostly_twos {
        return with_a_digit_for_blank(rows);
    }
    if digit_is_blank {
        pair = PAIRS[0];
    }
    let lower_case = marks()
        .find(|mark| pair.contains(&mark.symbol.to_ascii_uppercase()))
        .is_some_and(|mark| mark.symbol.is_lowercase());
    let symbols = Symbols(if lower_case { pair.map(|symbol| symbol.to_ascii_lowercase()) } else { pair });
    Ok((grid(rows, symbols), symbols))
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
    )))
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
