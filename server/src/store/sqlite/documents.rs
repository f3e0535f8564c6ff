//! Documents in SQLite.

use async_trait::async_trait;
use binrace_game::records::Millis;
use rusqlite::Connection;

use super::Sqlite;
use super::sql::Sql;
use crate::store::packing::{Packed, pack, pack_all, text_of};
use crate::store::{Documents, Maintenance, StoreResult};

fn read(db: &Connection, key: &str) -> StoreResult<Option<String>> {
    db.value("SELECT text FROM documents WHERE key = ?", [key])?.map(Packed::unpack).transpose()
}

pub fn put_once(db: &Connection, key: &str, text: Packed, expires_at: Option<Millis>) -> StoreResult<()> {
    db.run("INSERT OR IGNORE INTO documents VALUES (?, ?, ?)", (key, expires_at, text))
}

#[async_trait]
impl Documents for Sqlite {
    async fn put_documents(&self, documents: &[(String, String)], expires_at: Option<Millis>) -> StoreResult<()> {
        let put = "REPLACE INTO documents VALUES (?, ?, ?)";
        let texts = pack_all(self.format(), documents.iter().map(text_of)).await?;
        let documents: Vec<_> = documents.iter().map(|(key, _)| key.clone()).zip(texts).collect();
        self.write_each(&documents, move |db, (key, text)| db.run(put, (key, expires_at, text))).await
    }

    async fn put_document_once(&self, key: &str, text: &str, expires_at: Option<Millis>) -> StoreResult<String> {
        let (key, text) = (key.to_owned(), pack(self.format(), text).await?);
        self.write(move |db| {
            put_once(db, &key, text, expires_at).and_then(|()| Ok(read(db, &key)?.unwrap_or_default()))
        })
        .await
    }

    async fn swap_document(
        &self,
        key: &str,
        expected: Option<&str>,
        text: &str,
        expires_at: Option<Millis>,
    ) -> StoreResult<bool> {
        let packed = pack(self.format(), text).await?;
        let (key, expected, text) = (key.to_owned(), expected.map(str::to_owned), text.to_owned());
        self.write(move |db| {
            let held = read(db, &key)?;
            let matches = held == expected || held.as_ref() == Some(&text);
            if matches {
                db.run("REPLACE INTO documents VALUES (?, ?, ?)", (key, expires_at, packed))?;
            }
            Ok(matches)
        })
        .await
    }

    async fn documents(&self, keys: &[String]) -> StoreResult<Vec<Option<String>>> {
        let keys = keys.to_vec();
        self.read(move |db| keys.iter().map(|key| read(db, key)).collect()).await
    }
}
