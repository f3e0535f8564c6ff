//! What a closed quick race leaves behind: new ratings, and ghosts in the pool. Both are safe to repeat.

use binrace_game::quick::{self, Size};
use binrace_game::records::{Board, PlayerId, PoolPlace, PooledPuzzle, RatingHistory, Replay, ReplayRun, Skill};
use futures_util::future::try_join_all;
use tokio::sync::Mutex;

use super::documents::{document, encode};
use crate::store::{Standing, Store, StoreResult};

/// A slot is read, changed and written back. Two nodes that do so in the same instant lose a ghost, and nothing else.
static SLOT_LOCKS: [Mutex<()>; PooledPuzzle::SLOTS as usize] = [const { Mutex::const_new(()) }; _];

pub async fn write(store: &dyn Store, place: &PoolPlace, replay: &Replay, runs: &[ReplayRun]) -> StoreResult<()> {
    let Some(size) = Size::of(replay.terms.kind.width.into()) else { return Ok(()) };
    tokio::try_join!(write_ratings(store, size, replay, runs), write_ghosts(store, size, place, replay, runs)).map(drop)
}

pub async fn rating_history(store: &dyn Store, player: &PlayerId) -> StoreResult<RatingHistory> {
    Ok(document(store, RatingHistory::key(player)).await?.unwrap_or_default())
}

async fn write_ratings(store: &dyn Store, size: Size, replay: &Replay, runs: &[ReplayRun]) -> StoreResult<()> {
    let (round, ranking) = (&replay.round_id, quick::ranking(runs));
    let read = async |run: &ReplayRun| match run.end.how.time_ms().filter(|_| run.kind.is_scripted()) {
        Some(time_ms) => StoreResult::Ok((Skill::of_time(size, time_ms), None)),
        None => {
            let history = rating_history(store, &run.player).await?;
            // An earlier try may have rated some of them already.
            Ok((history.step_in(round).map_or(history.skill(), |step| step.before), Some(history)))
        }
    };
    let (skills, histories): (Vec<_>, Vec<_>) =
        try_join_all(ranking.iter().map(|(run, _)| read(run))).await?.into_iter().unzip();
    let rated = quick::rate(&Vec::from_iter(skills.into_iter().zip(ranking.iter().map(|(_, rank)| *rank))));
    let existing = store.players(&Vec::from_iter(ranking.iter().map(|(run, _)| run.player.clone()))).await?;

    let (mut changed, mut rows) = (Vec::new(), Vec::new());
    for (((run, _), history), skill) in ranking.iter().zip(histories).zip(rated) {
        let Some(mut history) = history.filter(|_| existing.iter().any(|player| player.id == run.player)) else {
            continue;
        };
        if history.step_in(round).is_none() {
            history.push(round.clone(), skill);
            changed.push((RatingHistory::key(&run.player), encode(&history)));
        }
        if let Some(rating) = history.rating().filter(|rating| !rating.provisional) {
            rows.push(Standing { player: run.player.clone(), value: rating.value, reached_at: replay.closed_at });
        }
    }
    store.put_documents(&changed, None).await?;
    store.replace_rows(&Board::rating(), &rows).await
}

async fn write_ghosts(
    store: &dyn Store,
    size: Size,
    place: &PoolPlace,
    replay: &Replay,
    runs: &[ReplayRun],
) -> StoreResult<()> {
    let key = PooledPuzzle::key(size.width, place.slot);
    let _alone = SLOT_LOCKS[usize::from(place.slot % PooledPuzzle::SLOTS)].lock().await;
    match quick::add_runs(document(store, key.clone()).await?, place, replay, runs) {
        Some(pooled) => store.put_documents(&[(key, encode(&pooled))], Some(pooled.expires_at())).await,
        None => Ok(()),
    }
}
