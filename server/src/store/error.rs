//! How a store fails.

use binrace_game::records::FORMAT_VERSION;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Trying again may work.
    #[error("the store does not answer: {0}")]
    Unavailable(String),
    #[error("the store holds something unreadable: {0}")]
    Corrupt(String),
    #[error(
        "{place} is in format version {version}, but this binrace reads up to version {FORMAT_VERSION}: upgrade binrace"
    )]
    NewerFormat { place: String, version: u32 },
}

pub type StoreResult<T> = Result<T, StoreError>;

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(error.to_string())
    }
}

/// Says why a store cannot be used, in a sentence for the operator.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OpenError(pub(super) String);

impl From<StoreError> for OpenError {
    fn from(error: StoreError) -> Self {
        Self(error.to_string())
    }
}

/// `place` names what holds the version, as the subject of a sentence.
pub(super) fn check_format(version: u32, place: &str) -> StoreResult<()> {
    if version > FORMAT_VERSION {
        return Err(StoreError::NewerFormat { place: place.to_owned(), version });
    }
    Ok(())
}

/// A node of format 1 does not know a player's flags, and would rank one who is held.
pub(super) fn require_flags(format: u32) -> StoreResult<()> {
    let old = || StoreError::Unavailable("it is still in format 1: upgrade every server first".to_owned());
    (format >= 2).then_some(()).ok_or_else(old)
}
