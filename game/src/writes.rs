//! What a room has to write to the store besides its journal: results, a closed round's replay, and standings.
//!
//! All of it follows from the record, so a write that a crash interrupts is made again after the next load.

use std::collections::VecDeque;

use crate::io::Receipt;
use crate::journal::{Emitted, Journal, Position};
use crate::judge::Solve;
use crate::records::{
    Event, GameResult, Millis, Naming, Outcome, PlayerId, Racer, Replay, ReplayRun, RoomRecord, Round, SeatKind,
    Tournament, TournamentRecord,
};
use crate::results::boards::Scoring;

#[derive(Debug)]
pub struct PendingWrites {
    pub results: Vec<GameResult>,
    /// The runs behind the results that are to be judged first, each with its index among them.
    pub solves: Vec<(usize, Solve)>,
    pub replay: Option<(Replay, Vec<ReplayRun>)>,
    pub standings: Option<Standings>,
    /// Written last, since they point to the rest.
    pub tournaments: Vec<TournamentRecord>,
    pub receipt: Receipt,
}

#[derive(Debug)]
pub struct Standings {
    pub tournament: Tournament,
    /// Otherwise its board gets no rows.
    pub ranked: bool,
    pub closed_at: Millis,
    /// Those who may have a row from an earlier round, and must not keep it.
    pub barred: Vec<PlayerId>,
}

/// Nothing is written before the event behind it is durable. Each position here is that of such an event.
#[derive(Default)]
pub(crate) struct WriteQueue {
    results: VecDeque<(PlayerId, Position)>,
    closed_at: Position,
    tournament_ended_at: Position,
}

/// A closed round whose replay the store does not have yet.
pub(crate) fn unwritten_round(record: &RoomRecord) -> Option<(&Round, &Outcome)> {
    let round = record.round.as_ref().filter(|round| !round.written)?;
    Some((round, round.outcome.as_ref()?))
}

fn has_unsaved_result(racer: &Racer) -> bool {
    racer.time_ms().is_some() && racer.run.script.is_none() && !racer.participant.saved
}

impl WriteQueue {
    pub fn new(record: &RoomRecord) -> Self {
        let unsaved = record.round.iter().flat_map(|round| round.runs.racers()).filter(has_unsaved_result);
        Self { results: unsaved.map(|racer| (racer.id.clone(), 0)).collect(), ..Self::default() }
    }

    pub fn follow(&mut self, record: &RoomRecord, Emitted { event, position, .. }: Emitted) {
        match event {
            Event::Finished { player, .. } if record.run_of(player).is_some_and(|run| run.script.is_none()) => {
                let teammates =
                    record.round.iter().flat_map(|round| round.teammates(player)).filter(has_unsaved_result);
                let finishers = std::iter::once(player).chain(teammates.map(|racer| racer.id));
                self.results.extend(finishers.map(|player| (player.clone(), position)));
            }
            Event::Closed { .. } => self.closed_at = position,
            Event::TournamentMissed(_) | Event::TournamentCutShort => self.tournament_ended_at = position,
            Event::Written { players, .. } => drop(self.results.drain(..players.len())),
            _ => {}
        }
    }

    pub fn is_empty(&self, record: &RoomRecord) -> bool {
        self.results.is_empty() && unwritten_round(record).is_none() && record.unwritten_tournaments.is_empty()
    }

    pub fn pending(&self, journal: &Journal, scoring: &Scoring) -> Option<PendingWrites> {
        let record = journal.record();
        let durable = self.results.iter().take_while(|(_, position)| journal.is_durable(*position));
        let players: Vec<_> = durable.map(|(player, _)| player.clone()).collect();
        let closed = unwritten_round(record).filter(|_| journal.is_durable(self.closed_at));
        let ended = if journal.is_durable(self.tournament_ended_at) { &record.unwritten_tournaments[..] } else { &[] };
        if players.is_empty() && closed.is_none() && ended.is_empty() {
            return None;
        }
        let result = |player| {
            let round = record.round.as_ref()?;
            scoring.result(&record.purpose, round, round.runs.racer(player)?)
        };
        let standings = closed.and_then(|(_, outcome)| standings(record, outcome));
        let current = standings.as_ref().map(|standings| standings.tournament.to_record());
        let results: Vec<GameResult> = players.iter().filter_map(result).collect();
        let solve = |(index, result): (usize, &GameResult)| {
            let round = record.round.as_ref().filter(|_| scoring.min_cell_ms > 0)?;
            let racer = round.runs.racer(&result.player)?;
            (!scoring.boards_of(&record.purpose, round, racer).is_empty()).then(|| (index, Solve::of(round, racer)))
        };
        Some(PendingWrites {
            solves: results.iter().enumerate().filter_map(solve).collect(),
            results,
            replay: closed.map(|(round, outcome)| replay(journal, round, outcome)),
            standings,
            tournaments: ended.iter().cloned().chain(current.filter(|current| !ended.contains(current))).collect(),
            receipt: Receipt { players, tournaments: ended.len(), round: closed.is_some() },
        })
    }
}

fn standings(record: &RoomRecord, outcome: &Outcome) -> Option<Standings> {
    let tournament = record.tournament.clone()?;
    let ranked = record.round.as_ref()?.terms.ranked;
    let unranked =
        tournament.tallies.iter().filter(|(_, tally)| !ranked || !tally.reaches_board).map(|(player, _)| player);
    let barred = unranked.chain(&record.kicked).cloned().collect();
    Some(Standings { tournament, ranked, closed_at: outcome.closed_at, barred })
}

fn replay(journal: &Journal, round: &Round, outcome: &Outcome) -> (Replay, Vec<ReplayRun>) {
    let is_alone = journal.policy().league_ghosts;
    let placings = || outcome.placings.iter().filter(|(_, placing)| !(is_alone && placing.kind.is_scripted()));
    let record = journal.record();
    let team_replay = |team| {
        let run = round.runs.team(team).next()?.run;
        Some(run.authors.as_ref()?.replay(team, &run.grid, run.replay_moves(&round.puzzle)))
    };
    let replay = Replay {
        teams: (1..=round.terms.teams).filter_map(team_replay).collect(),
        round_id: round.id.clone(),
        purpose: record.purpose.clone(),
        terms: round.terms,
        puzzle: round.puzzle.clone(),
        starts_at: round.starts_at,
        closed_at: outcome.closed_at,
        shown: placings()
            .map(|(player, _)| player)
            .take(journal.policy().rows_shown(outcome.placings.len()))
            .cloned()
            .collect(),
    };
    let runs = placings().filter_map(|(player, placing)| {
        let Racer { participant, run, .. } = round.runs.racer(player)?;
        let named_by_room = placing.kind.player(player).filter(|_| round.terms.names == Naming::Generated);
        Some(ReplayRun {
            player: player.clone(),
            kind: placing.kind.clone(),
            head_start: run.head_start.clone(),
            moves: if placing.team.is_some() { Vec::new() } else { run.replay_moves(&round.puzzle) },
            end: placing.end,
            rank: if is_alone { 1 } else { placing.rank },
            placed_ms: placing.placed_ms,
            entered_ms: participant.entered_ms,
            absences: participant.absences.clone(),
            checks: run.checks,
            hints: run.hints,
            mistakes: run.mistakes,
            credible: placing.kind == SeatKind::Person
                && placing.ranked_ms().is_some()
                && !placing.doubted
                && placing.team.is_none(),
            team: placing.team,
            room: (journal.policy().shared && record.owner.is_some()).then(|| record.code.clone()),
            generated_name: named_by_room.map(|player| record.generated_name(player).into_owned()),
        })
    });
    (replay, runs.collect())
}
