//! The index of players' names in SQLite. A file of format 1 has none.

use binrace_game::records::PlayerId;
use rusqlite::Connection;

use super::accounts::has_format_2;
use super::sql::Sql;
use crate::store::name_terms::terms;
use crate::store::{NameQuery, StoreResult, bounded};

pub fn index(db: &Connection, player: &PlayerId, name: &str) -> StoreResult<()> {
    if !has_format_2(db)? {
        return Ok(());
    }
    db.run("DELETE FROM name_terms WHERE player = ?", [player])?;
    terms(name).iter().try_for_each(|term| db.run("INSERT OR IGNORE INTO name_terms VALUES (?, ?)", (term, player)))
}

pub fn index_all(db: &Connection) -> StoreResult<()> {
    each_player(db, |player, name| index(db, &player, name).map(|()| true))
}

pub fn find(db: &Connection, query: &NameQuery, limit: usize) -> StoreResult<Vec<PlayerId>> {
    if has_format_2(db)? {
        let starting = "SELECT player FROM name_terms WHERE term >= ?1 AND term < ?1 || char(0x10ffff)
            ORDER BY term, player LIMIT ?2";
        return db.values(starting, (&query.0, bounded(limit)));
    }
    let mut found = Vec::new();
    each_player(db, |player, name| {
        found.extend(query.matches(name).then_some(player));
        Ok(found.len() < limit)
    })?;
    Ok(found)
}

fn each_player(db: &Connection, mut visit: impl FnMut(PlayerId, &str) -> StoreResult<bool>) -> StoreResult<()> {
    db.scan("SELECT id, name FROM players", (), |(player, name): (_, String)| visit(player, &name))
}
