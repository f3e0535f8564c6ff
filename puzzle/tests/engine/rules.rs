//! The rules, and the checks on grids, signs and stored solutions.

use binrace_puzzle::*;
use proptest::prelude::*;

use crate::{SAMPLE, SAMPLE_SOLVED, cell, generate, grid, naive, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn violations_are_those_of_the_naive_rules(
        (width, height) in prop::sample::select(&[(4, 4), (5, 5), (4, 6), (8, 6), (9, 9), (40, 40)]),
        variant in prop::sample::select(Variant::ALL),
        changes in prop::collection::vec((any::<u8>(), any::<u8>(), 0..3u8), 0..60),
        copies in prop::collection::vec((any::<u8>(), any::<u8>()), 0..3),
        seed: u8,
    ) {
        let puzzle = generate(width.into(), height.into(), variant, Difficulty::Easy, seed);
        let mut played = puzzle.solution().reveal().clone();
        for (row, col, value) in changes {
            played.set(cell(row % height, col % width), Digit::try_from(value).ok());
        }
        for (from, to) in copies {
            (0..width).for_each(|col| played.set(cell(to % height, col), played.get(cell(from % height, col))));
        }

        let mut found: Vec<_> = puzzle.violations(&played).into_iter().map(|broken| (broken.rule, broken.cells)).collect();
        found.sort();

        prop_assert_eq!(found, Vec::from_iter(naive::violations(puzzle.draft(), &played)));
    }
}

#[test]
fn rows_that_are_no_grid_are_refused_with_the_place() {
    let error = |rows: &[&str]| Grid::from_rows(rows).unwrap_err().to_string();
    assert_eq!(error(&["01..", "01."]), "row 2 has 3 cells, but the rows above have 4");
    assert_eq!(error(&["01..", "0é.."]), "row 2, column 2 holds 'é', but a cell is 0, 1 or a dot");
    assert_eq!(error(&[]), "a grid of 0x0 is out of range: each side must be 1 to 40");
    assert_eq!(error(&[&".".repeat(300)]), "a grid of 300x1 is out of range: each side must be 1 to 40");
}

#[test]
fn a_sign_must_join_two_neighbours_once() {
    let sign = |a, b| Sign { cells: [a, b], kind: SignKind::Same };
    let error = |signs: &[Sign]| Draft::new(grid(SAMPLE), true, signs.to_vec()).unwrap_err();
    let (a, b, far, outside) = (cell(5, 5), cell(5, 4), cell(4, 4), cell(5, 6));
    assert_eq!(error(&[sign(a, outside)]), DraftError::SignOutside(outside));
    assert_eq!(error(&[sign(a, far)]), DraftError::SignApart(a, far));
    assert_eq!(error(&[sign(a, a)]), DraftError::SignApart(a, a));
    assert_eq!(error(&[sign(a, b), sign(b, a)]), DraftError::SignTwice(b, a));
}

#[test]
fn a_stored_solution_must_solve_its_puzzle() {
    let restore = |solution: &str| Draft::new(grid(SAMPLE), true, Vec::new()).unwrap().with_solution(grid(solution));
    assert_eq!(restore(SAMPLE_SOLVED).unwrap().solution().reveal(), &grid(SAMPLE_SOLVED));
    assert_eq!(restore("0101 1010 0110 1001").unwrap_err(), NotASolution::Size);
    assert_eq!(restore(SAMPLE).unwrap_err(), NotASolution::Unfinished);
    assert_eq!(restore(&SAMPLE_SOLVED.replacen("100", "101", 1)).unwrap_err(), NotASolution::ChangesGiven(cell(0, 2)));
    assert_eq!(restore(&SAMPLE_SOLVED.replacen('1', "0", 1)).unwrap_err(), NotASolution::Breaks(Rule::Triple));
}

#[test]
fn debug_output_keeps_the_solution_secret() {
    let puzzle = Draft::new(grid(SAMPLE), true, Vec::new()).unwrap().with_solution(grid(SAMPLE_SOLVED)).unwrap();
    let shown = format!("{puzzle:?}");
    assert!(shown.contains(SAMPLE) && shown.ends_with("solution: Solution(..) }"), "{shown}");
}

#[test]
fn json_uses_the_public_names() {
    let sign = Sign { cells: [cell(1, 0), cell(1, 1)], kind: SignKind::Different };
    let all = (sign, Digit::One, Technique::AvoidTriple, Rule::Duplicate, Variant::Signs, Difficulty::Expert);
    let json = r#"[{"cells":[[1,0],[1,1]],"sign":"x"},1,"avoid_triple","duplicate","signs","expert"]"#;
    assert_eq!(serde_json::to_string(&all).unwrap(), json);
    assert_eq!(Some(all), serde_json::from_str(json).ok());
    assert!(serde_json::from_str::<Digit>("2").is_err());
    for technique in Technique::ALL {
        assert_eq!(serde_json::to_value(technique).unwrap(), technique.to_string());
    }
}
