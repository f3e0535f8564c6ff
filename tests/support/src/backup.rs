//! A backup of format 1 that a test writes, to give a server a past that would take too long to play.

use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use jiff::ToSpan;
use jiff::civil::Date;
use rand::RngExt;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::{Api, Player, Value, json, now_ms};

pub struct Backup(NamedTempFile);

impl Backup {
    pub fn of(entries: impl IntoIterator<Item = Value>) -> Self {
        let file = NamedTempFile::new().unwrap();
        let mut lines = BufWriter::new(GzEncoder::new(file.as_file(), Compression::fast()));
        for entry in [json!({"binrace_backup": 1, "made_at": 0})].into_iter().chain(entries) {
            writeln!(lines, "{entry}").unwrap();
        }
        lines.into_inner().ok().unwrap().finish().unwrap();
        Self(file)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

/// An id as long as the server's, and as hard to compress.
pub fn id_of(seed: impl std::fmt::Debug) -> String {
    let digest = Sha256::digest(format!("{seed:?}"));
    digest[..12].iter().map(|byte| char::from(b"23456789abcdefghjkmnpqrstuvwxyz"[usize::from(*byte) % 31])).collect()
}

/// The date of a server that `Launch::on` starts.
pub fn test_today() -> Date {
    jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}

/// The entry of a player who solved the daily on each of the `days` before today.
pub fn veteran(number: usize, days: i32) -> Value {
    let (id, today) = (id_of(number), test_today());
    let (mut results, mut rows) = (Vec::new(), Vec::new());
    for ago in 1..=days {
        let (date, time_ms) = (today - ago.days(), rand::rng().random_range(60_000..600_000));
        let finished_at = now_ms() - i64::from(ago) * super::DAY_MS + time_ms;
        let [daily, solved] = ["daily", "solved"].map(|board| format!("{board}:{date}"));
        rows.push(json!({"board": daily, "value": time_ms, "reached_at": finished_at}));
        rows.push(json!({"board": solved, "value": 1, "reached_at": finished_at}));
        results.push(json!({
            "player": id, "round_id": id_of((number, ago)), "finished_at": finished_at, "mode": "daily", "width": 10,
            "height": 10, "difficulty": "hard", "variant": "classic", "time_ms": time_ms, "hints": 0, "mistakes": 0,
            "daily": {"date": date, "keeps_streak": true},
            "scores": [
                {"board": solved, "value": 1, "keep": "sum"},
                {"board": "solved:all", "value": 1, "keep": "sum"},
                {"board": daily, "value": time_ms, "keep": "lowest"},
            ],
        }));
    }
    rows.extend(
        results.first().map(|last| json!({"board": "solved:all", "value": days, "reached_at": last["finished_at"]})),
    );
    let hash: String = Sha256::digest(token_of(number)).iter().map(|byte| format!("{byte:02x}")).collect();
    json!({"player": {
        "player": {"id": id, "name": format!("Veteran {number}"), "bot": false, "created_at": 0},
        "banned": false, "secrets": [["token", hash]], "rooms": [], "results": results, "struck": [], "rows": rows,
    }})
}

fn token_of(number: usize) -> String {
    format!("token-of-{number}")
}

impl Api {
    /// The player that `veteran` made.
    pub fn veteran(&self, number: usize) -> Player {
        self.identify(&json!({"id": id_of(number), "token": token_of(number)}))
    }
}
