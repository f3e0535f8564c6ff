//! What each event makes due, and how soon.

use binrace_protocol::ServerMessage;
use binrace_puzzle::{Cell, Digit};

use super::batch::batch_duration_ms;
use super::{Broadcaster, Context, Timer, longest_wait_ms};
use crate::journal::Emitted;
use crate::records::{Event, Millis, PlayerId, SECOND_MS, Stage};

/// Leaves time for delivery within the promised 100 ms.
const PROGRESS_WAIT_MS: Millis = 94;
/// Progress falls due on multiples of this, so that one wake-up of the server serves many rooms.
const PROGRESS_STEP_MS: Millis = 2;
/// A `state` costs more the more seats there are, so a larger room gathers changes of seats for longer.
const SEATS_WAIT_PER_SEAT_MS: Millis = 8;
const SPECTATORS_WAIT_MS: Millis = SECOND_MS / 2;

impl Broadcaster {
    pub fn follow(&mut self, context: &mut Context, Emitted { event, new_count, .. }: Emitted) {
        let round = context.journal.record().round.as_ref();
        self.grids_unwatched &= matches!(event, Event::Moved(..));
        match event {
            Event::Moved(player, _, cell, value, _) => {
                self.tell_team(context, player, (*cell, *value), new_count);
                self.grid_changed(context, player, new_count);
            }
            Event::ScriptMoved(player) => self.grid_changed(context, player, new_count),
            Event::Hinted { player, cell, .. } => {
                let value = round.map(|round| round.puzzle.solution().get(*cell));
                self.tell_team(context, player, (*cell, value), new_count);
                self.grid_changed(context, player, new_count);
                self.clock_jumped(context);
            }
            Event::Checked { .. } => self.clock_jumped(context),
            Event::Entered { player, .. } => {
                if round.is_some_and(|round| round.stage == Stage::Racing) {
                    self.grid_changed(context, player, None);
                }
            }
            Event::Finished { player, time_ms } => {
                self.announce_finish(context, player, *time_ms);
                let teammates = round.into_iter().flat_map(|round| round.teammates(player));
                for teammate in teammates.filter(|racer| racer.time_ms().is_some()) {
                    self.announce_finish(context, teammate.id, *time_ms);
                }
            }
            Event::TeamChosen { .. } | Event::SeatRenamed { .. } => self.seats_changed(context),
            Event::GaveUp { player } | Event::ReadySet { player, .. } => self.own_seat_changed(context, player),

            Event::Seated { .. } | Event::Erased { .. } | Event::Kicked { .. } => self.seats_changed(context),
            Event::Unseated { player } => {
                self.pending.progress.forget(player);
                self.batch.iter_mut().for_each(|batch| batch.progress.forget(player));
                self.seats_changed(context);
            }
            Event::Arrived { player } => {
                let record = context.journal.record();
                let is_entrant = record.seats.get(player).is_some_and(|seat| record.is_entrant(player, seat));
                if is_entrant && self.lineup.as_mut().is_some_and(|lineup| lineup.append(player)) {
                    self.seats_changed(context);
                }
                self.seat_changed(context, player);
            }
            Event::WentAway { player, .. } => self.seat_changed(context, player),

            Event::Dealt(_) => {
                (self.pending.progress, self.pending.finishes, self.commentator) = Default::default();
                self.state_changed(context);
            }
            Event::Began => {
                self.pending.all_grids = true;
                self.timers.set_by(Timer::Commentary, context.now() + super::commentary::LOOK_EVERY_MS);
                self.state_changed(context);
            }
            Event::Configured(_) => {
                // Digits that are already on spectators' screens are covered up.
                self.pending.all_grids |= round.is_some_and(|round| round.showed_digits);
                self.state_changed(context);
            }
            Event::Closed { .. }
            | Event::Extended { .. }
            | Event::HostSet { .. }
            | Event::Readmitted { .. }
            | Event::PresetSet(_)
            | Event::HeadStartSet { .. }
            | Event::Paused { .. }
            | Event::Resumed { .. }
            | Event::TournamentBegan(_)
            | Event::TournamentMissed(_)
            | Event::TournamentCutShort => self.state_changed(context),

            Event::Written { players, .. } => {
                // The results were waiting for the replay to be written, and must come before `saved`.
                self.publish(context);
                for (player, round) in players.iter().zip(round.into_iter().cycle()) {
                    context.connections.send_to_player(player, ServerMessage::saved(round.id.to_string()));
                }
            }
            Event::Visited | Event::Interrupted { .. } | Event::DeviceChanged { .. } => {}
        }
    }

    /// Names, the number of spectators and who is waited for have no events, so they are compared.
    pub fn follow_the_rest(&mut self, context: &Context) {
        let (name_changes, spectators) = (context.names.changes(), context.connections.spectator_count());
        if self.known.name_changes != name_changes || self.known.waiting.as_ref() != context.waiting {
            (self.known.name_changes, self.known.waiting) = (name_changes, context.waiting.cloned());
            self.seats_changed(context);
        }
        if std::mem::replace(&mut self.known.spectators, spectators) != spectators {
            self.timers.set_by(Timer::SpectatorCount, context.now() + SPECTATORS_WAIT_MS);
        }
    }

    pub(super) fn state_due_at(&mut self, at: Millis) {
        self.revision += 1;
        self.timers.set_by(Timer::State, at);
    }

    fn state_changed(&mut self, context: &Context) {
        // The new `state` replaces the rest of a batch that is being sent, except for its grids.
        self.pending.all_grids |= self.batch.take().is_some();
        self.pending.state_is_urgent = true;
        self.state_due_at(context.now());
    }

    fn seats_changed(&mut self, context: &Context) {
        let wait_ms = context.journal.record().seats.len() as Millis * SEATS_WAIT_PER_SEAT_MS;
        self.state_due_at(self.state_sent_at + wait_ms.min(longest_wait_ms(context)));
    }

    fn seat_changed(&mut self, context: &Context, player: &PlayerId) {
        if self.view(context).is_shown(player) {
            self.seats_changed(context);
        }
        self.tell_host(context, player);
    }

    /// The host sees the seats of those who are not among the leaders too.
    fn tell_host(&mut self, context: &Context, player: &PlayerId) {
        if self.lineup.as_ref().is_some_and(|lineup| !lineup.is_leader(player))
            && context.journal.record().host.as_ref().is_some_and(|host| context.connections.is_here(host))
        {
            self.timers.set_by(Timer::HostState, context.now() + super::LONGEST_WAIT_MS);
        }
    }

    /// The player did it themselves, so they hear of it even if nobody else sees their seat.
    fn own_seat_changed(&mut self, context: &mut Context, player: &PlayerId) {
        if self.view(context).is_shown(player) {
            self.seats_changed(context);
        } else if let Some(socket) = context.connections.socket_of(player) {
            self.send_state(context, socket);
        }
        self.tell_host(context, player);
    }

    /// Those who watch a game alone see its clock, which includes penalties. Teammates share it, and what a Check finds.
    fn clock_jumped(&mut self, context: &Context) {
        let has_teams = context.journal.record().round.as_ref().is_some_and(|round| round.terms.teams > 0);
        if has_teams || !context.journal.policy().shared && context.connections.spectator_count() > 0 {
            self.seats_changed(context);
        }
    }

    fn tell_team(
        &mut self,
        context: &mut Context,
        player: &PlayerId,
        (cell, value): (Cell, Option<Digit>),
        new_count: Option<u16>,
    ) {
        let Some(round) = context.journal.record().round.as_ref().filter(|round| round.terms.teams > 0) else { return };
        let moved = ServerMessage::team_moved(player.to_string(), cell.row, cell.col, value.map(u8::from));
        context.connections.send_to_team(round, player, moved);
        round.teammates(player).for_each(|racer| self.pending.progress.note(racer.id, new_count));
    }

    fn grid_changed(&mut self, context: &mut Context, player: &PlayerId, new_count: Option<u16>) {
        self.pending.progress.note(player, new_count);
        self.tell_host(context, player);
        let wait_ms = if self.lineup.as_ref().is_some_and(|lineup| !lineup.shows_all()) {
            longest_wait_ms(context)
        } else {
            PROGRESS_WAIT_MS
        };
        self.timers.set_by(Timer::Progress, (context.now() + wait_ms) / PROGRESS_STEP_MS * PROGRESS_STEP_MS);
        if new_count.is_some()
            && self.lineup.is_none()
            && let Some(socket) = context.connections.socket_of(player)
        {
            self.send_progress_early(context, socket);
        }
    }

    /// A `finished` must follow a `state` that shows the player, so in a large room it may have to wait for one.
    fn announce_finish(&mut self, context: &mut Context, player: &PlayerId, time_ms: Millis) {
        let finished = ServerMessage::finished(player.to_string(), time_ms);
        let record = context.journal.record();
        let may_lead = self.lineup.as_ref().is_some_and(|it| it.is_leader(player) || it.has_room_for_finisher(record));
        if may_lead && batch_duration_ms(context.connections) > 0 {
            // An urgent `state` for each of the leaders' finishes would stall so many sockets.
            self.pending.finishes.push((player.clone(), time_ms));
            self.state_due_at(context.now());
            context.connections.send_to_player(player, finished);
        } else {
            if may_lead && !self.view(context).is_shown(player) {
                self.state_changed(context);
                self.publish(context);
            }
            if self.view(context).is_shown(player) {
                self.finish_batch(context);
                context.connections.send_to_all(finished);
            } else {
                context.connections.send_to_player(player, finished);
            }
        }
        self.own_seat_changed(context, player);
        if let Some(socket) = context.connections.socket_of(player) {
            self.send_all_grids(context, socket);
        }
    }
}
