//! `binrace results`: what a player has done, each under the key that `binrace strike` takes.

use binrace_game::records::{Board, Flags, GameResult, Millis};

use super::operator::{Outcome, PlayerFlags, who};

pub async fn run(player: PlayerFlags) -> Outcome {
    let (_, profile) = player.find().await?;
    let held = if profile.player.flags.contains(Flags::HELD) { ", held for review" } else { "" };
    let mut lines = vec![format!("{}{}{held}", who(&profile), if profile.banned { ", banned" } else { "" })];
    lines.extend(profile.results.iter().map(|result| {
        let GameResult { mode, width, height, .. } = result;
        line(&result.key(), result.finished_at, result.time_ms, &format!("{mode:?} {width}x{height}").to_lowercase())
    }));
    lines.extend(profile.standings().map(|row| match row.board == Board::rating() {
        true => format!("{:<32}  {}", row.board.key(), row.value),
        false => line(row.board.key(), row.reached_at, row.value, "standing"),
    }));
    lines.extend(profile.struck.iter().map(|key| format!("{key:<32}  struck")));
    Ok(lines.join("\n"))
}

fn line(key: &str, at: Millis, time_ms: Millis, what: &str) -> String {
    let at = jiff::Timestamp::from_millisecond(at).unwrap_or_default();
    format!("{key:<32}  {at:.0}  {:>9.3} s  {what}", time_ms as f64 / 1000.0)
}
