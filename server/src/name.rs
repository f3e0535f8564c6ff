//! What a player's name may be.

use binrace_game::{Reason, is_control};
use binrace_protocol::Refusal;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

const MOST_CHARACTERS: usize = 24;
const MOST_BYTES: usize = 256;

/// The name as it is kept: trimmed and composed.
pub fn accept(sent: &str) -> Result<String, Refusal> {
    accept_up_to(MOST_CHARACTERS, sent)
}

pub fn accept_up_to(most: usize, sent: &str) -> Result<String, Refusal> {
    let name: String = sent.trim().nfc().collect();
    let refuse = |reason: Reason| Err(reason.into());
    if let Some(control) = name.chars().find(|&character| is_control(character)) {
        return refuse(Reason::NameControl { character: format!("U+{:04X}", u32::from(control)) });
    }
    if !name.chars().any(is_visible) {
        return refuse(Reason::NameInvisible);
    }
    match name.graphemes(true).count() {
        count if count > most => refuse(Reason::NameTooLong { most, count }),
        _ if name.len() > MOST_BYTES => refuse(Reason::NameTooHeavy { most: MOST_BYTES, bytes: name.len() }),
        _ => Ok(name),
    }
}

pub fn is_visible(character: char) -> bool {
    let draws_nothing = matches!(
        u32::from(character),
        0xad | 0x61c | 0x115f | 0x1160 | 0x180e | 0x200b..=0x200f | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfeff | 0xffa0
            | 0xfff0..=0xfffb | 0x1bca0..=0x1bca3 | 0x1d159 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    );
    !draws_nothing && !character.is_whitespace() && !is_combining_mark(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_counted_as_a_reader_counts_it() {
        let family = "👩‍👩‍👧";
        for name in ["李雷", "محمد", "می‌خواهم", &"é".repeat(24), &family.repeat(14), "<b>&\"'"] {
            assert_eq!(accept(name).as_deref(), Ok(name));
        }
        assert_eq!(accept("  Zoe\u{308}\n").as_deref(), Ok("Zoë"));
        assert!(accept(&"é".repeat(25)).unwrap_err().message.contains("this has 25"));
        assert!(accept(&family.repeat(15)).unwrap_err().message.contains("this takes 270"));
    }

    #[test]
    fn a_name_that_shows_nothing_or_steers_other_text_is_refused() {
        for name in ["", "   ", "\u{200b}\u{200d}", "\u{3164}", "\u{2800}", "\u{301}", "\u{fe0f}"] {
            assert!(accept(name).unwrap_err().message.contains("visible"), "{name:?}");
        }
        for name in ["a\nb", "a\0", "a\u{7f}", "a\u{85}b", "\u{202e}ana", "a\u{2028}b"] {
            assert!(accept(name).unwrap_err().message.contains("control character"), "{name:?}");
        }
    }
}
