//! `binrace serve`: the race server.

mod flags;
mod lan;
mod node_info;
pub(super) mod system;

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use binrace_game::Scoring;
use binrace_game::records::Retention;
pub use flags::Args;
pub(super) use flags::public_url;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use self::lan::lan_address;
use crate::clock::Clock;
use crate::cluster::Cluster;
use crate::limits::{Bounds, Limits, REFUSAL_SLOTS};
use crate::logs;
use crate::node::Node;
use crate::rooms::Rooms;
use crate::site::operator::access::publish_url;
use crate::site::{Site, Timetable};
use crate::store::{self, Access, Store};
use crate::tasks::{Tasks, spectator_runtime};
use crate::web::{self, Proxies, SiteUrl, Web};

/// Open files that are kept back from connections: for the store, and for telling people that the server is full.
const SPARE_FILES: u64 = 128 + REFUSAL_SLOTS as u64;
const STOPPING_TIME: Duration = Duration::from_secs(5);

impl Args {
    pub fn run(self) -> ExitCode {
        logs::begin(self.log_format, self.log_level);
        let runtimes = system::runtime().and_then(|main| Ok((main, spectator_runtime()?)));
        let outcome = runtimes
            .map_err(|error| format!("cannot start threads: {error}"))
            .and_then(|(main, spectators)| main.block_on(self.serve(spectators.handle().clone())));
        match outcome {
            Ok(()) => ExitCode::SUCCESS,
            Err(reason) => {
                eprintln!("error: {reason}");
                ExitCode::from(2)
            }
        }
    }

    fn timetable(&self) -> Result<Timetable, String> {
        let times: Vec<_> = self.tournament_at.iter().filter_map(|time| time.0).collect();
        if !times.is_empty() && times.len() < self.tournament_at.len() {
            return Err("--tournament-at has both `off` and a time: give one or the other".to_owned());
        }
        Ok(Timetable { times, break_s: self.tournament_break_s })
    }

    fn bounds(&self) -> Bounds {
        let by_files = system::allow_many_files().map(|files| files.saturating_sub(SPARE_FILES).max(files / 2));
        Bounds {
            connections: by_files.unwrap_or(u64::MAX).min(self.max_connections.into()) as usize,
            connections_per_address: self.max_connections_per_address as usize,
            by_address: !self.no_rate_limits,
        }
    }

    async fn serve(self, spectators: Handle) -> Result<(), String> {
        let (timetable, bounds) = (self.timetable()?, self.bounds());
        let location = self.store.location()?;
        let dictionary = spawn_blocking(binrace_game::rude_names::load_dictionary);
        system::survive_file_size_limit();
        let store: Arc<dyn Store> =
            store::open_for(Access::Serve, &location).await.map_err(|error| error.to_string())?;
        let wanted = if self.lan { SocketAddr::from((Ipv4Addr::UNSPECIFIED, self.listen.port())) } else { self.listen };
        let (listener, listening) = system::listen(wanted, "--listen")?;
        let operators = self.metrics_listen.map(|wanted| system::listen(wanted, "--metrics-listen")).transpose()?;
        let stop_signal = system::stop_signal().map_err(|error| format!("cannot listen for signals: {error}"))?;

        let clock = Clock::anchored_at(store.now().await.map_err(|error| error.to_string())?);
        let scoring = Scoring { timezone: self.timezone, min_cell_ms: self.min_cell_ms.into() };
        let advertised = self.advertise.unwrap_or_else(|| node_info::reachable_at(listening, lan_address()));
        let retention = Retention::of_days(self.keep_rooms_days, self.keep_replays_days);
        let cluster =
            Cluster::join(store.clone(), advertised, node_info::shared_flags(&scoring, &timetable, retention));
        let cluster = cluster.await.map_err(|error| error.to_string())?;
        let node = Arc::new(Node { store, cluster: cluster.clone(), clock, tasks: Tasks::new(spectators), retention });
        let rooms = Rooms::new(node.clone(), scoring);
        let site = Site::open(node, rooms.clone(), timetable).await.map_err(|refusal| refusal.message)?;
        let lan = self.lan.then(lan_address).flatten().map(|address| SocketAddr::from((address, listening.port())));
        if self.lan && lan.is_none() {
            tracing::warn!("this machine is on no network, so invite links will not work from a phone");
        }
        let url = SiteUrl {
            public_url: self.public_url,
            lan,
            listening,
            embed_origins: self.embed_origin,
            contact: self.contact,
        };
        if let Err(error) = publish_url(site.store(), url.own_url().as_str()).await {
            tracing::warn!(%error, "`binrace admin` will need --public-url");
        }
        let web = Web::new(site.clone(), url, Proxies(self.trusted_proxy), Limits::new(bounds));
        let version = env!("CARGO_PKG_VERSION");
        tracing::info!(version, %listening, store = %location, max_connections = bounds.connections, "serving");
        if let Some((listener, listening)) = operators {
            tracing::info!(%listening, "serving metrics");
            tokio::spawn(web::serve_operators(listener, web.clone()));
        }
        // Until it is loaded, the first request that shows a name would hold up a thread.
        let _ = dictionary.await;
        announce(listening, lan);

        tokio::spawn(site.run_background());
        tokio::spawn(web.clone().maintain());
        tokio::spawn(web::serve(listener, web));
        let outcome = tokio::select! {
            () = stop_signal => Ok(()),
            error = cluster.outdated() => Err(error.to_string()),
        };
        tracing::info!("stopping");
        if tokio::time::timeout(STOPPING_TIME, rooms.stop()).await.is_err() {
            tracing::warn!("stopping before every room and connection had finished");
        }
        outcome
    }
}

/// Whoever started the server may have stopped reading, which is no reason to stop serving.
fn announce(listening: SocketAddr, lan: Option<SocketAddr>) {
    let on_lan = lan.map(|lan| format!("open http://{lan} on any device on this network\n")).unwrap_or_default();
    let _ = write!(std::io::stdout(), "listening on http://{listening}\n{on_lan}");
}
