//! The reader on files whose traits are combined at random, on such files with one fault, and on noise.

use binrace_puzzle::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{generate, read, read_in_pieces, seeded};

#[derive(Clone, Debug)]
struct Style {
    symbols: [&'static str; 2],
    blank: &'static str,
    separator: &'static str,
    /// What is put around each cell, before each row, and after it.
    quote: &'static str,
    edges: [&'static str; 2],
    heading: &'static str,
    between: &'static str,
}

fn styles() -> impl Strategy<Value = Style> {
    let symbols =
        select(&[["0", "1"], ["0", "1"], ["O", "X"], ["o", "x"], ["2", "1"], ["T", "V"], ["s", "m"], ["○", "●"]]);
    let blanks = select(&[".", "-", "_", "·", "x", "-1", "", "", " ", "2", "0"]);
    let edges = select(&[["", ""], ["", ""], ["  ", " "], ["|", "|"], ["", "SEPARATOR"]]);
    let headings = select(&[
        "",
        "",
        "Puzzle 7 (hard)\n",
        "Rätsel 10\n\n",
        "# note\n",
        "W H\n",
        "WxH\n",
        "Day 1\n# a\nH W\n",
        "Title;\n;\n",
    ]);
    let between = select(&["\n", "\n\n", " \n", ";\n"]);
    (symbols, blanks, select(&["", " ", ",", ";", "\t", ", "]), select(&["", "", "\""]), edges, headings, between)
        .prop_map(|(symbols, blank, separator, quote, edges, heading, between)| Style {
            symbols,
            blank,
            separator,
            quote,
            edges,
            heading,
            between,
        })
        .prop_filter("nobody could read it", |style| {
            let (sheet, framed) = (style.is_sheet(), style.edges[0] == "|");
            let blank_is_clear = match style.blank {
                "x" => style.symbols[1] == "1",
                "-1" => !style.separator.is_empty() && !framed,
                "" => sheet,
                " " => framed && style.separator.is_empty(),
                "2" => style.symbols == ["0", "1"],
                "0" => style.symbols == ["2", "1"],
                _ => true,
            };
            let only_for_sheets = !style.quote.is_empty()
                || style.edges[1] == "SEPARATOR"
                || [style.heading, style.between].concat().contains(';');
            blank_is_clear && if sheet { !framed } else { !only_for_sheets }
        })
}

impl Style {
    fn is_sheet(&self) -> bool {
        self.separator.contains([',', ';', '\t'])
    }

    fn row(&self, cells: &[&str]) -> String {
        let cells: Vec<String> = cells.iter().map(|cell| [self.quote, cell, self.quote].concat()).collect();
        [self.edges[0], &cells.join(self.separator), &self.edges[1].replace("SEPARATOR", self.separator), "\n"].concat()
    }

    fn cells(&self, grid: &Grid) -> Vec<Vec<&'static str>> {
        let symbol = |cell| grid.get(cell).map_or(self.blank, |digit| self.symbols[usize::from(u8::from(digit))]);
        (0..grid.height()).map(|row| (0..grid.width()).map(|col| symbol(Cell { row, col })).collect()).collect()
    }

    /// Fills in the size, and widens each `;` to the rest of a spreadsheet's row.
    fn line(&self, template: &str, grid: &Grid) -> String {
        let rest = self.separator.repeat(usize::from(grid.width()) - usize::from(self.edges[1] != "SEPARATOR"));
        template.replace('W', &grid.width().to_string()).replace('H', &grid.height().to_string()).replace(';', &rest)
    }

    /// Where blanks are empty fields, a margin beside a rectangle or an empty row can leave two readings that solve.
    fn hides_an_edge(&self, grids: &[Grid]) -> bool {
        let has_empty_edge = |grid: &Grid| {
            let rows = grid.rows();
            [&rows[0], &rows[rows.len() - 1]].iter().any(|row| !row.contains(['0', '1']))
        };
        let (gap_above, gap_below) = (self.heading.contains(';'), self.between.contains(';') && grids.len() > 1);
        let (width, height) = (grids[0].width(), grids[0].height());
        let unclear_edge = (gap_below || width % 2 == 1) && grids.iter().any(has_empty_edge);
        self.blank.is_empty() && (unclear_edge || width != height && (gap_above || gap_below))
    }

    fn write(&self, grids: &[Grid]) -> String {
        let one = |grid| {
            self.line(self.heading, grid) + &self.cells(grid).iter().map(|row| self.row(row)).collect::<String>()
        };
        grids.iter().map(one).collect::<Vec<_>>().join(&self.line(self.between, &grids[0]))
    }
}

fn saved(text: &str, line_end: &str, encoding: &str) -> Vec<u8> {
    let text = text.replace('\n', line_end);
    let marked = format!("\u{feff}{text}");
    match encoding {
        "UTF-8" => text.into_bytes(),
        "UTF-8 with a mark" => marked.into_bytes(),
        "UTF-16LE" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "UTF-16LE with no mark" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if text.contains('○') || text.contains('●') => text.into_bytes(),
        _ => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
    }
}

fn grids(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Grid>> {
    let sizes = select(&[(6, 6), (6, 6), (7, 7), (8, 8), (10, 10), (6, 8), (10, 8), (16, 16), (20, 20)]);
    (sizes, select(&Difficulty::ALL[..3]), prop::collection::vec(any::<u8>(), count)).prop_map(
        |((width, height), difficulty, seeds)| {
            seeds
                .into_iter()
                .map(|seed| generate(width, height, Variant::Classic, difficulty, seed).givens().clone())
                .collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn an_ordinary_file_is_never_refused_or_misread(
        grids in grids(1..4),
        style in styles(),
        line_end in select(&["\n", "\r\n", "\r"]),
        encoding in select(&["UTF-8", "UTF-8 with a mark", "UTF-16LE", "UTF-16BE", "UTF-16LE with no mark", "Windows-1252"]),
        last_line_ends: bool,
        piece in select(&[1, 7, 4096]),
    ) {
        prop_assume!(!style.hides_an_edge(&grids));
        let text = style.write(&grids);
        let text = if last_line_ends { &text } else { &text[..text.len() - 1] };

        match read_in_pieces(&saved(text, line_end, encoding), piece, None) {
            Ok(entries) => {
                let found: Vec<Grid> = entries.iter().map(|entry| entry.draft.givens().clone()).collect();
                prop_assert_eq!(found, grids, "\n{}", text);
            }
            // With a digit for a blank, a crowded grid can keep the rules both ways.
            Err(error) => prop_assert!(
                matches!(style.blank, "0" | "2") && error.to_string().contains("keep the rules in both"), "{}\n{}", error, text
            ),
        }
    }

    #[test]
    fn one_stray_or_missing_cell_is_refused_at_its_place(
        grids in grids(1..2),
        style in styles(),
        (row, col) in (any::<Index>(), any::<Index>()),
        stray in prop::option::of(select(&["q", "Z", "7", "%", "é", "@"])),
    ) {
        let mut cells = style.cells(&grids[0]);
        let (row, col) = (row.index(cells.len()), col.index(cells[0].len()));
        cells[row].splice(col..=col, stray);
        let heading = style.line(style.heading, &grids[0]);
        let text = heading.clone() + &cells.iter().map(|row| style.row(row)).collect::<String>();

        let outcome = read(&text);

        prop_assert!(outcome.is_err(), "\n{}", text);
        let error = outcome.unwrap_err();
        prop_assert_eq!(error.line, heading.lines().count() + row + 1, "{}\n{}", error, text);
        if let Some(stray) = stray {
            let found = text.lines().nth(error.line - 1).unwrap().chars().nth(error.column - 1);
            prop_assert_eq!(found, stray.chars().next(), "{}\n{}", error, text);
        }
    }

    #[test]
    fn noise_gives_puzzles_or_an_error_inside_the_text(
        pieces in prop::collection::vec(select(&[
            "0", "1", "2", ".", "....", "0101\n", ";;;\n", "0;1;;\n", "| 0 = . |\n", "-", " ", "\t", "\n", "\n", "\r", ";", ",", "|", "\"", "'", "x",
            "×", "=", "é", "…", "“", "[", "]", "{", "}", "\\", "#", "4", "6x6", ":", "z", "A B C D\n", "{\"grid\":", "null", "None", "\u{feff}",
        ]), 0..60),
    ) {
        let text = pieces.concat();
        match read(&text) {
            Ok(entries) => prop_assert!(!entries.is_empty()),
            Err(error) => prop_assert!((1..=text.split(['\n', '\r']).count()).contains(&error.line) && error.column >= 1),
        }
    }

    #[test]
    fn any_bytes_read_the_same_in_pieces_as_whole(bytes in prop::collection::vec(any::<u8>(), 0..400), piece in 1..9usize) {
        prop_assert_eq!(read_in_pieces(&bytes, piece, None), read(&bytes));
    }
}
