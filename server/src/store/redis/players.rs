//! Players in Redis: the calls to players.lua.

use async_trait::async_trait;
use binrace_game::records::{Flags, Millis, Player, PlayerId, RoomCode, SecretHash, SecretKind};

use super::Redis;
use super::notices::changing;
use super::script::Call;
use crate::store::error::require_flags;
use crate::store::name_terms::terms;
use crate::store::{NEW_NAMES, Players, REMEMBERED_ROOMS, STEP_ROWS, StoreResult};

pub type PlayerFields = (String, String, bool, Millis, u8);

pub fn player_from((id, name, bot, created_at, flags): PlayerFields) -> Player {
    Player { id: id.as_str().into(), name, bot, created_at, flags: Flags::from_bits_retain(flags) }
}

/// The arguments of the script's `insert_player`.
pub fn fields_of(player: &Player) -> (&str, &str, bool, Millis, u8, String) {
    (player.id.as_str(), &player.name, player.bot, player.created_at, player.flags.bits(), term_lines(&player.name))
}

pub fn term_lines(name: &str) -> String {
    terms(name).join("\n")
}

pub fn texts_of(ids: &[PlayerId]) -> Vec<&str> {
    ids.iter().map(PlayerId::as_str).collect()
}

pub fn codes_from(texts: &[String]) -> Vec<RoomCode> {
    texts.iter().map(|text| text.as_str().into()).collect()
}

/// A call about one player.
pub fn about(player: &PlayerId, operation: &str) -> Call {
    Call::players(operation).arg(player.as_str())
}

#[async_trait]
impl Players for Redis {
    async fn create_player(&self, player: &Player, token: &SecretHash) -> StoreResult<()> {
        let secret = (SecretKind::Token.name(), token.as_str());
        self.router.write(Call::players("create_player").arg(fields_of(player)).arg(secret).arg(NEW_NAMES)).await
    }

    async fn add_secret(&self, player: &PlayerId, kind: SecretKind, secret: &SecretHash) -> StoreResult<()> {
        self.router.write(about(player, "add_secret").arg((kind.name(), secret.as_str(), kind.kept()))).await
    }

    async fn player_by_secret(&self, kind: SecretKind, secret: &SecretHash) -> StoreResult<Option<Player>> {
        let call = Call::players("player_by_secret").arg((kind.name(), secret.as_str()));
        Ok(self.router.read::<Option<PlayerFields>>(call).await?.map(player_from))
    }

    async fn players(&self, ids: &[PlayerId]) -> StoreResult<Vec<Player>> {
        let mut players = Vec::new();
        for step in ids.chunks(STEP_ROWS) {
            let found: Vec<PlayerFields> = self.router.read(Call::players("players").arg(texts_of(step))).await?;
            players.extend(found.into_iter().map(player_from));
        }
        Ok(players)
    }

    async fn rename_player(&self, player: &PlayerId, name: &str) -> StoreResult<()> {
        self.router.write(changing(player, "rename_player").arg((name, term_lines(name), NEW_NAMES))).await
    }

    async fn set_flags(&self, player: &PlayerId, flags: Flags, on: bool) -> StoreResult<()> {
        require_flags(self.formats.in_force())?;
        let call = if flags.contains(Flags::NAME_CLEARED) { changing } else { about };
        self.router.write(call(player, "set_flags").arg((flags.bits(), on))).await
    }

    async fn erase_player(&self, player: &PlayerId) -> StoreResult<()> {
        self.router.write(changing(player, "erase_player").arg(&SecretKind::ALL.map(SecretKind::name))).await
    }

    async fn remember_room(&self, player: &PlayerId, code: &RoomCode) -> StoreResult<()> {
        self.router.write(about(player, "remember_room").arg((code.as_str(), REMEMBERED_ROOMS))).await
    }

    async fn forget_room(&self, player: &PlayerId, code: &RoomCode) -> StoreResult<()> {
        self.router.write(about(player, "forget_room").arg(code.as_str())).await
    }

    async fn remembered_rooms(&self, player: &PlayerId) -> StoreResult<Vec<RoomCode>> {
        Ok(codes_from(&self.router.read::<Vec<String>>(about(player, "remembered_rooms")).await?))
    }
}
