//! Exporting and importing a whole Redis store.
//!
//! Redis offers no snapshot of one instant, so an export takes each room and each player in one step, in an order
//! that is safe while a site runs. Rooms come before documents and players, so that what a room calls saved is in the
//! export too. The agenda comes both before and after the rooms, so that no room is woken later than it needs.

use std::collections::HashSet;

use async_trait::async_trait;
use binrace_game::records::{Entry, Millis, RoomCode};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::mpsc;

use super::client::Scan;
use super::journals::{RoomFields, journal_from};
use super::script::{Call, DOCUMENT_KEYS, KeyKind, PLAYER_KEYS, ROOM_KEYS, TIMELINE_KEYS, bucket_of};
use super::{CALLS_AT_ONCE, Redis};
use crate::store::packing::Packed;
use crate::store::{Archive, Documents, Journal, Moderation, StoreResult, Timelines};

async fn export_all<F: Future<Output = StoreResult<Vec<Entry>>>>(
    scan: &Scan,
    kind: KeyKind,
    entries: &mpsc::Sender<Entry>,
    fetch: impl Fn(String) -> F,
) -> StoreResult<()> {
    let mut found = scan.keys(&kind.pattern());
    while let Some(keys) = found.try_next().await? {
        for names in kind.names_in(&keys).chunks(CALLS_AT_ONCE) {
            if entries.is_closed() {
                return Ok(());
            }
            // These are all fetched before any is sent, so that a slow receiver does not use up their timeouts.
            let fetched = try_join_all(names.iter().cloned().map(&fetch)).await?;
            send(entries, fetched.into_iter().flatten().collect()).await;
        }
    }
    Ok(())
}

impl Redis {
    /// The members of one of the site's sorted sets, each with its instant.
    async fn instants(&self, set: &str) -> StoreResult<Vec<(String, Millis)>> {
        let (mut instants, mut cursor) = (Vec::new(), 0);
        loop {
            let (next, part): (u64, Vec<(String, f64)>) =
                self.router.read(Call::site("scan").arg((set, cursor))).await?;
            instants.extend(part.into_iter().map(|(member, at)| (member, at as Millis)));
            cursor = next;
            if cursor == 0 {
                return Ok(instants);
            }
        }
    }

    async fn agenda(&self) -> StoreResult<Vec<Entry>> {
        let due = self.instants("agenda").await?.into_iter();
        Ok(due.map(|(code, at)| Entry::Due { code: code.as_str().into(), at }).collect())
    }

    async fn all_listings(&self) -> StoreResult<Vec<Entry>> {
        let mut listings = Vec::new();
        for (code, until) in self.instants("listed-until").await? {
            let listing: Option<String> = self.router.read(Call::site("listing").arg(&code)).await?;
            listings.extend(listing.map(|listing| Entry::Listing { code: code.as_str().into(), listing, until }));
        }
        Ok(listings)
    }

    async fn room(&self, code: String) -> StoreResult<Vec<Entry>> {
        let code = RoomCode::from(code.as_str());
        let room: Option<RoomFields> = self.router.read(Call::room(&code, "read")).await?;
        let Some(room) = room else { return Ok(Vec::new()) };
        let (watch_code, Journal { snapshot, batches, position }) = (room.0.as_str().into(), journal_from(room)?);
        Ok(vec![Entry::Room { code, watch_code, snapshot, batches, position }])
    }

    async fn document(&self, key: String) -> StoreResult<Vec<Entry>> {
        let held: Option<(Packed, Option<Millis>)> =
            self.router.read(Call::bucket(bucket_of(&key), "export").arg(&key)).await?;
        let Some((text, expires_at)) = held else { return Ok(Vec::new()) };
        Ok(vec![Entry::Document { key, text: text.unpack()?, expires_at }])
    }

    async fn marks(&self, timeline: String) -> StoreResult<Vec<Entry>> {
        let marks = self.instants(&format!("timeline:{timeline}")).await?.into_iter();
        Ok(marks.map(|(_, at)| Entry::Mark { timeline: timeline.clone(), at }).collect())
    }

    async fn player(&self, id: String) -> StoreResult<Vec<Entry>> {
        Ok(Vec::from_iter(self.profile(&id.as_str().into()).await?.map(Entry::Player)))
    }

    async fn import_one(&self, entry: Entry) -> StoreResult<()> {
        match entry {
            Entry::Player(profile) => self.import_player(&profile).await,
            Entry::Room { code, watch_code, snapshot, batches, position } => {
                self.create(&code, &watch_code, &Journal { snapshot, batches, position }).await.map(drop)
            }
            Entry::Due { code, at } => self.router.write(Call::site("schedule_by").arg((code.as_str(), at))).await,
            Entry::Listing { code, listing, until } => {
                self.router.write(Call::site("list_room_once").arg((code.as_str(), listing, until))).await
            }
            Entry::Document { key, text, expires_at } => {
                self.put_document_once(&key, &text, expires_at).await.map(drop)
            }
            Entry::Mark { timeline, at } => self.mark_timeline(&timeline, at).await,
        }
    }
}

async fn send(entries: &mpsc::Sender<Entry>, found: Vec<Entry>) {
    for entry in found {
        if entries.send(entry).await.is_err() {
            break;
        }
    }
}

#[async_trait]
impl Archive for Redis {
    async fn export(&self, entries: mpsc::Sender<Entry>) -> StoreResult<()> {
        let scan = Scan::begin(&self.router).await?;
        send(&entries, self.agenda().await?).await;
        export_all(&scan, ROOM_KEYS, &entries, |code| self.room(code)).await?;
        send(&entries, self.agenda().await?).await;
        send(&entries, self.all_listings().await?).await;
        export_all(&scan, TIMELINE_KEYS, &entries, |timeline| self.marks(timeline)).await?;
        export_all(&scan, DOCUMENT_KEYS, &entries, |key| self.document(key)).await?;
        export_all(&scan, PLAYER_KEYS, &entries, |id| self.player(id)).await?;
        scan.finish().await
    }

    async fn import(&self, mut entries: Vec<Entry>) -> StoreResult<()> {
        // A player is written in parts, which must not mix with those of a second entry for the same player.
        let mut players = HashSet::new();
        entries.retain(|entry| !matches!(entry, Entry::Player(profile) if !players.insert(profile.player.id.clone())));
        stream::iter(entries).map(|entry| self.import_one(entry)).buffered(CALLS_AT_ONCE).try_collect().await
    }

    async fn read_format(&self) -> StoreResult<u32> {
        let (_required, migrated): (u32, u32) = self.router.read(Call::roster("formats")).await?;
        Ok(migrated)
    }

    async fn unfinished_restore(&self) -> StoreResult<Option<String>> {
        self.router.read(Call::site("meta").arg("restoring")).await
    }

    async fn set_unfinished_restore(&self, digest: Option<&str>) -> StoreResult<()> {
        self.router.write(Call::site("set_meta").arg("restoring").arg(digest)).await
    }
}
