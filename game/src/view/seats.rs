//! A seat as everyone sees it, and as its own player does.

use std::borrow::Cow;
use std::collections::BTreeMap;

use binrace_protocol::{self as wire, Phase};

use super::{View, phase};
use crate::records::{Millis, PlayerId, Racer, Round, Run, Seat, SeatKind};
use crate::results::boards::Attempt;
use crate::round::next_terms;
use crate::round::referee::violations;

impl<'a> View<'a> {
    pub fn seat_name(self, id: &PlayerId) -> Option<Cow<'a, str>> {
        self.names.of_seat(self.record(), id, &self.record().seats.get(id)?.kind)
    }

    pub(super) fn seat(self, id: &PlayerId) -> Option<wire::Seat> {
        let record = self.record();
        let (seat, racer) = (record.seats.get(id)?, record.round.as_ref().and_then(|round| round.runs.racer(id)));
        let run = racer.map(|racer| racer.run);
        let status = match (racer.map(Racer::end), phase(record)) {
            (Some(Some(end)), _) => end.into(),
            (Some(None), Phase::Racing) => wire::Status::Racing,
            _ => wire::Status::Waiting,
        };
        let team = match record.open_round() {
            Some(_) => racer.and_then(|racer| racer.participant.team),
            None if record.settings.teams == 1 && !seat.kind.is_scripted() => Some(1),
            None => seat.team,
        };
        let view = wire::Seat::builder()
            .id(id.to_string())
            .name(self.names.of_seat(record, id, &seat.kind).unwrap_or_default().into_owned())
            .renamed(record.renamed.contains(id))
            .team(team)
            .kind((&seat.kind).into())
            .pace(if let SeatKind::Computer(pace) = seat.kind { Some(pace.into()) } else { None })
            .connected(seat.away_since.is_none())
            .ready(seat.ready || seat.kind.is_scripted())
            .status(status)
            .filled(run.map_or(0, |run| run.filled))
            .time_ms(racer.and_then(Racer::time_ms))
            .rank(self.placing_of(id).map(|placing| placing.rank))
            .points(record.points.get(id).copied().unwrap_or(0))
            .head_start(run.map_or(0, |run| run.head_start.len() as u16))
            .head_start_by_hand(seat.head_start_by_hand);
        Some(view.build())
    }

    pub(super) fn you(self, id: &PlayerId) -> Option<wire::You> {
        let (seat, round) = (self.record().seats.get(id)?, self.record().revealed_round());
        let racer = round.and_then(|round| round.runs.racer(id));
        let (participant, run) = racer.map(|racer| (racer.participant, racer.run)).unzip();
        let view = wire::You::builder()
            .id(id.to_string())
            .seq(participant.map_or(0, |participant| participant.seq))
            .device(participant.and_then(|participant| participant.device.clone()))
            .grid(run.map(|run| run.grid.rows()).unwrap_or_default())
            .head_start(run.map(|run| wire::positions(&run.head_start)).unwrap_or_default())
            .violations(round.zip(run).map(|(round, run)| violations(&round.puzzle, run)).unwrap_or_default())
            .wrong(run.map(|run| wire::positions(&run.wrong)).unwrap_or_default())
            .mistakes(run.map_or(0, |run| run.mistakes))
            .checks(run.map_or(0, |run| run.checks))
            .hints(run.map_or(0, |run| run.hints))
            .paused(run.is_some_and(Run::is_paused))
            .clock_ms(round.zip(run).map_or(0, |(round, run)| self.clock_ms(round, run)))
            .boards(self.boards(id, seat))
            .saved(participant.is_some_and(|participant| participant.saved))
            .place(self.lineup.and_then(|lineup| lineup.place_of(id)))
            .filled_by(run.and_then(|run| self.filled_by(run)))
            .stopped_ms(run.map_or(0, |run| run.paused_ms))
            .placing(self.placing_of(id).map(|placing| self.placing(id, placing)));
        Some(view.build())
    }

    /// The digits of someone who has been erased are nobody's.
    fn filled_by(self, run: &Run) -> Option<BTreeMap<String, Vec<wire::Position>>> {
        let mut by_author = BTreeMap::<_, Vec<_>>::new();
        for (cell, author) in run.authors.as_ref()?.filled(&run.grid) {
            by_author.entry(author).or_default().push(cell.into());
        }
        by_author.retain(|author, _| self.names.get(author).is_some());
        Some(by_author.into_iter().map(|(author, cells)| (author.to_string(), cells)).collect())
    }

    /// For those who watch a game alone. In a shared room, everyone's clock is the round's.
    pub(super) fn player_clock(self) -> Option<wire::PlayerClock> {
        let round = self.record().revealed_round().filter(|_| !self.journal.policy().shared)?;
        let run = round.runs.get(self.record().host.as_ref()?)?;
        let clock = wire::PlayerClock::builder().clock_ms(self.clock_ms(round, run));
        Some(clock.running(run.stop.is_none() && run.end.is_none()).build())
    }

    fn clock_ms(self, round: &Round, run: &Run) -> Millis {
        run.elapsed_ms(round.starts_at, self.journal.now()) + run.penalty_ms()
    }

    fn boards(self, id: &PlayerId, seat: &Seat) -> Vec<wire::BoardName> {
        let (record, purpose) = (self.record(), &self.record().purpose);
        if let Some(round) = &record.round
            && let Some(racer) = round.runs.racer(id)
        {
            return self.scoring.boards_of(purpose, round, racer);
        }
        let (terms, helped) = (&next_terms(record), seat.head_start_by_hand.is_some_and(|cells| cells > 0));
        let starts_at = self.journal.now();
        self.scoring.boards_for(&Attempt { purpose, terms, kind: &seat.kind, starts_at, hints: 0, helped })
    }
}
