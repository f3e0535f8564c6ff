//! What a node watches on behalf of all its rooms, so that an idle room needs no timer.

use std::collections::HashSet;

use binrace_game::records::{Millis, Player, RoomCode};

use super::Rooms;
use super::runtime::Exit;
use crate::clock::TOLERANCE_MS;
use crate::cluster::Notice;
use crate::node::Node;
use crate::store::StoreResult;

const AGENDA_EVERY_MS: Millis = 500;
const AGENDA_BATCH: usize = 200;
const MOST_STUCK: usize = 5000;

impl Rooms {
    /// Runs for as long as the server does.
    pub async fn run_background(&self) {
        let Node { store, cluster, clock, .. } = &*self.node;
        tokio::join!(
            self.follow_agenda(),
            cluster.follow_notices(|notices| self.apply_notices(notices)),
            cluster.after_each_lapse(|| self.runtime.check_every_lease()),
            clock.follow(store.as_ref(), || self.runtime.stop_all(Exit::ClockStepped)),
        );
    }

    /// Compacts a stored room, and works out anew when it expires.
    pub async fn tidy(&self, code: &RoomCode) {
        self.runtime.tidy(code).await;
    }

    /// Wakes the rooms that have something to do with nobody there. One whose owner is alive is left to that owner.
    async fn follow_agenda(&self) {
        let Node { store, clock, .. } = &*self.node;
        let (mut were_due, mut stuck, mut unsettled) = (HashSet::new(), 0, UnsettledWakes::default());
        loop {
            let now = clock.now();
            // While the store is down there is nothing to load, and the entries stay due.
            let due = store.due(now, AGENDA_BATCH + stuck).await.unwrap_or_default();
            due.iter().for_each(|code| self.runtime.wake(code));
            unsettled.update(&self.node, now, &due).await;
            // Rooms that stay due, such as those of a node that is cut off from the store, must not hide the rest.
            stuck = due.iter().filter(|code| were_due.contains(*code)).count().min(MOST_STUCK);
            were_due = due.into_iter().collect();
            clock.sleep(AGENDA_EVERY_MS).await;
        }
    }

    async fn apply_notices(&self, notices: Vec<Notice>) -> StoreResult<()> {
        let mut changed = Vec::new();
        for notice in notices {
            match notice {
                Notice::Player(player) => changed.push(player),
                Notice::Room(code) => self.runtime.check_lease(&code).await?,
            }
        }
        let players = self.node.store.players(&changed).await?;
        for id in &changed {
            let name = players.iter().find(|player| player.id == *id).map(Player::shown_name);
            self.player_changed(id, name.as_deref()).await;
        }
        Ok(())
    }
}

/// The rooms that were woken while the clock was not settled. If it was ahead, so are their new agenda entries.
#[derive(Default)]
struct UnsettledWakes {
    codes: HashSet<RoomCode>,
    last_now: Millis,
}

impl UnsettledWakes {
    /// When the clock has gone back, makes them due again, so that each works out its real deadline.
    async fn update(&mut self, node: &Node, now: Millis, woken: &[RoomCode]) {
        if now + TOLERANCE_MS < std::mem::replace(&mut self.last_now, now) {
            for code in self.codes.drain() {
                // If this fails, the room corrects its entry when it is next visited.
                let _ = node.store.schedule(&code, Some(now)).await;
            }
        }
        if node.clock.settles_in_ms() == 0 {
            self.codes = HashSet::new();
        } else {
            self.codes.extend(woken.iter().cloned());
        }
    }
}
