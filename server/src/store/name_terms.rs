//! The terms under which both stores index a player's name. A search reads those that start with its text.
//!
//! A term is the name from one of its words on, folded so that names that look alike are equal. Its last character
//! says whether it is the whole name, and sorts before any other, so exact matches come first.

use unicode_normalization::UnicodeNormalization;

use crate::name::is_visible;

const WHOLE_NAME: char = '\t';
const LATER_WORD: char = ' ';

/// What the wanted terms start with.
#[derive(Clone)]
pub struct NameQuery(pub(super) String);

impl NameQuery {
    /// Names that look like this one.
    pub fn whole(name: &str) -> Self {
        Self(format!("{}{WHOLE_NAME}", folded(name)))
    }

    /// Names in which a word begins so. `None` if the text shows nothing.
    pub fn start_of_word(text: &str) -> Option<Self> {
        Some(folded(text)).filter(|text| !text.is_empty()).map(Self)
    }

    pub(super) fn matches(&self, name: &str) -> bool {
        terms(name).iter().any(|term| term.starts_with(&self.0))
    }
}

pub(super) fn terms(name: &str) -> Vec<String> {
    let begins_word = |before: char, first: char| {
        first.is_alphanumeric() && (!before.is_alphanumeric() || before.is_lowercase() && first.is_uppercase())
    };
    let later =
        name.chars().zip(name.char_indices().skip(1)).filter(|(before, (_, first))| begins_word(*before, *first));
    let later = later.map(|(_, (start, _))| format!("{}{LATER_WORD}", folded(&name[start..])));
    std::iter::once(NameQuery::whole(name).0).chain(later).collect()
}

fn folded(name: &str) -> String {
    // Capitals first, since the two cases of a letter may look like different Latin ones.
    let capitals = name.nfkc().collect::<String>().to_uppercase();
    let skeleton = binrace_protocol::skeleton(&capitals).unwrap_or(capitals);
    let letters = skeleton.chars().flat_map(char::to_lowercase).filter(|&letter| is_visible(letter));
    // A skeleton makes these the same, but an ASCII name has none.
    letters.collect::<String>().replace(['i', '1', '|'], "l").replace('0', "o").replace('m', "rn")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(text: &str, name: &str) -> bool {
        NameQuery::start_of_word(text).unwrap().matches(name)
    }

    #[test]
    fn a_name_is_found_by_the_start_of_any_word_however_it_is_typed() {
        let pairs = [
            ("jo l", "Jo  Lin"),
            ("LIN", "Jo Lin"),
            ("otter", "SwiftOtter7"),
            ("bad", "xX_bad_Xx"),
            ("ber", "Bernd"),
            ("ines", "Inès"),
            ("zoe 1", "Zoë 1"),
            ("вера", "Вера"),
            ("ola", "Оlа"),
            ("bob", "B0b"),
            ("李", "李雷"),
        ];
        for (text, name) in pairs {
            assert!(finds(text, name), "{text} in {name}");
        }
        assert!(!finds("ann", "Joanna") && !finds("joanna", "Jo"));
        assert!(NameQuery::start_of_word(" \u{200b}").is_none());
    }

    #[test]
    fn a_whole_name_matches_no_longer_one() {
        let matched = ["JO", "Joanna", "Mary Jo", "Jo Lin"].map(|name| NameQuery::whole("Jo").matches(name));
        assert_eq!(matched, [true, false, false, false]);
    }
}
