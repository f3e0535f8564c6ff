//! Reading a room without joining or loading it, on whichever node it runs.

use std::sync::Arc;

use binrace_game::records::{PlayerId, RoomCode, RoundId, Schedule};
use binrace_game::{Entrance, Room};
use binrace_protocol::{Refusal, RoomSummary};
use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Rooms;
use super::live::{self, Live};
use crate::cluster::Peer;

/// What one node asks another. The answer is null unless the room runs there. Released nodes know the serialised names.
#[derive(Serialize, Deserialize)]
pub enum RoomQuery {
    #[serde(rename = "glimpse")]
    Preview(RoomCode),
    #[serde(rename = "people")]
    People(RoomCode),
    /// Takes a room code or a watch code.
    #[serde(rename = "runs")]
    IsRunning(String),
    Live,
    Summary {
        code: RoomCode,
        entrance: Entrance,
        caller: PlayerId,
    },
}

/// What pages show of a room. It stays small however many are seated.
#[derive(Serialize, Deserialize)]
pub struct RoomPreview {
    pub by_code: RoomSummary,
    pub by_watch_code: RoomSummary,
    pub schedule: Option<Schedule>,
    /// The rounds of the current tournament.
    pub round_ids: Vec<RoundId>,
}

fn preview(room: &Room) -> RoomPreview {
    RoomPreview {
        by_code: room.summary(Entrance::Code),
        by_watch_code: room.summary(Entrance::WatchCode),
        schedule: room.record().settings.schedule.clone(),
        round_ids: room.record().tournament.iter().flat_map(|tournament| tournament.round_ids.clone()).collect(),
    }
}

fn people(room: &Room) -> Vec<PlayerId> {
    room.record().points.keys().cloned().collect()
}

impl Rooms {
    pub async fn preview(&self, code: &RoomCode) -> Result<Option<RoomPreview>, Refusal> {
        self.ask_owner(code, RoomQuery::Preview(code.clone()), preview).await
    }

    /// With what `caller` may do there. A preview says that for a stranger.
    pub async fn summary_for(
        &self,
        code: &RoomCode,
        entrance: Entrance,
        caller: PlayerId,
    ) -> Result<Option<RoomSummary>, Refusal> {
        let query = RoomQuery::Summary { code: code.clone(), entrance, caller: caller.clone() };
        self.ask_owner(code, query, move |room| room.summary_for(entrance, Some(&caller))).await
    }

    /// Everyone who has played in the room.
    pub async fn people(&self, code: &RoomCode) -> Result<Option<Vec<PlayerId>>, Refusal> {
        self.ask_owner(code, RoomQuery::People(code.clone()), people).await
    }

    /// Reads the whole journal unless the room runs on this node. For a room that may be large, `preview` is cheaper.
    pub async fn inspect<T, F>(&self, code: &RoomCode, read: F) -> Result<Option<T>, Refusal>
    where
        T: Send + 'static,
        F: FnOnce(&Room) -> T + Clone + Send + 'static,
    {
        match self.runtime.read(code, read.clone()).await {
            Some(found) => Ok(Some(found)),
            None => Ok(self.persistence.read(code, read).await?),
        }
    }

    /// This node first. `None` stands for one that did not answer.
    pub async fn live_on_each_node(&self) -> Vec<Option<Live>> {
        let (cluster, peers) = (&self.node.cluster, self.node.cluster.peers());
        let ask = async |peer: Arc<Peer>| cluster.ask(&peer, &RoomQuery::Live).await.ok();
        let (own, others) = tokio::join!(live::on_this_node(&self.runtime), join_all(peers.into_iter().map(ask)));
        std::iter::once(Some(own)).chain(others).collect()
    }

    /// Answers another node.
    pub async fn answer(&self, query: RoomQuery) -> Value {
        match query {
            RoomQuery::Preview(code) => json!(self.runtime.read(&code, preview).await),
            RoomQuery::People(code) => json!(self.runtime.read(&code, people).await),
            RoomQuery::Live => json!(live::on_this_node(&self.runtime).await),
            RoomQuery::IsRunning(code) => json!(self.runtime.is_running(&code).then_some(true)),
            RoomQuery::Summary { code, entrance, caller } => {
                json!(self.runtime.read(&code, move |room| room.summary_for(entrance, Some(&caller))).await)
            }
        }
    }

    /// Falls back on `inspect` if no other node answers.
    async fn ask_owner<T: DeserializeOwned + Send + 'static>(
        &self,
        code: &RoomCode,
        query: RoomQuery,
        read: impl FnOnce(&Room) -> T + Clone + Send + 'static,
    ) -> Result<Option<T>, Refusal> {
        if !self.runtime.is_running(code.as_str()) {
            let cluster = &self.node.cluster;
            let owners =
                if cluster.is_in_contact() { Vec::from_iter(cluster.owner(code).await?) } else { cluster.peers() };
            if let Some((_, found)) = self.first_answer(owners, &query).await {
                return Ok(Some(found));
            }
        }
        self.inspect(code, read).await
    }

    pub(super) async fn first_answer<T: DeserializeOwned>(
        &self,
        peers: Vec<Arc<Peer>>,
        query: &RoomQuery,
    ) -> Option<(Arc<Peer>, T)> {
        let ask = async |peer: Arc<Peer>| {
            let answer = self.node.cluster.ask::<Option<T>>(&peer, query).await.ok()??;
            Some((peer, answer))
        };
        let mut answers: FuturesUnordered<_> = peers.into_iter().map(ask).collect();
        loop {
            if let Some(answer) = answers.next().await? {
                return Some(answer);
            }
        }
    }
}
