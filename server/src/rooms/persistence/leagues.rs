//! Reads leagues and their members' results, for the site's tables and for a daily's ghosts.

use std::collections::HashSet;

use binrace_game::league::{MOST_MEMBERS, spread};
use binrace_game::records::{Daily, GameResult, Ghost, League, LeagueId, PlayerId, ReplayRun};

use super::documents::{document, documents};
use crate::store::{Store, StoreResult};

/// With the player, they fill the colours of the lanes.
const MOST_GHOSTS: usize = 7;

/// Those that exist, in the order asked. One that has ended is null until it is swept.
pub async fn read(store: &dyn Store, ids: &[LeagueId]) -> StoreResult<Vec<League>> {
    let found: Vec<Option<League>> = documents(store, &Vec::from_iter(ids.iter().map(League::key))).await?;
    Ok(found.into_iter().flatten().collect())
}

/// The player's leagues, in the order of joining.
pub async fn of_player(store: &dyn Store, player: &PlayerId) -> StoreResult<Vec<League>> {
    let ids: Option<Vec<LeagueId>> = document(store, League::memberships_key(player)).await?;
    let Some(ids) = ids else { return Ok(Vec::new()) };
    Ok(read(store, &ids).await?.into_iter().filter(|league| league.has(player)).collect())
}

/// The results that count in a league, the fastest first.
pub async fn results(store: &dyn Store, asked: Vec<(&PlayerId, Daily)>) -> StoreResult<Vec<GameResult>> {
    let keys: Vec<_> = asked.into_iter().map(|(player, daily)| (player.clone(), daily.key())).collect();
    let mut results = store.results_under(&keys).await?;
    results.retain(|result| result.league_day().is_some());
    results.sort_by_key(|result| (result.time_ms, result.finished_at));
    Ok(results)
}

/// Those of the player's leagues who have solved this daily, with their names.
pub async fn ghosts(store: &dyn Store, wanted: Option<(PlayerId, Daily)>) -> StoreResult<Vec<(String, Ghost)>> {
    let Some((player, daily)) = wanted else { return Ok(Vec::new()) };
    let mut leagues = of_player(store, &player).await?;
    leagues.retain(|league| league.kind == daily.kind);
    if leagues.is_empty() {
        return Ok(Vec::new());
    }
    // A start costs no more than one full league, and the family is asked before the school.
    leagues.sort_by_key(|league| league.members.len());
    let mut seen = HashSet::from([&player]);
    let members = leagues.iter().flat_map(|league| league.members_on(daily.date)).filter(|member| seen.insert(member));
    let asked = members.take(MOST_MEMBERS).map(|member| (member, daily)).collect();
    let results = results(store, asked).await?;

    let keys =
        Vec::from_iter(spread(&results, MOST_GHOSTS).map(|result| ReplayRun::key(&result.round_id, &result.player)));
    let runs: Vec<ReplayRun> = documents(store, &keys).await?;
    let players = store.players(&Vec::from_iter(runs.iter().map(|run| run.player.clone()))).await?;
    let named =
        |run: ReplayRun| Some((players.iter().find(|player| player.id == run.player)?.shown_name(), run.into()));
    Ok(runs.into_iter().filter_map(named).collect())
}
