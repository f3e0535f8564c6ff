//! The calendar feed (RFC 5545). Each tournament is an event in UTC, so no calendar needs to know the server's zone.

use std::collections::BTreeMap;

use binrace_game::records::{DAY_MS, Millis, SeriesId, Settings, TournamentId, TournamentStatus};
use binrace_game::{DAILY_ROUNDS, Reason, Room, longest_tournament_ms, upcoming_starts};
use jiff::Timestamp;

use super::{Site, SiteResult};
use crate::rooms::no_such_room;

const DAYS_AHEAD: Millis = 60;
const CLUB_EVENTS_AHEAD: usize = 60;
const CLUB_EVENTS_PAST: usize = 10;
const LINE_BYTES: usize = 75;

/// A calendar must hold at least one component, and a series may have no event.
const UTC_ZONE: &str = "BEGIN:VTIMEZONE\nTZID:UTC\nBEGIN:STANDARD\nDTSTART:19700101T000000\n\
                        TZOFFSETFROM:+0000\nTZOFFSETTO:+0000\nEND:STANDARD\nEND:VTIMEZONE\n";

struct Series {
    id: SeriesId,
    title: String,
    /// By their starts.
    events: BTreeMap<Millis, Event>,
    url: String,
}

struct Event {
    title: Option<String>,
    length_ms: Millis,
}

impl Site {
    /// The server's own tournaments, or those of the club whose room has the code `room`. It holds nobody's name.
    pub async fn calendar_feed(&self, room: Option<&str>, base_url: &str) -> SiteResult<String> {
        let series = match room {
            Some(code) => self.club_series(code, base_url).await?,
            None => self.official_series(base_url),
        };
        Ok(write(&series, self.now()))
    }

    fn official_series(&self, base_url: &str) -> Series {
        let length_ms = longest_tournament_ms(&DAILY_ROUNDS, self.timetable.break_s);
        let starts = self.starts_between(self.now() - DAY_MS, self.now() + DAYS_AHEAD * DAY_MS);
        Series {
            id: SeriesId::official(),
            title: "binrace daily tournament".to_owned(),
            events: starts.into_iter().map(|start| (start, Event { title: None, length_ms })).collect(),
            url: format!("{base_url}tournaments"),
        }
    }

    /// A subscriber's calendar deletes whatever leaves the feed, so it keeps those that have begun or ended.
    async fn club_series(&self, given_code: &str, base_url: &str) -> SiteResult<Series> {
        let (code, _) = self.rooms.resolve(given_code).await?;
        let (Settings { schedule, title, .. }, latest) =
            self.rooms.inspect(&code, settings_and_latest).await?.ok_or_else(no_such_room)?;

        let schedule = schedule.ok_or(Reason::NoCalendar)?;
        let event = |title, rounds| Event { title, length_ms: longest_tournament_ms(rounds, schedule.break_s) };

        let past = self.ended_tournaments(&schedule.series, Millis::MAX, CLUB_EVENTS_PAST).await?;
        let held = past.iter().filter(|record| record.outcome == Some(TournamentStatus::Held));
        let held = held.map(|record| (record.starts_at, event(record.title.clone(), &record.rounds)));
        let ahead = upcoming_starts(&schedule).take(CLUB_EVENTS_AHEAD);
        Ok(Series {
            id: schedule.series.clone(),
            title: title.unwrap_or_else(|| "binrace club tournament".to_owned()),
            events: held.chain(latest).chain(ahead.map(|start| (start, event(None, &schedule.rounds)))).collect(),
            url: format!("{base_url}r/{given_code}"),
        })
    }
}

/// The event is the tournament that is running, or else the last one.
fn settings_and_latest(room: &Room) -> (Settings, Option<(Millis, Event)>) {
    let record = room.record();
    let event = record.tournament.as_ref().map(|latest| {
        let length_ms = longest_tournament_ms(&latest.plan(record.entrants().count()), latest.break_s);
        (latest.starts_at, Event { title: latest.title.clone(), length_ms })
    });
    (record.settings.clone(), event)
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(',', "\\,").replace(';', "\\;")
}

fn write(Series { id, title, events, url }: &Series, now: Millis) -> String {
    let instant = |at| Timestamp::from_millisecond(at).unwrap_or_default().strftime("%Y%m%dT%H%M%SZ").to_string();
    // Google Calendar ignores `URL`, and shows links in the description.
    let (link, name) = (escaped(url), escaped(title));
    let event = |(&start, Event { title: own_title, length_ms }): (&Millis, &Event)| {
        let title = escaped(own_title.as_ref().unwrap_or(title));
        let (id, made) = (TournamentId::of(id, start), instant(now));
        let (starts, ends) = (instant(start), instant(start + length_ms));
        format!(
            "BEGIN:VEVENT\nUID:{id}@binrace\nDTSTAMP:{made}\nDTSTART:{starts}\nDTEND:{ends}\nSUMMARY:{title}\n\
             DESCRIPTION:Play at {link}\nURL:{url}\nEND:VEVENT\n"
        )
    };
    let components = if events.is_empty() { UTC_ZONE.to_owned() } else { events.iter().map(event).collect() };
    let calendar = format!(
        "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//binrace//tournaments//EN\nX-WR-CALNAME:{name}\n\
         REFRESH-INTERVAL;VALUE=DURATION:P1D\n{components}END:VCALENDAR\n"
    );
    calendar.lines().map(fold).collect()
}

/// Splits a long line between characters.
fn fold(mut line: &str) -> String {
    let mut folded = String::new();
    while line.len() >= LINE_BYTES {
        let (piece, rest) = line.split_at(line.floor_char_boundary(LINE_BYTES - 1));
        (folded, line) = (folded + piece + "\r\n ", rest);
    }
    folded + line + "\r\n"
}
