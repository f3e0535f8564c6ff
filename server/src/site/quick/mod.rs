//! Quick races: asking for one. One node matches for the whole site, so that people meet through any node.

mod opening;
mod queue;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use binrace_game::quick::{self, Size};
use binrace_game::records::{GameResult, Millis, Player, PlayerId, PuzzleId, RoomCode, SECOND_MS};
use binrace_game::{Reason, Room};
use futures_util::future::{BoxFuture, FutureExt, Shared, join_all};
use serde::{Deserialize, Serialize};

use self::queue::{Queue, Seeker};
use super::{Site, SiteResult};
use crate::lock::locked;
use crate::rooms::{document, interrupted, rating_history};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);
/// After this, the others in a race that nobody came to are no longer coming.
const UNUSED_RACE_LASTS_MS: Millis = 120 * SECOND_MS;
const RECENT_RESULTS: usize = 30;

#[derive(Serialize, Deserialize)]
pub struct QuickRequest {
    player: Player,
    width: u32,
}

#[derive(Default)]
pub(super) struct Matchmaker {
    /// So that asking twice gives one race.
    asking: Mutex<HashMap<PlayerId, Shared<BoxFuture<'static, SiteResult<RoomCode>>>>>,
    /// One for each of `Size::ALL`.
    queues: [Queue; Size::ALL.len()],
}

/// What is stored of a player's quick races.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Dealt {
    latest: Option<RoomCode>,
    /// The puzzles that could still be dealt again, each with its width and when the player got it.
    seen: Vec<(PuzzleId, u8, Millis)>,
}

impl Dealt {
    pub(super) fn key(player: &PlayerId) -> String {
        format!("quick:{player}")
    }
}

fn size_of(width: u32) -> SiteResult<Size> {
    Size::of(width).ok_or_else(|| Reason::QuickWidth { width }.into())
}

impl Site {
    /// Answers once the player has been matched, which takes a few seconds.
    pub async fn quick_race(self: &Arc<Self>, player: Player, width: Option<u32>) -> SiteResult<RoomCode> {
        let request = QuickRequest { player, width: size_of(width.unwrap_or(6))?.width.into() };
        let cluster = &self.node.cluster;
        if let Some(leader) = cluster.leader() {
            // If the leader fails, a race among those who came to this node is better than none.
            let answer = tokio::select! {
                answer = cluster.ask_within(ANSWER_TIMEOUT, &leader, &request) => answer.ok(),
                () = leader.gone() => None,
            };
            if let Some(answer) = answer.filter(|answer: &SiteResult<_>| answer.as_ref().err() != Some(&interrupted()))
            {
                return answer;
            }
        }
        self.match_here(request).await
    }

    pub async fn match_here(self: &Arc<Self>, QuickRequest { player, width }: QuickRequest) -> SiteResult<RoomCode> {
        let (site, size) = (self.clone(), size_of(width)?);
        let answer = locked(&self.matchmaker.asking)
            .entry(player.id.clone())
            .or_insert_with(|| {
                // A task of its own, so that the match goes on if the first to ask hangs up.
                let task = tokio::spawn(async move {
                    let answer = site.node.tasks.until_stopping(site.find_race(&player, size)).await;
                    locked(&site.matchmaker.asking).remove(&player.id);
                    answer
                });
                task.map(|answer| answer.ok().flatten().unwrap_or_else(|| Err(interrupted()))).boxed().shared()
            })
            .clone();
        answer.await
    }

    async fn find_race(&self, player: &Player, size: Size) -> SiteResult<RoomCode> {
        let store = self.store();
        let (dealt, history, recent) = tokio::try_join!(
            document::<Dealt>(store, Dealt::key(&player.id)),
            rating_history(store, &player.id),
            store.recent_results(&player.id, RECENT_RESULTS),
        )?;
        let (dealt, skill) = (dealt.unwrap_or_default(), history.skill());
        if let Some(code) = &dealt.latest {
            let (id, now) = (player.id.clone(), self.now());
            if self.rooms.inspect(code, move |room| is_still_theirs(room, &id, now)).await? == Some(true) {
                return Ok(code.clone());
            }
        }
        let times = GameResult::solves(&recent, size.kind()).map(|(_, time_ms)| time_ms);
        let expected_ms = quick::expected_ms(size, skill, times);
        let (_, queue) = self.matchmaker.queues().find(|(own, _)| *own == size).ok_or_else(interrupted)?;
        queue.wait(Seeker { player: player.clone(), rating: skill.value(), expected_ms, dealt }).await
    }

    /// Runs for as long as the server does.
    pub(super) async fn run_matchmaker(&self) {
        let run = async |(size, queue): (Size, &Queue)| {
            let mut next_slot = None;
            loop {
                self.open_races(size, queue.next_batch().await, &mut next_slot).await;
            }
        };
        join_all(self.matchmaker.queues().map(run)).await;
    }
}

impl Matchmaker {
    fn queues(&self) -> impl Iterator<Item = (Size, &Queue)> {
        Size::ALL.into_iter().zip(&self.queues)
    }
}

fn is_still_theirs(room: &Room, player: &PlayerId, now: Millis) -> bool {
    let record = room.record();
    let is_open = match &record.round {
        Some(round) => !round.is_closed(),
        None => now - record.last_used_at < UNUSED_RACE_LASTS_MS,
    };
    is_open && record.seats.contains_key(player)
}
