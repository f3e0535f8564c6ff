//! Judges results on their way to the store, so that a run which is held never shows on a board.

use binrace_game::judge::Solve;
use binrace_game::records::{Conduct, Evidence, Flags, GameResult, Mode, PlayerId, RoundId};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::spawn_blocking;

use super::documents::{document, update_document};
use crate::metrics::METRICS;
use crate::store::{Store, StoreResult};

const HELD_KEY: &str = "held-players";
const MOST_LISTED: usize = 1000;
const PLAYERS_AT_ONCE: usize = 64;

/// Holds the players who have become suspect, and takes the time boards off a result that was played beside another.
pub async fn judge(store: &dyn Store, results: &mut [GameResult], solves: Vec<(usize, Solve)>) -> StoreResult<()> {
    // A node of format 1 would rank a held player.
    if solves.is_empty() || store.format() < 2 {
        return Ok(());
    }
    let examine = |(index, solve): (usize, Solve)| (index, solve.examine(), solve);
    let examined: Vec<_> = spawn_blocking(move || solves.into_iter().map(examine).collect()).await?;
    let notes = examined.iter().map(|(index, evidence, solve)| note(store, &results[*index], evidence, solve));
    let counted: Vec<bool> = stream::iter(Vec::from_iter(notes)).buffered(PLAYERS_AT_ONCE).try_collect().await?;
    for ((index, ..), _) in examined.iter().zip(counted).filter(|(_, counts)| !counts) {
        let GameResult { player, round_id, scores, .. } = &mut results[*index];
        tracing::info!(%player, round = %round_id, "a game was played beside another, and counts on no time board");
        scores.retain(|score| !score.board.ranks_single_runs());
    }
    Ok(())
}

/// Returns whether the result may count on a time board.
async fn note(store: &dyn Store, result: &GameResult, evidence: &Evidence, solve: &Solve) -> StoreResult<bool> {
    let is_timed = result.mode == Mode::Tournament || result.scores.iter().any(|score| score.board.ranks_single_runs());
    let change = |conduct: &mut Conduct| {
        conduct.add(result.key(), evidence.clone());
        !is_timed || conduct.admit_timed(&result.round_id, solve)
    };
    change_conduct(store, &result.player, change).await
}

/// The player's flag and the list of the held follow the change. It is safe to repeat, as it must be after a crash.
pub async fn change_conduct<R>(
    store: &dyn Store,
    player: &PlayerId,
    mut change: impl FnMut(&mut Conduct) -> R,
) -> StoreResult<R> {
    let change = |conduct: &mut Conduct| (change(conduct), conduct.was_ever_held.then(|| conduct.suspicion().held));
    let (outcome, held) = update_document(store, Conduct::key(player), None, change).await?;
    if let Some(held) = held {
        store.set_flags(player, Flags::HELD, held).await?;
        if list_as_held(store, player, held).await? {
            METRICS.holds.inc_by(held.into());
            tracing::info!(%player, "a player's runs are {}", if held { "held for review" } else { "released" });
        }
    }
    Ok(outcome)
}

/// Returns whether that changed the list.
pub async fn list_as_held(store: &dyn Store, player: &PlayerId, held: bool) -> StoreResult<bool> {
    update_document(store, HELD_KEY.to_owned(), None, |listed: &mut Vec<PlayerId>| {
        let changes = listed.contains(player) != held;
        if changes && held {
            listed.insert(0, player.clone());
            listed.truncate(MOST_LISTED);
        } else if changes {
            listed.retain(|other| other != player);
        }
        changes
    })
    .await
}

/// The latest first.
pub async fn held_players(store: &dyn Store) -> StoreResult<Vec<PlayerId>> {
    Ok(document(store, HELD_KEY.to_owned()).await?.unwrap_or_default())
}

pub async fn conduct(store: &dyn Store, player: &PlayerId) -> StoreResult<Conduct> {
    Ok(document(store, Conduct::key(player)).await?.unwrap_or_default())
}

/// Those of the players who played one of these rounds beside another game.
pub async fn interleavers(store: &dyn Store, players: Vec<PlayerId>, rounds: &[RoundId]) -> StoreResult<Vec<PlayerId>> {
    let (texts, mut found) = (store.documents(&Vec::from_iter(players.iter().map(Conduct::key))).await?, Vec::new());
    for (player, text) in players.into_iter().zip(texts) {
        let conduct: Conduct = text.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default();
        found.extend(conduct.interleaved.iter().any(|round| rounds.contains(round)).then_some(player));
    }
    Ok(found)
}
