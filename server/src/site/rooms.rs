//! Making rooms, finding them and getting into them.

use std::sync::Arc;

use binrace_game::records::{PlayerId, Purpose, RoomCode, SecretHash, SecretKind, SeriesId, WatchCode};
use binrace_game::{Caller, Entrance, JoinRequest, Opening, Reason, seat_name, settings};
use binrace_protocol::{Join, Mode, Names, NewRoom, Role, RoomCodes, RoomSummary, SettingsChange};

use super::players::{player_name, unknown_token};
use super::{Site, SiteResult};
use crate::rooms::{Outbox, RoomSession, interrupted, no_such_room, seat_names};

const MOST_DEVICE_BYTES: usize = 64;
const CLUB_BREAK_S: u32 = 20;

impl Site {
    pub async fn create_room(&self, host: &PlayerId, request: NewRoom) -> SiteResult<RoomCodes> {
        let purpose = match request.mode.unwrap_or(Mode::Race) {
            Mode::Race => Purpose::Race,
            Mode::Solo => Purpose::Solo,
            Mode::Tournament => Purpose::Tournament,
            _ => return Err(Reason::NoSuchMode.into()),
        };
        let defaults = match purpose {
            Purpose::Tournament => settings::tournament(SeriesId::random(), None, CLUB_BREAK_S, self.timezone_name()),
            _ => settings::defaults(&purpose),
        };
        let change = request.settings.as_ref().map_or(Ok(SettingsChange::default()), settings::read)?;
        let settings = settings::merge(&defaults, &change, &purpose, self.now())?;
        let preset = match settings::pasted_puzzle(&change, &settings) {
            Some((text, variant)) => Some(self.rooms.puzzles.judge(text, variant).await?),
            None => None,
        };
        let is_remembered = purpose != Purpose::Race;
        let opening = Opening { purpose: purpose.clone(), settings, owner: Some(host.clone()), preset };
        let (code, watch_code) = self.create_anywhere(opening).await?;
        self.note_visit(host, &code, &purpose);
        if is_remembered {
            self.remember_room(host, &code).await?;
        }
        Ok(RoomCodes::builder().code(code.to_string()).watch_code(watch_code.to_string()).build())
    }

    /// Under any code that is free.
    pub(super) async fn create_anywhere(&self, opening: Opening) -> SiteResult<(RoomCode, WatchCode)> {
        loop {
            let code = RoomCode::random();
            if let Some(watch_code) = self.rooms.create(&code, opening.clone()).await? {
                return Ok((code, watch_code));
            }
        }
    }

    pub async fn public_rooms(&self) -> SiteResult<Vec<RoomSummary>> {
        let mut rooms = self.rooms.public_rooms().await?;
        self.name_hosts(&mut rooms).await?;
        Ok(rooms)
    }

    /// The summary is public, so a wrong token is not refused: it is a stranger's.
    pub async fn room_summary(&self, code: &str, token: Option<&str>) -> SiteResult<RoomSummary> {
        let (code, entrance) = self.rooms.resolve(code).await?;
        let caller = self.caller(token).await.unwrap_or(Caller::Anonymous);
        let summary = match &caller {
            Caller::Known { player, .. } => self.rooms.summary_for(&code, entrance, player.id.clone()).await?,
            _ => self.rooms.preview(&code).await?.map(|preview| match entrance {
                Entrance::Code => preview.by_code,
                Entrance::WatchCode => preview.by_watch_code,
            }),
        };
        let mut summary = summary.ok_or_else(no_such_room)?;
        // While the store is down only `join` can tell whether the caller has a seat.
        if matches!(caller, Caller::Unverified { .. }) {
            (summary.cannot_play, summary.cannot_watch) = (None, None);
        }
        self.name_hosts(std::slice::from_mut(&mut summary)).await?;
        Ok(summary)
    }

    /// Looks up the hosts' names that are missing. A running room has its own, so it can be shown while the store is down.
    pub(super) async fn name_hosts(&self, rooms: &mut [RoomSummary]) -> SiteResult<()> {
        let unnamed = |room: &&mut RoomSummary| room.host.as_ref().is_some_and(|host| host.name.is_empty());
        let rooms: Vec<_> = rooms.iter_mut().filter(unnamed).collect();
        if rooms.is_empty() {
            return Ok(());
        }
        let hosts: Vec<_> = rooms.iter().flat_map(|room| &room.host).map(|host| host.id.as_str().into()).collect();
        let names = self.names_of(hosts.clone()).await?;
        let seats: Vec<_> = hosts.iter().zip(rooms.iter().map(|room| room.code.as_str())).collect();
        let given = seat_names(self.store(), &seats).await?;
        for ((room, host), given) in rooms.into_iter().zip(&hosts).zip(given) {
            let by_room = given.or_else(|| (room.settings.names == Names::Generated).then(|| seat_name(host, 0)));
            room.host = names.get(host).map(|own| player_name(host, by_room.as_ref().unwrap_or(own)));
        }
        Ok(())
    }

    /// Hands a socket to its room, which admits or refuses it through `outbox`.
    pub async fn join(&self, code: &str, join: &Join, outbox: &Arc<Outbox>) -> SiteResult<RoomSession> {
        if join.device.as_ref().is_some_and(|device| device.len() > MOST_DEVICE_BYTES) {
            return Err(Reason::DeviceTooLong { most: MOST_DEVICE_BYTES }.into());
        }
        let (code, entrance) = self.rooms.resolve(code).await?;
        // The second try is for a room that was unloaded just as the socket arrived.
        for _ in 0..2 {
            let room = self.rooms.run(&code).await?;
            let caller = self.caller(join.token.as_deref()).await?;
            let solved_daily = match (&caller, room.purpose.daily(), join.role) {
                (Caller::Known { player, .. }, Some(daily), Role::Spectator) => {
                    self.has_solved(&player.id, daily).await?
                }
                (Caller::Unverified { .. }, Some(_), Role::Spectator) => return Err(interrupted()),
                _ => false,
            };
            if let (Caller::Known { player, .. }, Role::Player, None | Some(false)) = (&caller, join.role, join.resume)
                && !room.purpose.policy().shared
            {
                // The game can be played even if it cannot be listed.
                let _ = self.remember_if_own(&player.id, &code).await;
            }
            if let (Caller::Known { player, .. }, Entrance::Code, None | Some(false)) = (&caller, entrance, join.resume)
            {
                self.note_visit(&player.id, &code, &room.purpose);
            }
            let (device, resume) = (join.device.clone(), join.resume == Some(true));
            let request = JoinRequest { caller, role: join.role, entrance, device, resume, solved_daily };
            if let Some(session) = room.connect(request, outbox.clone()).await {
                return Ok(session);
            }
        }
        Err(interrupted())
    }

    async fn caller(&self, token: Option<&str>) -> SiteResult<Caller> {
        let Some(token) = token.map(SecretHash::of) else { return Ok(Caller::Anonymous) };
        match self.store().player_by_secret(SecretKind::Token, &token).await {
            Ok(player) => Ok(Caller::Known { player: player.ok_or_else(unknown_token)?, token }),
            Err(_) => Ok(Caller::Unverified { token }),
        }
    }
}
