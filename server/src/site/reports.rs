//! What players tell the operator about each other. A report waits until the operator dismisses it.

use binrace_game::Reason;
use binrace_game::records::{Millis, PlayerId, RoundId};
use binrace_protocol::{NewReport, ReportReason};
use serde::{Deserialize, Serialize};

use super::{Site, SiteResult};
use crate::rooms::{document, update_document};
use crate::store::{Store, StoreResult};

const KEY: &str = "reports";
const MOST_KEPT: usize = 500;
const MOST_FROM_ONE: usize = 10;
/// So that a crowd that reports one player does not push out the other reports.
const MOST_ABOUT_ONE: usize = 10;
const NOTE_CHARACTERS: usize = 500;
const LONGEST_ID: usize = 32;

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub player: PlayerId,
    pub by: PlayerId,
    at: Millis,
    reason: ReportReason,
    round_id: Option<RoundId>,
    note: Option<String>,
}

impl Site {
    /// A second report of the same thing by the same player replaces their first.
    pub async fn report(&self, by: &PlayerId, sent: NewReport) -> SiteResult<()> {
        let note = sent.note.map(|note| note.trim().to_owned()).filter(|note| !note.is_empty());
        if let Some(count) = note.as_ref().map(|note| note.chars().count()).filter(|&count| count > NOTE_CHARACTERS) {
            return Err(Reason::NoteTooLong { most: NOTE_CHARACTERS, count }.into());
        }
        let is_id =
            |id: &String| (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if !sent.round_id.iter().all(is_id) {
            return Err(Reason::BadRoundId.into());
        }
        let player = self.store().players(&[sent.player.as_str().into()]).await?.pop().ok_or(Reason::NoSuchPlayer)?.id;
        let round_id = sent.round_id.as_deref().map(RoundId::from);
        let report = Report { player, by: by.clone(), at: self.now(), reason: sent.reason, round_id, note };
        update_document(self.store(), KEY.to_owned(), None, |reports| add(reports, &report)).await??;
        tracing::info!(player = %report.player, reason = ?report.reason, "a player was reported");
        Ok(())
    }
}

fn add(reports: &mut Vec<Report>, new: &Report) -> Result<(), Reason> {
    let is_repeat = |old: &Report| (&old.by, &old.player, old.reason) == (&new.by, &new.player, new.reason);
    if reports.iter().filter(|old| old.by == new.by && !is_repeat(old)).count() >= MOST_FROM_ONE {
        return Err(Reason::ReportsWaiting { most: MOST_FROM_ONE });
    }
    let mut about_them = 0;
    reports.retain(|old| {
        about_them += usize::from(old.player == new.player && !is_repeat(old));
        !is_repeat(old) && (old.player != new.player || about_them < MOST_ABOUT_ONE)
    });
    reports.insert(0, new.clone());
    reports.truncate(MOST_KEPT);
    Ok(())
}

/// The latest first.
pub(super) async fn all(store: &dyn Store) -> StoreResult<Vec<Report>> {
    Ok(document(store, KEY.to_owned()).await?.unwrap_or_default())
}

pub(super) async fn dismiss(store: &dyn Store, player: &PlayerId) -> StoreResult<()> {
    keep_only(store, |report| report.player != *player).await
}

/// Those by the player too.
pub(super) async fn forget(store: &dyn Store, player: &PlayerId) -> StoreResult<()> {
    keep_only(store, |report| report.player != *player && report.by != *player).await
}

async fn keep_only(store: &dyn Store, wanted: impl Fn(&Report) -> bool) -> StoreResult<()> {
    update_document(store, KEY.to_owned(), None, |reports: &mut Vec<Report>| reports.retain(&wanted)).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_cannot_push_out_other_reports_and_the_list_stops_growing() {
        let report = |by: usize, player: &str| Report {
            player: player.into(),
            by: by.to_string().as_str().into(),
            at: 0,
            reason: ReportReason::Name,
            round_id: None,
            note: None,
        };
        let mut reports = vec![report(0, "first")];

        (1..1000).for_each(|by| add(&mut reports, &report(by, "popular")).unwrap());
        assert_eq!((reports.len(), reports[MOST_ABOUT_ONE].player.as_str()), (MOST_ABOUT_ONE + 1, "first"));

        (1..1000).for_each(|by| add(&mut reports, &report(by, &by.to_string())).unwrap());
        assert_eq!(reports.len(), MOST_KEPT);
    }
}
