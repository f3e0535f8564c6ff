//! `binrace solve`.

use serde_json::json;

use crate::{SAMPLE, SAMPLE_SOLVED, binrace};

const SEVERAL: &str = "0...\n....\n....\n....\n";
const ONLY_WITH_REPEATS: &str = "0101\n1010\n01.1\n1.10\n";

#[test]
fn a_file_is_answered_in_its_own_symbols() {
    let forms = concat!(env!("CARGO_MANIFEST_DIR"), "/../puzzle/tests/forms");
    for (file, zero, one) in [("spreadsheet.csv", "0", "1"), ("circles.txt", "○", "●"), ("ones-and-twos.txt", "2", "1")]
    {
        let solved = crate::run(crate::BINRACE, &["solve", &format!("{forms}/{file}")], "").ok();
        assert_eq!(solved, SAMPLE_SOLVED.replace('0', zero).replace('1', one));
    }
    let in_letters = |text: &str| text.replace('0', "o").replace('1', "x");
    assert_eq!(binrace("solve -", in_letters(SAMPLE)).ok(), in_letters(SAMPLE_SOLVED));
}

#[test]
fn json_counts_the_solutions_of_each_puzzle_and_reads_back() {
    let ran = binrace("solve - --format json", [SAMPLE, SEVERAL, ONLY_WITH_REPEATS].join("\n"));

    let [unique, several, none] = &ran.objects()[..] else { panic!("{ran:?}") };
    let rows = |text: &'static str| text.lines().collect::<Vec<_>>();
    assert_eq!(
        unique,
        &json!({"grid": rows(SAMPLE), "unique_lines": true, "signs": [], "solutions": 1, "solution": rows(SAMPLE_SOLVED)})
    );
    assert_eq!([&several["solutions"], &several["solution"]], [&json!(2), &json!(null)]);
    assert_eq!([&none["solutions"], &none["solution"]], [&json!(0), &json!(null)]);
    assert!(ran.err.contains("the puzzle at line 13 has no solution"), "{}", ran.err);
    assert_eq!(ran.status, 1);
    assert_eq!(binrace("solve - --format json", &ran.out).out, ran.out);
}

#[test]
fn a_puzzle_that_needs_repeats_says_so() {
    let ran = binrace("solve -", ONLY_WITH_REPEATS);

    assert!(ran.status == 1 && ran.out.contains("it has one when lines may repeat"), "{ran:?}");
    assert_eq!(binrace("solve - --variant repeats", ONLY_WITH_REPEATS).ok(), "0101\n1010\n0101\n1010\n");
}

#[test]
fn explain_gives_a_step_for_each_empty_cell() {
    let solved = binrace("solve - --explain --format json", SAMPLE).objects().remove(0);
    let text = binrace("solve - --explain", SAMPLE).ok();

    let reason = "Two 1s touch in column 5, and a third may not join them, so row 3, column 5 is 0.";
    let facts = json!({"key": "pair", "cell": [2, 4], "value": 0, "line": {"axis": "column", "index": 4}});
    assert_eq!(
        solved["steps"][0],
        json!({"row": 2, "col": 4, "value": 0, "technique": "pair", "because": [[3, 4], [4, 4]], "text": reason, "reason": facts})
    );
    assert_eq!(solved["steps"].as_array().unwrap().len(), SAMPLE.matches('.').count());
    let difficulty = solved["difficulty"].as_str().unwrap();
    assert!(text.starts_with(&format!("{SAMPLE_SOLVED}# Difficulty: {difficulty}\n# 1. pair: {reason}\n")), "{text}");
    assert_eq!(binrace("convert - --format text", text).ok(), SAMPLE_SOLVED);
}

#[test]
fn unreadable_input_stops_the_run_after_the_puzzles_before_it() {
    let ran = binrace("solve -", format!("{SAMPLE}\n{}\n{SAMPLE}", SAMPLE.replace("1...1.", "1..1.")));

    assert_eq!((ran.status, &*ran.out), (2, SAMPLE_SOLVED));
    assert_eq!(ran.err, "error: standard input: line 11, column 6: this row has 5 cells, but the rows above have 6\n");
}

#[test]
fn a_file_that_cannot_be_had_is_named() {
    binrace("solve no-such-file.txt", "").assert_refused("cannot open no-such-file.txt");
    binrace("solve .", "").assert_refused("cannot read .");
    binrace("solve /dev/zero", "").assert_refused("/dev/zero: line 1, column 1: byte 0x00 is not text");
    binrace("solve -", "").assert_refused("the text is empty");
    binrace("solve - --format unruly", SAMPLE).assert_refused("text, json");
}
