//! Looking tournaments up: the running and the next, the past ones of a series, and one by its id.

use binrace_game::Reason;
use binrace_game::longest_tournament_ms;
use binrace_game::records::{Millis, SECOND_MS, SeriesId, TournamentId, TournamentRecord, TournamentStatus};
use binrace_protocol::{Phase, Tournament};
use serde::Deserialize;

use super::boards::page_size;
use super::scheduler::official_code;
use super::{Site, SiteResult};
use crate::rooms::{RoomPreview, document, documents};

#[derive(Default, Deserialize)]
pub struct PastQuery {
    pub series: Option<String>,
    pub before: Option<Millis>,
    pub limit: Option<usize>,
}

impl Site {
    /// The server's own, running and next, the soonest first.
    pub async fn current_tournaments(&self) -> SiteResult<Vec<Tournament>> {
        let starts = self.plan_tournaments().await?;
        let records = self.tournament_records(&SeriesId::official(), &starts).await?;
        let has_ended = |start: &Millis| records.iter().any(|held| held.starts_at == *start && held.outcome.is_some());
        let mut tournaments = Vec::new();
        for &starts_at in starts.iter().filter(|start| !has_ended(start)) {
            tournaments.extend(self.rooms.preview(&official_code(starts_at)).await?.map(|room| live(room, starts_at)));
        }
        Ok(tournaments)
    }

    pub async fn past_tournaments(&self, query: &PastQuery) -> SiteResult<Vec<Tournament>> {
        let series = query.series.as_deref().map_or_else(SeriesId::official, SeriesId::from);
        let past = self.ended_tournaments(&series, query.before.unwrap_or(Millis::MAX), page_size(query.limit)).await?;
        Ok(past.iter().map(to_wire).collect())
    }

    /// The latest first.
    pub(super) async fn ended_tournaments(
        &self,
        series: &SeriesId,
        before: Millis,
        limit: usize,
    ) -> SiteResult<Vec<TournamentRecord>> {
        // A tournament that the host starts is dated after its countdown, and can be ended within that.
        let before = before.min(self.now() + 60 * SECOND_MS);
        let starts = self.store().timeline(&TournamentRecord::timeline(series), before, limit).await?;
        self.tournament_records(series, &starts).await
    }

    pub async fn tournament(&self, id: &str) -> SiteResult<Tournament> {
        let record = document::<TournamentRecord>(self.store(), TournamentRecord::key(&id.into())).await?;
        let current = match &record {
            Some(record) if record.outcome.is_some() => None,
            _ => self.current_tournaments().await?.into_iter().find(|tournament| tournament.id == id),
        };
        let missing = || Reason::NoSuchTournament.into();
        current.or(record.as_ref().map(to_wire)).ok_or_else(missing)
    }

    pub(super) async fn tournament_records(
        &self,
        series: &SeriesId,
        starts: &[Millis],
    ) -> SiteResult<Vec<TournamentRecord>> {
        let keys: Vec<_> =
            starts.iter().map(|&start| TournamentRecord::key(&TournamentId::of(series, start))).collect();
        let mut records: Vec<TournamentRecord> = documents(self.store(), &keys).await?;
        // One that could still be running was written off by a clock that was ahead.
        let could_be_running =
            |record: &TournamentRecord| self.now() <= record.starts_at + longest_tournament_ms(&record.rounds, 0);
        records.retain(|record| record.outcome != Some(TournamentStatus::NotHeld) || !could_be_running(record));
        Ok(records)
    }
}

fn live(room: RoomPreview, starts_at: Millis) -> Tournament {
    let rounds = room.schedule.map(|schedule| schedule.rounds).unwrap_or_default();
    let mut tournament = to_wire(&TournamentRecord {
        round_ids: room.round_ids,
        entrants: room.by_code.entrants,
        outcome: None,
        ..TournamentRecord::not_held(SeriesId::official(), starts_at, rounds)
    });
    tournament.phase = room.by_code.phase;
    tournament
}

fn to_wire(record: &TournamentRecord) -> Tournament {
    let is_official = record.series == SeriesId::official();
    Tournament::builder()
        .id(record.id().to_string())
        .series(record.series.to_string())
        .code(is_official.then(|| official_code(record.starts_at).to_string()))
        .starts_at(record.starts_at)
        .phase(if record.outcome.is_some() { Phase::Results } else { Phase::Racing })
        .entrants(record.entrants)
        .outcome(record.outcome.map(Into::into))
        .rounds(record.rounds.iter().map(Into::into).collect())
        .round_ids(record.round_ids.iter().map(ToString::to_string).collect())
        .cut_short(record.cut_short)
        .title(record.title.clone())
        .format(record.format.into())
        .fields(record.fields.clone())
        .build()
}
