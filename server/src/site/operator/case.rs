//! One player as the operator sees them.

use binrace_game::Reason;
use binrace_game::records::{Board, ChallengeId, Evidence, Flags, GameResult, Millis, Mode, Player, PlayerId, RoundId};
use serde::Serialize;

use crate::rooms::conduct;
use crate::site::history::Totals;
use crate::site::players::{listed_as, shown_as};
use crate::site::{Site, SiteResult};
use crate::store::{Store, StoreResult};

const RUNS_SHOWN: usize = 50;

#[derive(Serialize)]
pub struct Person {
    pub id: PlayerId,
    name: String,
    /// What others see, where the name was taken for rude.
    shown_as: Option<String>,
    /// What boards show, where the player has chosen that.
    listed_as: Option<String>,
    created_at: Millis,
    bot: bool,
    held: bool,
    banned: bool,
    name_fixed: bool,
}

impl Person {
    fn new(player: Player, banned: bool) -> Self {
        Self {
            shown_as: shown_as(&player),
            listed_as: listed_as(&player),
            held: player.flags.contains(Flags::HELD),
            name_fixed: player.flags.contains(Flags::NAME_FIXED),
            id: player.id,
            name: player.name,
            created_at: player.created_at,
            bot: player.bot,
            banned,
        }
    }
}

#[derive(Serialize)]
pub struct Case {
    player: Person,
    /// The latest first. Older ones are here only if they still hold a best time.
    runs: Vec<Run>,
    results: u64,
    /// Rows that are no single result, such as a tournament's, each under the key that strikes it.
    standings: Vec<(String, i64)>,
}

#[derive(Serialize)]
struct Run {
    key: String,
    round_id: RoundId,
    finished_at: Millis,
    mode: Mode,
    width: u8,
    height: u8,
    time_ms: Millis,
    counts: bool,
    released: bool,
    interleaved: bool,
    /// Kept only while it is part of a suspicion.
    evidence: Option<Evidence>,
    weight: Option<f32>,
}

pub(super) async fn people(store: &dyn Store, ids: &[PlayerId]) -> StoreResult<Vec<Person>> {
    Ok(store.players_and_bans(ids).await?.into_iter().map(|(player, banned)| Person::new(player, banned)).collect())
}

impl Site {
    pub async fn case(&self, id: &PlayerId) -> SiteResult<Case> {
        let store = self.store();
        let player = people(store, std::slice::from_ref(id)).await?.pop().ok_or(Reason::NoSuchPlayer)?;
        let (results, (size, _), conduct) =
            tokio::try_join!(self.latest_and_best(id), store.results_beyond(id, 0, 0), conduct(store, id))?;
        let run = |result: &GameResult| {
            let key = result.key();
            let evidence = conduct.runs.iter().find(|run| run.key == key).map(|run| run.evidence.clone());
            Run {
                round_id: result.round_id.clone(),
                finished_at: result.finished_at,
                mode: result.mode,
                width: result.width,
                height: result.height,
                time_ms: result.time_ms,
                counts: !result.scores.is_empty(),
                released: conduct.released.contains(&key),
                interleaved: conduct.interleaved.contains(&result.round_id),
                weight: evidence.as_ref().map(Evidence::weight),
                evidence,
                key,
            }
        };
        let standings = standings(store, id, &results).await?;
        Ok(Case { player, runs: results.iter().map(run).collect(), results: size.results, standings })
    }

    async fn latest_and_best(&self, id: &PlayerId) -> StoreResult<Vec<GameResult>> {
        let store = self.store();
        let (mut results, totals) = tokio::try_join!(store.recent_results(id, RUNS_SHOWN), self.summary::<Totals>(id))?;
        let bests = store.rows_on(id, &totals.fastest_boards).await?;
        let finishes: Vec<_> = bests.iter().map(|row| (id.clone(), row.reached_at)).collect();
        let mut older: Vec<_> = store.results_at(&finishes).await?.into_iter().flatten().collect();
        older.retain(|best| !results.contains(best));
        older.sort_by_key(|best| std::cmp::Reverse(best.finished_at));
        results.extend(older);
        Ok(results)
    }
}

/// The rating, the latest tournaments, and the challenges that were made of these results' rounds.
async fn standings(store: &dyn Store, id: &PlayerId, results: &[GameResult]) -> StoreResult<Vec<(String, i64)>> {
    let mut boards = store.latest_tournaments(id, RUNS_SHOWN).await?;
    boards.push(Board::rating());
    boards.extend(results.iter().map(|result| Board::challenge(&ChallengeId::of(&result.round_id))));
    Ok(store.rows_on(id, &boards).await?.iter().map(|row| (row.board.key().to_owned(), row.value)).collect())
}
