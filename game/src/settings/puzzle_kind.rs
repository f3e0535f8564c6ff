//! The size, difficulty and variant that settings ask for.

use std::ops::RangeInclusive;

use binrace_protocol::SettingsChange;
use binrace_puzzle::{Difficulty, MAX_SIDE, MIN_SIDE, Recipe, Technique, Variant};

use crate::reason::{Reason, Result};
use crate::records::PuzzleKind;

pub const UP_TO_A_DAY_S: RangeInclusive<u32> = 1..=86_400;
const SIDES: RangeInclusive<u32> = MIN_SIDE as u32..=MAX_SIDE as u32;

pub fn within(setting: &'static str, value: Option<u32>, range: RangeInclusive<u32>) -> Result<Option<u32>> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(Reason::OutOfRange { setting, least: *range.start(), most: *range.end(), value })
        }
        _ => Ok(value),
    }
}

pub fn kind(width: u32, height: u32, variant: Variant, difficulty: Option<Difficulty>) -> Result<PuzzleKind> {
    within("width", Some(width), SIDES)?;
    within("height", Some(height), SIDES)?;
    let recipe = Recipe::new(width, height, variant, difficulty);
    recipe.map(PuzzleKind::from).map_err(Reason::from)
}

pub fn merge_kind(current: PuzzleKind, change: &SettingsChange) -> Result<PuzzleKind> {
    let size = (u32::from(current.width), u32::from(current.height));
    let (width, height) = (change.width.unwrap_or(size.0), change.height.or(change.width).unwrap_or(size.1));
    let variant = change.variant.map_or(current.variant, Variant::from);
    if let Some(Some(technique)) = change.technique {
        return drill(width, height, current.variant, change, technique.into());
    }
    // A drill outlasts a new size or variant that suits it.
    let keeps_drill =
        change.technique.is_none() && change.difficulty.is_none_or(|new| current.difficulty == new.into());
    if let Some(technique) = current.technique.filter(|_| keeps_drill)
        && let Ok(recipe) = Recipe::drill(width, height, variant, None, technique)
    {
        return Ok(recipe.into());
    }
    let current = PuzzleKind { technique: None, ..current };
    match change.difficulty {
        Some(difficulty) => kind(width, height, variant, Some(difficulty.into())),
        // Not checked again: a challenge may be of a pasted puzzle, whose kind the generator would refuse.
        None if (width, height) == size && variant == current.variant => Ok(current),
        None if (width, height) == size => {
            kind(width, height, variant, Some(current.difficulty)).or_else(|_| kind(width, height, variant, None))
        }
        None => kind(width, height, variant, None),
    }
}

/// Unless a variant is asked for, it keeps the room's if that suits the technique.
fn drill(
    width: u32,
    height: u32,
    current: Variant,
    change: &SettingsChange,
    technique: Technique,
) -> Result<PuzzleKind> {
    within("width", Some(width), SIDES)?;
    within("height", Some(height), SIDES)?;
    let make = |variant| Recipe::drill(width, height, variant, change.difficulty.map(Into::into), technique);
    let recipe = match change.variant {
        Some(variant) => make(variant.into()),
        None => make(current).or_else(|_| make(technique.usual_variant())),
    };
    recipe.map(PuzzleKind::from).map_err(Reason::from)
}
