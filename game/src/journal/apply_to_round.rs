//! What each event does to the current round.

use binrace_puzzle::{Cell, Digit};

use crate::policy::Policy;
use crate::records::{
    ByPlayer, End, Ending, Event, Millis, Move, Naming, Participant, PlayerId, Round, Run, SECOND_MS, Seat, Span,
    Spectators, Stage, Stop,
};

impl Round {
    /// `seats` are as they were before the event. Returns the mover's count of filled cells, if that has changed.
    pub(super) fn apply(&mut self, at: Millis, event: &Event, seats: &ByPlayer<Seat>, policy: &Policy) -> Option<u16> {
        match event {
            Event::Moved(player, seq, cell, value, delay_ms) => {
                return self.apply_move(at, player, *seq, (*cell, *value), *delay_ms);
            }
            Event::Entered { player, head_start, carried, script, team } => {
                let participant =
                    Participant::new(seats.get(player)?.kind.clone(), (at - self.starts_at).max(0), *team);
                let mut run = Run::new(&self.puzzle, head_start.clone(), script.clone());
                run.authors = team.map(|_| Box::default());
                for played in carried {
                    run.play(&self.puzzle, *played);
                }
                self.runs.insert(player.clone(), participant, run);
            }
            Event::Kicked { player } if !self.is_closed() && self.runs.get(player)?.time_ms().is_none() => {
                self.runs.remove(player);
            }
            // Less can be shown at once. Showing more waits for the next round.
            Event::Configured(settings) if !self.is_closed() => {
                if settings.spectators < self.terms.spectators {
                    self.showed_digits |= self.stage == Stage::Racing && self.terms.spectators == Spectators::Digits;
                    self.terms.spectators = settings.spectators;
                }
                if settings.names == Naming::Generated {
                    self.terms.names = Naming::Generated;
                }
            }
            Event::GaveUp { player } => self.give_up(at, player)?,
            Event::Began => self.stage = Stage::Racing,
            Event::Extended { ends_at } => self.ends_at = Some(*ends_at),
            Event::Interrupted { since } => {
                self.runs.change_each(|_, participant, _| participant.note_outage(Span { from: *since, until: at }));
            }
            Event::Closed { .. } => self.close(at, seats, policy),
            Event::Written { players, round, .. } => {
                self.written |= round;
                for player in players {
                    self.runs.get_mut(player).into_iter().for_each(|(participant, _)| participant.saved = true);
                }
            }
            _ => return self.apply_to_run(at, event, seats, policy),
        }
        None
    }

    fn apply_move(
        &mut self,
        at: Millis,
        player: &PlayerId,
        seq: u64,
        (cell, value): (Cell, Option<Digit>),
        claimed_delay_ms: u32,
    ) -> Option<u16> {
        let (participant, run) = self.runs.get_mut(player).filter(|(_, run)| run.end.is_none())?;
        participant.seq = seq;
        let claimed_ms = run.clock_for_move(self.starts_at, at - Millis::from(claimed_delay_ms));
        let elapsed_ms = run.elapsed_ms(self.starts_at, at);
        let earliest_ms = participant.entered_ms.max(run.last_move_ms - Millis::from(run.last_delay_ms));
        let delay_ms = (elapsed_ms - claimed_ms.max(earliest_ms)).clamp(0, claimed_delay_ms.into());
        let new_count =
            run.play_as(player, &self.puzzle, Move { delay_ms: delay_ms as u32, ..Move::new(elapsed_ms, cell, value) });
        run.outage_delay_ms = participant.outage_delay_ms(at - delay_ms, at);
        new_count
    }

    fn apply_to_run(&mut self, at: Millis, event: &Event, seats: &ByPlayer<Seat>, policy: &Policy) -> Option<u16> {
        let (Event::ScriptMoved(player)
        | Event::DeviceChanged { player, .. }
        | Event::Checked { player, .. }
        | Event::Hinted { player, .. }
        | Event::Paused { player }
        | Event::Resumed { player }
        | Event::Arrived { player }
        | Event::WentAway { player, .. }
        | Event::Finished { player, .. }) = event
        else {
            return None;
        };
        let (participant, run) = self.runs.get_mut(player).filter(|(_, run)| run.end.is_none())?;
        let (puzzle, starts_at) = (&self.puzzle, self.starts_at);
        match *event {
            Event::ScriptMoved(_) => {
                // A ghost's moves come when the recorded ones arrived.
                let next = run.script.as_mut()?.moves.pop_front()?;
                return run.play(puzzle, Move { delay_ms: 0, ..next });
            }
            Event::Hinted { seq, cell, .. } => {
                (participant.seq, run.hints) = (seq, run.hints + 1);
                let played = Move::new(run.elapsed_ms(starts_at, at), cell, Some(puzzle.solution().get(cell)));
                return run.play_as(player, puzzle, Move { hint: true, ..played });
            }
            Event::Checked { seq, .. } => {
                participant.seq = seq;
                run.check(puzzle);
            }
            Event::DeviceChanged { ref device, .. } => participant.device.clone_from(device),
            Event::Paused { .. } => run.stop = Some(Stop { since: at, by_hand: true }),
            Event::Resumed { .. } => run.paused_ms += run.stop.take().map_or(0, |stop| at - stop.since),
            Event::WentAway { since, .. } if policy.clock_stops => run.stop_while_away(starts_at, since),
            Event::Arrived { .. } if policy.clock_stops => run.restart_on_return(at),
            Event::Arrived { .. } => {
                participant.note_return(at);
                participant.note_absence(absence(seats.get(player)?, starts_at, at)?);
            }
            Event::Finished { time_ms, .. } => {
                run.conclude(starts_at, at, Ending::Finished { time_ms });
                let starts_window = !policy.rated || !participant.kind.is_scripted();
                if let (Some(ends_at), Some(window_s)) =
                    (&mut self.ends_at, self.terms.finish_window_s.take_if(|_| starts_window))
                {
                    *ends_at = (*ends_at).min(at + Millis::from(window_s) * SECOND_MS);
                }
            }
            _ => {}
        }
        None
    }

    /// A team's run goes on until its last member has given up.
    fn give_up(&mut self, at: Millis, player: &PlayerId) -> Option<()> {
        let is_last = self.teammates(player).all(|racer| racer.end().is_some());
        let (participant, run) = self.runs.get_mut(player).filter(|(_, run)| run.end.is_none())?;
        if is_last {
            run.conclude(self.starts_at, at, Ending::GaveUp);
        } else {
            participant.gave_up = Some(End { at, elapsed_ms: run.elapsed_ms(self.starts_at, at), how: Ending::GaveUp });
        }
        Some(())
    }

    fn close(&mut self, at: Millis, seats: &ByPlayer<Seat>, policy: &Policy) {
        self.stage = Stage::Closed { at };
        let (starts_at, ended_at) = (self.starts_at, self.ends_at.map_or(at, |ends_at| ends_at.min(at)));
        self.runs.change_each(|player, participant, run| {
            if run.end.is_none() {
                let still_away = seats.get(player).and_then(|seat| absence(seat, starts_at, ended_at));
                still_away.into_iter().for_each(|absence| participant.note_absence(absence));
                let has_left = policy.rated && still_away.is_some();
                run.conclude(starts_at, ended_at, if has_left { Ending::GaveUp } else { Ending::TimedOut });
            }
        });
    }
}

/// From when the seat was left until `until`, on the round's clock.
fn absence(seat: &Seat, starts_at: Millis, until: Millis) -> Option<Span> {
    Some(Span { from: (seat.away_since? - starts_at).max(0), until: until - starts_at })
}
