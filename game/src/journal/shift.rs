//! Moves a room in time, for when the system's clock has been set.

use crate::records::{Millis, RoomRecord, Round, Span, Stage};

impl RoomRecord {
    /// Moves every instant that a duration is measured from, so that a round goes on as if the clock had not jumped.
    /// Dates, such as a tournament's start, stay.
    pub fn shift(&mut self, by_ms: Millis) {
        self.last_event_at += by_ms;
        self.seats.values_mut().flat_map(|seat| &mut seat.away_since).for_each(|since| *since += by_ms);
        self.round.iter_mut().for_each(|round| round.shift(by_ms));
        if let Some(missed_at) = self.missed_at.filter(|&at| at > self.last_event_at) {
            self.restore_schedule(missed_at);
        }
    }

    /// A tournament that was called missed by a clock that ran ahead is still to come.
    fn restore_schedule(&mut self, missed_at: Millis) {
        let now = self.last_event_at;
        (self.last_tournament_missed, self.missed_at) = (false, None);
        self.unwritten_tournaments.retain(|missed| missed.starts_at <= now);
        if let Some(schedule) = &mut self.settings.schedule {
            let first = schedule.first_starts_at.filter(|&first| first > now);
            schedule.starts_at = first.or(schedule.next_repeat(now)).or(Some(missed_at));
        }
    }
}

impl Round {
    fn shift(&mut self, by_ms: Millis) {
        let shift = |at: &mut Millis| *at += by_ms;
        let shift_span = |span: &mut Span| *span = Span { from: span.from + by_ms, until: span.until + by_ms };
        shift(&mut self.starts_at);
        self.ends_at.iter_mut().for_each(shift);
        if let Stage::Closed { at } = &mut self.stage {
            shift(at);
        }
        if let Some(outcome) = &mut self.outcome {
            shift(&mut outcome.closed_at);
            outcome.placings.values_mut().for_each(|placing| shift(&mut placing.end.at));
        }
        self.runs.change_runs(|run| {
            run.stop.iter_mut().for_each(|stop| shift(&mut stop.since));
            run.stops.iter_mut().for_each(shift_span);
            run.end.iter_mut().for_each(|end| shift(&mut end.at));
        });
        self.runs.change_each(|_, participant, _| {
            participant.gave_up.iter_mut().for_each(|end| shift(&mut end.at));
            if let Some(outage) = &mut participant.outage {
                shift_span(&mut outage.down);
                outage.back_at.iter_mut().for_each(shift);
            }
        });
    }
}
