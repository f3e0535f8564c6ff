//! Writes an example of every reason, with its English, for the tests of the client's languages.

use std::path::Path;

use serde_json::json;

use super::reason::{End, Forced, Link, Reason, Why};
use crate::line::LineId;
use crate::{Cell, Digit};

fn examples() -> Vec<Reason> {
    let (line, twin) = (LineId { axis: 0, index: 2 }, LineId { axis: 0, index: 5 });
    let (cell, split, digit) = (Cell { row: 2, col: 4 }, Cell { row: 0, col: 1 }, Digit::Zero);
    let reason = |why| Reason { why, cell, value: Digit::One };
    let forced = [
        Forced::BesidePair,
        Forced::BetweenAlike,
        Forced::ToBalance { line },
        Forced::AcrossSign,
        Forced::ToDiffer { twin },
        Forced::ToFinish { line },
    ];
    let links = forced.map(|why| Link { why, cell: split, value: digit });
    let (triple, unbalanced) = (End::Triple { line, digit }, End::Unbalanced { line, digit, share: 4 });
    let whys = [
        Why::Pair { line },
        Why::Sandwich { line: LineId { axis: 1, index: 4 } },
        Why::Count { line, share: 4 },
        Why::SameSign,
        Why::DifferentSign,
        Why::UniqueLine { line, twin },
        Why::UniqueLine { line: LineId { axis: 1, index: 4 }, twin: LineId { axis: 1, index: 0 } },
        Why::AvoidTriple { line, zeros: 1, ones: 3, signs: false },
        Why::AvoidTriple { line, zeros: 2, ones: 1, signs: true },
        Why::Chain { links: Vec::new(), skipped: 0, end: End::Unfinishable { line, signs: false } },
        Why::Chain { links: links[..1].to_vec(), skipped: 0, end: End::Unfinishable { line, signs: true } },
        Why::Chain { links: links[..2].to_vec(), skipped: 1, end: End::AgainstSign { line } },
        Why::Chain { links: links.to_vec(), skipped: 5, end: End::Duplicate { line, twin } },
        Why::TwoCases { split, after_zero: triple, after_one: unbalanced },
        Why::Cases { split, count: 5, first: triple },
        Why::ManyCases { example: Some(unbalanced) },
        Why::ManyCases { example: None },
        Why::Correction { step: Box::new(reason(Why::Pair { line })) },
    ];
    whys.map(reason).to_vec()
}

#[test]
fn the_examples_of_reasons_are_current() {
    let lines = examples().into_iter().map(|reason| json!({ "reason": reason, "text": reason.to_string() }));
    let wanted: String = lines.map(|line| format!("{line}\n")).collect();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../client/types/step-reasons.jsonl");
    if std::env::var_os("BINRACE_REGENERATE").is_some() {
        std::fs::write(&file, &wanted).unwrap();
    }
    let found = std::fs::read_to_string(&file).unwrap_or_default();
    assert!(found == wanted, "out of date: run `BINRACE_REGENERATE=1 cargo test -p binrace-puzzle --lib`");
}
