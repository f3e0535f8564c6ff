//! Counting solutions.

use binrace_puzzle::*;
use proptest::prelude::*;

use crate::{filled, generate, naive, regiven, seeded};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_verdict_is_that_of_the_naive_solver(
        (width, height) in prop::sample::select(&[(4, 4), (5, 5), (4, 6), (6, 6), (7, 7), (6, 8), (8, 8)]),
        variant in prop::sample::select(Variant::ALL),
        difficulty in prop::sample::select(&[Difficulty::Medium, Difficulty::Expert]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 0..3),
        seed: u8,
    ) {
        let puzzle = generate(width, height, variant, difficulty, seed);
        let (mut givens, given) = (puzzle.givens().clone(), filled(puzzle.givens()));
        for (index, flip) in changes {
            let Some(&cell) = given.get(index.index(given.len().max(1))) else { continue };
            givens.set(cell, givens.get(cell).filter(|_| flip).map(Digit::flipped));
        }
        let draft = regiven(puzzle.draft(), givens);

        match (draft.judge(&mut || true).unwrap(), &naive::solutions(&draft)[..]) {
            (Verdict::NoSolution, []) => {}
            (Verdict::Unique(solved), [only]) => prop_assert_eq!(solved.solution().reveal(), only),
            (Verdict::Several(cell), [_, _]) => {
                for digit in [Digit::Zero, Digit::One] {
                    let chosen = regiven(&draft, crate::with(draft.givens(), cell, Some(digit)));
                    prop_assert!(!naive::solutions(&chosen).is_empty());
                }
            }
            (verdict, naive) => prop_assert!(false, "{verdict:?}, but the naive solver finds {naive:?}"),
        }
    }
}

fn blank(width: usize, height: usize) -> Draft {
    Draft::new(Grid::from_rows(&vec![".".repeat(width); height]).unwrap(), true, Vec::new()).unwrap()
}

#[test]
fn an_empty_grid_of_a_tight_or_large_shape_has_several_solutions() {
    for (width, height) in [(4, 6), (6, 14), (8, 34), (34, 8), (39, 39), (40, 40)] {
        assert!(matches!(blank(width, height).judge(&mut || true), Some(Verdict::Several(_))), "{width}x{height}");
    }
}

#[test]
fn an_impossible_shape_has_no_solution_without_any_search() {
    for (width, height) in [(4, 8), (6, 16), (36, 8), (20, 19), (39, 37)] {
        assert!(matches!(blank(width, height).judge(&mut || false), Some(Verdict::NoSolution)), "{width}x{height}");
    }
}
