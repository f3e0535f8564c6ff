//! Which sizes of grid are allowed, and which of them can be filled.

/// The shortest side of a puzzle.
pub const MIN_SIDE: u8 = 4;
/// The longest side of a puzzle.
pub const MAX_SIDE: u8 = 40;

/// Why no puzzle has this size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each field is")]
pub enum ShapeError {
    /// A side is out of range.
    #[error("a grid of {width}x{height} is out of range: each side must be {MIN_SIDE} to {MAX_SIDE}")]
    Side { width: u32, height: u32 },
    /// The sides differ, and one is odd.
    #[error(
        "no {width}x{height} grid exists: its rows would hold {} 1s in all and its columns {}. \
         A grid with an odd side must be square",
        ones_in(*height, *width),
        ones_in(*width, *height)
    )]
    OddSide { width: u8, height: u8 },
    /// Lines must be unique, and the grid has more of them than can be.
    #[error(
        "no classic {width}x{height} grid exists: it needs {} different lines of {} cells, and there are only \
         {legal_lines}. The repeats variant allows this shape",
        width.max(height),
        width.min(height)
    )]
    TooFewLines { width: u8, height: u8, legal_lines: u8 },
}

fn ones_in(lines: u8, length: u8) -> u32 {
    u32::from(lines) * u32::from(length.div_ceil(2))
}

pub(crate) fn check_sides(width: u32, height: u32) -> Result<(u8, u8), ShapeError> {
    let side = |length| u8::try_from(length).ok().filter(|length| (MIN_SIDE..=MAX_SIDE).contains(length));
    side(width).zip(side(height)).ok_or(ShapeError::Side { width, height })
}

/// How many legal lines there are of an even length, where a grid could run out of them.
pub(crate) fn scarce_lines(length: u8) -> Option<u8> {
    match length {
        4 => Some(6),
        6 => Some(14),
        8 => Some(34),
        _ => None,
    }
}

/// Whether any full grid of this size keeps the rules.
pub(crate) fn check_fillable(width: u8, height: u8, unique_lines: bool) -> Result<(), ShapeError> {
    if ones_in(height, width) != ones_in(width, height) {
        return Err(ShapeError::OddSide { width, height });
    }
    match scarce_lines(width.min(height)) {
        Some(legal_lines) if unique_lines && width.max(height) > legal_lines => {
            Err(ShapeError::TooFewLines { width, height, legal_lines })
        }
        _ => Ok(()),
    }
}
