//! Striking and banning in Redis, and exporting and importing a player: the calls to moderation.lua.

use std::collections::HashSet;

use async_trait::async_trait;
use binrace_game::records::{Board, Player, PlayerId, Profile, SecretHash, SecretKind};
use futures_util::TryStreamExt;
use serde_json::{Value, json};

use super::Redis;
use super::boards::{RowFields, rows_from};
use super::client::Scan;
use super::notices::changing;
use super::players::{PlayerFields, about, codes_from, fields_of, player_from, texts_of};
use super::script::{Call, PLAYER_KEYS};
use crate::store::packing::Packed;
use crate::store::ranking::{Reached, direction, rows_after_strike};
use crate::store::{Moderation, NameQuery, STEP_ROWS, StoreResult, bounded, results_from};

type ProfileFields = (PlayerFields, bool, Vec<Vec<String>>, Vec<String>, Vec<Packed>, Vec<String>, Vec<RowFields>);

/// The arguments of the script's `set_row`.
fn row_for_script(board: &Board, row: Option<Reached>) -> Value {
    row.map_or_else(|| json!([board]), |(value, reached_at)| json!([board, value * direction(board), reached_at]))
}

impl Redis {
    pub(super) async fn import_player(&self, profile: &Profile) -> StoreResult<()> {
        let Profile { player, banned, secrets, rooms, results, struck, rows } = profile;
        let secrets: Value = secrets.iter().map(|(kind, hash)| json!([kind.name(), hash])).collect();
        let parts = results.len().max(struck.len()).max(rows.len()).div_ceil(STEP_ROWS).max(1);
        for index in 0..parts {
            let rows = nth_part(rows, index).iter().map(|row| (&row.board, (row.value, row.reached_at)));
            let (results, texts) = self.results_for_script(nth_part(results, index)).await?;
            let part = json!({
                "banned": banned,
                "secrets": secrets,
                "rooms": rooms,
                "results": results,
                "struck": nth_part(struck, index),
                "rows": rows.map(|(board, row)| row_for_script(board, Some(row))).collect::<Value>(),
                "is_last": index + 1 == parts,
            });
            self.router
                .write::<()>(Call::players("import_player").arg(fields_of(player)).arg(part.to_string()).arg(texts))
                .await?;
        }
        Ok(())
    }

    pub(super) async fn players_under(&self, keys: &[String]) -> StoreResult<Vec<Player>> {
        let ids: Vec<_> = PLAYER_KEYS.names_in(keys).iter().map(|id| id.as_str().into()).collect();
        Ok(self.players_and_bans(&ids).await?.into_iter().map(|(player, _)| player).collect())
    }

    async fn find_without_index(&self, query: &NameQuery, limit: usize) -> StoreResult<Vec<PlayerId>> {
        // A scan may give a key twice.
        let (scan, mut found) = (Scan::begin(&self.router).await?, HashSet::new());
        let mut all_keys = scan.keys(&PLAYER_KEYS.pattern());
        while found.len() < limit
            && let Some(keys) = all_keys.try_next().await?
        {
            let players = self.players_under(&keys).await?.into_iter();
            found.extend(players.filter(|player| query.matches(&player.name)).map(|player| player.id));
        }
        Ok(found.into_iter().take(limit).collect())
    }
}

fn nth_part<T>(items: &[T], index: usize) -> &[T] {
    items.chunks(STEP_ROWS).nth(index).unwrap_or_default()
}

#[async_trait]
impl Moderation for Redis {
    async fn profile(&self, player: &PlayerId) -> StoreResult<Option<Profile>> {
        let call = about(player, "profile").arg(&SecretKind::ALL.map(SecretKind::name));
        let fields: Option<ProfileFields> = self.router.read(call).await?;
        let Some((player, banned, secrets, rooms, results, mut struck, rows)) = fields else { return Ok(None) };
        let secrets = SecretKind::ALL
            .into_iter()
            .zip(secrets)
            .flat_map(|(kind, held)| held.into_iter().map(move |hash| (kind, SecretHash::from_hex(hash))));
        struck.sort_unstable();
        Ok(Some(Profile {
            player: player_from(player),
            banned,
            secrets: secrets.collect(),
            rooms: codes_from(&rooms),
            results: results_from(results)?,
            struck,
            rows: rows_from(rows),
        }))
    }

    async fn strike(&self, player: &PlayerId, key: &str) -> StoreResult<()> {
        while let Some(profile) = self.profile(player).await?
            && !profile.struck.iter().any(|struck| struck == key)
        {
            let rows: Value =
                rows_after_strike(&profile, key).iter().map(|(board, row)| row_for_script(board, *row)).collect();
            let call =
                about(player, "strike").arg((key, profile.results.len(), profile.struck.len(), rows.to_string()));
            if self.router.write(call).await? {
                break;
            }
        }
        Ok(())
    }

    async fn set_banned(&self, player: &PlayerId, banned: bool) -> StoreResult<()> {
        self.router.write(changing(player, "set_banned").arg(banned)).await
    }

    async fn newly_named(&self, limit: usize) -> StoreResult<Vec<PlayerId>> {
        let ids: Vec<String> = self.router.read(Call::players("newly_named").arg(limit.max(1))).await?;
        Ok(ids.iter().take(limit).map(|id| id.as_str().into()).collect())
    }

    async fn find_players(&self, query: &NameQuery, limit: usize) -> StoreResult<Vec<PlayerId>> {
        let ids: Vec<String> = match self.formats.in_force() {
            1 => return self.find_without_index(query, limit).await,
            _ => self.router.read(Call::players("find_players").arg((&query.0, bounded(limit)))).await?,
        };
        Ok(ids.iter().map(|id| id.as_str().into()).collect())
    }

    async fn latest_tournaments(&self, player: &PlayerId, limit: usize) -> StoreResult<Vec<Board>> {
        let keys: Vec<String> = self.router.read(about(player, "latest_tournaments").arg(bounded(limit))).await?;
        Ok(keys.into_iter().map(Board::from_key).collect())
    }

    async fn players_and_bans(&self, ids: &[PlayerId]) -> StoreResult<Vec<(Player, bool)>> {
        let mut players = Vec::new();
        for step in ids.chunks(STEP_ROWS) {
            let call = Call::players("players_and_bans").arg(texts_of(step));
            let found: Vec<(PlayerFields, bool)> = self.router.read(call).await?;
            players.extend(found.into_iter().map(|(player, banned)| (player_from(player), banned)));
        }
        Ok(players)
    }
}
