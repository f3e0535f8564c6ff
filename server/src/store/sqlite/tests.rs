//! What only SQLite has: a folder, a lock, a disk that fills, and one writer.

use std::path::Path;

use binrace_game::records::{Claim, FORMAT_VERSION, RoomCode, WatchCode};
use futures_util::future::join_all;
use tempfile::TempDir;

use super::Sqlite;
use super::database::FILE_NAME;
use super::migrations::{self, MIGRATIONS, format_of};
use super::sql::Sql;
use crate::store::contract::samples::*;
use crate::store::scratch::{PATIENCE, Scratch};
use crate::store::*;

async fn open_in(folder: &Path, access: Access) -> Sqlite {
    Sqlite::open(folder, access, PATIENCE).await.unwrap()
}

async fn assert_refused(folder: &Path, access: Access, reason: &str) {
    let location = Location::Embedded { folder: folder.to_owned() };
    let refusal = open_for(access, &location).await.err().expect(reason).to_string();
    assert!(refusal.contains(reason) && refusal.contains(folder.to_str().unwrap()), "{refusal}");
}

#[tokio::test]
async fn a_folder_takes_one_server_and_any_operator_and_keeps_its_site() {
    let mut scratch = Scratch::embedded().await;
    let folder = scratch.folder.take().unwrap();
    populate(&scratch).await;

    assert_refused(folder.path(), Access::Serve, "in use by another binrace").await;
    assert_refused(folder.path(), Access::Restore, "in use by another binrace").await;
    assert_populated(&open_in(folder.path(), Access::Operate).await).await;

    drop(scratch);
    assert_populated(&open_in(folder.path(), Access::Serve).await).await;
}

#[tokio::test]
async fn a_folder_that_cannot_be_used_is_refused_and_left_as_it_is() {
    let folder = TempDir::new().unwrap();
    let (folder, file) = (folder.path(), folder.path().join(FILE_NAME));
    assert_refused(folder, Access::Operate, "there is no store").await;
    assert!(!file.exists());

    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let newer = std::fs::read(&file).unwrap();
    assert_refused(folder, Access::Serve, "format version 999").await;
    assert!(std::fs::read(&file).unwrap() == newer);

    std::fs::write(&file, "a shopping list, and no database").unwrap();
    assert_refused(folder, Access::Serve, "not a database").await;
    assert_refused(&file.join("below a file"), Access::Serve, "cannot write to the data folder").await;
}

fn folder_of_format(format: u32) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::copy(fixture(format, "sqlite"), folder.path().join(FILE_NAME)).unwrap();
    folder
}

#[tokio::test]
async fn a_file_of_each_format_is_read_before_and_after_its_migration() {
    for format in RELEASED_FORMATS {
        let folder = folder_of_format(format);
        let store = open_in(folder.path(), Access::Serve).await;
        assert_eq!(store.format(), format);
        assert_populated(&store).await;

        store.migrate().await.unwrap();

        assert_eq!((store.format(), store.read_format().await.unwrap()), (FORMAT_VERSION, FORMAT_VERSION));
        assert_populated(&store).await;
    }
}

#[tokio::test]
async fn a_migration_that_fails_halfway_changes_nothing_and_is_run_again() {
    let folder = folder_of_format(1);
    let store = open_in(folder.path(), Access::Serve).await;
    let failing = [MIGRATIONS[0], MIGRATIONS[1], "DELETE FROM players; SELECT * FROM missing"];

    assert!(store.write(move |db| Ok(migrations::apply(db, &failing)?)).await.is_err());

    assert_eq!(store.read(|db| Ok(format_of(db)?)).await.unwrap(), 1);
    store.migrate().await.unwrap();
    assert_populated(&store).await;
}

#[tokio::test]
async fn commits_are_synced_in_full_to_a_write_ahead_log() {
    let folder = TempDir::new().unwrap();
    let store = open_in(folder.path(), Access::Serve).await;
    let settings = store.write(|db| db.row("SELECT * FROM pragma_journal_mode, pragma_synchronous", ())).await;
    assert_eq!(settings.unwrap(), Some(("wal".to_owned(), 2)));
}

/// A page limit makes SQLite fail with the error of a full disk, without a file system to fill.
#[tokio::test]
async fn on_a_full_disk_what_was_called_done_is_kept_and_nothing_else() {
    let folder = TempDir::new().unwrap();
    let store = open_in(folder.path(), Access::Serve).await;
    let limit = |pages: u32| store.write(move |db| Ok(db.pragma_update(None, "max_page_count", pages)?));
    let keys: Vec<String> = (0..300).map(|number| number.to_string()).collect();
    // Random, or it would pack into a few bytes.
    let text: String = (0..4000).map(|_| rand::random_range('!'..='~')).collect();
    limit(100).await.unwrap();

    let mut told = Vec::new();
    for group in keys.chunks(7) {
        told.extend(join_all(group.iter().map(|key| store.put_document_once(key, &text, None))).await);
    }

    assert!(told[0].is_ok());
    assert!(told.iter().any(|told| matches!(told, Err(StoreError::Unavailable(why)) if why.contains("disk is full"))));
    let held = store.documents(&keys).await.unwrap();
    assert!(held == told.into_iter().map(Result::ok).collect::<Vec<_>>());

    limit(100_000).await.unwrap();
    store.put_document_once("large", &text.repeat(200), None).await.unwrap();
}

#[tokio::test]
async fn on_a_full_disk_a_journal_never_advances_without_its_batch() {
    let folder = TempDir::new().unwrap();
    let store = open_in(folder.path(), Access::Serve).await;
    let (codes, claim) = ([(); 7].map(|()| RoomCode::random()), Claim::random());
    for code in &codes {
        store.create_room(code, &WatchCode::random(), "{}").await.unwrap();
        store.claim_journal(code, None, &claim).await.unwrap();
    }
    store.write(|db| Ok(db.pragma_update(None, "max_page_count", 100)?)).await.unwrap();
    let batch = JournalWrite::Batch("x".repeat(3000));
    let write_until_full = async |code| {
        let mut position = 0;
        while store.write_journal(code, &claim, position, &batch).await.is_ok() {
            position += 1;
        }
        position
    };

    let told = join_all(codes.iter().map(write_until_full)).await;

    for (code, told) in codes.iter().zip(told) {
        let journal = store.read_journal(code).await.unwrap().unwrap();
        assert!(told > 0);
        assert_eq!((journal.position, journal.batches.len() as u64), (told, told));
    }
}

#[tokio::test]
async fn rooms_keep_their_own_batches_though_the_numbers_of_dropped_ones_are_used_again() {
    let folder = TempDir::new().unwrap();
    let store = open_in(folder.path(), Access::Serve).await;
    let ([a, b], claim) = (["a", "b"].map(RoomCode::from), Claim::random());
    for code in [&a, &b] {
        store.create_room(code, &WatchCode::random(), "{}").await.unwrap();
        store.claim_journal(code, None, &claim).await.unwrap();
    }
    let snapshot = JournalWrite::Snapshot("{}".to_owned());
    let writes =
        [(&a, 0, batch("a0")), (&b, 0, batch("b0")), (&b, 1, snapshot), (&a, 1, batch("a1")), (&b, 2, batch("b2"))];

    for (code, expected, write) in writes {
        store.write_journal(code, &claim, expected, &write).await.unwrap();
    }

    assert_eq!(store.read_journal(&b).await.unwrap().unwrap().batches, ["b2"]);
    store.delete_room(&b, &WatchCode::random()).await.unwrap();
    assert_eq!(store.read_journal(&a).await.unwrap().unwrap().batches, ["a0", "a1"]);
    assert_eq!(store.read(|db| db.value("SELECT count(*) FROM batches", ())).await.unwrap(), Some(2));
}

#[tokio::test]
async fn a_write_that_fails_or_panics_is_undone_and_spares_its_group() {
    let folder = TempDir::new().unwrap();
    let store = open_in(folder.path(), Access::Serve).await;
    let mark = |at: i64, then: fn() -> StoreResult<()>| {
        store.write(move |db| db.run("INSERT INTO timelines VALUES ('cup', ?)", [at]).and_then(|()| then()))
    };
    let fail = || Err(StoreError::Corrupt("on purpose".to_owned()));

    let told =
        join_all([mark(1, || Ok(())), mark(2, fail), mark(3, || panic!("on purpose")), mark(4, || Ok(()))]).await;

    assert_eq!(told.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, false, true]);
    assert_eq!(store.timeline("cup", 9, 9).await.unwrap(), [4, 1]);
}

#[tokio::test]
async fn an_export_under_way_holds_up_no_write_and_sees_one_instant() {
    let scratch = Scratch::embedded().await;
    populate(&scratch).await;
    let before = contents(&*scratch.operated).await.len();
    let (sender, mut entries) = tokio::sync::mpsc::channel(1);

    let (exported, ()) = tokio::join!(scratch.operated.export(sender), async {
        entries.recv().await.unwrap();
        add_players(&*scratch.store, ["dee"]).await;
        for _ in 1..before {
            entries.recv().await.unwrap();
        }
        assert_eq!(entries.recv().await, None);
    });

    exported.unwrap();
}
