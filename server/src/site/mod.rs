//! What outlasts a room: players, boards, replays, quick races, the dailies and the scheduled tournaments.

mod boards;
mod calendar_feed;
mod challenges;
mod daily;
mod history;
mod leagues;
pub mod operator;
mod own_rooms;
mod players;
mod profile;
mod progress;
mod quick;
mod recent_rooms;
mod remembered;
mod replay_bodies;
mod replay_links;
mod replays;
mod reports;
mod room_names;
mod rooms;
mod rounds;
mod scheduler;
mod spreadsheet;
mod streak;
#[cfg(test)]
mod tests;
mod tournaments;
mod turns;
mod upkeep;
mod worksheets;

use std::sync::Arc;

use binrace_game::records::Millis;
use binrace_protocol::{Refusal, SiteInfo};
pub use boards::BoardQuery;
use jiff::civil::Date;
pub use players::identity;
use quick::Matchmaker;
pub use quick::QuickRequest;
use replay_bodies::ReplayBodies;
pub use replay_bodies::ReplayBody;
pub use replays::Viewer;
pub use scheduler::Timetable;
pub use tournaments::PastQuery;

use crate::node::Node;
use crate::rooms::Rooms;
use crate::store::Store;

type SiteResult<T> = Result<T, Refusal>;

pub struct Site {
    pub node: Arc<Node>,
    pub rooms: Arc<Rooms>,
    timetable: Timetable,
    matchmaker: Matchmaker,
    replay_bodies: ReplayBodies,
}

impl Site {
    pub async fn open(node: Arc<Node>, rooms: Arc<Rooms>, timetable: Timetable) -> SiteResult<Arc<Self>> {
        let site =
            Self { node, rooms, timetable, matchmaker: Matchmaker::default(), replay_bodies: ReplayBodies::default() };
        // A full store must not keep the server from starting. The scheduler tries the planning again.
        if let Err(refusal) = site.drop_outdated_tournaments().await.and(site.plan_tournaments().await) {
            tracing::warn!(reason = refusal.message, "the tournaments are not planned yet");
        }
        Ok(Arc::new(site))
    }

    /// Runs the background tasks until the server stops.
    pub async fn run_background(self: Arc<Self>) {
        let work = async {
            tokio::join!(
                self.rooms.run_background(),
                self.run_scheduler(),
                self.run_upkeep(),
                self.run_matchmaker(),
                self.node.sweep_store()
            )
        };
        self.node.tasks.until_stopping(work).await;
    }

    pub fn info(&self, base_url: String, local_only: bool, contact: Option<String>) -> SiteInfo {
        let (now, scoring) = (self.now(), &self.rooms.scoring);
        let today = scoring.day_of(now);
        let tomorrow = today.tomorrow().and_then(|date| date.to_zoned_datetime(scoring.timezone.clone()));
        SiteInfo::builder()
            .now(now)
            .base_url(base_url)
            .local_only(local_only)
            .contact(contact)
            .timezone(self.timezone_name())
            .today(today.to_string())
            .day_ends_at(tomorrow.map_or(now, |start| start.timestamp().as_millisecond()))
            .min_cell_ms(scoring.min_cell_ms)
            .retention_ms(self.node.retention.replays_ms)
            .room_retention_ms(Some(self.node.retention.rooms_ms))
            .build()
    }

    pub fn store(&self) -> &dyn Store {
        self.node.store.as_ref()
    }

    fn now(&self) -> Millis {
        self.node.clock.now()
    }

    fn today(&self) -> Date {
        self.rooms.scoring.day_of(self.now())
    }

    fn timezone_name(&self) -> String {
        self.rooms.scoring.timezone.iana_name().unwrap_or("UTC").to_owned()
    }
}
