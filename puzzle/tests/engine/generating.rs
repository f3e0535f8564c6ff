//! Generated puzzles against the definition of each difficulty, and the requests that are refused.

use binrace_puzzle::Difficulty::{Easy, Expert, Hard, Medium};
use binrace_puzzle::Technique::{AvoidTriple, UniqueLine};
use binrace_puzzle::Variant::{Classic, Repeats, Signs};
use binrace_puzzle::*;
use proptest::prelude::*;

use crate::{filled, generate, naive, regiven, seeded, with};

/// The puzzle without each of its givens and signs in turn.
fn lacking_one_clue(draft: &Draft) -> Vec<Draft> {
    let givens = filled(draft.givens()).into_iter().map(|cell| regiven(draft, with(draft.givens(), cell, None)));
    let signs = draft.signs().iter().map(|gone| {
        let rest = draft.signs().iter().copied().filter(|sign| sign != gone).collect();
        Draft::new(draft.givens().clone(), draft.unique_lines(), rest).unwrap()
    });
    givens.chain(signs).collect()
}

fn assert_meets_definition(recipe: Recipe, draft: &Draft) {
    let grid = draft.givens();
    let many_givens = 100 * (filled(grid).len() + draft.signs().len()) >= 40 * grid.cells().count();
    let meets = match recipe.difficulty() {
        Easy => many_givens && naive::yields_to(draft, &[]),
        Medium => !many_givens && naive::yields_to(draft, &[]),
        Hard => {
            let needs_unique_line = draft.unique_lines() && grid.width().max(grid.height()) <= 14;
            naive::yields_to(draft, &[UniqueLine, AvoidTriple])
                && !naive::yields_to(draft, &[if needs_unique_line { AvoidTriple } else { UniqueLine }])
        }
        Expert => {
            naive::solutions(draft).len() == 1
                && lacking_one_clue(draft).iter().all(|weaker| naive::solutions(weaker).len() == 2)
        }
    };
    assert!(meets, "{recipe:?} gave {draft:?}");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_puzzle_meets_its_difficulty_by_the_naive_solver(
        (width, height) in prop::sample::select(&[
            (4, 4), (5, 5), (4, 6), (6, 6), (7, 7), (8, 6), (8, 8), (9, 9), (10, 10), (6, 14), (14, 14), (15, 15), (16, 8),
        ]),
        variant in prop::sample::select(Variant::ALL),
        difficulty in prop::sample::select(Difficulty::ALL),
        seed: [u8; 32],
    ) {
        // The naive solver is too slow for larger expert puzzles. The sweep has them.
        prop_assume!(difficulty != Expert || width * height <= 64);
        prop_assume!((width, height, variant, difficulty) != (4, 4, Repeats, Hard));
        let recipe = Recipe::new(width, height, variant, Some(difficulty)).unwrap();

        assert_meets_definition(recipe, recipe.generate(seed).draft());
    }
}

#[test]
fn every_shape_variant_and_difficulty_generates_or_is_refused_for_a_true_reason() {
    let mut made = 0;
    for (width, height) in (4..=40).flat_map(|width| (4..=40).map(move |height| (width, height))) {
        for (&variant, &difficulty) in Variant::ALL.iter().flat_map(|v| Difficulty::ALL.iter().map(move |d| (v, d))) {
            let (short, long) = (u32::min(width, height), u32::max(width, height));
            let impossible = short != long && (short % 2 == 1 || long % 2 == 1)
                || variant == Classic && matches!((short, long), (4, 8..) | (6, 16..) | (8, 36..))
                || difficulty == Expert && long > 20
                || (long, variant, difficulty) == (4, Repeats, Hard);
            let recipe = Recipe::new(width, height, variant, Some(difficulty));
            assert_eq!(recipe.is_err(), impossible, "{width}x{height} {variant} {difficulty}");
            if let Ok(recipe) = recipe {
                made += 1;
                assert_is_as_asked(recipe, &recipe.generate([made as u8; 32]));
            }
        }
    }
    assert_eq!(made, 3459);
}

fn assert_is_as_asked(recipe: Recipe, puzzle: &Puzzle) {
    let (givens, judge) = (puzzle.givens(), |draft: &Draft| draft.judge(&mut || true).unwrap());
    assert_eq!((givens.width(), givens.height()), (recipe.width(), recipe.height()));
    assert_eq!(puzzle.unique_lines(), recipe.variant() == Classic);
    assert_eq!(puzzle.signs().is_empty(), recipe.variant() != Signs);
    assert!(!givens.is_full());
    let Verdict::Unique(solved) = judge(puzzle.draft()) else { panic!("{recipe:?} gave {puzzle:?}") };
    assert_eq!(solved.solution().reveal(), puzzle.solution().reveal());
    if recipe.difficulty() == Expert {
        assert!(lacking_one_clue(puzzle.draft()).iter().all(|weaker| matches!(judge(weaker), Verdict::Several(_))));
    }
    // A minimal puzzle with a side of 4 seldom or never needs lookahead.
    if recipe.difficulty() != Expert || recipe.width().min(recipe.height()) > 4 {
        assert_eq!(puzzle.grade(), recipe.difficulty(), "{recipe:?}");
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    for (width, height, variant, difficulty, reason) in [
        (3, 3, Classic, None, "each side must be 4 to 40"),
        (260, 8, Repeats, None, "a grid of 260x8 is out of range"),
        (5, 6, Signs, None, "its rows would hold 18 1s in all and its columns 15"),
        (16, 6, Classic, None, "it needs 16 different lines of 6 cells, and there are only 14"),
        (22, 10, Classic, Some(Expert), "expert puzzles go up to 20x20"),
        (4, 4, Repeats, Some(Hard), "in a line of 4 cells the basics see as much"),
    ] {
        let error = Recipe::new(width, height, variant, difficulty).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn each_size_has_its_default_difficulty() {
    let sizes = [(4, 4), (6, 6), (7, 7), (6, 8), (9, 9), (10, 10), (12, 12), (14, 14), (14, 12), (30, 40)];
    let defaults = sizes.map(|(width, height)| Recipe::new(width, height, Classic, None).unwrap().difficulty());
    assert_eq!(defaults, [Easy, Easy, Medium, Medium, Medium, Hard, Hard, Expert, Hard, Hard]);
}

#[test]
fn expert_14x14_averages_at_most_41_givens() {
    let givens: usize = (0..100).map(|seed| filled(generate(14, 14, Classic, Expert, seed).givens()).len()).sum();
    assert!(givens <= 4100, "{givens} givens in 100 puzzles");
}

#[test]
fn solutions_are_varied_and_favour_no_digit_in_any_cell() {
    let solutions: Vec<Grid> =
        (0..=255).map(|seed| generate(10, 10, Classic, Easy, seed).solution().reveal().clone()).collect();
    assert_eq!(solutions.iter().collect::<std::collections::HashSet<_>>().len(), 256);
    for cell in solutions[0].cells() {
        let ones = solutions.iter().filter(|solution| solution.get(cell) == Some(Digit::One)).count();
        assert!((96..=160).contains(&ones), "{cell} is 1 in {ones} of 256");
    }
}

/// Whoever noted a seed expects its puzzle again: change these only on purpose.
#[test]
fn a_seed_keeps_its_puzzle() {
    let made = [
        (6, 6, Classic, Easy),
        (7, 7, Repeats, Medium),
        (6, 14, Classic, Hard),
        (14, 14, Classic, Expert),
        (16, 16, Classic, Hard),
    ]
    .map(|(width, height, variant, difficulty)| generate(width, height, variant, difficulty, 1))
    .map(|puzzle| Format::Unruly.write(puzzle.draft(), Symbols::default()).unwrap().trim_end().to_owned());
    assert_eq!(
        made,
        [
            "6x6u:AaaCbcCbDBaAdDDa",
            "7x7:jaCECbEAJAbg",
            "6x14u:baJHAcDbGcRAbEcaDj",
            "14x14u:dcDbbGeCbbcGHdkafCbcGBFbAfddDdGEKHCdbaCAdecdeaCe",
            "16x16u:dbhCBcCahkCCBbCNHbBBBCaCABcaCBmFDCGAlCdBAfgfbBDFLBcCAaBeCiaeHf"
        ]
    );
    let signs = Format::Json.write(generate(4, 4, Signs, Hard, 1).draft(), Symbols::default()).unwrap();
    assert_eq!(
        signs.trim_end(),
        concat!(
            r#"{"grid":["....","....","1...","..0."],"unique_lines":false,"signs":[{"cells":[[1,1],[2,1]],"sign":"="},"#,
            r#"{"cells":[[2,0],[3,0]],"sign":"="},{"cells":[[3,0],[3,1]],"sign":"x"}]}"#
        )
    );
}
