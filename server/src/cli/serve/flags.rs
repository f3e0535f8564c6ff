//! The flags of `binrace serve`, and how each value is read.

use std::net::{IpAddr, SocketAddr};

use binrace_game::records::Retention;
use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use tracing::level_filters::LevelFilter;
use url::Url;

use super::node_info;
use crate::cli::store_flags::StoreFlags;
use crate::logs;

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen. Port 0 picks a free one
    #[arg(long, env = "BINRACE_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    pub(super) listen: SocketAddr,

    /// Listen on every interface, and put this machine's LAN address in invite links
    #[arg(long, env = "BINRACE_LAN", value_parser = BoolishValueParser::new())]
    pub(super) lan: bool,

    #[command(flatten)]
    pub(super) store: StoreFlags,

    /// Where other nodes reach this one [default: the address that it listens on, or this machine's on its network]
    #[arg(long, env = "BINRACE_ADVERTISE", value_name = "ADDR", value_parser = node_info::advertised)]
    pub(super) advertise: Option<String>,

    /// The base of invite links. It may have a sub-path [default: from the request]
    #[arg(long, env = "BINRACE_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub(super) public_url: Option<Url>,

    /// Let this site frame the game and read the public routes, such as https://example.org. Repeat it for several
    #[arg(long, env = "BINRACE_EMBED_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub(super) embed_origin: Vec<String>,

    /// Believe X-Forwarded-For, -Proto and -Host from this address or network. Repeat it for several
    #[arg(long, env = "BINRACE_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
    pub(super) trusted_proxy: Vec<IpNet>,

    /// Where the day turns, such as Europe/Brussels
    #[arg(long, env = "BINRACE_TIMEZONE", value_name = "NAME", default_value = "UTC", value_parser = TimeZone::get)]
    pub(super) timezone: TimeZone,

    /// When the daily tournament starts. Repeat it for several a day, or give `off`
    #[arg(long, env = "BINRACE_TOURNAMENT_AT", value_name = "HH:MM[:SS]", default_value = "19:00")]
    #[arg(value_delimiter = ',', value_parser = tournament_time)]
    pub(super) tournament_at: Vec<TournamentTime>,

    /// The pause between the tournament's rounds
    #[arg(long, env = "BINRACE_TOURNAMENT_BREAK_S", value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=3600))]
    pub(super) tournament_break_s: u32,

    /// A solve that took less than this for each empty cell stays off the boards. 0 turns that off, with holding and the limit of one ranked game at a time
    #[arg(long, env = "BINRACE_MIN_CELL_MS", value_name = "N", default_value_t = 150)]
    pub(super) min_cell_ms: u32,

    /// How players can reach you, such as an e-mail address. The page on privacy shows it
    #[arg(long, env = "BINRACE_CONTACT", value_name = "TEXT")]
    pub(super) contact: Option<String>,

    /// How long a room is kept after its last use, with any unfinished game in it
    #[arg(long, env = "BINRACE_KEEP_ROOMS_DAYS", value_name = "N", default_value_t = Retention::USUAL_DAYS)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=36_500))]
    pub(super) keep_rooms_days: u16,

    /// How long a replay is kept, with its reviews and its challenge. Results and boards are kept for good
    #[arg(long, env = "BINRACE_KEEP_REPLAYS_DAYS", value_name = "N", default_value_t = Retention::USUAL_DAYS)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=36_500))]
    pub(super) keep_replays_days: u16,

    /// Serve Prometheus's /metrics here, with /healthz and /readyz
    #[arg(long, env = "BINRACE_METRICS_LISTEN", value_name = "ADDR", value_parser = socket_address)]
    pub(super) metrics_listen: Option<SocketAddr>,

    /// The form of the log on standard error
    #[arg(long, env = "BINRACE_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    pub(super) log_format: logs::Format,

    /// The least that is logged: off, error, warn, info or debug
    #[arg(long, env = "BINRACE_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    pub(super) log_level: LevelFilter,

    /// The most connections at once, sockets included. The limit on open files may lower it
    #[arg(long, env = "BINRACE_MAX_CONNECTIONS", value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    pub(super) max_connections: u32,

    /// The most connections at once from one address
    #[arg(long, env = "BINRACE_MAX_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    pub(super) max_connections_per_address: u32,

    /// For load tests: turn off every limit by address or by rate. Size limits stay
    #[arg(long, env = "BINRACE_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    pub(super) no_rate_limits: bool,
}

/// `None` is `off`.
#[derive(Clone)]
pub(super) struct TournamentTime(pub Option<Time>);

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

/// As a browser writes it. It goes into a header, where other characters would have a meaning.
fn origin(text: &str) -> Result<String, &'static str> {
    let is_plain = |host: &str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    let url = public_url(text.trim()).ok().filter(|url| url.path() == "/" && url.host_str().is_some_and(is_plain));
    url.map(|url| url.origin().ascii_serialization()).ok_or(
        "give one site's scheme and host, with no path and no *, such as https://example.org or http://localhost:3000",
    )
}

pub fn public_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(&format!("{}/", text.trim_end_matches('/'))).ok();
    url.filter(|url| matches!(url.scheme(), "http" | "https") && url.query().is_none() && url.fragment().is_none())
        .ok_or("give a URL such as https://example.org or https://example.org/binrace")
}
