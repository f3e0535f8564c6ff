//! What is written for people, programs or Unruly reads back as it was.

use binrace_puzzle::*;
use proptest::prelude::*;

use crate::{SAMPLE, grid, read, seeded};

fn puzzles() -> impl Strategy<Value = Draft> {
    let sizes = [
        (4, 4),
        (5, 5),
        (6, 6),
        (4, 6),
        (8, 4),
        (12, 6),
        (6, 14),
        (10, 10),
        (16, 8),
        (16, 16),
        (25, 25),
        (36, 6),
        (36, 36),
        (30, 40),
    ];
    (
        prop::sample::select(sizes.to_vec()),
        prop::sample::select(Variant::ALL),
        prop::sample::select(Difficulty::ALL),
        any::<[u8; 32]>(),
    )
        .prop_filter_map("no such puzzle", |((width, height), variant, difficulty, seed)| {
            Some(Recipe::new(width, height, variant, Some(difficulty)).ok()?.generate(seed).draft().clone())
        })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_file_of_puzzles_reads_back(
        drafts in prop::collection::vec((puzzles(), 1..3usize), 1..4),
        format in prop::sample::select(&[Format::Text, Format::Json, Format::Unruly]),
    ) {
        let drafts: Vec<Draft> = drafts.into_iter().flat_map(|(draft, times)| vec![draft; times]).collect();
        let texts: Result<Vec<String>, _> = drafts.iter().map(|draft| format.write(draft, Symbols::default())).collect();
        if format == Format::Unruly && drafts.iter().any(|draft| !draft.signs().is_empty()) {
            prop_assert_eq!(texts, Err(WriteError::SignsInUnruly));
        } else {
            let entries = read(texts.unwrap().join(format.separator().unwrap())).unwrap();
            prop_assert_eq!(entries.into_iter().map(|entry| entry.draft).collect::<Vec<_>>(), drafts);
        }
    }

    #[test]
    fn any_givens_read_back_in_any_symbols(
        (width, cells) in (4..=40usize, 4..=40usize, 0.0..1.0).prop_flat_map(|(width, height, density)| {
            (Just(width), prop::collection::vec(prop::option::weighted(f64::max(density, 0.001), any::<bool>()), width * height))
        }),
        written_in in prop::sample::select(&["01", "21", "OX", "ox", "tv", "SM", "○●"]),
        unique_lines: bool,
        format in prop::sample::select(&[Format::Text, Format::Json, Format::Unruly]),
    ) {
        let symbol = |cell: &Option<bool>| cell.map_or('.', |one| if one { '1' } else { '0' });
        let rows: Vec<String> = cells.chunks(width).map(|row| row.iter().map(symbol).collect()).collect();
        let draft = Draft::new(Grid::from_rows(&rows).unwrap(), unique_lines, Vec::new()).unwrap();
        let symbols = read(format!("{written_in}..\n").repeat(4)).unwrap()[0].symbols;

        let entries = read(format.write(&draft, symbols).unwrap()).unwrap();

        prop_assert_eq!(entries.into_iter().map(|entry| entry.draft).collect::<Vec<_>>(), [draft]);
    }
}

#[test]
fn an_unruly_id_is_written_as_unruly_writes_it() {
    let write = |rows: &str, unique_lines| {
        Format::Unruly.write(&Draft::new(grid(rows), unique_lines, Vec::new()).unwrap(), Symbols::default()).unwrap()
    };
    assert_eq!(write(SAMPLE, true), "6x6u:cEgcADFdd\n");
    assert_eq!(write("...... ...... ...... ...... .1.... ......", false), "6x6:ZAk\n");
}

#[test]
fn signs_are_drawn_between_their_cells() {
    let json = r#"{"grid":["0...","....","....","...1"],"unique_lines":true,"signs":[{"cells":[[0,0],[0,1]],"sign":"="},{"cells":[[1,3],[2,3]],"sign":"x"}]}"#;
    let drawing = "# variant: classic\n| 0 = .   .   . |\n|               |\n| .   .   .   . |\n|             × |\n\
                   | .   .   .   . |\n|               |\n| .   .   .   1 |\n";
    let draft = read(json).unwrap().remove(0).draft;
    assert_eq!(Format::Text.write(&draft, Symbols::default()).unwrap(), drawing);
    assert_eq!(Format::Json.write(&read(drawing).unwrap()[0].draft, Symbols::default()).unwrap().trim_end(), json);
}
