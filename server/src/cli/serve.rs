//! `binrace serve`: the race server.

use std::io::{IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::FalseyValueParser;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Handle;
use tracing_subscriber::EnvFilter;
use url::Url;

use super::store_flags::StoreFlags;
use crate::clock::Clock;
use crate::game::Scoring;
use crate::rooms::{Rooms, spectator_runtime};
use crate::site::{Calendar, Site};
use crate::store;
use crate::web::{self, Address, Web, lan_address};

/// A whole tournament may connect at once.
const BACKLOG: u32 = 16_384;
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

    /// The base of invite links. It may have a sub-path [default: from the request]
    #[arg(long, env = "BINRACE_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<Url>,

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

    /// For load tests. Size limits stay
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

fn public_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(&format!("{}/", text.trim_end_matches('/'))).ok();
    url.filter(|url| matches!(url.scheme(), "http" | "https") && url.query().is_none() && url.fragment().is_none())
        .ok_or("give a URL such as https://example.org or https://example.org/binrace")
}

impl Args {
    pub fn run(self) -> ExitCode {
        let filter = EnvFilter::try_from_env("BINRACE_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
        let logs = tracing_subscriber::fmt().with_env_filter(filter).with_ansi(std::io::stderr().is_terminal());
        logs.with_writer(std::io::stderr).init();
        allow_many_sockets();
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

    async fn serve(self, spectators: Handle) -> Result<(), String> {
        let calendar = self.calendar()?;
        let store = store::open(&self.store.location()?).await.map_err(|error| error.to_string())?;
        let wanted = if self.lan { SocketAddr::from((Ipv4Addr::UNSPECIFIED, self.listen.port())) } else { self.listen };
        let cannot_listen = |error| format!("cannot listen on {wanted}: {error}. Choose another address with --listen");
        let listener = listen(wanted).map_err(cannot_listen)?;
        let listening = listener.local_addr().map_err(cannot_listen)?;
        let stop_signal = stop_signal().map_err(|error| format!("cannot listen for signals: {error}"))?;

        let clock = Clock::anchored_at(store.now().await.map_err(|error| error.to_string())?);
        let scoring = Scoring { timezone: self.timezone, min_cell_ms: self.min_cell_ms.into() };
        let rooms = Rooms::new(store, clock, scoring, spectators);
        let site = Site::open(rooms.clone(), calendar).await.map_err(|refusal| refusal.message)?;
        let lan = self.lan.then(lan_address).flatten().map(|address| SocketAddr::from((address, listening.port())));
        if self.lan && lan.is_none() {
            tracing::warn!("this machine is on no network, so invite links will not work from a phone");
        }
        announce(listening, lan);

        let address = Address { public_url: self.public_url, lan, listening };
        tokio::spawn(site.clone().keep_up());
        tokio::spawn(web::serve(listener, Arc::new(Web { site, address, rate_limits: !self.no_rate_limits })));
        stop_signal.await;
        if tokio::time::timeout(STOPPING_TIME, rooms.stop()).await.is_err() {
            tracing::warn!("stopping before every room and connection had finished");
        }
        Ok(())
    }
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let a second server take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Whoever started the server may have stopped reading, which is no reason to stop serving.
fn announce(listening: SocketAddr, lan: Option<SocketAddr>) {
    let on_lan = lan.map(|lan| format!("open http://{lan} on any device on this network\n")).unwrap_or_default();
    let _ = write!(std::io::stdout(), "listening on http://{listening}\n{on_lan}");
}

/// The usual soft limit of 1,024 open files would be the limit on players.
fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let most = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: most.or(Some(10_240)), maximum: most });
    }
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
