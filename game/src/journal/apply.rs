//! What each event does to a room's record. The same code runs live and when a journal is read back.

use crate::records::{Event, Millis, PlayerId, RoomRecord, Round, Seat, TournamentStatus};
use crate::results::{head_starts, outcome, standings};

const KICKS_REMEMBERED: usize = 1000;
const PLAYERS_REMEMBERED: usize = 20_000;

impl RoomRecord {
    /// Returns the mover's count of filled cells, if the event has changed it.
    pub(super) fn apply(&mut self, at: Millis, event: &Event) -> Option<u16> {
        self.last_event_at = at;
        if matches!(event, Event::Arrived { .. } | Event::WentAway { .. } | Event::Visited | Event::Moved(..)) {
            self.last_used_at = self.last_used_at.max(at);
        }
        let policy = self.purpose.policy();
        let new_count = self.round.as_mut().and_then(|round| round.apply(at, event, &self.seats, policy));
        match event {
            Event::Seated { player, kind } => {
                self.seats.insert(player.clone(), Seat::new(kind.clone(), at));
            }
            Event::Unseated { player } => {
                self.seats.shift_remove(player);
            }
            Event::Kicked { player } => self.kick(player),
            Event::Readmitted { player } => self.readmit(player),
            Event::Erased { player } => {
                self.points.shift_remove(player);
                self.renamed.shift_remove(player);
                if let Some(tournament) = &mut self.tournament {
                    tournament.tallies.shift_remove(player);
                }
            }
            Event::Arrived { player } => self.change_seat(player, |seat| seat.away_since = None),
            Event::WentAway { player, since } => self.change_seat(player, |seat| seat.away_since = Some(*since)),
            Event::ReadySet { player, ready } => self.change_seat(player, |seat| seat.ready = *ready),
            Event::HeadStartSet { player, cells } => self.change_seat(player, |seat| seat.head_start_by_hand = *cells),
            Event::HostSet { host, owner, owner_watches } => {
                (self.host, self.owner, self.owner_watches) = (host.clone(), owner.clone(), *owner_watches);
            }
            Event::TeamChosen { player, team } => self.change_seat(player, |seat| seat.team = *team),
            Event::SeatRenamed { player, renamed } => self.note_renamed(player, *renamed),
            Event::Configured(settings) => {
                if settings.teams != self.settings.teams {
                    self.seats.values_mut().for_each(|seat| seat.team = None);
                }
                self.settings = (**settings).clone();
            }
            Event::PresetSet(preset) => self.preset = preset.as_deref().cloned(),
            Event::Dealt(round) => self.begin_round(round),
            Event::Entered { player, team, .. } => {
                self.points.entry(player.clone()).or_insert(0);
                // Teams stay together for the next round.
                if self.round.as_ref().is_some_and(|round| round.terms.teams == self.settings.teams) {
                    self.change_seat(player, |seat| seat.team = *team);
                }
            }
            Event::Closed { doubted } => self.score_round(at, doubted),
            Event::TournamentBegan(tournament) => {
                self.tournament = Some((**tournament).clone());
                self.note_missed(None);
                self.points.values_mut().for_each(|points| *points = 0);
            }
            Event::TournamentMissed(missed) => {
                self.unwritten_tournaments.push((**missed).clone());
                self.note_missed(Some(missed.starts_at));
            }
            Event::TournamentCutShort => self.cut_tournament_short(),
            Event::Written { tournaments, .. } => {
                self.unwritten_tournaments.drain(..self.unwritten_tournaments.len().min(*tournaments));
            }
            _ => {}
        }
        self.draw_names(event);
        new_count
    }

    fn note_renamed(&mut self, player: &PlayerId, renamed: bool) {
        self.renamed.shift_remove(player);
        self.renamed.extend(renamed.then(|| player.clone()));
        self.renamed.drain(..self.renamed.len().saturating_sub(PLAYERS_REMEMBERED));
    }

    fn change_seat(&mut self, player: &PlayerId, change: impl FnOnce(&mut Seat)) {
        if let Some(seat) = self.seats.get_mut(player) {
            change(seat);
        }
    }

    fn kick(&mut self, player: &PlayerId) {
        self.kicked.insert(player.clone());
        if self.kicked.len() > KICKS_REMEMBERED {
            self.kicked.shift_remove_index(0);
        }
        if let Some(tournament) = self.tournament.as_mut().filter(|tournament| !tournament.is_over()) {
            // Only those with points enter the standings when the round closes.
            self.points.shift_remove(player);
            tournament.removed.extend(tournament.tallies.shift_remove_entry(player));
        }
    }

    fn readmit(&mut self, player: &PlayerId) {
        self.kicked.shift_remove(player);
        if let Some(tournament) = self.tournament.as_mut().filter(|tournament| !tournament.is_over()) {
            self.points.entry(player.clone()).or_insert(0);
            tournament.tallies.extend(tournament.removed.shift_remove_entry(player));
            standings::sort(tournament);
        }
    }

    fn begin_round(&mut self, round: &Round) {
        self.round = Some(round.clone());
        self.seats.values_mut().for_each(|seat| seat.ready = false);
        if self.points.len() > PLAYERS_REMEMBERED {
            self.points.retain(|player, _| self.seats.contains_key(player));
        }
    }

    fn score_round(&mut self, at: Millis, doubted: &[PlayerId]) {
        let Some(round) = &mut self.round else { return };
        let outcome = outcome::of(round, at, doubted, self.purpose.policy());
        for (player, placing) in &outcome.placings {
            self.points.entry(player.clone()).and_modify(|points| *points += placing.points);
        }
        if self.purpose.policy().head_starts && round.terms.teams == 0 {
            head_starts::adjust(round, &outcome, &mut self.seats);
        }
        if let Some(tournament) = self.tournament.as_mut().filter(|tournament| !tournament.is_over()) {
            let is_present = |player: &PlayerId| self.seats.get(player).is_some_and(Seat::is_present);
            standings::add_round(tournament, round, &outcome, |player| self.points.contains_key(player), is_present);
        }
        round.runs.change_each(|player, participant, _| {
            participant.rank = outcome.placings.get(player).map(|placing| placing.rank);
        });
        round.runs.sort_by_rank();
        round.outcome = Some(outcome);
        self.keep_round();
    }

    fn note_missed(&mut self, due_at: Option<Millis>) {
        (self.last_tournament_missed, self.missed_at) = (due_at.is_some(), due_at);
    }

    fn cut_tournament_short(&mut self) {
        let Some(tournament) = &mut self.tournament else { return };
        tournament.cut_short = true;
        let record = tournament.to_record();
        self.note_missed((record.outcome == Some(TournamentStatus::NotHeld)).then_some(record.starts_at));
        self.unwritten_tournaments.push(record);
    }
}
