//! Replays as compressed JSON. When a large race ends, all its players open the same one, so it is made once.

use std::io::Write;
use std::sync::Arc;

use binrace_game::records::{PlayerId, ReplayRun, RoundId};
use binrace_protocol as wire;
use flate2::Compression;
use flate2::write::GzEncoder;
use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};
use tokio::sync::Semaphore;

use super::{Site, SiteResult, Viewer};
use crate::store::StoreError;

const CACHED_ROUNDS: usize = 64;
const CACHED_BYTES: u64 = 32 << 20;
/// Making one holds all of its moves in memory.
const MADE_AT_ONCE: usize = 4;
/// A replay with fewer cells on all its grids together is quickly made again.
const FEWEST_CELLS_CACHED: usize = 2000;

#[derive(Clone)]
pub struct ReplayBody {
    pub gzip: Arc<[u8]>,
    pub json_bytes: u64,
    names: Arc<Names>,
}

/// The runs never change, so a replay differs only by who is in it, and what they are called now.
type Key = (RoundId, Names);
type Names = Vec<(PlayerId, String)>;

#[derive(Clone)]
struct ByBytes;

impl Weighter<Key, ReplayBody> for ByBytes {
    fn weight(&self, _: &Key, body: &ReplayBody) -> u64 {
        body.gzip.len() as u64
    }
}

pub(super) struct ReplayBodies {
    cache: Cache<Key, ReplayBody, ByBytes>,
    /// The shown runs without their moves, from which the names follow.
    runs: Cache<RoundId, Arc<[ReplayRun]>>,
    turns: Semaphore,
}

impl Default for ReplayBodies {
    fn default() -> Self {
        // With one shard, one replay may take most of the space.
        let options =
            OptionsBuilder::new().shards(1).estimated_items_capacity(256).weight_capacity(CACHED_BYTES).build();
        let options = options.expect("the capacities are given");
        let cache = Cache::with_options(options, ByBytes, DefaultHashBuilder::default(), DefaultLifecycle::default());
        Self { cache, runs: Cache::new(CACHED_ROUNDS), turns: Semaphore::new(MADE_AT_ONCE) }
    }
}

impl Site {
    pub async fn replay_body(&self, round: &RoundId, reader: Option<&PlayerId>) -> SiteResult<ReplayBody> {
        let replay = self.closed_round(round, reader).await?;
        let (bodies, viewer, kind) = (&self.replay_bodies, Viewer::Visitor(reader), replay.terms.kind);
        let make = async {
            let _turn = bodies.turns.acquire().await;
            let replay = self.replay_of(&replay, viewer).await?;
            SiteResult::Ok(tokio::task::spawn_blocking(move || compress(&replay)).await.map_err(StoreError::from)?)
        };
        if replay.shown.len() * usize::from(kind.width) * usize::from(kind.height) < FEWEST_CELLS_CACHED {
            return make.await;
        }
        let read_runs = async {
            let _turn = bodies.turns.acquire().await;
            let runs = self.stored_runs(round, &replay.shown).await?.into_iter();
            SiteResult::Ok(runs.map(|run| ReplayRun { moves: Vec::new(), ..run }).collect())
        };
        let mut runs = bodies.runs.get_or_insert_async(round, read_runs).await?.to_vec();
        let own = Vec::from_iter(reader.filter(|reader| !replay.shown.contains(reader)).cloned());
        runs.extend(self.stored_runs(round, &own).await?);
        let mut runs = self.name_runs(runs).await?;
        self.name_for(viewer, &replay, &mut runs).await?;
        let key = (round.clone(), runs.into_iter().map(|named| (named.run.player, named.name)).collect());
        let body = bodies.cache.get_or_insert_async(&key, make).await?;
        // Someone was renamed while it was being made.
        if *body.names != key.1 {
            bodies.cache.remove(&key);
        }
        Ok(body)
    }
}

fn compress(replay: &wire::Replay) -> ReplayBody {
    let json = serde_json::to_vec(replay).expect("a replay has only text for keys");
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    let gzip = gzip.write_all(&json).and_then(|()| gzip.finish()).expect("it writes to memory");
    let names = replay.players.iter().map(|player| (player.id.as_str().into(), player.name.clone())).collect();
    ReplayBody { gzip: gzip.into(), json_bytes: json.len() as u64, names: Arc::new(names) }
}
