//! The host's choice of what the next round is.

use binrace_protocol::SentSettings;
use binrace_puzzle::Variant;

use crate::io::Precheck;
use crate::journal::Journal;
use crate::reason::{Reason, Result, require};
use crate::records::{Event, TournamentId};
use crate::settings;

/// The text of the puzzle in a `configure`, and the variant to read it as, if its other settings are valid.
pub fn pasted_puzzle(journal: &Journal, sent: &SentSettings) -> Option<(String, Option<Variant>)> {
    let (record, change) = (journal.record(), settings::read(sent).ok()?);
    let merged = settings::merge(&record.settings, &change, &record.purpose, journal.now()).ok()?;
    settings::pasted_puzzle(&change, &merged)
}

pub fn configure(journal: &mut Journal, sent: &SentSettings, precheck: Precheck) -> Result {
    let (record, change) = (journal.record(), settings::read(sent)?);
    let merged = settings::merge(&record.settings, &change, &record.purpose, journal.now())?;
    let start = change.starts_at.flatten().zip(record.tournament.as_ref());
    require(start.is_none_or(|(at, last)| TournamentId::of(&last.series, at) != last.id()), Reason::StartTaken)?;
    let configured = Event::Configured(Box::new(merged.clone()));
    require(journal.can_store(&configured), Reason::Upgrading)?;
    let withdraws_puzzle = record.preset.is_some() && (change.puzzle.is_some() || merged.kind != record.settings.kind);
    let preset = match (precheck, &change.puzzle) {
        (Precheck::Judged(preset), _) => Some(preset),
        (_, Some(Some(_))) => return Err(Reason::PasteAgain),
        _ => None,
    };
    if preset.is_some() || withdraws_puzzle {
        journal.emit(Event::PresetSet(preset));
    }
    journal.emit(configured);
    Ok(())
}
