//! A racer's messages: moves, Check, Hint, giving up and pausing.

use binrace_protocol::{self as wire, ServerMessage};
use binrace_puzzle::{Cell, Digit, Puzzle};

use crate::connections::Connections;
use crate::io::SocketId;
use crate::journal::Journal;
use crate::reason::{Reason, Result, require};
use crate::records::{Event, Millis, PlayerId, Racer, RoomRecord, Round, Run, Stage};

/// The largest integer that a JavaScript client can count to.
const HIGHEST_SEQ: u64 = (1 << 53) - 1;

/// A message that is numbered by `seq`.
pub enum Action {
    Move { row: i64, col: i64, value: Option<u8>, made_at: Option<Millis> },
    Check { store_up: bool },
    Hint { store_up: bool },
}

fn find<'a>(record: &'a RoomRecord, player: &PlayerId, round_id: Option<&str>) -> Result<(&'a Round, Racer<'a>)> {
    let round = record.round.as_ref().ok_or(Reason::NoRound)?;
    require(round_id.is_none_or(|id| id == round.id.as_str()), Reason::OtherRound)?;
    require(round.stage != Stage::Countdown, Reason::Countdown)?;
    let absent = || if record.sits_out(player) { Reason::NotInKnockout } else { Reason::CameTooLate };
    Ok((round, round.runs.racer(player).ok_or_else(absent)?))
}

pub fn play(
    journal: &mut Journal,
    connections: &mut Connections,
    socket: SocketId,
    round_id: &str,
    seq: u64,
    action: Action,
) -> Result {
    let player = connections.require_seat(socket)?;
    let (round, racer @ Racer { participant, run, .. }) = find(journal.record(), &player, Some(round_id))?;
    if seq <= participant.seq {
        connections.send(socket, ServerMessage::moved(seq, violations(&round.puzzle, run)));
        return Ok(());
    }
    require(seq <= HIGHEST_SEQ, Reason::SeqTooHigh { most: HIGHEST_SEQ })?;
    require_racing(racer)?;
    require(!run.is_paused(), Reason::Paused)?;
    let (event, step) = match action {
        Action::Move { row, col, value, made_at } => {
            let (value, cell) = (digit(value)?, open_cell(round, run, row, col)?);
            let delay_ms = made_at.map_or(0, |at| journal.now().saturating_sub(at).clamp(0, u32::MAX.into()) as u32);
            let moved = |delay_ms| Event::Moved(player.clone(), seq, cell, value, delay_ms);
            (Some(moved(delay_ms)).filter(|event| journal.can_store(event)).unwrap_or_else(|| moved(0)), None)
        }
        Action::Check { store_up } => {
            require_assists(round, store_up)?;
            (Event::Checked { player: player.clone(), seq }, None)
        }
        Action::Hint { store_up } => {
            require_assists(round, store_up)?;
            let step = round.puzzle.hint(&run.grid).ok_or(Reason::Finished)?;
            (Event::Hinted { player: player.clone(), seq, cell: step.cell }, Some(step))
        }
    };
    let device = connections.device_of(socket);
    if participant.device.as_ref() != device {
        journal.emit(Event::DeviceChanged { player: player.clone(), device: device.cloned() });
    }
    let position = journal.emit(event);
    let (round, Racer { run, .. }) = find(journal.record(), &player, None)?;
    let answer = match (&action, step) {
        (_, Some(step)) => ServerMessage::hinted(seq, step.into(), violations(&round.puzzle, run)),
        (Action::Check { .. }, _) => ServerMessage::checked(seq, wire::positions(&run.wrong), run.mistakes),
        _ => ServerMessage::moved(seq, violations(&round.puzzle, run)),
    };
    if !matches!(action, Action::Move { .. }) {
        // Teammates would see what it gave too.
        for player in round.teammates(&player).map(|racer| racer.id).chain([&player]) {
            connections.hold(player.clone(), position);
        }
    }
    connections.send(socket, answer);
    if run.is_solved(&round.puzzle) {
        finish_if_solved(journal, player);
    }
    Ok(())
}

pub(super) fn finish_if_solved(journal: &mut Journal, player: PlayerId) {
    let Ok((round, Racer { run, .. })) = find(journal.record(), &player, None) else { return };
    if run.is_solved(&round.puzzle) {
        let scripted_ms = run.script.as_ref().and_then(|script| script.time_ms);
        journal.emit(Event::Finished { player, time_ms: scripted_ms.unwrap_or(run.last_move_ms + run.penalty_ms()) });
    }
}

/// Whether a Check or a hint with this `seq` would be given, and so needs the store.
pub fn would_assist(record: &RoomRecord, player: &PlayerId, seq: u64) -> bool {
    let found = find(record, player, None);
    found.is_ok_and(|(round, racer)| round.terms.assists && racer.end().is_none() && seq > racer.participant.seq)
}

pub fn violations(puzzle: &Puzzle, run: &Run) -> Vec<wire::Violation> {
    // `filled` leaves out cells that break a rule, so if it counts every digit there is nothing to look for.
    if usize::from(run.filled) + run.grid.empty_count() == puzzle.givens().empty_count() {
        return Vec::new();
    }
    puzzle.violations(&run.grid).iter().map(Into::into).collect()
}

pub fn give_up(journal: &mut Journal, player: PlayerId, round_id: &str) -> Result {
    require_racing(find(journal.record(), &player, Some(round_id))?.1)?;
    journal.emit(Event::GaveUp { player });
    Ok(())
}

/// Returns whether that changed anything.
pub fn set_paused(journal: &mut Journal, player: PlayerId, paused: bool) -> Result<bool> {
    require(journal.policy().clock_stops, Reason::NoPause)?;
    let racer = find(journal.record(), &player, None)?.1;
    require_racing(racer)?;
    let changes = racer.run.is_paused() != paused;
    if changes {
        journal.emit(if paused { Event::Paused { player } } else { Event::Resumed { player } });
    }
    Ok(changes)
}

/// Passes a `cursor` or a `point` on to the rest of the team. Neither is stored.
pub fn show_cell(
    journal: &Journal,
    connections: &mut Connections,
    socket: SocketId,
    round_id: &str,
    (row, col): (i64, i64),
    message: fn(String, u8, u8) -> ServerMessage,
) -> Result {
    let player = connections.require_seat(socket)?;
    let (round, racer) = find(journal.record(), &player, Some(round_id))?;
    require(racer.participant.team.is_some(), Reason::NoTeam)?;
    let cell = cell_at(racer.run, row, col)?;
    // One that crosses the team's last move is dropped, and is no fault of the sender's.
    if racer.end().is_none() {
        connections.send_to_team(round, &player, message(player.to_string(), cell.row, cell.col));
    }
    Ok(())
}

fn require_racing(racer: Racer) -> Result {
    require(racer.time_ms().is_none(), Reason::Finished)?;
    require(racer.end().is_none(), Reason::RunOver)
}

fn require_assists(round: &Round, store_up: bool) -> Result {
    require(round.terms.assists, Reason::AssistsOff)?;
    require(store_up, Reason::AssistNeedsStore)
}

fn digit(value: Option<u8>) -> Result<Option<Digit>> {
    value.map(|value| Digit::try_from(value).map_err(|_| Reason::NotADigit { value })).transpose()
}

fn cell_at(run: &Run, row: i64, col: i64) -> Result<Cell> {
    let (last_row, last_col) = (run.grid.height() - 1, run.grid.width() - 1);
    let is_inside = (0..=last_row.into()).contains(&row) && (0..=last_col.into()).contains(&col);
    require(is_inside, Reason::OutOfBounds { row, col, last_row, last_col })?;
    Ok(Cell { row: row as u8, col: col as u8 })
}

fn open_cell(round: &Round, run: &Run, row: i64, col: i64) -> Result<Cell> {
    let cell = cell_at(run, row, col)?;
    require(round.puzzle.givens().get(cell).is_none(), Reason::Given { cell })?;
    require(!run.head_start.contains(&cell), Reason::HeadStartCell { cell })?;
    Ok(cell)
}
