//! The titles under which a chat shows the links that people share.

use binrace_game::records::Millis;
use binrace_protocol::{Challenge, DailyKind, LeagueSummary, Mode, Role, RoomSummary};
use jiff::civil::Date;
use serde::Deserialize;

pub fn room(room: &RoomSummary) -> String {
    let what = match (room.mode, &room.settings.title) {
        (Mode::Race | Mode::Tournament, Some(title)) => format!("“{title}”"),
        (Mode::Race, _) => format!("a race on {}×{}", room.settings.width, room.settings.height),
        (Mode::Tournament, _) => "a tournament".to_owned(),
        _ => return "A puzzle on binrace".to_owned(),
    };
    match (room.role, &room.host) {
        (Role::Spectator, _) => format!("Watch {what} on binrace"),
        (Role::Player, Some(host)) => format!("{} invites you to {what}", host.name),
        (Role::Player, None) => format!("Join {what} on binrace"),
    }
}

/// It names the best time that was made without a head start.
pub fn challenge(challenge: &Challenge) -> String {
    let size = format!("{}×{}", challenge.terms.width, challenge.terms.height);
    let mut fair = challenge.ghosts.iter().filter(|ghost| !challenge.head_starts.contains(&ghost.player.id));
    match fair.find_map(|ghost| Some((&ghost.player.name, ghost.time_ms?))) {
        Some((name, time_ms)) => format!("A challenge: can you beat {name}’s {} on {size}?", time(time_ms)),
        None => format!("A challenge: can you solve this {size}?"),
    }
}

pub fn league(league: &LeagueSummary) -> String {
    format!("Join the league “{}” on binrace", league.name)
}

#[derive(Default, Deserialize)]
struct DailyQuery {
    kind: Option<DailyKind>,
    date: Option<Date>,
    beat: Option<u32>,
}

pub fn daily(query: &str) -> String {
    let DailyQuery { kind, date, beat } = serde_urlencoded::from_str(query).unwrap_or_default();
    let name = if kind == Some(DailyKind::Mini) { "daily mini" } else { "daily puzzle" };
    let day = date.map(|date| date.strftime(" of %-d %B %Y").to_string()).unwrap_or_default();
    match beat {
        Some(time_ms) => format!("Can you beat {} on the {name}{day}?", time(time_ms.into())),
        None => format!("The {name}{day} on binrace"),
    }
}

/// As the page writes it: `1:05.3`, or `2:01:05.3`.
fn time(ms: Millis) -> String {
    let (hours, minutes, seconds, tenths) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms / 100 % 10);
    if hours > 0 {
        format!("{hours}:{minutes:02}:{seconds:02}.{tenths}")
    } else {
        format!("{minutes}:{seconds:02}.{tenths}")
    }
}
