//! `binrace serve`: the race server.

mod node;
pub(super) mod system;

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::FalseyValueParser;
use ipnet::IpNet;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use tokio::runtime::Handle;
use tracing::level_filters::LevelFilter;
use url::Url;

use super::store_flags::StoreFlags;
use crate::clock::Clock;
use crate::cluster::Cluster;
use crate::game::Scoring;
use crate::limits::{Bounds, Limits, MOST_TURNED_AWAY};
use crate::rooms::{Rooms, spectator_runtime};
use crate::site::{Calendar, Site};
use crate::web::{self, Address, Proxies, Web, lan_address};
use crate::{logs, store};

/// Open files that are kept back from connections: for the store, and for telling people that the server is full.
const SPARE_FILES: u64 = 128 + MOST_TURNED_AWAY as u64;
const STOPPING_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen. Port 0 picks a free one
    #[arg(long, env = "BINRACE_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    listen: SocketAddr,

    /// Listen on every interface, and put this machine's LAN address in invite links
    #[arg(long, env = "BINRACE_LAN", value_parser = FalseyValueParser::new())]
    lan: bool,

    #[command(flatten)]
    store: StoreFlags,

    /// Where other nodes reach this one [default: the address that it listens on, or this machine's on its network]
    #[arg(long, env = "BINRACE_ADVERTISE", value_name = "ADDR", value_parser = node::advertised)]
    advertise: Option<String>,

    /// The base of invite links. It may have a sub-path [default: from the request]
    #[arg(long, env = "BINRACE_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<Url>,

    /// Believe X-Forwarded-For, -Proto and -Host from this address or network. Repeat it for several
    #[arg(long, env = "BINRACE_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,

    /// Where the day turns, such as Europe/Brussels
    #[arg(long, env = "BINRACE_TIMEZONE", value_name = "NAME", default_value = "UTC", value_parser = TimeZone::get)]
    timezone: TimeZone,

    /// When the daily tournament starts. Repeat it for several a day, or give `off`
    #[arg(long, env = "BINRACE_TOURNAMENT_AT", value_name = "HH:MM[:SS]", default_value = "19:00")]
    #[arg(value_delimiter = ',', value_parser = tournament_time)]
    tournament_at: Vec<TournamentTime>,

    /// The pause between the tournament's rounds
    #[arg(long, env = "BINRACE_TOURNAMENT_BREAK_S", value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=3600))]
    tournament_break_s: u32,

    /// A solve that took less than this for each empty cell stays off the boards. 0 turns it off
    #[arg(long, env = "BINRACE_MIN_CELL_MS", value_name = "N", default_value_t = 150)]
    min_cell_ms: u32,

    /// Serve Prometheus's /metrics here, with /healthz and /readyz
    #[arg(long, env = "BINRACE_METRICS_LISTEN", value_name = "ADDR", value_parser = socket_address)]
    metrics_listen: Option<SocketAddr>,

    /// The form of the log on standard error
    #[arg(long, env = "BINRACE_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: logs::Format,

    /// The least that is logged: off, error, warn, info or debug
    #[arg(long, env = "BINRACE_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,

    /// The most connections at once, sockets included. The limit on open files may lower it
    #[arg(long, env = "BINRACE_MAX_CONNECTIONS", value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    max_connections: u32,

    /// The most connections at once from one address
    #[arg(long, env = "BINRACE_MAX_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    max_connections_per_address: u32,

    /// For load tests: turn off every limit by address or by rate. Size limits stay
    #[arg(long, env = "BINRACE_NO_RATE_LIMITS", value_parser = FalseyValueParser::new())]
    no_rate_limits: bool,
}

/// `None` is `off`.
#[derive(Clone)]
struct TournamentTime(Option<Time>);

fn tournament_time(text: &str) -> Result<TournamentTime, &'static str> {
    match text.trim() {
        "off" => Ok(TournamentTime(None)),
        time => Time::strptime("%H:%M:%S", time)
            .or_else(|_| Time::strptime("%H:%M", time))
            .map(|time| TournamentTime(Some(time)))
            .map_err(|_| "give a time of day such as 19:00 or 19:00:30, or `off`"),
    }
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let found =
        std::net::ToSocketAddrs::to_socket_addrs(text).ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("give an address and a port, such as 127.0.0.1:8080")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "give an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

pub(super) fn public_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(&format!("{}/", text.trim_end_matches('/'))).ok();
    url.filter(|url| matches!(url.scheme(), "http" | "https") && url.query().is_none() && url.fragment().is_none())
        .ok_or("give a URL such as https://example.org or https://example.org/binrace")
}

impl Args {
    pub fn run(self) -> ExitCode {
        logs::begin(self.log_format, self.log_level);
        let runtimes = tokio::runtime::Runtime::new().and_then(|main| Ok((main, spectator_runtime()?)));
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

    fn calendar(&self) -> Result<Calendar, String> {
        let times: Vec<_> = self.tournament_at.iter().filter_map(|time| time.0).collect();
        if !times.is_empty() && times.len() < self.tournament_at.len() {
            return Err("--tournament-at has both `off` and a time: give one or the other".to_owned());
        }
        Ok(Calendar { times, break_s: self.tournament_break_s })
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
        let (calendar, bounds) = (self.calendar()?, self.bounds());
        let store = store::open(&self.store.location()?).await.map_err(|error| error.to_string())?;
        let wanted = if self.lan { SocketAddr::from((Ipv4Addr::UNSPECIFIED, self.listen.port())) } else { self.listen };
        let (listener, listening) = system::listen(wanted, "--listen")?;
        let operators = self.metrics_listen.map(|wanted| system::listen(wanted, "--metrics-listen")).transpose()?;
        let stop_signal = system::stop_signal().map_err(|error| format!("cannot listen for signals: {error}"))?;

        let clock = Clock::anchored_at(store.now().await.map_err(|error| error.to_string())?);
        let scoring = Scoring { timezone: self.timezone, min_cell_ms: self.min_cell_ms.into() };
        let advertised = self.advertise.unwrap_or_else(|| node::reachable_at(listening, lan_address()));
        let cluster = Cluster::join(store.clone(), advertised, node::habits(&scoring, &calendar));
        let cluster = cluster.await.map_err(|error| error.to_string())?;
        let rooms = Rooms::new(store, cluster, clock, scoring, spectators);
        let site = Site::open(rooms.clone(), calendar).await.map_err(|refusal| refusal.message)?;
        let lan = self.lan.then(lan_address).flatten().map(|address| SocketAddr::from((address, listening.port())));
        if self.lan && lan.is_none() {
            tracing::warn!("this machine is on no network, so invite links will not work from a phone");
        }
        let address = Address { public_url: self.public_url, lan, listening };
        let web = Web::new(site.clone(), address, Proxies(self.trusted_proxy), Limits::new(bounds));
        let version = env!("CARGO_PKG_VERSION");
        tracing::info!(version, %listening, max_connections = bounds.connections, "serving");
        if let Some((listener, listening)) = operators {
            tracing::info!(%listening, "serving metrics");
            tokio::spawn(web::serve_operators(listener, web.clone()));
        }
        announce(listening, lan);

        tokio::spawn(site.keep_up());
        tokio::spawn(web.clone().keep_up());
        tokio::spawn(web::serve(listener, web));
        stop_signal.await;
        tracing::info!("stopping");
        if tokio::time::timeout(STOPPING_TIME, rooms.stop()).await.is_err() {
            tracing::warn!("stopping before every room and connection had finished");
        }
        Ok(())
    }
}

/// Whoever started the server may have stopped reading, which is no reason to stop serving.
fn announce(listening: SocketAddr, lan: Option<SocketAddr>) {
    let on_lan = lan.map(|lan| format!("open http://{lan} on any device on this network\n")).unwrap_or_default();
    let _ = write!(std::io::stdout(), "listening on http://{listening}\n{on_lan}");
}
