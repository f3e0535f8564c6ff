//! What is being played now, for the operator.

use std::cmp::Reverse;

use binrace_game::{Entrance, Room};
use binrace_protocol::RoomSummary;
use serde::{Deserialize, Serialize};

use super::runtime::Runtime;
use crate::metrics::METRICS;

const ROOMS_SHOWN: usize = 20;

/// On one node.
#[derive(Serialize, Deserialize)]
pub struct Live {
    sockets: i64,
    rooms_in_use: usize,
    /// As their watch links show them.
    busiest: Vec<RoomSummary>,
}

pub(super) async fn on_this_node(runtime: &Runtime) -> Live {
    let summary = |room: &Room| (!room.is_empty()).then(|| room.summary(Entrance::WatchCode));
    let mut busiest: Vec<_> = runtime.read_all(summary).await.into_iter().flatten().collect();
    let rooms_in_use = busiest.len();
    busiest.sort_by_key(|room| Reverse(room.connected));
    busiest.truncate(ROOMS_SHOWN);
    Live { sockets: METRICS.sockets.get(), rooms_in_use, busiest }
}
