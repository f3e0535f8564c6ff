//! CSV that a spreadsheet opens as it was meant.

use serde::Serialize;

/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// In the page's languages. Beside a number, a spreadsheet takes the first three letters of one or more for a date.
const MONTHS: &str = "january february march april may june july august september october november december \
    januari februari maart mrt mei juni juli augustus oktober janvier février mars avril mai juin juillet août \
    septembre octobre novembre décembre januar februar märz mrz dezember";
/// An exponent's mark, and those of a time of day. They follow a number.
const NUMBER_MARKS: [&str; 5] = ["e", "a", "p", "am", "pm"];
const CONSTANTS: [&str; 8] = ["true", "false", "waar", "onwaar", "vrai", "faux", "wahr", "falsch"];

/// Each row must serialise as the `columns`.
pub fn csv(columns: &[&str], rows: &[impl Serialize]) -> Vec<u8> {
    let mut options = csv::WriterBuilder::new();
    let mut writer =
        options.has_headers(false).terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    let written = writer.write_record(columns).and_then(|()| rows.iter().try_for_each(|row| writer.serialize(row)));
    written.expect("rows have a plain value for each column");
    writer.into_inner().expect("it writes to memory")
}

/// Puts an apostrophe before what would be run as a formula, or turned into a number, a date or a truth value.
pub fn as_text(text: &str) -> String {
    let is_value = may_be_a_value(&text.to_lowercase());
    // Where Excel's list separator is a semicolon, it starts a cell there, even within quotes.
    let parts = text.split(';').enumerate().map(|(index, part)| {
        let is_formula =
            part.trim_start_matches(|it: char| it.is_whitespace() || it == '"').starts_with(FORMULA_STARTS);
        if is_formula || is_value && index == 0 { format!("'{part}") } else { part.to_owned() }
    });
    parts.collect::<Vec<_>>().join(";")
}

fn may_be_a_value(lowercase: &str) -> bool {
    let is_month = |word: &str| word.chars().count() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let mut words = lowercase.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    let is_number = lowercase.contains(|it: char| it.is_ascii_digit())
        && words.all(|word| is_month(word) || NUMBER_MARKS.contains(&word) && !lowercase.starts_with(word));
    // An error value, such as #N/A, starts with this sign.
    is_number || CONSTANTS.contains(&lowercase) || lowercase.starts_with('#')
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn only_what_a_spreadsheet_would_not_leave_alone_gets_an_apostrophe() {
        for text in
            ["=1+1", "+Ana", "-_-", "@Ben", "＝A1", "007", "1/2", "1e5", "TRUE", "Jan 2", "3 Mei", "4 pm", "#N/A"]
        {
            assert_eq!(as_text(text), format!("'{text}"));
        }
        for text in
            ["Ana", "Pupil 7", "3 Bears", "A1", "Anne-Marie", "a=b", "Jan", "April", "Janneke 2", "Zoë; Jo", "李"]
        {
            assert_eq!(as_text(text), text);
        }
        assert_eq!(as_text("a;=1+1"), "a;'=1+1");
    }
}
