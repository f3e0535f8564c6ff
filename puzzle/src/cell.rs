//! A place in a grid, and the digit that it can hold.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a filled cell holds. In JSON it is `0` or `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Digit {
    /// 0.
    Zero,
    /// 1.
    One,
}

impl Digit {
    pub(crate) const BOTH: [Digit; 2] = [Digit::Zero, Digit::One];

    /// The other digit.
    #[must_use]
    pub fn flipped(self) -> Digit {
        Digit::one_if(self == Digit::Zero)
    }

    pub(crate) fn one_if(one: bool) -> Digit {
        if one { Digit::One } else { Digit::Zero }
    }
}

impl From<Digit> for u8 {
    fn from(digit: Digit) -> u8 {
        digit as u8
    }
}

/// A number other than 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a digit is 0 or 1, not {0}")]
pub struct NotADigit(u8);

impl TryFrom<u8> for Digit {
    type Error = NotADigit;

    fn try_from(number: u8) -> Result<Digit, NotADigit> {
        Digit::BOTH.get(usize::from(number)).copied().ok_or(NotADigit(number))
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

/// A place in a grid, counted from 0. In JSON it is `[row, col]`; as text it counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[u8; 2]", from = "[u8; 2]")]
pub struct Cell {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub col: u8,
}

impl From<[u8; 2]> for Cell {
    fn from([row, col]: [u8; 2]) -> Cell {
        Cell { row, col }
    }
}

impl From<Cell> for [u8; 2] {
    fn from(cell: Cell) -> [u8; 2] {
        [cell.row, cell.col]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", u16::from(self.row) + 1, u16::from(self.col) + 1)
    }
}
