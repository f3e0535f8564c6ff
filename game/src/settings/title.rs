//! What a room's title may be.

use unicode_segmentation::UnicodeSegmentation;

use crate::reason::{Reason, Result, require};

const MOST_CHARACTERS: usize = 60;
/// One character can be made of any number of accents.
const MOST_BYTES: usize = 1024;

/// The title as it is kept. An empty one is none.
pub fn accept(sent: Option<&str>) -> Result<Option<String>> {
    let title = sent.unwrap_or_default().trim();
    // The line separators, and the bidirectional controls that would reorder the text after the title.
    let steers_text = |character| matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    require(
        !title.chars().any(|character| character.is_control() || steers_text(character)),
        Reason::TitleUnprintable,
    )?;
    let fits = title.len() <= MOST_BYTES && title.graphemes(true).count() <= MOST_CHARACTERS;
    require(fits, Reason::TitleTooLong { most: MOST_CHARACTERS })?;
    Ok((!title.is_empty()).then(|| title.to_owned()))
}
