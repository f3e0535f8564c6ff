//! Results and boards in SQLite.

use async_trait::async_trait;
use binrace_game::records::{Board, Flags, GameResult, Millis, Player, PlayerId, ProfileRow};
use rusqlite::Connection;

use super::Sqlite;
use super::accounts::active;
use super::ranks::Ranks;
use super::sql::Sql;
use super::standings::{place, ranked_key, row_of, set_row};
use crate::store::ranking::{board_row, direction, distinct, page_among, with_score};
use crate::store::{
    Boards, HistorySize, Maintenance, Page, PageRequest, STEP_ROWS, Standing, StoreError, StoreResult, bounded,
    results_from,
};

/// False when the player has a result under its key already.
pub fn insert_result(db: &Connection, result: &GameResult) -> StoreResult<bool> {
    let date = result.daily.map(|daily| daily.puzzle.date.to_string());
    let columns = (&result.player, result.key(), result.finished_at, date, serde_json::to_string(result)?);
    Ok(db.change("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?)", columns)? > 0)
}

pub fn recent_results(db: &Connection, player: &PlayerId, limit: usize) -> StoreResult<Vec<GameResult>> {
    let recent = "SELECT result FROM results WHERE player = ? ORDER BY finished_at DESC, key DESC LIMIT ?";
    results_from(db.values(recent, (player, bounded(limit)))?)
}

fn may_write(db: &Connection, player: &PlayerId, key: &str) -> StoreResult<bool> {
    let struck = db.exists("SELECT 1 FROM struck WHERE player = ? AND key = ?", (player, key))?;
    Ok(!struck && active(db, player)?.is_some())
}

fn record(db: &Connection, result: &GameResult) -> StoreResult<()> {
    if may_write(db, &result.player, &result.key())? && insert_result(db, result)? {
        for score in &result.scores {
            let row = with_score(row_of(db, &result.player, &score.board)?, score, result.finished_at);
            set_row(db, &result.player, &score.board, Some(row))?;
        }
    }
    Ok(())
}

fn named_standing(db: &Connection, board: &Board, id: &PlayerId) -> StoreResult<Option<(Standing, Player)>> {
    let Some(player) = active(db, id)? else { return Ok(None) };
    let row = row_of(db, id, &ranked_key(&player, board))?;
    Ok(row.map(|(value, reached_at)| (Standing { player: id.clone(), value, reached_at }, player)))
}

fn whole_page(db: &Connection, board: &Board, request: &PageRequest) -> StoreResult<Page> {
    let ranks = Ranks::of(db, board);
    let mut page = Page { total: ranks.total()?, rows: Vec::new(), reader: None };
    for (index, (sort, reached_at, player)) in (1..).zip(ranks.range(request.offset, request.limit)?) {
        let nameless = || StoreError::Corrupt(format!("{player} is on the board {} but is no player", board.key()));
        let player = active(db, &player)?.ok_or_else(nameless)?;
        page.rows.push(board_row(request.offset + index, player, (sort * direction(board), reached_at)));
    }
    if let Some(reader) = &request.reader
        && let Some((Standing { value, reached_at, .. }, player)) = named_standing(db, board, reader)?
    {
        let rank = ranks.rows_before(&place(board, reader, (value, reached_at)))? + 1;
        page.reader = Some(board_row(rank, player, (value, reached_at)));
    }
    Ok(page)
}

#[async_trait]
impl Boards for Sqlite {
    async fn record_results(&self, results: &[GameResult]) -> StoreResult<()> {
        self.write_each(results, record).await
    }

    async fn replace_rows(&self, board: &Board, standings: &[Standing]) -> StoreResult<()> {
        let board = board.clone();
        self.write_each(standings, move |db, Standing { player, value, reached_at }| {
            if may_write(db, player, board.key())? {
                set_row(db, player, &board, Some((*value, *reached_at)))?;
            }
            Ok(())
        })
        .await
    }

    async fn remove_rows(&self, board: &Board, players: &[PlayerId]) -> StoreResult<()> {
        let board = board.clone();
        self.write_each(players, move |db, player| set_row(db, player, &board, None)).await
    }

    async fn page(&self, board: &Board, request: &PageRequest) -> StoreResult<Page> {
        let Some(among) = &request.among else {
            let (board, request) = (board.clone(), request.clone());
            return self.read(move |db| whole_page(db, &board, &request)).await;
        };
        let mut named = Vec::new();
        for step in distinct(among).chunks(STEP_ROWS) {
            let (board, step) = (board.clone(), step.to_vec());
            let read = move |db: &Connection| -> StoreResult<Vec<_>> {
                step.iter().filter_map(|player| named_standing(db, &board, player).transpose()).collect()
            };
            named.extend(self.read(read).await?);
        }
        Ok(page_among(board, named, request))
    }

    async fn held_row(&self, board: &Board, player: &PlayerId) -> StoreResult<Option<Standing>> {
        let (board, player) = (board.clone(), player.clone());
        self.read(move |db| {
            let is_held = active(db, &player)?.is_some_and(|player| player.flags.contains(Flags::HELD));
            let row = row_of(db, &player, &board)?.filter(|_| is_held);
            Ok(row.map(|(value, reached_at)| Standing { player, value, reached_at }))
        })
        .await
    }

    async fn results_at(&self, finishes: &[(PlayerId, Millis)]) -> StoreResult<Vec<Option<GameResult>>> {
        let finishes = finishes.to_vec();
        let finished = "SELECT result FROM results WHERE player = ? AND finished_at = ? ORDER BY key LIMIT 1";
        self.read(move |db| {
            finishes.into_iter().map(|finish| Ok(results_from(db.values(finished, finish)?)?.pop())).collect()
        })
        .await
    }

    async fn results_under(&self, keys: &[(PlayerId, String)]) -> StoreResult<Vec<GameResult>> {
        let (keys, under) = (keys.to_vec(), "SELECT result FROM results WHERE player = ? AND key = ?");
        self.read(move |db| {
            let texts = keys.into_iter().filter_map(|key| db.value(under, key).transpose());
            results_from(texts.collect::<StoreResult<Vec<_>>>()?)
        })
        .await
    }

    async fn rows_on(&self, player: &PlayerId, boards: &[Board]) -> StoreResult<Vec<ProfileRow>> {
        let (player, mut boards) = (player.clone(), boards.to_vec());
        boards.sort_by(|a, b| a.key().cmp(b.key()));
        self.read(move |db| {
            let row = |board: Board| {
                Ok(row_of(db, &player, &board)?.map(|(value, reached_at)| ProfileRow { board, value, reached_at }))
            };
            boards.into_iter().map(row).filter_map(StoreResult::transpose).collect()
        })
        .await
    }

    async fn recent_results(&self, player: &PlayerId, limit: usize) -> StoreResult<Vec<GameResult>> {
        let player = player.clone();
        self.read(move |db| recent_results(db, &player, limit)).await
    }

    async fn results_beyond(
        &self,
        player: &PlayerId,
        known: u64,
        limit: usize,
    ) -> StoreResult<(HistorySize, Vec<GameResult>)> {
        let count = match self.format() {
            1 => "SELECT count(*) FROM results WHERE player = ?",
            _ => "SELECT results FROM result_counts WHERE player = ?",
        };
        let player = player.clone();
        self.read(move |db| {
            let results: u64 = db.value(count, [&player])?.unwrap_or(0);
            let struck = db.value("SELECT count(*) FROM struck WHERE player = ?", [&player])?.unwrap_or(0);
            let more = usize::try_from(results.saturating_sub(known)).ok().filter(|more| *more <= limit);
            Ok((HistorySize { results, struck }, recent_results(db, &player, more.unwrap_or(0))?))
        })
        .await
    }
}
