//! What a room's title may be.

use unicode_segmentation::UnicodeSegmentation;

use crate::reason::{Reason, Result, require};
use crate::text::is_control;

const MOST_CHARACTERS: usize = 60;
/// One character can be made of any number of accents.
const MOST_BYTES: usize = 1024;

/// The title as it is kept. An empty one is none.
pub fn accept(sent: Option<&str>) -> Result<Option<String>> {
    let title = sent.unwrap_or_default().trim();
    require(!title.chars().any(is_control), Reason::TitleUnprintable)?;
    let fits = title.len() <= MOST_BYTES && title.graphemes(true).count() <= MOST_CHARACTERS;
    require(fits, Reason::TitleTooLong { most: MOST_CHARACTERS })?;
    Ok((!title.is_empty()).then(|| title.to_owned()))
}
