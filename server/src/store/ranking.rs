//! The arithmetic of boards, which both stores share.

use binrace_game::records::{Board, GameResult, Keep, Millis, Player, PlayerId, Profile, Score};

use super::{BoardRow, Page, PageRequest, Standing};

/// A row's value, and when it was reached.
pub type Reached = (i64, Millis);

/// Both stores sort a board by its values times this, from the lowest.
pub fn direction(board: &Board) -> i64 {
    if board.ranks_highest_first() { -1 } else { 1 }
}

/// `record_results` in redis/boards.lua does the same, and the contract tests hold the two together.
pub fn with_score(row: Option<Reached>, score: &Score, finished_at: Millis) -> Reached {
    match (row, score.keep) {
        (Some((sum, at)), Keep::Sum) if score.value != 0 => (sum.saturating_add(score.value), at.max(finished_at)),
        (Some(row), Keep::Sum) => row,
        (Some(row), Keep::Lowest) if row.0 <= score.value => row,
        _ => (score.value, finished_at),
    }
}

/// The rows that change when `key` is struck. `None` takes the player off that board.
pub fn rows_after_strike(profile: &Profile, key: &str) -> Vec<(Board, Option<Reached>)> {
    let (struck, kept): (Vec<&GameResult>, _) = profile.results.iter().rev().partition(|result| result.key() == key);
    let Some(struck) = struck.first() else {
        return vec![(Board::from_key(key.to_owned()), None)];
    };
    struck.scores.iter().map(|score| (score.board.clone(), row_from(&kept, &score.board))).collect()
}

/// The row that these results make on a board. They come the earliest first.
pub fn row_from(results: &[&GameResult], board: &Board) -> Option<Reached> {
    results
        .iter()
        .flat_map(|result| result.scores.iter().map(|score| (score, result.finished_at)))
        .filter(|(score, _)| score.board == *board)
        .fold(None, |row, (score, finished_at)| Some(with_score(row, score, finished_at)))
}

pub fn board_row(rank: u64, player: Player, (value, reached_at): Reached) -> BoardRow {
    BoardRow { rank, player: player.id, name: player.name, flags: player.flags, value, reached_at }
}

pub fn distinct(players: &[PlayerId]) -> Vec<PlayerId> {
    let mut players = players.to_vec();
    players.sort_unstable();
    players.dedup();
    players
}

/// Ranks some players' rows, each with its player, as if they were the whole board.
pub fn page_among(board: &Board, mut named: Vec<(Standing, Player)>, request: &PageRequest) -> Page {
    let direction = direction(board);
    named.sort_by(|(a, _), (b, _)| {
        (a.value * direction, a.reached_at, &a.player).cmp(&(b.value * direction, b.reached_at, &b.player))
    });
    let mut page = Page { total: named.len() as u64, rows: Vec::new(), reader: None };
    for (rank, (standing, player)) in (1..).zip(named) {
        let row = board_row(rank, player, (standing.value, standing.reached_at));
        if request.reader.as_ref() == Some(&row.player) {
            page.reader = Some(row.clone());
        }
        if rank > request.offset && page.rows.len() < request.limit {
            page.rows.push(row);
        }
    }
    page
}
