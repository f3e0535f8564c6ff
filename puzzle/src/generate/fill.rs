//! Makes a random full grid that keeps the rules.

use super::{Dice, Recipe};
use crate::search::Search;
use crate::{Digit, Grid};

pub(super) fn full_grid(recipe: &Recipe, dice: &mut Dice) -> Grid {
    let toss = |_: &_, _| Digit::one_if(dice.below(2) == 1);
    let found = Search::new().solutions(recipe.blank(), 1, toss, &mut || true);
    found.ok().and_then(|mut grids| grids.pop()).expect("a recipe's shape can be filled")
}
