//! The list of public rooms. It shows those that are in use on a node that is alive.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use binrace_game::records::{Millis, NodeId, RoomCode, SECOND_MS};
use binrace_game::{Entrance, Room};
use binrace_protocol::RoomSummary;
use dashmap::DashMap;
use serde::{Deserialize, Serialize};

use super::documents::encode;
use crate::node::Node;
use crate::store::StoreResult;

/// How long the store keeps a listing that is not renewed.
const STORED_FOR_MS: Millis = 600 * SECOND_MS;
const WRITE_AT_MOST_EVERY_MS: Millis = SECOND_MS;
const MOST_LISTED: usize = 200;
/// Leaves room for the listings of nodes that have died.
const MOST_READ: usize = 5 * MOST_LISTED;

#[derive(Serialize, Deserialize)]
struct StoredListing {
    #[serde(flatten)]
    summary: RoomSummary,
    /// Version 0.1.0 does not write it.
    node: Option<NodeId>,
}

pub struct Listings {
    node: Arc<Node>,
    /// This node's own, which the store may not have yet.
    own: DashMap<RoomCode, RoomSummary>,
}

impl Listings {
    pub fn new(node: Arc<Node>) -> Self {
        Self { node, own: DashMap::new() }
    }

    pub fn open(self: &Arc<Self>, room: &Room) -> Listing {
        let mut listing = Listing {
            listings: self.clone(),
            code: room.record().code.clone(),
            summary: None,
            as_of: None,
            // The room's last owner may have left a listing behind.
            changed: room.record().settings.public,
            written_at: 0,
            writing: false,
        };
        listing.update(room);
        listing
    }

    /// The busiest first, without their hosts' names.
    pub async fn all(&self) -> StoreResult<Vec<RoomSummary>> {
        let Node { store, cluster, clock, .. } = &*self.node;
        let is_live = |listing: &StoredListing| match &listing.node {
            Some(node) => node != cluster.id() && cluster.is_alive(node),
            None => listing.summary.connected > 0 && !cluster.peers().is_empty(),
        };
        let stored = store.listings(clock.now(), MOST_READ).await?;
        let others = stored.iter().filter_map(|text| serde_json::from_str(text).ok()).filter(is_live);
        let all = others.map(|listing| listing.summary).chain(self.own.iter().map(|own| own.value().clone()));
        let by_code: HashMap<_, _> = all.map(|summary| (summary.code.clone(), summary)).collect();
        let mut rooms: Vec<_> = by_code.into_values().collect();
        rooms.sort_by_cached_key(|room| (Reverse(room.connected), room.code.clone()));
        rooms.truncate(MOST_LISTED);
        Ok(rooms)
    }
}

/// One running room's entry in the list.
pub struct Listing {
    listings: Arc<Listings>,
    code: RoomCode,
    summary: Option<Box<RoomSummary>>,
    /// The room's count of states, and whether it was empty. The summary changes only when these do.
    as_of: Option<(u64, bool)>,
    changed: bool,
    written_at: Millis,
    writing: bool,
}

impl Listing {
    pub fn update(&mut self, room: &Room) {
        let as_of = Some((room.states_sent(), room.is_empty()));
        if std::mem::replace(&mut self.as_of, as_of) == as_of {
            return;
        }
        let record = room.record();
        let is_new = record.seats.is_empty() && record.round.is_none();
        let is_listed = record.settings.public && (is_new || !room.is_empty());
        let mut summary = is_listed.then(|| Box::new(room.summary(Entrance::Code)));
        // A name is looked up when the list is read, so that erasing a player leaves none behind.
        summary
            .iter_mut()
            .flat_map(|summary| &mut summary.host)
            .for_each(|host| (host.name, host.skeleton) = Default::default());
        if summary != self.summary {
            match &summary {
                Some(summary) => drop(self.listings.own.insert(self.code.clone(), (**summary).clone())),
                None => drop(self.listings.own.remove(&self.code)),
            }
            (self.summary, self.changed) = (summary, true);
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        let wait_ms = if self.changed { WRITE_AT_MOST_EVERY_MS } else { STORED_FOR_MS / 2 };
        (!self.writing && (self.changed || self.summary.is_some())).then_some(self.written_at + wait_ms)
    }

    /// The write says whether it succeeded.
    pub fn next_write(&mut self, now: Millis) -> Option<impl Future<Output = bool> + use<>> {
        self.deadline().filter(|&due| due <= now)?;
        (self.writing, self.changed, self.written_at) = (true, false, now);
        let (node, code) = (self.listings.node.clone(), self.code.clone());
        let stored = |summary: &RoomSummary| {
            encode(&StoredListing { summary: summary.clone(), node: Some(node.cluster.id().clone()) })
        };
        let text = self.summary.as_deref().map(stored);
        Some(async move {
            match text {
                Some(text) => node.store.list_room(&code, &text, now + STORED_FOR_MS).await.is_ok(),
                None => node.store.unlist_room(&code).await.is_ok(),
            }
        })
    }

    pub fn finish(&mut self, written: bool) {
        self.writing = false;
        self.changed |= !written;
    }

    /// For a room that stops running. If this fails, the listing runs out by itself.
    pub async fn withdraw(&self) {
        if self.summary.is_some() || self.changed {
            let _ = self.listings.node.store.unlist_room(&self.code).await;
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.listings.own.remove(&self.code);
    }
}
