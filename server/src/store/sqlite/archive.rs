//! Exporting and importing a whole SQLite store. An export shows one instant.

use async_trait::async_trait;
use binrace_game::records::{Entry, Profile};
use rusqlite::Connection;
use tokio::sync::mpsc;

use super::migrations::format_of;
use super::sql::Sql;
use super::writer::Undo;
use super::{Sqlite, boards, documents, journals, moderation, players, standings};
use crate::store::packing::{Packed, Packer};
use crate::store::{Archive, Journal, Maintenance, StoreError, StoreResult};

fn export(db: &Connection, entries: &mpsc::Sender<Entry>) -> StoreResult<()> {
    let send = |entry| Ok(entries.blocking_send(entry).is_ok());
    db.scan("SELECT code, watch_code FROM rooms", (), |(code, watch_code)| {
        let missing = || StoreError::Corrupt(format!("the room {code} has no snapshot"));
        let Journal { snapshot, batches, position } = journals::read(db, &code)?.ok_or_else(missing)?;
        send(Entry::Room { code, watch_code, snapshot, batches, position })
    })?;
    db.scan("SELECT code, at FROM agenda", (), |(code, at)| send(Entry::Due { code, at }))?;
    db.scan("SELECT code, listing, until FROM listings", (), |(code, listing, until)| {
        send(Entry::Listing { code, listing, until })
    })?;
    db.scan("SELECT timeline, at FROM timelines", (), |(timeline, at)| send(Entry::Mark { timeline, at }))?;
    db.scan("SELECT key, text, expires_at FROM documents", (), |(key, text, expires_at)| {
        send(Entry::Document { key, text: Packed::unpack(text)?, expires_at })
    })?;
    db.scan("SELECT id FROM players", (), |(id,)| {
        moderation::profile(db, &id)?.map(Entry::Player).map_or(Ok(true), send)
    })
}

fn import(db: &Connection, entry: Entry, packer: &mut Packer) -> StoreResult<()> {
    match entry {
        Entry::Player(profile) => import_player(db, &profile),
        Entry::Room { code, watch_code, snapshot, batches, position } => {
            journals::create(db, &code, &watch_code, &Journal { snapshot, batches, position }, packer).map(drop)
        }
        Entry::Due { code, at } => {
            db.run("INSERT INTO agenda VALUES (?1, ?2) ON CONFLICT DO UPDATE SET at = min(at, ?2)", (code, at))
        }
        Entry::Listing { code, listing, until } => {
            db.run("INSERT OR IGNORE INTO listings VALUES (?, ?, ?)", (code, listing, until))
        }
        Entry::Document { key, text, expires_at } => documents::put_once(db, &key, packer.pack(&text), expires_at),
        Entry::Mark { timeline, at } => db.run("INSERT OR IGNORE INTO timelines VALUES (?, ?)", (timeline, at)),
    }
}

fn import_player(db: &Connection, profile: &Profile) -> StoreResult<()> {
    if !players::insert(db, &profile.player, profile.banned)? {
        return Ok(());
    }
    let id = &profile.player.id;
    profile.secrets.iter().try_for_each(|(kind, secret)| players::add_secret(db, id, *kind, secret))?;
    profile.rooms.iter().rev().try_for_each(|code| players::remember_room(db, id, code))?;
    profile.results.iter().try_for_each(|result| boards::insert_result(db, result).map(drop))?;
    profile.struck.iter().try_for_each(|key| moderation::mark_struck(db, id, key).map(drop))?;
    profile.rows.iter().try_for_each(|row| standings::set_row(db, id, &row.board, Some((row.value, row.reached_at))))
}

#[async_trait]
impl Archive for Sqlite {
    async fn export(&self, entries: mpsc::Sender<Entry>) -> StoreResult<()> {
        // It takes as long as the store is large, so it has no time limit.
        self.readers.read(move |db| export(db, &entries)).await
    }

    async fn import(&self, entries: Vec<Entry>) -> StoreResult<()> {
        let mut packer = Packer::new(self.format());
        self.writer
            .write(Undo::Alone, move |db| entries.into_iter().try_for_each(|entry| import(db, entry, &mut packer)))
            .await
    }

    async fn read_format(&self) -> StoreResult<u32> {
        self.read(|db| Ok(format_of(db)?)).await
    }

    async fn unfinished_restore(&self) -> StoreResult<Option<String>> {
        self.read(|db| db.value("SELECT value FROM meta WHERE key = 'restoring'", ())).await
    }

    async fn set_unfinished_restore(&self, digest: Option<&str>) -> StoreResult<()> {
        let digest = digest.map(str::to_owned);
        self.write(move |db| match digest {
            Some(digest) => db.run("REPLACE INTO meta VALUES ('restoring', ?)", [digest]),
            None => db.run("DELETE FROM meta WHERE key = 'restoring'", ()),
        })
        .await
    }
}
