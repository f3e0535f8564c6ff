//! Saves what outlasts a round: results, its replay and a tournament's standings. Every step is safe to repeat.

use std::sync::Arc;

use binrace_game::records::{Board, Claim, Millis, Purpose, Replay, ReplayRun, RoomCode, TournamentRecord};
use binrace_game::{PendingWrites, Receipt, Standings, board_value};

use super::documents::encode;
use super::judging::{interleavers, judge};
use super::quick;
use crate::metrics::METRICS;
use crate::node::Node;
use crate::store::{Lease, Standing, Store, StoreError, StoreResult};

/// `None` when it must be tried again.
pub async fn save(node: Arc<Node>, code: RoomCode, claim: Claim, mut pending: PendingWrites) -> Option<Receipt> {
    let written = write(&node, &code, Lease::Held(claim), &mut pending).await;
    written.inspect_err(|error| tracing::warn!(%error, "a room's results are not saved yet")).ok()?;
    Some(pending.receipt)
}

async fn write(node: &Node, code: &RoomCode, lease: Lease, pending: &mut PendingWrites) -> StoreResult<()> {
    let store = node.store.as_ref();
    // A later round replaces standings and tournaments, so a former owner must not write its own over them.
    let check_lease = || async {
        let lost = || StoreError::Unavailable("the room is under another claim".to_owned());
        (store.lease(code).await? == lease).then_some(()).ok_or_else(lost)
    };
    if !pending.results.is_empty() {
        judge(store, &mut pending.results, std::mem::take(&mut pending.solves)).await?;
        store.record_results(&pending.results).await?;
        METRICS.results.inc_by(pending.results.len() as u64);
    }
    if let Some((replay, runs)) = &pending.replay {
        let (round, expires_at) = (&replay.round_id, Some(replay.expires_at(node.retention)));
        let mut texts: Vec<_> = runs.iter().map(|run| (ReplayRun::key(round, &run.player), encode(run))).collect();
        let others: Vec<_> = runs.iter().skip(replay.shown.len()).map(|run| &run.player).collect();
        texts.extend((!others.is_empty()).then(|| (Replay::others_key(round), encode(&others))));
        store.put_documents(&texts, expires_at).await?;
        store.put_documents(&[(Replay::key(round), encode(replay))], expires_at).await?;
        if let Purpose::Quick(place) = &replay.purpose {
            quick::write(store, place, replay, runs).await?;
        }
    }
    if let Some(standings) = &pending.standings {
        check_lease().await?;
        write_standings(store, standings).await?;
    }
    for tournament in &pending.tournaments {
        check_lease().await?;
        put_tournament(store, tournament).await?;
    }
    Ok(())
}

async fn write_standings(
    store: &dyn Store,
    Standings { tournament, ranked, closed_at, barred }: &Standings,
) -> StoreResult<()> {
    let board = Board::tournament(&tournament.id());
    let mut off_board =
        interleavers(store, tournament.tallies.keys().cloned().collect(), &tournament.round_ids).await?;
    let ranked =
        tournament.tallies.iter().filter(|(id, tally)| *ranked && tally.reaches_board && !off_board.contains(id));
    // The board breaks ties by who was earlier, so a millisecond for each place keeps it in the order of the standings.
    let rows = ranked.zip(0..).map(|((player, tally), place): (_, Millis)| Standing {
        player: player.clone(),
        value: board_value(tournament, tally),
        reached_at: closed_at + place,
    });
    store.replace_rows(&board, &rows.collect::<Vec<_>>()).await?;
    off_board.extend_from_slice(barred);
    store.remove_rows(&board, &off_board).await
}

pub async fn put_tournament(store: &dyn Store, tournament: &TournamentRecord) -> StoreResult<()> {
    store.put_documents(&[(TournamentRecord::key(&tournament.id()), encode(tournament))], None).await?;
    if tournament.outcome.is_some() {
        store.mark_timeline(&TournamentRecord::timeline(&tournament.series), tournament.starts_at).await?;
    }
    Ok(())
}
