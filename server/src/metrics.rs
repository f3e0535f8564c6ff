//! What the server counts for Prometheus. No label holds anything that a client chose.

use std::sync::LazyLock;
use std::time::Instant;

use binrace_protocol::ErrorCode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::{Metric, Registry};

type By<M, Value = &'static str> = Family<[(&'static str, Value); 1], M>;
type DurationsBy = Family<[(&'static str, &'static str); 1], Histogram, fn() -> Histogram>;

const SECONDS: [f64; 12] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

pub struct Metrics {
    pub connections: Gauge,
    pub addresses: Gauge,
    pub sockets: Gauge,
    pub rooms: Gauge,
    pub pipes: Gauge,
    pub takeovers: Counter,
    pub sign_ups: Counter,
    pub new_rooms: Counter,
    pub moves: Counter,
    pub rounds: Counter,
    pub results: Counter,
    pub holds: Counter,
    pub responses: By<Counter, u16>,
    refusals: By<Counter, String>,
    pub limited: By<Counter>,
    store_seconds: DurationsBy,
    store_failures: By<Counter>,
    pub journal_lag_seconds: Histogram,
    pub log_lines_dropped: Counter,
    registry: Registry,
}

fn seconds() -> Histogram {
    Histogram::new(SECONDS)
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    fn new() -> Self {
        let mut registry = Registry::with_prefix("binrace");
        registry.register("build", "The running version", Info::new([("version", env!("CARGO_PKG_VERSION"))]));
        let all = &mut registry;
        Self {
            connections: add(all, "connections", "Open connections, sockets included", Gauge::default()),
            addresses: add(all, "addresses", "Addresses that the limits remember", Gauge::default()),
            sockets: add(all, "sockets", "Sockets in this node's rooms", Gauge::default()),
            rooms: add(all, "rooms", "Rooms in memory", Gauge::default()),
            pipes: add(all, "pipes", "Sockets piped to another node", Gauge::default()),
            takeovers: add(all, "takeovers", "Rooms taken from a node that is gone", Counter::default()),
            sign_ups: add(all, "sign_ups", "New players", Counter::default()),
            new_rooms: add(all, "new_rooms", "New rooms", Counter::default()),
            moves: add(all, "moves", "Moves received", Counter::default()),
            rounds: add(all, "rounds", "Puzzles dealt", Counter::default()),
            results: add(all, "results", "Results written to the store", Counter::default()),
            holds: add(all, "holds", "Players whose runs were held for review", Counter::default()),
            responses: add(all, "http_responses", "HTTP answers", Family::default()),
            refusals: add(all, "refusals", "Errors sent over HTTP or a socket", Family::default()),
            limited: add(all, "limited", "Times that a limit was met", Family::default()),
            store_seconds: add(all, "store_seconds", "Calls to the store", DurationsBy::new_with_constructor(seconds)),
            store_failures: add(all, "store_failures", "Calls to the store that failed", Family::default()),
            journal_lag_seconds: add(
                all,
                "journal_lag_seconds",
                "From a batch's first event to its being durable",
                seconds(),
            ),
            log_lines_dropped: add(
                all,
                "log_lines_dropped",
                "Repeats that were left out of the log",
                Counter::default(),
            ),
            registry,
        }
    }

    pub fn refused(&self, code: ErrorCode) {
        let name = serde_json::to_value(code).ok().and_then(|name| name.as_str().map(str::to_owned));
        self.refusals.get_or_create(&[("code", name.unwrap_or_default())]).inc();
    }

    /// `kind` is `read` or `write`.
    pub async fn store_call<T, E>(&self, kind: &'static str, call: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        let began = Instant::now();
        let outcome = call.await;
        self.store_seconds.get_or_create(&[("kind", kind)]).observe(began.elapsed().as_secs_f64());
        self.store_failures.get_or_create(&[("kind", kind)]).inc_by(outcome.is_err().into());
        outcome
    }

    /// In the OpenMetrics text format.
    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}

/// Counts in a gauge for as long as it lives.
pub struct Counted(&'static Gauge);

impl Counted {
    pub fn new(gauge: &'static Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
