//! Reading a player with their flags and their ban.

use binrace_game::records::{Flags, Player, PlayerId};
use rusqlite::Connection;

use super::sql::Sql;
use crate::store::StoreResult;

/// A file of format 1 is still used as it is by the operator's commands, and by a server whose disk is full.
pub fn has_format_2(db: &Connection) -> StoreResult<bool> {
    db.exists("SELECT 1 FROM sqlite_schema WHERE name = 'flags'", ())
}

/// With whether they are banned.
pub fn stored(db: &Connection, id: &PlayerId) -> StoreResult<Option<(Player, bool)>> {
    let row = db.row("SELECT name, bot, created_at, banned FROM players WHERE id = ?", [id])?;
    let Some((name, bot, created_at, banned)) = row else { return Ok(None) };
    let flags = if has_format_2(db)? { db.value("SELECT flags FROM flags WHERE player = ?", [id])? } else { None };
    let flags = Flags::from_bits_retain(flags.unwrap_or(0));
    Ok(Some((Player { id: id.clone(), name, bot, created_at, flags }, banned)))
}

/// Neither erased nor banned.
pub fn active(db: &Connection, id: &PlayerId) -> StoreResult<Option<Player>> {
    Ok(stored(db, id)?.filter(|(_, banned)| !banned).map(|(player, _)| player))
}

pub fn put_flags(db: &Connection, id: &PlayerId, flags: Flags) -> StoreResult<()> {
    if !flags.is_empty() {
        db.run("REPLACE INTO flags VALUES (?, ?)", (id, flags.bits()))?;
    } else if has_format_2(db)? {
        db.run("DELETE FROM flags WHERE player = ?", [id])?;
    }
    Ok(())
}
