//! Who is held: a seeded simulation of scripts and of modelled people. `-- --nocapture` prints its figures.

use std::sync::Arc;

use binrace_puzzle::{Puzzle, Recipe, Variant};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::modelled::{Offline, Order, Person, script};
use crate::judge::Solve;
use crate::records::{Conduct, Millis};

const RUNS_EACH: usize = 10;

fn puzzles(side: u32, rng: &mut StdRng) -> Vec<Arc<Puzzle>> {
    let recipe = Recipe::new(side, side, Variant::Classic, None).unwrap();
    (0..300).map(|_| Arc::new(recipe.generate(rng.random()))).collect()
}

/// Whether they are held after any of these.
fn is_held(conduct: &mut Conduct, solves: impl Iterator<Item = Solve>) -> bool {
    solves.fold(false, |held, solve| {
        conduct.add(rand::random::<u64>().to_string(), solve.examine());
        held | conduct.suspicion().held
    })
}

fn careful(rng: &mut StdRng) -> Person {
    Person {
        step_ms: rng.random_range(1200.0..5000.0),
        spread: rng.random_range(0.4..0.9),
        hard_step_factor: rng.random_range(2.0..8.0),
        guesses: 0.0,
        reorders: 0.03,
        leaps: 0.01,
        slips: 0.02,
        cycles: rng.random(),
        offline: Offline::Never,
    }
}

fn quick(rng: &mut StdRng) -> Person {
    let (step_ms, spread) = (rng.random_range(250.0..700.0), rng.random_range(0.3..0.6));
    Person { step_ms, spread, hard_step_factor: rng.random_range(1.5..4.0), ..careful(rng) }
}

fn person(kind: &str, rng: &mut StdRng) -> Person {
    let base = if kind == "quick" || kind != "careful" && rng.random() { quick(rng) } else { careful(rng) };
    match kind {
        "guessing" => Person { guesses: rng.random_range(0.3..1.0), ..base },
        "out of order" => Person { reorders: rng.random_range(0.1..0.5), leaps: 0.03, ..base },
        "offline" => Person { offline: *[Offline::WithTimes, Offline::WithoutTimes].choose(rng).unwrap(), ..base },
        _ => base,
    }
}

#[test]
fn nearly_all_scripts_are_held_by_their_third_run() {
    let rng = &mut StdRng::seed_from_u64(1);
    let puzzles = puzzles(10, rng);
    // The first three have waits that vary as a person's do, so that only their order can give them away.
    for (order, jitter) in
        [(Order::Rows, 0.9), (Order::Columns, 0.9), (Order::Random, 0.9), (Order::Solver, 0.0), (Order::Solver, 0.25)]
    {
        let held = (0..500).filter(|_| {
            let step_ms = rng.random_range(160.0..3000.0);
            is_held(
                &mut Conduct::default(),
                (0..3).map(|_| script(puzzles.choose(rng).unwrap(), order, step_ms, jitter, rng)),
            )
        });
        let held = held.count();
        println!("{order:?} with jitter {jitter}: {held} of 500 held");
        assert!(held >= 475);
    }
}

/// Plays `each` people of each kind, and returns how many in 1,000 were ever held.
fn held_per_thousand(side: u32, each: usize, seed: u64) -> f64 {
    let rng = &mut StdRng::seed_from_u64(seed);
    let (puzzles, kinds) = (puzzles(side, rng), ["careful", "quick", "guessing", "out of order", "offline"]);
    let held = kinds.map(|kind| {
        let held = (0..each).filter(|_| {
            let person = person(kind, rng);
            is_held(&mut Conduct::default(), (0..RUNS_EACH).map(|_| person.solve(puzzles.choose(rng).unwrap(), rng)))
        });
        let held = held.count();
        println!("{kind} on {side}×{side}: {held} of {each} held within {RUNS_EACH} runs");
        held
    });
    1000.0 * held.iter().sum::<usize>() as f64 / (each * kinds.len()) as f64
}

#[test]
fn at_most_one_modelled_person_in_a_thousand_is_ever_held() {
    assert!(held_per_thousand(10, 200, 2) <= 1.0);
    assert!(held_per_thousand(6, 200, 2) <= 1.0);
}

#[test]
#[ignore = "takes minutes"]
fn nor_among_twenty_thousand() {
    assert!(held_per_thousand(10, 4000, 6) <= 1.0);
}

#[test]
fn clean_play_ends_a_hold_and_so_does_releasing_the_runs_behind_it() {
    let rng = &mut StdRng::seed_from_u64(3);
    let (puzzles, mut conduct) = (puzzles(10, rng), Conduct::default());
    assert!(is_held(&mut conduct, puzzles[..40].iter().map(|puzzle| script(puzzle, Order::Rows, 160.0, 0.0, rng))));
    let person = careful(rng);

    is_held(&mut conduct, puzzles[..5].iter().map(|puzzle| person.solve(puzzle, rng)));
    assert!(conduct.suspicion().held);
    is_held(&mut conduct, puzzles[5..14].iter().map(|puzzle| person.solve(puzzle, rng)));
    assert!(!conduct.suspicion().held);

    for key in ["first", "second", "second"] {
        conduct.add(key.to_owned(), script(&puzzles[0], Order::Solver, 160.0, 0.0, rng).examine());
    }
    conduct.release("first");
    assert!(conduct.suspicion().held);
    conduct.release("second");
    assert!(!conduct.suspicion().held);
}

#[test]
fn a_script_that_forges_when_it_moved_or_sends_all_at_once_is_held() {
    let rng = &mut StdRng::seed_from_u64(4);
    let puzzles = puzzles(10, rng);
    let forged = puzzles[..3].iter().map(|puzzle| {
        let mut solve = script(puzzle, Order::Solver, 500.0, 0.0, rng);
        solve.moves.iter_mut().for_each(|played| played.delay_ms = rng.random_range(0..450));
        solve
    });
    assert!(is_held(&mut Conduct::default(), forged));

    let at_once = puzzles[..3].iter().map(|puzzle| {
        let mut solve = script(puzzle, Order::Solver, 1.0, 0.0, rng);
        solve.moves.iter_mut().for_each(|played| played.elapsed_ms += 13_000);
        solve
    });
    assert!(is_held(&mut Conduct::default(), at_once));
}

#[test]
fn of_games_whose_moves_interleave_one_counts_but_a_game_can_be_put_aside_for_another() {
    let rng = &mut StdRng::seed_from_u64(5);
    let puzzle = &puzzles(6, rng)[0];
    let mut game = |starts_at: Millis, break_ms: Millis, paused_ms: Millis| {
        let mut solve = Solve { starts_at, paused_ms, ..script(puzzle, Order::Solver, 1000.0, 0.0, rng) };
        solve.moves[10..].iter_mut().for_each(|played| played.elapsed_ms += break_ms);
        solve
    };
    let mut conduct = Conduct::default();
    let mut counts = |round: &str, solve: Solve| conduct.admit_timed(&round.into(), &solve);

    for _offered_twice in 0..2 {
        assert!(counts("first", game(0, 0, 0)));
        assert!(!counts("beside it", game(500, 0, 0)));
        assert!(counts("after it", game(30_000, 0, 0)));
    }
    assert!(counts("in the break", game(115_000, 0, 0)));
    assert!(counts("put aside", game(100_000, 60_000, 0)));
    assert!(counts("in the pause", game(315_000, 0, 0)));
    assert!(counts("paused", game(300_000, 0, 60_000)));
}
