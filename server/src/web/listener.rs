//! Accepting connections. It is not `axum::serve`, which has no time-out for a request's headers.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{Request, Uri};
use axum::response::{IntoResponse, Redirect};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tower::ServiceExt;

use super::{Web, router};

const HEADER_TIME: Duration = Duration::from_secs(10);
const MOST_HEADER_BYTES: usize = 32 * 1024;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Serves until the rooms are told to stop.
pub async fn serve(listener: TcpListener, web: Arc<Web>) {
    let router = router(web.clone());
    let rooms = &web.site.rooms;
    while let Some(accepted) = rooms.stopping.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, _)) => drop(rooms.tasks.spawn(converse(stream, router.clone(), web.clone()))),
            Err(error) => {
                // Most likely the process is out of file descriptors, and trying again at once would spin.
                tracing::warn!(%error, "a connection could not be accepted");
                tokio::time::sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

async fn converse(stream: TcpStream, router: Router, web: Arc<Web>) {
    let _ = stream.set_nodelay(true);
    let stopping = web.site.rooms.stopping.clone();
    let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
        let redirect = web.address.sub_path().and_then(|sub_path| strip_sub_path(request.uri_mut(), sub_path));
        let routed = router.clone().oneshot(request);
        async move { if let Some(redirect) = redirect { Ok(redirect.into_response()) } else { routed.await } }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(MOST_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = std::pin::pin!(connection);
    // A connection that fails has nobody left to tell.
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

/// A proxy may pass the sub-path on or take it off. Without its last `/`, the page's relative links would miss it.
fn strip_sub_path(uri: &mut Uri, sub_path: &str) -> Option<Redirect> {
    if uri.path() == sub_path {
        return Some(Redirect::permanent(&format!("{sub_path}/")));
    }
    let rest = uri.path_and_query()?.as_str().strip_prefix(sub_path).filter(|rest| rest.starts_with('/'))?;
    *uri = rest.parse().ok()?;
    None
}
