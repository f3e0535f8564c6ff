//! Explained steps, hints and grades.

use binrace_puzzle::*;
use proptest::prelude::*;

use crate::{SAMPLE, SAMPLE_SOLVED, cell, filled, generate, grid, naive, regiven, seeded, with};

/// Checks a step against the grid that it was taken from, whose digits are right.
fn assert_is_sound(puzzle: &Puzzle, before: &Grid, step: &Step) {
    assert_eq!((before.get(step.cell), step.value), (None, puzzle.solution().get(step.cell)), "{step:?}");
    assert!(step.text.ends_with(&format!("{} is {}.", step.cell, step.value)), "{step:?}");

    let mut reasons = with(before, step.cell, Some(step.value.flipped()));
    assert!(step.because.iter().all(|&cell| before.get(cell).is_some()), "{step:?}");
    filled(before).into_iter().filter(|cell| !step.because.contains(cell)).for_each(|cell| reasons.set(cell, None));
    if step.technique == Technique::Lookahead {
        let verdict = regiven(puzzle.draft(), reasons).judge(&mut || true);
        assert!(matches!(verdict, Some(Verdict::NoSolution)), "{step:?} does not follow from its cells");
        assert!(Rule::ALL.iter().any(|rule| step.text.contains(&format!("breaks the {rule} rule"))), "{step:?}");
    } else {
        reasons.set(step.cell, None);
        assert!(naive::forced(puzzle.draft(), &reasons, step.technique).contains(&(step.cell, step.value)), "{step:?}");
    }
}

fn small_puzzles() -> impl Strategy<Value = Puzzle> {
    let sizes = prop::sample::select(&[(5, 5), (6, 6), (7, 7), (6, 10), (8, 8), (10, 10)]);
    (sizes, prop::sample::select(Variant::ALL), prop::sample::select(Difficulty::ALL), any::<u8>())
        .prop_map(|((width, height), variant, difficulty, seed)| generate(width, height, variant, difficulty, seed))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_step_is_the_easiest_available_and_the_grade_follows(puzzle in small_puzzles()) {
        let (mut grid, steps) = (puzzle.givens().clone(), puzzle.steps());
        for step in &steps {
            assert_is_sound(&puzzle, &grid, step);
            for &easier in Technique::ALL.iter().filter(|&&technique| technique < step.technique) {
                prop_assert_eq!(naive::forced(puzzle.draft(), &grid, easier), [], "{} was available", easier);
            }
            prop_assert_eq!(&puzzle.hint(&grid).unwrap(), step);
            grid.set(step.cell, Some(step.value));
        }

        prop_assert_eq!(&grid, puzzle.solution().reveal());
        prop_assert_eq!(puzzle.hint(&grid), None);
        let grade = match steps.iter().map(|step| step.technique).max().unwrap() {
            Technique::Lookahead => Difficulty::Expert,
            Technique::AvoidTriple | Technique::UniqueLine => Difficulty::Hard,
            _ => Difficulty::Medium,
        };
        prop_assert_eq!(puzzle.grade().max(Difficulty::Medium), grade);
    }

    #[test]
    fn a_hint_corrects_a_wrong_digit_first(
        puzzle in small_puzzles(),
        moves in prop::collection::vec((any::<prop::sample::Index>(), prop::bool::weighted(0.3)), 1..30),
    ) {
        let (mut played, mut right) = (puzzle.givens().clone(), puzzle.givens().clone());
        let empty: Vec<Cell> = played.cells().filter(|&cell| played.get(cell).is_none()).collect();
        for (index, slips) in moves {
            let (cell, digit) = (*index.get(&empty), puzzle.solution().get(*index.get(&empty)));
            played.set(cell, Some(if slips { digit.flipped() } else { digit }));
            right.set(cell, (!slips).then_some(digit));
        }
        prop_assume!(played != right);

        let step = puzzle.hint(&played).unwrap();

        prop_assert_eq!(played.get(step.cell), Some(step.value.flipped()));
        let admission = format!("The {} at {} was wrong. ", step.value.flipped(), step.cell);
        prop_assert!(step.text.starts_with(&admission));
        assert_is_sound(&puzzle, &right, &step);
        for &easier in Technique::ALL.iter().filter(|&&technique| technique < step.technique) {
            prop_assert!(naive::forced(puzzle.draft(), &right, easier).iter().all(|&(cell, _)| played.get(cell).is_none()));
        }
    }
}

#[test]
fn the_first_step_of_the_sample_reads_well() {
    let puzzle = Draft::new(grid(SAMPLE), true, Vec::new()).unwrap().with_solution(grid(SAMPLE_SOLVED)).unwrap();
    let step = puzzle.hint(puzzle.givens()).unwrap();
    assert_eq!((step.cell, step.technique, step.because), (cell(2, 4), Technique::Pair, vec![cell(3, 4), cell(4, 4)]));
    assert_eq!(step.text, "Two 1s touch in column 5, and a third may not join them, so row 3, column 5 is 0.");
}

/// Takes givens away while the puzzle stays unique, which makes one far deeper than any that is generated.
fn thinned(mut puzzle: Puzzle) -> Puzzle {
    let mut scattered = filled(puzzle.givens());
    scattered.sort_by_key(|cell| (u32::from(cell.row) * 40 + u32::from(cell.col)).wrapping_mul(2_654_435_761));
    for cell in scattered {
        let mut polls = 0..100;
        let weaker = regiven(puzzle.draft(), with(puzzle.givens(), cell, None));
        if let Some(Verdict::Unique(thinner)) = weaker.judge(&mut || polls.next().is_some()) {
            puzzle = thinner;
        }
    }
    puzzle
}

#[test]
fn puzzles_too_deep_for_one_chain_are_explained_to_the_end() {
    let mut texts = Vec::new();
    let small = (0..12).map(|seed| (20, Variant::ALL[usize::from(seed % 3)], seed));
    for (side, variant, seed) in small.chain([(40, Variant::Classic, 3)]) {
        let puzzle = thinned(generate(side, side, variant, Difficulty::Medium, seed));
        let mut grid = puzzle.givens().clone();
        for step in puzzle.steps() {
            if step.technique == Technique::Lookahead {
                assert_is_sound(&puzzle, &grid, &step);
                texts.push(step.text);
            }
            grid.set(step.cell, Some(step.value));
        }
        assert_eq!(&grid, puzzle.solution().reveal());
    }
    for kind in ["That forces", "neither digit fits", "cases fail", "many more guesses"] {
        assert!(texts.iter().any(|text| text.contains(kind)), "no step of the kind {kind:?}");
    }
}

#[test]
fn one_round_of_line_logic_holds_the_next_step_and_only_right_digits() {
    for (variant, seed) in
        [Variant::Classic, Variant::Signs].into_iter().flat_map(|it| (0..10).map(move |seed| (it, seed)))
    {
        let puzzle = generate(10, 10, variant, Difficulty::Expert, seed);
        let mut grid = puzzle.givens().clone();
        for step in puzzle.steps() {
            for hardest in [Technique::Sign, Technique::AvoidTriple, Technique::UniqueLine] {
                let forced = puzzle.forced(&grid, hardest);
                assert!(filled(&forced).iter().all(|&cell| forced.get(cell) == Some(puzzle.solution().get(cell))));
                assert_eq!(forced.get(step.cell).is_some(), step.technique <= hardest, "{step:?} by {hardest:?}");
            }
            grid.set(step.cell, Some(step.value));
        }
    }
}
