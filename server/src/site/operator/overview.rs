//! All that the operator's page shows at first.

use binrace_game::records::{Millis, PlayerId};
use serde::Serialize;

use super::case::{Person, people};
use super::log;
use crate::rooms::{Live, held_players};
use crate::site::reports::{self, Report};
use crate::site::{Site, SiteResult};

const HELD_SHOWN: usize = 50;
const NAMES_SHOWN: usize = 50;
const LOG_SHOWN: usize = 100;

/// Players are named by their ids, and are all in `people` unless they have been erased.
#[derive(Serialize)]
pub struct Overview {
    now: Millis,
    /// One for each node, and `None` for one that did not answer.
    nodes: Vec<Option<Live>>,
    reports: Vec<Report>,
    held: Vec<PlayerId>,
    held_count: usize,
    new_names: Vec<PlayerId>,
    log: Vec<log::Entry>,
    people: Vec<Person>,
}

impl Site {
    pub async fn overview(&self) -> SiteResult<Overview> {
        let store = self.store();
        let stored = async {
            tokio::try_join!(reports::all(store), held_players(store), store.newly_named(NAMES_SHOWN), log::read(store))
        };
        let (nodes, stored) = tokio::join!(self.rooms.live_on_each_node(), stored);
        let (reports, mut held, new_names, mut log) = stored?;
        let held_count = held.len();
        held.truncate(HELD_SHOWN);
        log.truncate(LOG_SHOWN);
        let reported = reports.iter().flat_map(|report| [&report.player, &report.by]);
        let logged = log.iter().flat_map(|entry| &entry.player);
        let mut ids: Vec<_> = reported.chain(&held).chain(&new_names).chain(logged).cloned().collect();
        ids.sort_unstable();
        ids.dedup();
        Ok(Overview {
            now: self.now(),
            nodes,
            people: people(store, &ids).await?,
            reports,
            held,
            held_count,
            new_names,
            log,
        })
    }
}
