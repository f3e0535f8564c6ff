//! Starting a round. Its puzzle is made outside the room, so the dealer orders one, waits for it, and deals it.

use std::sync::Arc;

use binrace_protocol::Refusal;
use binrace_puzzle::Cell;

use super::gathering::{Gathering, fill_lanes};
use super::{scripts, teams};
use crate::connections::Connections;
use crate::io::{Deal, Order, Output, SocketId, Source};
use crate::journal::{Journal, Position};
use crate::policy::Start;
use crate::reason::{Reason, Result, require};
use crate::records::{Event, Millis, Origin, PlayerId, Preset, RoomRecord, Round, SECOND_MS, SeatKind, Stage, Terms};
use crate::results::head_starts;
use crate::tournament;

const RETRY_AFTER_MS: Millis = SECOND_MS;

#[derive(Default)]
pub struct Dealer {
    pending: Option<PendingStart>,
    retry_at: Millis,
    gathering: Gathering,
    /// Of the event that holds the open round's puzzle.
    dealt_at: Position,
}

struct PendingStart {
    asked_by: Option<SocketId>,
    terms: Terms,
    preset: Option<Preset>,
    /// When a tournament's schedule has the round start.
    planned_at: Option<Millis>,
    /// The puzzle, once it has arrived.
    deal: Option<Box<Deal>>,
}

/// What the next round would be played under.
pub fn next_terms(record: &RoomRecord) -> Terms {
    let (settings, preset, policy) = (&record.settings, record.preset.as_ref(), record.purpose.policy());
    let plan = tournament::round_plan(record);
    Terms {
        origin: preset.map_or(Origin::Generated, |preset| preset.origin),
        kind: plan.map(|plan| plan.kind).or(preset.map(|preset| preset.kind)).unwrap_or(settings.kind),
        assists: settings.assists,
        spectators: settings.spectators,
        handicap: settings.handicap && policy.head_starts && settings.teams == 0,
        finish_window_s: policy.finish_window.then_some(settings.finish_window_s),
        time_limit_s: plan.map(|plan| plan.time_limit_s).or(settings.time_limit_s),
        ranked: settings.ranked,
        names: settings.names,
        teams: settings.teams,
    }
}

pub fn set_ready(journal: &mut Journal, player: PlayerId, ready: bool) -> Result {
    require(journal.record().open_round().is_none(), Reason::RoundUnderWay)?;
    journal.emit(Event::ReadySet { player, ready });
    Ok(())
}

impl Dealer {
    /// It waits for a puzzle, or for the journal to have one.
    pub fn is_busy(&self, journal: &Journal) -> bool {
        self.pending.is_some() || !journal.is_durable(self.dealt_at)
    }

    pub fn start(&mut self, journal: &Journal, connections: &mut Connections, socket: SocketId) -> Result {
        let record = journal.record();
        require(record.open_round().is_none() && self.pending.is_none(), Reason::RoundUnderWay)?;
        require(record.running_tournament().is_none(), Reason::InBreak)?;
        require(journal.policy().start != Start::Once || record.round.is_none(), Reason::OneAttempt)?;
        let would_play = record.seats.iter().any(|(id, seat)| !seat.kind.is_scripted() && journal.was_here_lately(id));
        require(would_play || next_terms(record).origin != Origin::Pasted, Reason::NobodyForPaste)?;
        self.order(record, connections, Some(socket), None);
        Ok(())
    }

    fn order(
        &mut self,
        record: &RoomRecord,
        connections: &mut Connections,
        asked_by: Option<SocketId>,
        planned_at: Option<Millis>,
    ) {
        let (terms, preset) = (next_terms(record), record.preset.clone());
        let source = preset.as_ref().map_or(Source::Fresh(terms.kind), |preset| Source::Known(preset.puzzle.clone()));
        let mut seats = record.seats.values();
        let wants_path = terms.handicap
            || preset.as_ref().is_some_and(|preset| !preset.computers.is_empty())
            || seats.any(|seat| seat.head_start_by_hand.is_some() || matches!(seat.kind, SeatKind::Computer(_)));
        let wants_ghosts = record.purpose.policy().league_ghosts && terms.origin != Origin::CarriedOn;
        let league_ghosts = record.owner.clone().zip(record.purpose.daily()).filter(|_| wants_ghosts);
        self.pending = Some(PendingStart { asked_by, terms, preset, planned_at, deal: None });
        connections.push(Output::Deal(Order { source, wants_path, league_ghosts }));
    }

    pub fn receive(&mut self, deal: Box<Deal>) {
        if let Some(pending) = &mut self.pending {
            if let Some(preset) = &mut pending.preset {
                preset.ghosts.extend(deal.ghosts.iter().map(|(_, ghost)| (ghost.of.ghost(), ghost.clone())));
            }
            pending.deal = Some(deal);
        }
    }

    pub fn fail(&mut self, now: Millis, connections: &mut Connections, refusal: Refusal) {
        self.retry_at = now + RETRY_AFTER_MS;
        if let Some(socket) = self.pending.take().and_then(|pending| pending.asked_by) {
            connections.refuse(socket, refusal, None);
        }
    }

    /// Orders a rematch or a tournament's round, deals a puzzle that has arrived, and ends the countdown. A new round
    /// replaces the last, so it waits until that one `is_written`. Returns when to look again.
    pub fn run(&mut self, journal: &mut Journal, connections: &mut Connections, is_written: bool) -> Option<Millis> {
        if let Some(pending) = self.pending.take_if(|pending| pending.deal.is_some() && is_written) {
            self.deal(journal, pending);
        }
        if journal.record().open_round().is_some() {
            return self.end_countdown(journal);
        }
        if self.pending.is_some() {
            return None;
        }
        tournament::skip_missed(journal);
        let planned_at = tournament::next_round_at(journal.record());
        let due = match journal.policy().start {
            Start::Rematch => rematch_at(journal, connections)?,
            Start::Schedule => tournament::order_at(journal.record(), planned_at?),
            Start::Gathered => self.gathering.due_at(journal)?,
            Start::HostOnly | Start::Once => return None,
        };
        if journal.now() < due.max(self.retry_at) {
            return Some(due.max(self.retry_at));
        }
        self.order(journal.record(), connections, None, planned_at);
        None
    }

    fn deal(&mut self, journal: &mut Journal, PendingStart { terms, preset, planned_at, deal, .. }: PendingStart) {
        let Some(deal) = deal else { return };
        let after_countdown = journal.now() + Millis::from(journal.record().settings.countdown_s) * SECOND_MS;
        let starts_at = planned_at.filter(|&planned| planned >= journal.now()).unwrap_or(after_countdown);
        let next_number = journal.record().round.as_ref().map_or(1, |round| round.number + 1);
        let number = tournament::begin_round(journal, planned_at, starts_at).unwrap_or(next_number);
        // A puzzle that was pasted after this one was ordered waits for the round after.
        if journal.record().preset.as_ref().is_some_and(|preset| Arc::ptr_eq(&preset.puzzle, &deal.puzzle)) {
            journal.emit(Event::PresetSet(None));
        }
        self.dealt_at = journal.emit(Event::Dealt(Box::new(Round {
            id: deal.round_id.clone(),
            number,
            terms: Terms {
                spectators: terms.spectators.min(journal.record().settings.spectators),
                names: journal.record().settings.names,
                ..terms
            },
            showed_digits: false,
            puzzle: deal.puzzle.clone(),
            path: deal.path.iter().map(|(cell, _)| *cell).collect(),
            starts_at,
            ends_at: terms.time_limit_s.map(|limit| starts_at + Millis::from(limit) * SECOND_MS),
            stage: Stage::Countdown,
            runs: Default::default(),
            outcome: None,
            written: false,
        })));
        let racers = match journal.policy().start {
            Start::Gathered => fill_lanes(journal, preset.as_ref()),
            _ => journal
                .record()
                .seats
                .keys()
                .filter(|player| journal.was_here_lately(player) && !journal.record().sits_out(player))
                .cloned()
                .collect(),
        };
        let teams = teams::at_the_start(journal.record(), terms.teams, &racers);
        for (player, index) in racers.into_iter().zip(0..) {
            let team = teams.get(&player).copied();
            enter(journal, player, team, &deal, preset.as_ref(), deal.luck.wrapping_add(index));
        }
    }

    /// The puzzle is shown only once the journal has it, so that a crash cannot lose a round that was seen.
    fn end_countdown(&self, journal: &mut Journal) -> Option<Millis> {
        let round = journal.record().open_round().filter(|round| round.stage == Stage::Countdown)?;
        if journal.now() < round.starts_at {
            return Some(round.starts_at);
        }
        if journal.is_durable(self.dealt_at) {
            journal.emit(Event::Began);
        }
        None
    }
}

/// When two or more are ready, and nobody else has been here lately. A computer racer is always ready.
fn rematch_at(journal: &Journal, connections: &Connections) -> Option<Millis> {
    journal.record().round.as_ref()?;
    let (mut ready, mut somebody_waits, mut due) = (0, false, journal.now());
    for (player, seat) in journal.record().seats.iter().filter(|(player, _)| journal.was_here_lately(player)) {
        if seat.ready || seat.kind.is_scripted() {
            ready += 1;
            somebody_waits |= connections.socket_of(player).is_some();
        } else {
            due = due.max(seat.away_since? + journal.policy().wait_for_player_ms);
        }
    }
    (ready >= 2 && somebody_waits).then_some(due)
}

fn enter(journal: &mut Journal, player: PlayerId, team: Option<u8>, deal: &Deal, preset: Option<&Preset>, luck: u64) {
    let mut head_start = head_start(journal.record(), &player);
    let mut carried = Vec::new();
    let script = match journal.record().seats[&player].kind {
        SeatKind::Person | SeatKind::Bot => {
            carried.extend(preset.iter().flat_map(|preset| &preset.carried));
            None
        }
        // It was added after the order, and waits for the next round.
        SeatKind::Computer(_) if deal.path.is_empty() => return,
        SeatKind::Computer(pace) => {
            let script = scripts::compose(&deal.puzzle, &deal.path[head_start.len()..], pace, luck);
            Some(match preset.and_then(|preset| preset.computers.get(&player)) {
                Some(computer) => scripts::paced(script, computer.time_ms),
                None => script,
            })
        }
        SeatKind::Ghost { .. } => {
            let Some(ghost) = preset.and_then(|preset| preset.ghosts.get(&player)) else { return };
            head_start.clone_from(&ghost.head_start);
            Some(ghost.script.clone())
        }
    };
    journal.emit(Event::Entered { player, head_start, carried, script, team });
}

/// A latecomer plays at once, on the round's clock. Where every team is done, they wait for the next round.
pub fn enter_latecomer(journal: &mut Journal, player: PlayerId) {
    let record = journal.record();
    let Some(round) = record.open_round().filter(|round| round.runs.get(&player).is_none()) else { return };
    let team = teams::for_latecomer(round);
    if !record.sits_out(&player) && (team.is_some() || round.terms.teams == 0) {
        let head_start = head_start(record, &player);
        journal.emit(Event::Entered { player, head_start, carried: Vec::new(), script: None, team });
    }
}

fn head_start(record: &RoomRecord, player: &PlayerId) -> Vec<Cell> {
    let found = record.round.as_ref().filter(|round| round.terms.teams == 0).zip(record.seats.get(player));
    found.map(|(round, seat)| head_starts::cells(round, seat).to_vec()).unwrap_or_default()
}
