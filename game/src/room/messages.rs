//! Which part of the room takes each message from a client, and who may send it.

use binrace_protocol::{ClientMessage, ServerMessage};

use super::Room;
use crate::io::{Precheck, SocketId};
use crate::reason::{Reason, Result};
use crate::records::{Event, Millis, PlayerId};
use crate::round::referee::{self, Action};
use crate::round::{configure, end_round, set_ready, teams};
use crate::seats::require_host;
use crate::to_wire::stored_pace;

impl Room {
    pub(super) fn take_message(&mut self, socket: SocketId, message: ClientMessage, precheck: Precheck) {
        if !self.connections.contains(socket) {
            return;
        }
        self.seats.note_presence(&mut self.journal, &self.connections, socket);
        let seq = message.seq();
        if let Err(reason) = self.route(socket, message, precheck) {
            self.connections.refuse(socket, reason.into(), seq);
        }
    }

    fn route(&mut self, socket: SocketId, message: ClientMessage, precheck: Precheck) -> Result {
        let Self { journal, connections, seats, .. } = self;
        let store_up = !matches!(precheck, Precheck::StoreDown);
        let mut play = |round_id: &str, seq, action| referee::play(journal, connections, socket, round_id, seq, action);
        match message {
            ClientMessage::Move { round_id, seq, row, col, value, at, .. } => {
                let made_at = at.and_then(|at| at.as_f64()).map(|at| at as Millis);
                play(&round_id, seq, Action::Move { row, col, value, made_at })
            }
            ClientMessage::Check { round_id, seq, .. } => play(&round_id, seq, Action::Check { store_up }),
            ClientMessage::Hint { round_id, seq, .. } => play(&round_id, seq, Action::Hint { store_up }),
            ClientMessage::GiveUp { round_id, .. } => {
                referee::give_up(journal, connections.require_seat(socket)?, &round_id)
            }
            ClientMessage::Pause | ClientMessage::Resume => {
                if !referee::set_paused(journal, connections.require_seat(socket)?, message == ClientMessage::Pause)? {
                    self.broadcast(|broadcaster, context| broadcaster.send_state(context, socket));
                }
                Ok(())
            }
            ClientMessage::Ready { ready, .. } => set_ready(journal, connections.require_seat(socket)?, ready),
            ClientMessage::ChooseTeam { team, player, .. } => {
                let player = match player.as_deref().map(PlayerId::from) {
                    Some(other) if connections.seat_of(socket) != Some(&other) => {
                        require_host(journal.record(), connections, socket).map(|()| other)?
                    }
                    _ => connections.require_seat(socket)?,
                };
                teams::choose(journal, player, team)
            }
            ClientMessage::Cursor { round_id, row, col, .. } => {
                referee::show_cell(journal, connections, socket, &round_id, (row, col), ServerMessage::team_cursor)
            }
            ClientMessage::Point { round_id, row, col, .. } => {
                referee::show_cell(journal, connections, socket, &round_id, (row, col), ServerMessage::team_pointed)
            }
            ClientMessage::Leave => {
                seats.leave(journal, connections, socket);
                self.rules_are_stale = true;
                Ok(())
            }
            ClientMessage::Ping { at, .. } => {
                connections.send(socket, ServerMessage::pong(at, journal.now()));
                Ok(())
            }
            ClientMessage::Join(_) => Err(Reason::AlreadyJoined),
            _ => self.route_from_host(socket, message, precheck),
        }
    }

    fn route_from_host(&mut self, socket: SocketId, message: ClientMessage, precheck: Precheck) -> Result {
        let Self { journal, connections, seats, dealer, scoring, .. } = self;
        require_host(journal.record(), connections, socket)?;
        match message {
            ClientMessage::Start => dealer.start(journal, connections, socket),
            ClientMessage::EndRound => end_round(journal, scoring),
            ClientMessage::Configure { settings, .. } => configure::configure(journal, &settings, precheck),
            ClientMessage::Kick { player, .. } => seats.kick(journal, connections, player.as_str().into()),
            ClientMessage::Readmit { player, .. } => seats.readmit(journal, player.as_str().into()),
            ClientMessage::MakeHost { player, .. } => seats.make_host(journal, player.as_str().into()),
            ClientMessage::AddComputer { pace, .. } => seats.add_computer(journal, stored_pace(pace)),
            ClientMessage::HeadStart { player, cells, .. } => {
                seats.set_head_start(journal, player.as_str().into(), cells)
            }
            ClientMessage::DealTeams => teams::shuffle(journal),
            ClientMessage::RenameSeat { player, .. } => self.rename_seat(player.as_str().into(), precheck),
            _ => Err(Reason::UnknownMessage),
        }
    }

    fn rename_seat(&mut self, player: PlayerId, precheck: Precheck) -> Result {
        self.seats.require_renamable(&self.journal, &player)?;
        let Precheck::SeatNamed(name) = precheck else { return Err(Reason::RoomRestarting) };
        self.journal.emit(Event::SeatRenamed { player: player.clone(), renamed: name.is_some() });
        self.name_seat(&player, name);
        Ok(())
    }

    /// Shows the name that the host has given. After `take_over`, it is to be called for each of the record's `renamed`.
    pub fn name_seat(&mut self, player: &PlayerId, name: Option<String>) {
        self.delay.name_seat(player, name.clone());
        self.seats.names.give(player, name);
    }
}
