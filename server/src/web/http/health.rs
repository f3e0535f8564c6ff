//! What an operator's tools ask: whether the node is alive and ready, and its metrics.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Extension, Router};
use binrace_game::Reason;
use binrace_protocol::Refusal;
use futures_util::future::{BoxFuture, FutureExt, Shared};

use crate::lock::locked;
use crate::metrics::METRICS;
use crate::store::Store;
use crate::web::failure::Reply;
use crate::web::state::{State, Web};

const PROBE_REUSED_FOR: Duration = Duration::from_secs(1);

type Probe = Shared<BoxFuture<'static, Result<(), Refusal>>>;

/// The latest probe of the store. A probe is a durable write, so all requests within a second share one.
#[derive(Default)]
struct Readiness(Mutex<Option<(Instant, Probe)>>);

impl Readiness {
    fn probe(&self, store: &Arc<dyn Store>) -> Probe {
        let mut last = locked(&self.0);
        last.take_if(|(began, _)| began.elapsed() >= PROBE_REUSED_FOR);
        let store = store.clone();
        let probe = async move { Ok(store.check_writable().await?) };
        last.get_or_insert_with(|| (Instant::now(), probe.boxed().shared())).1.clone()
    }
}

pub fn routes() -> Router<Arc<Web>> {
    let readiness = Extension(Arc::new(Readiness::default()));
    Router::new().route("/healthz", get(async || "ok\n")).route("/readyz", get(ready).layer(readiness))
}

/// What `--metrics-listen` serves.
pub fn operators_router(web: Arc<Web>) -> Router {
    routes().route("/metrics", get(metrics)).with_state(web)
}

async fn ready(web: State, readiness: Extension<Arc<Readiness>>) -> Reply<&'static str> {
    let node = &web.node;
    let probe = node.tasks.until_stopping(readiness.probe(&node.store)).await;
    probe.ok_or(Reason::Stopping)??;
    Ok("ok\n")
}

async fn metrics(web: State) -> impl IntoResponse {
    METRICS.connections.set(web.limits.open_connections() as i64);
    METRICS.addresses.set(web.limits.known_addresses() as i64);
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], METRICS.text())
}
