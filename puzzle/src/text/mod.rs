//! Puzzles as text: the forms that people and programs write, and those that we write for them.

mod paste;
mod read;
mod symbols;
mod unruly;
mod write;

pub use paste::{NotAPuzzle, read_one};
pub use read::{Entry, ReadError, ReadErrorKind, Reader};
pub use symbols::Symbols;
pub use write::{Format, WriteError};
