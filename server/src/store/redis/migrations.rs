//! Numbered migrations of a Redis store, which run while the site does.
//!
//! Two fields of `meta` record them. `format` is the version that a server must know. It is raised first, and only when
//! every node on the roster knows it. `migrated` is the last migration that has finished, and is raised last. A
//! migration is safe to repeat, so whichever node finds the two apart runs it again.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use binrace_game::records::{FORMAT_VERSION, Player};
use futures_util::future::{BoxFuture, FutureExt};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::client::Scan;
use super::players::{about, term_lines};
use super::script::{Call, PLAYER_KEYS};
use super::{CALLS_AT_ONCE, Redis};
use crate::store::StoreResult;

type Migration = for<'a> fn(&'a Redis) -> BoxFuture<'a, StoreResult<()>>;

/// The first leads to format 2.
const MIGRATIONS: [Migration; FORMAT_VERSION as usize - 1] = [|redis| to_format_2(redis).boxed()];

async fn to_format_2(redis: &Redis) -> StoreResult<()> {
    redis.router.write::<()>(Call::roster("lock_out_format_1")).await?;
    redis.index_document_expiries().await?;
    redis.router.write::<()>(Call::players("begin_indexes")).await?;
    migrate_players(redis).await
}

async fn migrate_players(redis: &Redis) -> StoreResult<()> {
    let scan = Scan::begin(&redis.router).await?;
    let mut found = scan.keys(&PLAYER_KEYS.pattern());
    while let Some(keys) = found.try_next().await? {
        // A call for each, since a veteran has thousands of rows.
        let migrate = async |player: Player| {
            redis.router.write(about(&player.id, "migrate_player").arg((&player.name, term_lines(&player.name)))).await
        };
        stream::iter(redis.players_under(&keys).await?).map(Ok).try_for_each_concurrent(CALLS_AT_ONCE, migrate).await?;
    }
    scan.finish().await
}

/// What this process has read of `migrated`.
pub struct Formats {
    last_read: AtomicU32,
    /// Rooms may have been written in it, so it stays in force here even if Redis forgets it.
    highest: AtomicU32,
}

impl Formats {
    pub fn new(migrated: u32) -> Self {
        Self { last_read: migrated.into(), highest: migrated.into() }
    }

    pub fn note(&self, migrated: u32) {
        self.last_read.store(migrated, SeqCst);
        self.highest.fetch_max(migrated, SeqCst);
    }

    pub fn in_force(&self) -> u32 {
        self.highest.load(SeqCst)
    }
}

impl Redis {
    pub(super) async fn run_migrations(&self) -> StoreResult<()> {
        for (format, migration) in (2..).zip(MIGRATIONS) {
            if format <= self.formats.last_read.load(SeqCst) {
                continue;
            }
            if !self.router.write(Call::roster("begin_migration").arg(format)).await? {
                break;
            }
            migration(self).await?;
            self.router.write::<()>(Call::roster("finish_migration").arg(format)).await?;
            self.formats.note(format);
        }
        Ok(())
    }
}
