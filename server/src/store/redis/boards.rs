//! Results and boards in Redis: the calls to boards.lua.

use async_trait::async_trait;
use binrace_game::records::{Board, GameResult, Millis, Player, PlayerId, ProfileRow};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::Redis;
use super::players::{PlayerFields, about, player_from, texts_of};
use super::script::Call;
use crate::store::packing::{Packed, pack_all};
use crate::store::ranking::{board_row, direction, distinct, page_among};
use crate::store::{Boards, HistorySize, Page, PageRequest, STEP_ROWS, Standing, StoreResult, bounded, results_from};

/// A rank, a player, a sort and when it was reached.
type RankedFields = (u64, PlayerFields, i64, Millis);

/// A board, a sort and when it was reached.
pub type RowFields = (String, i64, Millis);

/// A result with all that the script needs worked out, so that it never reads the stored form.
fn for_script(result: &GameResult, format: u32) -> Value {
    let scores = result.scores.iter().map(
        |score| json!({"board": score.board, "value": score.value, "keep": score.keep, "direction": direction(&score.board)}),
    );
    json!({
        "player": result.player,
        "key": result.key(),
        "finished_at": result.finished_at,
        "daily": result.daily.is_some() && format < 2,
        "scores": scores.collect::<Value>(),
    })
}

pub fn rows_from(mut fields: Vec<RowFields>) -> Vec<ProfileRow> {
    fields.sort_unstable();
    let rows = fields.into_iter().map(|(board, sort, reached_at)| {
        let board = Board::from_key(board);
        ProfileRow { value: sort * direction(&board), board, reached_at }
    });
    rows.collect()
}

impl Redis {
    /// What the script reads of these results, and their stored forms.
    pub(super) async fn results_for_script(&self, results: &[GameResult]) -> StoreResult<(Value, Vec<Packed>)> {
        let format = self.formats.in_force();
        let texts = results.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
        let packed = pack_all(format, texts.iter().map(String::as_str)).await?;
        Ok((results.iter().map(|result| for_script(result, format)).collect(), packed))
    }

    async fn named_standings(&self, board: &Board, players: &[PlayerId]) -> StoreResult<Vec<(Standing, Player)>> {
        let mut named = Vec::new();
        for step in distinct(players).chunks(STEP_ROWS) {
            let call = Call::players("standings").arg(board.key()).arg(texts_of(step));
            for (player, sort, reached_at) in self.router.read::<Vec<(PlayerFields, i64, Millis)>>(call).await? {
                let (player, value) = (player_from(player), sort * direction(board));
                named.push((Standing { player: player.id.clone(), value, reached_at }, player));
            }
        }
        Ok(named)
    }
}

#[async_trait]
impl Boards for Redis {
    async fn record_results(&self, results: &[GameResult]) -> StoreResult<()> {
        // A result changes up to five boards, so fewer make a step.
        for step in results.chunks(STEP_ROWS / 5) {
            let (step, texts) = self.results_for_script(step).await?;
            self.router.write::<()>(Call::players("record_results").arg(step.to_string()).arg(texts)).await?;
        }
        Ok(())
    }

    async fn replace_rows(&self, board: &Board, standings: &[Standing]) -> StoreResult<()> {
        for step in standings.chunks(STEP_ROWS) {
            let rows: Vec<_> =
                step.iter().map(|row| (row.player.as_str(), row.value * direction(board), row.reached_at)).collect();
            self.router.write::<()>(Call::players("replace_rows").arg(board.key()).arg(rows)).await?;
        }
        Ok(())
    }

    async fn remove_rows(&self, board: &Board, players: &[PlayerId]) -> StoreResult<()> {
        for step in players.chunks(STEP_ROWS) {
            self.router.write::<()>(Call::players("remove_rows").arg(board.key()).arg(texts_of(step))).await?;
        }
        Ok(())
    }

    async fn page(&self, board: &Board, request: &PageRequest) -> StoreResult<Page> {
        if let Some(among) = &request.among {
            return Ok(page_among(board, self.named_standings(board, among).await?, request));
        }
        let call = Call::players("page")
            .arg((board.key(), bounded(request.offset), bounded(request.limit)))
            .arg(request.reader.as_ref().map(PlayerId::as_str));
        let (total, rows, reader): (u64, Vec<RankedFields>, Option<RankedFields>) = self.router.read(call).await?;
        let row = |(rank, player, sort, at): RankedFields| {
            board_row(rank, player_from(player), (sort * direction(board), at))
        };
        Ok(Page { total, rows: rows.into_iter().map(row).collect(), reader: reader.map(row) })
    }

    async fn held_row(&self, board: &Board, player: &PlayerId) -> StoreResult<Option<Standing>> {
        let row: Option<(i64, Millis)> = self.router.read(about(player, "held_row").arg(board.key())).await?;
        Ok(row.map(|(sort, reached_at)| Standing {
            player: player.clone(),
            value: sort * direction(board),
            reached_at,
        }))
    }

    async fn results_at(&self, finishes: &[(PlayerId, Millis)]) -> StoreResult<Vec<Option<GameResult>>> {
        let finishes: Vec<_> = finishes.iter().map(|(player, at)| (player.as_str(), *at)).collect();
        let texts: Vec<Option<Packed>> = self.router.read(Call::players("results_at").arg(finishes)).await?;
        texts.into_iter().map(|text| Ok(results_from(Vec::from_iter(text))?.pop())).collect()
    }

    async fn results_under(&self, keys: &[(PlayerId, String)]) -> StoreResult<Vec<GameResult>> {
        let mut texts = Vec::new();
        for step in keys.chunks(STEP_ROWS) {
            let step: Vec<_> = step.iter().map(|(player, key)| (player.as_str(), key)).collect();
            texts.extend(self.router.read::<Vec<Packed>>(Call::players("results_under").arg(step)).await?);
        }
        results_from(texts)
    }

    async fn rows_on(&self, player: &PlayerId, boards: &[Board]) -> StoreResult<Vec<ProfileRow>> {
        let boards: Vec<_> = boards.iter().map(Board::key).collect();
        Ok(rows_from(self.router.read(about(player, "rows_on").arg(boards)).await?))
    }

    async fn recent_results(&self, player: &PlayerId, limit: usize) -> StoreResult<Vec<GameResult>> {
        results_from(self.router.read(about(player, "recent_results").arg(bounded(limit))).await?)
    }

    async fn results_beyond(
        &self,
        player: &PlayerId,
        known: u64,
        limit: usize,
    ) -> StoreResult<(HistorySize, Vec<GameResult>)> {
        let call = about(player, "results_beyond").arg((known, bounded(limit)));
        let (results, struck, texts): (_, _, Vec<Packed>) = self.router.read(call).await?;
        // A whole history is too much work for an async thread.
        let beyond =
            if texts.len() > 100 { spawn_blocking(|| results_from(texts)).await? } else { results_from(texts) };
        Ok((HistorySize { results, struck }, beyond?))
    }
}
