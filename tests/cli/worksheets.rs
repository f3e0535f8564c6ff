//! `--format html`.

use crate::{SAMPLE, SAMPLE_SOLVED, binrace, generate};

/// The puzzles on each page, and then the answers.
fn figures(html: &str) -> Vec<usize> {
    html.split("<section").skip(1).map(|page| page.matches("<svg").count()).collect()
}

/// The grid that a picture of a 6×6 shows.
fn drawn(svg: &str) -> String {
    let mut rows = vec![vec!['.'; 6]; 6];
    for text in svg.split("</svg>").next().unwrap().split("<text x=\"").skip(1) {
        let parts: Vec<_> = text.split(['"', '>', '<']).collect();
        let index = |place: &str| (place.parse::<f64>().unwrap() / 20.0) as usize;
        parts[0].split(' ').zip(parts[4].chars()).for_each(|(x, digit)| rows[index(parts[2])][index(x)] = digit);
    }
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

#[test]
fn a_worksheet_shows_the_givens_and_then_the_answer() {
    let html = binrace("convert - --format html", SAMPLE).ok();

    assert_eq!(Vec::from_iter(html.split("<svg").skip(1).map(drawn)), [SAMPLE, SAMPLE_SOLVED]);
    assert!(html.find("Answers") > html.find("</svg>"));
}

#[test]
fn a_page_holds_one_to_six_puzzles() {
    assert_eq!(figures(&generate("--size 6 --count 8 --format html")), [6, 2, 8]);
    assert_eq!(figures(&generate("--size 16 --count 3 --format HTML")), [2, 1, 3]);
    assert_eq!(figures(&generate("--size 6 --count 2 --per-page 1 --format html")), [1, 1, 2]);
    let flags = "--size 8 --count 9 --seed 4 --format";
    assert_eq!(
        binrace("convert - --format html", generate(&format!("{flags} json"))).ok(),
        generate(&format!("{flags} html"))
    );
}

#[test]
fn each_page_states_the_rules_of_its_own_puzzles() {
    let puzzles =
        ["6", "6 --variant signs", "7 --variant repeats"].map(|size| generate(&format!("--format json --size {size}")));

    let html = binrace("convert - --format html", puzzles.concat()).ok();

    let says = |page: &str| ["No two rows", "Cells with =", "as many 0s", "one more 1"].map(|rule| page.contains(rule));
    let pages = Vec::from_iter(html.split("<section").skip(1).take(3).map(says));
    assert_eq!(pages, [[true, false, true, false], [false, true, true, false], [false, false, false, true]]);
}

#[test]
fn nothing_is_written_of_a_worksheet_that_cannot_be_whole() {
    let ambiguous = format!("{SAMPLE}\n0...\n....\n....\n...1\n");
    binrace("convert - --format html", ambiguous).assert_refused("line 8 has several solutions");
    binrace("convert - --format html", generate("--size 4 --count 1001 --format json")).assert_refused("1 to 1000");
    for count in [0, 1001] {
        binrace(&format!("generate --format html --count {count}"), "").assert_refused("1 to 1000");
    }
    binrace("generate --format html --per-page 7", "").assert_refused("1..=6");
    binrace("generate --per-page 2", "").assert_refused("--format html");
}
