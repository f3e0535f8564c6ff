//! What a name or a title cannot hold.

/// Includes the line separators, and the bidirectional controls that would reorder the text that follows.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
