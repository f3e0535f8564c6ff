//! A request for a puzzle that is known to be possible.

use crate::shape::{check_fillable, check_sides};
use crate::{Difficulty, ShapeError, Variant};

/// Proving that every given is needed takes too long beyond this side.
const MAX_EXPERT_SIDE: u8 = 20;

/// A size, variant and difficulty of which puzzles exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    width: u8,
    height: u8,
    variant: Variant,
    difficulty: Difficulty,
}

/// Why no such puzzle can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("expert puzzles go up to {MAX_EXPERT_SIDE}x{MAX_EXPERT_SIDE}: at {width}x{height} the hardest is hard")]
    TooLargeForExpert { width: u8, height: u8 },
    #[error("no hard {side}x{side} {variant} puzzle exists: {reason}. Choose easy, medium or expert")]
    TooSmallForHard { side: u8, variant: Variant, reason: &'static str },
}

impl Recipe {
    /// Checks the request, at once. With no difficulty it takes the size's default, which always exists.
    pub fn new(width: u32, height: u32, variant: Variant, difficulty: Option<Difficulty>) -> Result<Self, RecipeError> {
        let (width, height) = check_sides(width, height)?;
        check_fillable(width, height, variant.unique_lines())?;
        let difficulty = difficulty.unwrap_or(Difficulty::default_for(width, height));
        match (difficulty, variant, width, height) {
            (Difficulty::Expert, ..) if width.max(height) > MAX_EXPERT_SIDE => {
                Err(RecipeError::TooLargeForExpert { width, height })
            }
            (Difficulty::Hard, Variant::Repeats, 4, 4) => {
                let reason = "it would have to need avoid_triple, and in a line of 4 cells the basics see as much";
                Err(RecipeError::TooSmallForHard { side: width, variant, reason })
            }
            _ => Ok(Recipe { width, height, variant, difficulty }),
        }
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn height(&self) -> u8 {
        self.height
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }
}
