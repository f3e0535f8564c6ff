//! Which names are rude, and what others see of a player instead.
//!
//! `rustrict` sees through spacing and swapped letters, but also finds words inside Kumar, Dijkstra and Hancock. So a
//! finding counts only if it is a whole word, or is one that hardly any name contains.

use std::ops::RangeInclusive;

use rustrict::{Censor, Type};

use crate::generated_names::generated_name;
use crate::records::{Flags, Player, PlayerId};

/// A control character, which no name holds.
const FOUND: char = '\0';

/// Rude wherever they stand in a word that `rustrict` has doubts about.
const STEMS: &str = "fuck nigg fagg cunt bitch whore penis vagina pussy asshole arsehole dickhead bigdick mydick cocksuck \
    hitler shithead shitface bullshit dipshit blowjob dildo rapist retard arschloch hurensohn fotze wichser salope \
    connard";

/// It is made for English, so these are for the site's other languages.
const OTHER_WORDS: &str = "kut lul hoer kanker klootzak mongool neuken tering tyfus kutwijf kankerlijer \
    putain pute bite couille couilles nique niquer pédé fdp hure schlampe schwuchtel missgeburt arsch";

/// People are called this.
const REAL_NAMES: &str = "dick dyke dicks fanny willy randy gay gaylord butt butts cox cocks kock kok dong wang ho phuc phuoc bich \
    dung kuntz kunz fuchs fick weiner wiener hooker coon kike nigar semen dikshit titi cummings raper \
    anais anaís anaïs annus arreola bailís balz bonner cumming darling dijck dijk faggiani fanný frick furrer gailys hornig kiaan \
    kilian kilían kiss klisz kokk köck kumer kummer niggli osama ossama peñas phúc poos reich szücs szűcs tiit villagra";

/// From Bengali to Georgian. `rustrict` takes these letters for Latin ones of a like shape, which no reader does.
const MISREAD_SCRIPTS: RangeInclusive<char> = '\u{980}'..='\u{10ff}';

/// Loads the dictionary, which would otherwise hold up the first room that shows a name.
pub fn load_dictionary() {
    is_rude("a");
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

pub fn is_rude(name: &str) -> bool {
    let spaced = with_words_apart(name);
    // A finding that runs on into the next word would hide that it begins with a whole one.
    holds_rude_word(&spaced) || spaced.contains(' ') && spaced.split_whitespace().any(holds_rude_word)
}

fn holds_rude_word(spaced: &str) -> bool {
    let kinds = Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL;
    let lower = spaced.to_lowercase();
    let words = || lower.split(|character: char| !character.is_alphabetic());
    if words().any(|word| is_among(OTHER_WORDS, word)) {
        return true;
    }
    let mut censor = Censor::from_str(spaced);
    censor.with_censor_threshold(kinds).with_censor_first_character_threshold(Type::ANY);
    let (censored, found) = censor.with_censor_replacement(FOUND).censor_and_analyze();
    if !found.is(kinds) {
        return false;
    }
    let squeezed: String = lower.chars().filter(|character| character.is_alphabetic()).collect();
    let is_in_real_name = |stem| words().any(|word| word.contains(stem) && is_among(REAL_NAMES, word));
    if STEMS.split_whitespace().any(|stem| squeezed.contains(stem) && !is_in_real_name(stem)) {
        return true;
    }
    // A finding may span spaces, so the words are those of the censored name. It has a character for each of the name's.
    let pairs: Vec<_> = censored.chars().zip(lower.chars().chain(std::iter::repeat(' '))).collect();
    pairs.split(|&(shown, _)| shown != FOUND && !shown.is_alphabetic()).any(|word| {
        let text: String = word.iter().map(|&(_, character)| character).collect();
        // Enough signs can be read as any word.
        let signs = text.chars().filter(|character| !character.is_alphanumeric() && !" ._-$".contains(*character));
        let letters =
            text.chars().filter(|character| character.is_alphabetic() && !MISREAD_SCRIPTS.contains(character));
        let is_spelled = letters.count() > signs.count();
        let singular = word.strip_suffix(&[('s', 's')]).unwrap_or(word);
        let is_whole = is_spelled && singular.iter().all(|&(shown, _)| shown == FOUND);
        // A first name and an initial, such as Ana L, may spell something by chance.
        let is_chance = text.split_once(' ').is_some_and(|(first, rest)| first.len() > 2 && rest.len() == 1);
        is_whole && !is_chance && !is_among(REAL_NAMES, &text)
    })
}

/// `BigName` as `Big Name`.
fn with_words_apart(name: &str) -> String {
    let mut spaced = String::with_capacity(name.len() + 4);
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
}

/// The name in rooms, replays and lists. Only the player and the operator see a rude one.
pub fn shown_name(id: &PlayerId, name: &str, flags: Flags) -> String {
    if !flags.contains(Flags::NAME_CLEARED) && is_rude(name) { generated_name(id.as_str()) } else { name.to_owned() }
}

/// The name on the boards, and wherever a stranger can get from them.
pub fn board_name(id: &PlayerId, name: &str, flags: Flags) -> String {
    if flags.contains(Flags::ANONYMOUS) { generated_name(id.as_str()) } else { shown_name(id, name, flags) }
}

impl Player {
    pub fn shown_name(&self) -> String {
        shown_name(&self.id, &self.name, self.flags)
    }

    pub fn board_name(&self) -> String {
        board_name(&self.id, &self.name, self.flags)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn those(names: &str, rude: bool) -> Vec<&str> {
        names.split(',').map(str::trim).filter(|name| is_rude(name) == rude).collect()
    }

    #[test]
    fn real_names_pass() {
        let names = "Scunthorpe, Penistone, Dick van Dyke, Dickens, Dickinson, Hancock, Cockburn, Cummings, Fanny, Kuntz, \
            Phuc Nguyen, Bich Ngoc, Dikshit, Kshitij, Harshit, Yoshito, Matsushita, Cassandra, Assaf, Hassan, Titus, Sexton, \
            Essex, Wankel, Dong, Anne de Kock, Fuchs, Analise, Ana L, Anusha, Nazir, Ignazio, Shital, Pornthip, Clitheroe, \
            Dijkstra, Cumhur, Fukuda, Pissarro, Adolfo, Hoek, Sukhdeep, Hardik, Ho, Fagan, Homolka, Negrini, Slutsky, Kumar, \
            McCracken, Jo Lin, Bob 69, player 455, racer-1488, Pupil 28, Mad Max, 李雷, Оля, محمد, Zoë, Lulu, Kutay, \
            Anas, Assis, Butts, Jesus, Nikos, Lars, Anaïs, Virgil van Dijk, Kilian, Kiss Anna, Niggli, Faggiani, Phúc, \
            თამარ, ศศิธร, අනුර, પ્રણવ";
        assert_eq!(those(names, true), [""; 0]);
    }

    #[test]
    fn markup_and_signs_spell_nothing() {
        let names = [
            "\"><b>&lt;,x;END:VEVENT",
            "<b>x</b>",
            "<img src=x onerror=a()>",
            "<script>a(1)</script>",
            "=cmd|' /C calc'!A0",
            "=SUM(A1:A9)",
            "@Ben",
            "'; DROP TABLE x;--",
            "{{7*7}} ${x} %s",
            "¯\\_(ツ)_/¯",
            "Tom & Jerry <3",
            "a<b>&\"c'",
        ];
        assert_eq!(names.into_iter().filter(|name| is_rude(name)).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn rude_names_are_found_however_they_are_spelled() {
        let names = "fuck, Fuck you, fuckface, f.u.c.k, f u c k, fück, FUCKER, xXfuckXx, fuk u, motherfucker, shit, sh1t, \
            Shithead, bullshit, cunt, C*nt, asshole, a$$hole, a$$, bitch, b1tch, dickhead, BigCock123, big dick, cocksucker, penis, \
            wanker, twat, slut, whore, nigger, n1gga, faggot, retard, Hitler, nazi, porn, anal, boobs, bastard, ass, \
            ｆｕｃｋ, fuсk, fu\u{200b}ck, Zoë shit, Sh1t heads, Kilian shit, თამარ shit, xXniggerXx, niggaz, xxniggxx, niggor, faggster, Niggli niggor, Shits, sluts, wankers, twats, Nazis, klootzak, KankerKind, putain, salope, enculé, Arschloch, Hurensohn, Scheiße";
        assert_eq!(those(names, false), [""; 0]);
    }

    #[test]
    fn no_generated_name_is_rude() {
        assert_eq!((0..5000).map(|seed| generated_name(&seed.to_string())).find(|name| is_rude(name)), None);
    }
}
