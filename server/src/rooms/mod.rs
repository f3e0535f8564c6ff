//! Runs rooms: each is loaded on demand, runs on a task of its own, and is unloaded once nobody is in it.
//!
//! `runtime` feeds the game its inputs. It hands the outputs to `delivery`, and the events to `persistence`.

mod background;
mod delivery;
mod error;
mod live;
mod persistence;
mod puzzles;
mod queries;
mod routing;
mod runtime;

use std::sync::Arc;

use binrace_game::records::{PlayerId, RoomCode, WatchCode};
use binrace_game::{Input, Opening, Reason, Scoring};
use binrace_protocol::{Refusal, RoomSummary};

pub use self::delivery::{Closing, Outbox};
pub use self::error::{NotHere, interrupted, no_such_room};
pub use self::live::Live;
use self::persistence::Persistence;
pub use self::persistence::{change_conduct, conduct, held_players, interleavers, list_as_held};
pub use self::persistence::{
    document, documents, encode, leagues, put_tournament, rating_history, seat_names, update_document,
};
pub use self::puzzles::PuzzlePool;
pub use self::queries::{RoomPreview, RoomQuery};
pub use self::runtime::RoomSession;
use self::runtime::{Exit, Runtime};
use crate::cluster::Notice;
use crate::metrics::METRICS;
use crate::node::Node;
use crate::store::StoreResult;

pub struct Rooms {
    pub scoring: Scoring,
    pub puzzles: Arc<PuzzlePool>,
    node: Arc<Node>,
    persistence: Arc<Persistence>,
    runtime: Arc<Runtime>,
}

impl Rooms {
    pub fn new(node: Arc<Node>, scoring: Scoring) -> Arc<Self> {
        let puzzles = Arc::new(PuzzlePool::new());
        let persistence = Arc::new(Persistence::new(node.clone(), scoring.clone()));
        let runtime = Arc::new(Runtime::new(node.clone(), persistence.clone(), puzzles.clone()));
        Arc::new(Self { scoring, puzzles, node, persistence, runtime })
    }

    /// Stores a new room. `None` when the code is taken.
    pub async fn create(&self, code: &RoomCode, opening: Opening) -> Result<Option<WatchCode>, Refusal> {
        if opening.purpose.format().max(opening.settings.format()) > self.node.cluster.format() {
            return Err(Reason::Upgrading.into());
        }
        let record = opening.into_record(code.clone(), self.node.clock.now());
        if !self.persistence.create(&record).await? {
            return Ok(None);
        }
        METRICS.new_rooms.inc();
        // These have something to do before anyone joins: to be listed, or to start by the clock.
        if (record.settings.public || record.settings.schedule.is_some())
            && let Err(NotHere::Refused(refusal)) = self.runtime.load(code).await
        {
            return Err(refusal);
        }
        Ok(Some(record.watch_code))
    }

    /// Whichever node runs the room closes its sockets.
    pub async fn delete(&self, code: &RoomCode, watch_code: &WatchCode) -> StoreResult<()> {
        self.node.store.delete_room(code, watch_code).await?;
        self.node.cluster.announce(Notice::Room(code.clone()));
        Ok(())
    }

    /// The public rooms that are in use, the busiest first, without their hosts' names.
    pub async fn public_rooms(&self) -> Result<Vec<RoomSummary>, Refusal> {
        Ok(self.persistence.public_rooms().await?)
    }

    /// Tells the rooms that run on this node. `name` is `None` for a player who was erased.
    pub async fn player_changed(&self, player: &PlayerId, name: Option<&str>) {
        let input = || match name {
            Some(name) => Input::Renamed { player: player.clone(), name: name.to_owned() },
            None => Input::Erased(player.clone()),
        };
        self.runtime.send_to_all(input).await;
    }

    /// Stops the node: every room writes its journal, gives up its lease and closes its sockets.
    pub async fn stop(&self) {
        self.node.tasks.begin_stopping();
        self.runtime.stop_all(Exit::Shutdown).await;
        self.node.tasks.all_ended().await;
        // If this fails, the heartbeat runs out by itself.
        let _ = self.node.cluster.leave().await;
    }
}
