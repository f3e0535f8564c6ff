//! What a player may be called.

use unicode_segmentation::UnicodeSegmentation;

const MOST_CHARACTERS: usize = 24;
const MOST_BYTES: usize = 256;

/// The name as it is stored, or a sentence that says what is wrong with it.
pub fn player_name(typed: &str) -> Result<&str, String> {
    let name = typed.trim();
    let characters = name.graphemes(true).count();
    if let Some(control) = name.chars().find(|character| is_control(*character)) {
        Err(format!("a name cannot hold a control character, and this one has U+{:04X}", u32::from(control)))
    } else if name.chars().all(is_invisible) {
        Err("a name needs at least one visible character".to_owned())
    } else if characters > MOST_CHARACTERS {
        Err(format!("a name can have up to {MOST_CHARACTERS} characters, and this one has {characters}"))
    } else if name.len() > MOST_BYTES {
        Err(format!("a name can take up to {MOST_BYTES} bytes, and this one takes {}", name.len()))
    } else {
        Ok(name)
    }
}

/// Line separators and the overrides of text direction count too, since they would disturb the text around a name.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spaces, joiners, fillers, variation selectors, tags and the blank Braille cell.
fn is_invisible(character: char) -> bool {
    let filler = matches!(character, '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}');
    let format = matches!(character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}'
        | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fff0}'..='\u{fffb}'
        | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}');
    character.is_whitespace() || filler || format
}

#[cfg(test)]
mod tests {
    use super::player_name;

    const FAMILY: &str = "👩\u{200d}👩\u{200d}👧";

    #[test]
    fn a_name_is_trimmed_and_counted_as_a_reader_counts() {
        assert_eq!(player_name("  Ana \n"), Ok("Ana"));
        for name in ["A", &"x".repeat(24), &"🇧🇪".repeat(24), FAMILY, "明美", "ليلى", "<b>"] {
            assert_eq!(player_name(name), Ok(name));
        }
    }

    #[test]
    fn a_bad_name_is_refused_with_its_cause() {
        for (cause, names) in [
            ("24 characters", vec![&*"x".repeat(25)]),
            ("256 bytes", vec![&*FAMILY.repeat(15)]),
            ("control", vec!["A\u{7}na", "A\nna", "A\0", "\u{202e}anA"]),
            ("visible", vec!["", "  ", "\u{200b} \u{200d}", "\u{3164}", "\u{2800}", "\u{fe0f}"]),
        ] {
            for name in names {
                assert!(player_name(name).unwrap_err().contains(cause), "{name:?}");
            }
        }
    }
}
