//! What an operator can do about a player. Each action is safe to repeat, and is logged.

use std::collections::HashSet;

use binrace_game::Reason;
use binrace_game::records::{Flags, GameResult, Millis, PlayerId, Profile};
use binrace_protocol::Refusal;
use serde::{Deserialize, Serialize};

use super::log::{self, Actor};
use crate::name;
use crate::rooms::{change_conduct, conduct, list_as_held};
use crate::site::reports;
use crate::store::{Standing, Store, StoreResult, row_from};

#[derive(Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    /// One run, or without a key all of them.
    Release {
        key: Option<String>,
    },
    Strike {
        key: String,
    },
    Rename {
        name: String,
    },
    /// Lets a player whom the operator has renamed choose a name again.
    UnlockName,
    /// Shows a name that was taken for rude.
    ClearName,
    Ban,
    LiftBan,
    DismissReports,
}

pub async fn perform(
    store: &dyn Store,
    now: Millis,
    by: &Actor,
    id: &PlayerId,
    action: &Action,
) -> Result<(), Refusal> {
    let (player, _) = store.players_and_bans(std::slice::from_ref(id)).await?.pop().ok_or(Reason::NoSuchPlayer)?;
    let profile = async || Ok::<_, Refusal>(store.profile(id).await?.ok_or(Reason::NoSuchPlayer)?);
    let mut logged_key = None;
    match action {
        Action::Release { key: Some(key) } => {
            let key = logged_key.insert(result_key(&profile().await?, key)?);
            change_conduct(store, id, |conduct| conduct.release(key)).await?;
            rank_released(store, id).await?;
        }
        Action::Release { key: None } => change_conduct(store, id, |conduct| conduct.release_all()).await?,
        Action::Strike { key } => {
            let profile = profile().await?;
            let is_other = profile.struck.contains(key) || profile.standings().any(|row| row.board.key() == key);
            let key = logged_key.insert(if is_other { key.clone() } else { result_key(&profile, key)? });
            store.strike(id, key).await?;
            rank_released(store, id).await?;
        }
        Action::Rename { name } => rename(store, id, &name::accept(name)?).await?,
        Action::UnlockName => store.set_flags(id, Flags::NAME_FIXED, false).await?,
        Action::ClearName => store.set_flags(id, Flags::NAME_CLEARED, true).await?,
        Action::Ban | Action::LiftBan => {
            let banned = matches!(action, Action::Ban);
            store.set_banned(id, banned).await?;
            list_as_held(store, id, !banned && player.flags.contains(Flags::HELD)).await?;
        }
        Action::DismissReports => reports::dismiss(store, id).await?,
    }
    let named = serde_json::json!(action);
    Ok(log::write(store, now, by, named["action"].as_str().unwrap_or_default(), Some(id), logged_key.as_deref())
        .await?)
}

/// A report knows only the round, which is not the key of a daily's result.
fn result_key(profile: &Profile, given: &str) -> Result<String, Reason> {
    let found = profile.results.iter().find(|result| result.key() == given || result.round_id.as_str() == given);
    found.map(GameResult::key).ok_or_else(|| Reason::NoSuchResult { result: given.to_owned() })
}

async fn rename(store: &dyn Store, id: &PlayerId, name: &str) -> StoreResult<()> {
    // A store that still has format 1 keeps no flags.
    let set = async |flag| if store.format() < 2 { Ok(()) } else { store.set_flags(id, flag, true).await };
    set(Flags::NAME_FIXED).await?;
    store.rename_player(id, name).await?;
    set(Flags::NAME_CLEARED).await
}

/// Makes the rows that rank while the player is held, from their released results alone.
async fn rank_released(store: &dyn Store, id: &PlayerId) -> StoreResult<()> {
    let released = conduct(store, id).await?.released;
    if released.is_empty() {
        return Ok(());
    }
    let Some(Profile { results, rows, .. }) = store.profile(id).await? else { return Ok(()) };
    let results: Vec<_> = results.iter().rev().filter(|result| released.contains(&result.key())).collect();
    let fed = results.iter().flat_map(|result| &result.scores).map(|score| score.board.clone());
    let boards: HashSet<_> = fed.chain(rows.iter().filter_map(|row| row.board.released_on())).collect();
    for board in boards {
        match row_from(&results, &board) {
            Some((value, reached_at)) => {
                store.replace_rows(&board.released(), &[Standing { player: id.clone(), value, reached_at }]).await?;
            }
            None => store.remove_rows(&board.released(), std::slice::from_ref(id)).await?,
        }
    }
    Ok(())
}
