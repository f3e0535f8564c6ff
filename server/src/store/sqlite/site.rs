//! What the whole site shares, in SQLite: the clock, the agenda, the listings and the timelines.

use std::sync::atomic::Ordering::SeqCst;

use async_trait::async_trait;
use binrace_game::records::{FORMAT_VERSION, Millis, RoomCode};

use super::Sqlite;
use super::migrations::{self, MIGRATIONS};
use super::notices::sweep_notices;
use super::sql::Sql;
use super::writer::Undo;
use crate::store::{Agenda, Listings, Maintenance, STEP_ROWS, StoreResult, Timelines, bounded};

#[async_trait]
impl Maintenance for Sqlite {
    async fn now(&self) -> StoreResult<Millis> {
        Ok(jiff::Timestamp::now().as_millisecond())
    }

    async fn check_writable(&self) -> StoreResult<()> {
        // SQLite skips a write that changes nothing, so the value must differ each time.
        self.write(|db| db.run("REPLACE INTO meta VALUES ('probed_at', random())", ())).await
    }

    fn format(&self) -> u32 {
        self.format.load(SeqCst)
    }

    async fn migrate(&self) -> StoreResult<()> {
        if self.format() < FORMAT_VERSION {
            // It takes as long as the store is large, so it has no timeout.
            let migrate = |db: &rusqlite::Connection| {
                migrations::apply(db, &MIGRATIONS)?;
                super::names::index_all(db)
            };
            self.writer.write(Undo::Alone, migrate).await?;
            self.format.store(FORMAT_VERSION, SeqCst);
        }
        Ok(())
    }

    async fn sweep(&self, now: Millis) -> StoreResult<()> {
        for step in [
            "DELETE FROM listings WHERE rowid IN (SELECT rowid FROM listings WHERE until <= ? LIMIT ?)",
            "DELETE FROM documents WHERE rowid IN (SELECT rowid FROM documents WHERE expires_at <= ? LIMIT ?)",
        ] {
            while self.write(move |db| db.change(step, (now, STEP_ROWS))).await? == STEP_ROWS {}
        }
        self.write(move |db| sweep_notices(db, now)).await
    }
}

#[async_trait]
impl Agenda for Sqlite {
    async fn schedule(&self, code: &RoomCode, at: Option<Millis>) -> StoreResult<()> {
        let code = code.clone();
        self.write(move |db| match at {
            Some(at) => db.run("REPLACE INTO agenda VALUES (?, ?)", (code, at)),
            None => db.run("DELETE FROM agenda WHERE code = ?", [code]),
        })
        .await
    }

    async fn due(&self, now: Millis, limit: usize) -> StoreResult<Vec<RoomCode>> {
        let due = "SELECT code FROM agenda WHERE at <= ? ORDER BY at, code LIMIT ?";
        self.read(move |db| db.values(due, (now, bounded(limit)))).await
    }
}

#[async_trait]
impl Listings for Sqlite {
    async fn list_room(&self, code: &RoomCode, listing: &str, until: Millis) -> StoreResult<()> {
        let columns = (code.clone(), listing.to_owned(), until);
        self.write(move |db| db.run("REPLACE INTO listings VALUES (?, ?, ?)", columns)).await
    }

    async fn unlist_room(&self, code: &RoomCode) -> StoreResult<()> {
        let code = code.clone();
        self.write(move |db| db.run("DELETE FROM listings WHERE code = ?", [code])).await
    }

    async fn listings(&self, now: Millis, limit: usize) -> StoreResult<Vec<String>> {
        let shown = "SELECT listing FROM listings WHERE until > ? ORDER BY until DESC, code DESC LIMIT ?";
        self.read(move |db| db.values(shown, (now, bounded(limit)))).await
    }
}

#[async_trait]
impl Timelines for Sqlite {
    async fn mark_timeline(&self, timeline: &str, at: Millis) -> StoreResult<()> {
        let columns = (timeline.to_owned(), at);
        self.write(move |db| db.run("INSERT OR IGNORE INTO timelines VALUES (?, ?)", columns)).await
    }

    async fn timeline(&self, timeline: &str, before: Millis, limit: usize) -> StoreResult<Vec<Millis>> {
        let bounds = (timeline.to_owned(), before, bounded(limit));
        let marks = "SELECT at FROM timelines WHERE timeline = ? AND at < ? ORDER BY at DESC LIMIT ?";
        self.read(move |db| db.values(marks, bounds)).await
    }
}
