//! A player's row on each board, kept in step with the board's ranks.

use binrace_game::records::{Board, Flags, Player, PlayerId, ProfileRow};
use rusqlite::Connection;

use super::accounts::active;
use super::ranks::{Place, Ranks};
use super::sql::Sql;
use crate::store::StoreResult;
use crate::store::ranking::{Reached, direction};

pub fn place(board: &Board, player: &PlayerId, (value, reached_at): Reached) -> Place {
    (value * direction(board), reached_at, player.clone())
}

pub fn row_of(db: &Connection, player: &PlayerId, board: &Board) -> StoreResult<Option<Reached>> {
    db.row("SELECT value, reached_at FROM standings WHERE player = ? AND board = ?", (player, board))
}

pub fn rows_of(db: &Connection, player: &PlayerId) -> StoreResult<Vec<ProfileRow>> {
    let rows = db.rows("SELECT board, value, reached_at FROM standings WHERE player = ? ORDER BY board", [player])?;
    Ok(rows.into_iter().map(|(board, value, reached_at)| ProfileRow { board, value, reached_at }).collect())
}

/// The key of the player's row that takes their rank on a board.
pub fn ranked_key(player: &Player, board: &Board) -> Board {
    if player.flags.contains(Flags::HELD) { board.released() } else { board.clone() }
}

/// The board on which the row under `key` takes a rank. A banned player's rows are kept, but take none.
fn ranked_on(player: Option<&Player>, key: &Board) -> Option<Board> {
    let board = key.released_on().unwrap_or_else(|| key.clone());
    (ranked_key(player?, &board) == *key).then_some(board)
}

pub fn set_row(db: &Connection, player: &PlayerId, key: &Board, row: Option<Reached>) -> StoreResult<()> {
    let old = row_of(db, player, key)?;
    if old == row {
        return Ok(());
    }
    if let Some(board) = ranked_on(active(db, player)?.as_ref(), key) {
        let ranks = Ranks::of(db, &board);
        old.into_iter().try_for_each(|old| ranks.remove(&place(&board, player, old)))?;
        row.into_iter().try_for_each(|row| ranks.insert(&place(&board, player, row)))?;
    }
    match row {
        Some((value, at)) => db.run("REPLACE INTO standings VALUES (?, ?, ?, ?)", (player, key, value, at)),
        None => db.run("DELETE FROM standings WHERE player = ? AND board = ?", (player, key)),
    }
}

/// Makes a change to the player that decides which of their rows take a rank.
pub fn rerank(db: &Connection, id: &PlayerId, change: impl FnOnce() -> StoreResult<()>) -> StoreResult<()> {
    let rows = rows_of(db, id)?;
    let ranked = || -> StoreResult<Vec<(Board, Place)>> {
        let player = active(db, id)?;
        let ranked = |row: &ProfileRow| {
            Some((ranked_on(player.as_ref(), &row.board)?, place(&row.board, id, (row.value, row.reached_at))))
        };
        Ok(rows.iter().filter_map(ranked).collect())
    };
    ranked()?.iter().try_for_each(|(board, place)| Ranks::of(db, board).remove(place))?;
    change()?;
    ranked()?.iter().try_for_each(|(board, place)| Ranks::of(db, board).insert(place))
}
