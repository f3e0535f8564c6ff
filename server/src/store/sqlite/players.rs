//! Players, their secrets and their remembered rooms, in SQLite.

use async_trait::async_trait;
use binrace_game::records::{Flags, Player, PlayerId, RoomCode, SecretHash, SecretKind};
use rusqlite::Connection;

use super::accounts::{active, has_format_2, put_flags, stored};
use super::notices::post;
use super::sql::Sql;
use super::standings::{rerank, rows_of, set_row};
use super::{Sqlite, names};
use crate::store::error::require_flags;
use crate::store::{Maintenance, NEW_NAMES, Notice, Players, REMEMBERED_ROOMS, StoreResult};

/// False when the player is there already.
pub fn insert(db: &Connection, player: &Player, banned: bool) -> StoreResult<bool> {
    let columns = (&player.id, &player.name, player.bot, player.created_at, banned);
    let is_new = db.change("INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, ?)", columns)? > 0;
    if is_new {
        if !player.flags.is_empty() {
            put_flags(db, &player.id, player.flags)?;
        }
        names::index(db, &player.id, &player.name)?;
    }
    Ok(is_new)
}

fn note_new_name(db: &Connection, player: &PlayerId) -> StoreResult<()> {
    if !has_format_2(db)? {
        return Ok(());
    }
    db.run("REPLACE INTO new_names (player) VALUES (?)", [player])?;
    db.run(
        "DELETE FROM new_names WHERE seq <= (SELECT seq FROM new_names ORDER BY seq DESC LIMIT 1 OFFSET ?)",
        [NEW_NAMES],
    )
}

pub fn add_secret(db: &Connection, player: &PlayerId, kind: SecretKind, secret: &SecretHash) -> StoreResult<()> {
    db.run("INSERT OR IGNORE INTO secrets (player, kind, hash) VALUES (?, ?, ?)", (player, kind.name(), secret))?;
    let revoke = "DELETE FROM secrets WHERE seq IN
        (SELECT seq FROM secrets WHERE player = ? AND kind = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)";
    db.run(revoke, (player, kind.name(), kind.kept()))
}

pub fn remember_room(db: &Connection, player: &PlayerId, code: &RoomCode) -> StoreResult<()> {
    db.run("REPLACE INTO remembered_rooms (player, code) VALUES (?, ?)", (player, code))?;
    let forget = "DELETE FROM remembered_rooms WHERE seq IN
        (SELECT seq FROM remembered_rooms WHERE player = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)";
    db.run(forget, (player, REMEMBERED_ROOMS))
}

pub fn remembered_rooms(db: &Connection, player: &PlayerId) -> StoreResult<Vec<RoomCode>> {
    db.values("SELECT code FROM remembered_rooms WHERE player = ? ORDER BY seq DESC", [player])
}

#[async_trait]
impl Players for Sqlite {
    async fn create_player(&self, player: &Player, token: &SecretHash) -> StoreResult<()> {
        let (player, token) = (player.clone(), token.clone());
        self.write(move |db| {
            if insert(db, &player, false)? {
                add_secret(db, &player.id, SecretKind::Token, &token)?;
                note_new_name(db, &player.id)?;
            }
            Ok(())
        })
        .await
    }

    async fn add_secret(&self, player: &PlayerId, kind: SecretKind, secret: &SecretHash) -> StoreResult<()> {
        let (player, secret) = (player.clone(), secret.clone());
        self.write(move |db| active(db, &player)?.map_or(Ok(()), |_| add_secret(db, &player, kind, &secret))).await
    }

    async fn player_by_secret(&self, kind: SecretKind, secret: &SecretHash) -> StoreResult<Option<Player>> {
        let secret = secret.clone();
        self.read(move |db| {
            let owner = db.value("SELECT player FROM secrets WHERE hash = ? AND kind = ?", (secret, kind.name()))?;
            owner.map_or(Ok(None), |owner| active(db, &owner))
        })
        .await
    }

    async fn players(&self, ids: &[PlayerId]) -> StoreResult<Vec<Player>> {
        let ids = ids.to_vec();
        self.read(move |db| ids.iter().filter_map(|id| active(db, id).transpose()).collect()).await
    }

    async fn rename_player(&self, player: &PlayerId, name: &str) -> StoreResult<()> {
        let (player, name) = (player.clone(), name.to_owned());
        self.write(move |db| {
            if let Some((before, _)) = stored(db, &player)? {
                db.run("UPDATE players SET name = ? WHERE id = ?", (&name, &player))?;
                names::index(db, &player, &name)?;
                put_flags(db, &player, before.flags - Flags::NAME_CLEARED)?;
                note_new_name(db, &player)?;
            }
            post(db, &Notice::Player(player))
        })
        .await
    }

    async fn set_flags(&self, player: &PlayerId, flags: Flags, on: bool) -> StoreResult<()> {
        require_flags(self.format())?;
        let player = player.clone();
        self.write(move |db| {
            let Some((Player { flags: before, .. }, _)) = stored(db, &player)? else { return Ok(()) };
            let after = if on { before | flags } else { before - flags };
            let change = || put_flags(db, &player, after);
            if (before ^ after).contains(Flags::HELD) {
                rerank(db, &player, change)?
            } else {
                change()?
            }
            if flags.contains(Flags::NAME_CLEARED) { post(db, &Notice::Player(player)) } else { Ok(()) }
        })
        .await
    }

    async fn erase_player(&self, player: &PlayerId) -> StoreResult<()> {
        let player = player.clone();
        self.write(move |db| {
            for row in rows_of(db, &player)? {
                set_row(db, &player, &row.board, None)?;
            }
            let later: &[_] = if has_format_2(db)? { &["flags", "new_names", "name_terms"] } else { &[] };
            for table in ["secrets", "remembered_rooms", "results", "struck"].iter().chain(later) {
                db.run(&format!("DELETE FROM {table} WHERE player = ?"), [&player])?;
            }
            db.run("DELETE FROM players WHERE id = ?", [&player])?;
            post(db, &Notice::Player(player))
        })
        .await
    }

    async fn remember_room(&self, player: &PlayerId, code: &RoomCode) -> StoreResult<()> {
        let (player, code) = (player.clone(), code.clone());
        self.write(move |db| active(db, &player)?.map_or(Ok(()), |_| remember_room(db, &player, &code))).await
    }

    async fn forget_room(&self, player: &PlayerId, code: &RoomCode) -> StoreResult<()> {
        let row = (player.clone(), code.clone());
        self.write(move |db| db.run("DELETE FROM remembered_rooms WHERE player = ? AND code = ?", row)).await
    }

    async fn remembered_rooms(&self, player: &PlayerId) -> StoreResult<Vec<RoomCode>> {
        let player = player.clone();
        self.read(move |db| remembered_rooms(db, &player)).await
    }
}
