//! Middleware that applies the limits on connections, on requests and on large answers.

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use binrace_game::Reason;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::extract::optional_token;
use crate::limits::{Client, Exceeded, Limit};
use crate::web::failure::{Failure, Reply};

const LARGE_ANSWER_KIB: u32 = 32;
const MAX_WAITING_KIB: u32 = 512 * 1024;

static WAITING_KIB: Semaphore = Semaphore::const_new(MAX_WAITING_KIB as usize);

/// A large answer. It counts against `WAITING_KIB` until it is sent or its connection ends.
struct Waiting {
    bytes: Bytes,
    _share: SemaphorePermit<'static>,
}

impl AsRef<[u8]> for Waiting {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Refuses a connection that is past a limit, and closes it to free its refusal slot. One from a crowded
/// address is closed after its answer, since each browser there would otherwise keep up to six open.
pub async fn admit(client: Client, request: Request, next: Next) -> Response {
    let close = [(header::CONNECTION, HeaderValue::from_static("close"))];
    match client.admitted() {
        Ok(()) if client.is_in_a_crowd() => (close, next.run(request).await).into_response(),
        Ok(()) => next.run(request).await,
        Err(exceeded) => (close, Failure::from(exceeded)).into_response(),
    }
}

/// Charges the client for the request, and for the size of a large answer.
pub async fn charge(client: Client, request: Request, next: Next) -> Reply<Response> {
    if let Some(token) = optional_token(request.headers()) {
        client.recognise(token);
    }
    client.spend(Limit::Requests, 1)?;
    let response = next.run(request).await;
    let held = response.body().size_hint().exact();
    let streamed = || response.headers().get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok();
    let kib = u32::try_from(held.or_else(streamed).unwrap_or(0) / 1024).unwrap_or(u32::MAX);
    if kib < LARGE_ANSWER_KIB {
        return Ok(response);
    }
    client.spend(Limit::Answers, kib)?;
    if held.is_none() {
        return Ok(response);
    }
    let share = WAITING_KIB.try_acquire_many(kib.min(MAX_WAITING_KIB));
    let share = share.map_err(|_| Exceeded::server_full("waiting_answers"))?;
    let (head, body) = response.into_parts();
    let bytes = axum::body::to_bytes(body, usize::MAX).await;
    let bytes = bytes.map_err(|_| Reason::BrokenAnswer)?;
    Ok(Response::from_parts(head, Body::from(Bytes::from_owner(Waiting { bytes, _share: share }))))
}

#[cfg(test)]
mod tests {
    use axum::Router;
    use axum::http::StatusCode;
    use axum::routing::get;
    use tower::ServiceExt;

    use super::*;
    use crate::limits::{Bounds, Limits};

    /// Asks for an answer of so many bytes, from the address that ends in the number.
    fn asker() -> impl AsyncFn(u8, usize) -> Response {
        let limits = Limits::new(Bounds { connections: 100, connections_per_address: 100, by_address: true });
        async move |number, bytes| {
            let router = Router::new().route("/", get(move || async move { vec![0_u8; bytes] }));
            let mut request = Request::new(Body::empty());
            request.extensions_mut().insert(Client::new(&limits.connect(None).unwrap(), [192, 0, 2, number].into()));
            router.layer(axum::middleware::from_fn(charge)).oneshot(request).await.unwrap()
        }
    }

    #[tokio::test]
    async fn large_answers_are_bounded_for_an_address_and_while_they_are_unread() {
        const LARGE: usize = 200 << 20;
        let ask = asker();

        let mut unread = vec![ask(1, LARGE).await];
        assert_eq!(ask(1, LARGE).await.status(), StatusCode::TOO_MANY_REQUESTS);
        unread.push(ask(2, LARGE).await);
        assert!(unread.iter().all(|answer| answer.status() == StatusCode::OK));

        assert_eq!(ask(3, LARGE).await.status(), StatusCode::TOO_MANY_REQUESTS);
        assert_eq!(ask(1, 1000).await.status(), StatusCode::OK);
        unread.pop();
        assert_eq!(ask(4, LARGE).await.status(), StatusCode::OK);
    }

    #[tokio::test]
    async fn even_the_cheapest_requests_run_out() {
        let ask = asker();

        let mut passed = 0;
        while ask(1, 0).await.status() == StatusCode::OK {
            passed += 1;
            assert!(passed < 100_000);
        }

        assert!(passed >= 12_000);
    }
}
