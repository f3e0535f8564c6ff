//! Parses a client's message, and says what is wrong with one that does not parse.

use binrace_game::Reason;
use binrace_protocol::{ClientMessage, Join, Refusal, VERSION};
use serde::Deserialize;
use serde_json::Value;

use crate::web::json_error::explain;

pub struct Unreadable {
    pub refusal: Refusal,
    pub seq: Option<u64>,
}

type Field = (&'static str, fn(&Value) -> bool, &'static str);

/// What each field must hold. serde's errors for a tagged enum do not name the field.
const FIELDS: [Field; 18] = [
    ("type", Value::is_string, "text"),
    ("round_id", Value::is_string, "text"),
    ("player", Value::is_string, "a player's id"),
    ("seq", Value::is_u64, "a whole number from 1"),
    ("row", Value::is_i64, "a whole number"),
    ("col", Value::is_i64, "a whole number"),
    ("value", |value| value.is_null() || value == 0 || value == 1, "0, 1 or null"),
    ("cells", |value| value.is_null() || value.as_u64().is_some_and(|cells| cells <= 1200), "0 to 1200, or null"),
    ("name", |value| value.is_null() || value.is_string(), "text, or null"),
    ("team", |value| value.is_null() || value.as_u64().is_some_and(|team| team <= 8), "1 to 8, or null"),
    ("ready", Value::is_boolean, "true or false"),
    ("at", Value::is_number, "a number"),
    ("role", |value| value == "player" || value == "spectator", "player or spectator"),
    ("pace", |value| value == "gentle" || value == "steady" || value == "swift", "gentle, steady or swift"),
    ("token", |value| value.is_null() || value.is_string(), "text"),
    ("device", |value| value.is_null() || value.is_string(), "text"),
    ("changes", |value| value.is_null() || value.is_boolean(), "true or false"),
    ("resume", |value| value.is_null() || value.is_boolean(), "true or false"),
];

/// A fast path for moves, which are nearly all messages. serde parses a tagged enum slowly, by copying its fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMove<'a> {
    r#type: &'a str,
    round_id: String,
    seq: u64,
    row: i64,
    col: i64,
    #[serde(deserialize_with = "Option::deserialize")]
    value: Option<u8>,
    at: Option<i64>,
}

pub fn read(text: &str) -> Result<ClientMessage, Unreadable> {
    let bad = |cause: String, seq| Unreadable { refusal: Reason::Malformed { cause }.into(), seq };
    if !text.trim_start().starts_with('{') {
        return Err(bad("a message must be a JSON object".to_owned(), None));
    }
    if let Ok(PlainMove { r#type: "move", round_id, seq, row, col, value, at }) = serde_json::from_str(text) {
        return Ok(match at {
            Some(at) => ClientMessage::play_at(round_id, seq, row, col, value, at),
            None => ClientMessage::play(round_id, seq, row, col, value),
        });
    }
    serde_json::from_str(text).map_err(|error| match serde_json::from_str::<Value>(text) {
        Err(error) => bad(format!("the message is not JSON: {error}"), None),
        Ok(message) => {
            let culprit = FIELDS.iter().find(|(name, fits, _)| message.get(name).is_some_and(|value| !fits(value)));
            let cause = culprit.map(|(name, _, wanted)| format!("`{name}` must be {wanted}"));
            bad(cause.unwrap_or_else(|| explain("type", &error.to_string())), message["seq"].as_u64())
        }
    })
}

pub fn read_join(text: &str) -> Result<Join, Refusal> {
    // The version is checked first, since another version's `join` may not parse.
    if let Ok(message) = serde_json::from_str::<Value>(text)
        && message["type"] == "join"
        && message.get("protocol").is_some_and(|version| *version != VERSION)
    {
        return Err(Reason::OtherProtocol { version: VERSION, asked: message["protocol"].to_string() }.into());
    }
    match read(text).map_err(|unreadable| unreadable.refusal)? {
        ClientMessage::Join(join) => Ok(join),
        _ => Err(Reason::JoinFirst.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_reads_a_move_as_the_full_parser_does() {
        let plain = r#"{"type":"move","round_id":"r","seq":1,"row":2,"col":3,"value":0}"#;
        let changes = [
            ("", ""),
            (":0}", ":null}"),
            (r#","value":0"#, ""),
            (r#""seq":1"#, r#""seq":1,"seq":2"#),
            (r#""seq":1"#, r#""seq":1.0"#),
            (r#""seq":1"#, r#""seq":1,"mood":"calm""#),
            (r#""seq":1"#, r#""seq":1,"at":1800000000000"#),
            (r#""seq":1"#, r#""seq":1,"at":1800000000000.5"#),
            (r#""row":2"#, r#""row":-2"#),
            ("move", "check"),
            ("move", r"m\u006fve"),
        ];
        for text in changes.map(|(from, to)| plain.replacen(from, to, 1)) {
            assert_eq!(read(&text).ok(), serde_json::from_str(&text).ok(), "{text}");
        }
    }
}
