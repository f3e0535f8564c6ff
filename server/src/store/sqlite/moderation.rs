//! Striking and banning in SQLite.

use async_trait::async_trait;
use binrace_game::records::{Board, Player, PlayerId, Profile, SecretKind};
use rusqlite::Connection;

use super::accounts::{has_format_2, stored};
use super::boards::recent_results;
use super::notices::post;
use super::players::remembered_rooms;
use super::sql::Sql;
use super::standings::{rerank, rows_of, set_row};
use super::{Sqlite, names};
use crate::store::ranking::rows_after_strike;
use crate::store::{Moderation, NameQuery, Notice, StoreResult, bounded};

pub fn profile(db: &Connection, id: &PlayerId) -> StoreResult<Option<Profile>> {
    let Some((player, banned)) = stored(db, id)? else { return Ok(None) };
    let mut secrets = Vec::new();
    for kind in SecretKind::ALL {
        let held =
            db.values("SELECT hash FROM secrets WHERE player = ? AND kind = ? ORDER BY seq", (id, kind.name()))?;
        secrets.extend(held.into_iter().map(|hash| (kind, hash)));
    }
    Ok(Some(Profile {
        player,
        banned,
        secrets,
        rooms: remembered_rooms(db, id)?,
        results: recent_results(db, id, usize::MAX)?,
        struck: db.values("SELECT key FROM struck WHERE player = ? ORDER BY key", [id])?,
        rows: rows_of(db, id)?,
    }))
}

pub fn mark_struck(db: &Connection, player: &PlayerId, key: &str) -> StoreResult<bool> {
    Ok(db.change("INSERT OR IGNORE INTO struck VALUES (?, ?)", (player, key))? > 0)
}

#[async_trait]
impl Moderation for Sqlite {
    async fn profile(&self, player: &PlayerId) -> StoreResult<Option<Profile>> {
        let player = player.clone();
        self.read(move |db| profile(db, &player)).await
    }

    async fn strike(&self, player: &PlayerId, key: &str) -> StoreResult<()> {
        let (player, key) = (player.clone(), key.to_owned());
        self.write(move |db| {
            if let Some(profile) = profile(db, &player)?
                && mark_struck(db, &player, &key)?
            {
                db.run("DELETE FROM results WHERE player = ? AND key = ?", (&player, &key))?;
                for (board, row) in rows_after_strike(&profile, &key) {
                    set_row(db, &player, &board, row)?;
                }
            }
            Ok(())
        })
        .await
    }

    async fn set_banned(&self, player: &PlayerId, banned: bool) -> StoreResult<()> {
        let player = player.clone();
        self.write(move |db| {
            rerank(db, &player, || db.run("UPDATE players SET banned = ? WHERE id = ?", (banned, &player)))?;
            post(db, &Notice::Player(player))
        })
        .await
    }

    async fn newly_named(&self, limit: usize) -> StoreResult<Vec<PlayerId>> {
        let latest = "SELECT player FROM new_names ORDER BY seq DESC LIMIT ?";
        self.read(move |db| if has_format_2(db)? { db.values(latest, [bounded(limit)]) } else { Ok(Vec::new()) }).await
    }

    async fn find_players(&self, query: &NameQuery, limit: usize) -> StoreResult<Vec<PlayerId>> {
        let query = query.clone();
        // In format 1 it takes as long as the site is large, so it has no time limit.
        self.readers.read(move |db| names::find(db, &query, limit)).await
    }

    async fn latest_tournaments(&self, player: &PlayerId, limit: usize) -> StoreResult<Vec<Board>> {
        let latest = "SELECT board FROM standings WHERE player = ? AND board > 'tournament:' AND board < 'tournament;'
            ORDER BY reached_at DESC LIMIT ?";
        let asked = (player.clone(), bounded(limit));
        self.read(move |db| db.values(latest, asked)).await
    }

    async fn players_and_bans(&self, ids: &[PlayerId]) -> StoreResult<Vec<(Player, bool)>> {
        let ids = ids.to_vec();
        self.read(move |db| ids.iter().filter_map(|id| stored(db, id).transpose()).collect()).await
    }
}
