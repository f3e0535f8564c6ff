//! CaDiCaL and Singular, run on what `convert` writes, find what `solve` finds.

use crate::{SAMPLE, binrace, generate, run};

const ONLY_WITH_REPEATS: &str = "0101\n1010\n01.1\n1.10\n";
const EMPTY: &str = "....\n....\n....\n....\n";

/// The digits of the first so many variables, or `None` if the formula cannot be satisfied.
fn cadical(formula: &str, cells: usize) -> Option<String> {
    let ran = run("cadical", &["-q", "--strict"], formula);
    assert!([10, 20].contains(&ran.status), "{ran:?}");
    let literals = ran.out.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace);
    (ran.status == 10)
        .then(|| literals.take(cells).map(|literal| if literal.starts_with('-') { '0' } else { '1' }).collect())
}

fn excluding(formula: &str, digits: &str) -> String {
    let clauses = formula.lines().filter(|line| line.ends_with(" 0")).count();
    let against: String =
        (1..).zip(digits.chars()).map(|(x, digit)| format!("{} ", if digit == '1' { -x } else { x })).collect();
    formula.replacen(&format!(" {clauses}\n"), &format!(" {}\n", clauses + 1), 1) + &against + "0\n"
}

#[test]
fn cadical_finds_our_solution_and_no_other() {
    for variant in ["classic", "repeats", "signs"] {
        for shape in ["4", "7 --difficulty expert", "6x14 --difficulty hard", "14", "20 --difficulty expert", "30x40"] {
            let puzzle = generate(&format!("--variant {variant} --seed 2 --size {shape}"));
            let ours = binrace("solve -", &puzzle).ok().replace('\n', "");

            let formula = binrace("convert - --format dimacs", &puzzle).ok();

            assert_eq!(cadical(&formula, ours.len()).as_ref(), Some(&ours), "{puzzle}");
            assert_eq!(cadical(&excluding(&formula, &ours), 0), None, "{puzzle}");
        }
    }
}

#[test]
fn cadical_finds_nothing_where_only_repeats_would_do() {
    let formula = |variant| binrace(&format!("convert - --format dimacs --variant {variant}"), ONLY_WITH_REPEATS).ok();
    assert_eq!(cadical(&formula("classic"), 16), None);
    assert_eq!(cadical(&formula("repeats"), 16).unwrap(), "0101101001011010");
}

/// What the script prints after the basis: the count of solutions, and the rows if there is one.
fn singular(puzzle: &str, flags: &str) -> String {
    let script = binrace(&format!("convert - --format singular{flags}"), puzzle).ok();
    let printed = run("Singular", &["-q", "--no-rc"], script).ok();
    printed.split_once("solutions: ").unwrap_or_else(|| panic!("{printed}")).1.to_owned()
}

#[test]
fn singular_finds_our_solution() {
    let shapes = [
        "4 --difficulty hard",
        "5 --difficulty expert",
        "4x6",
        "6 --difficulty hard",
        "6 --variant signs",
        "8 --variant repeats",
    ];
    for puzzle in
        shapes.map(|shape| generate(&format!("--seed 2 --size {shape}"))).into_iter().chain([SAMPLE.to_owned()])
    {
        assert_eq!(singular(&puzzle, ""), format!("1\n{}", binrace("solve -", &puzzle).ok()));
    }
}

#[test]
fn singular_counts_the_known_number_of_grids() {
    assert_eq!(singular(EMPTY, ""), "72\n");
    assert_eq!(singular(EMPTY, " --variant repeats"), "90\n");
    assert_eq!(singular(ONLY_WITH_REPEATS, ""), "0\n");
}
