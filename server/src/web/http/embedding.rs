//! What `--embed-origin` opens to another site: the game's pages in a frame, and the public routes to its scripts.
//!
//! Both are lists of what is allowed, so a new page or route is shut until it is named here. No preflight is answered
//! and no credentials are allowed, so that site's scripts can send neither a token nor the cookie and read the answer.

use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::headers::policy_for_frames_on;
use crate::web::state::State;

/// By the first part of the path.
const FRAMED_PAGES: [&str; 10] = ["", "daily", "r", "race", "c", "replay", "learn", "boards", "tournaments", "privacy"];
/// By the first part of the path after `/api/`.
const PUBLIC_ROUTES: [&str; 7] = ["site", "boards", "rooms", "tournaments", "tournaments.ics", "replays", "challenges"];

pub async fn open_to_other_sites(web: State, request: Request, next: Next) -> Response {
    let origins = &web.url.embed_origins;
    if origins.is_empty() || !matches!(*request.method(), Method::GET | Method::HEAD) {
        return next.run(request).await;
    }
    let mut path = request.uri().path().split('/').skip(1);
    let (first, second) = (path.next().unwrap_or_default(), path.next().unwrap_or_default());
    let may_be_framed = FRAMED_PAGES.contains(&first);
    let is_public =
        first == "api" && PUBLIC_ROUTES.contains(&second) && !request.headers().contains_key(header::AUTHORIZATION);
    let reader =
        request.headers().get(header::ORIGIN).filter(|&sent| origins.iter().any(|origin| origin == sent)).cloned();

    let mut response = next.run(request).await;
    let status = response.status();
    let headers = response.headers_mut();
    if may_be_framed && status != StatusCode::NOT_FOUND {
        headers.insert(header::CONTENT_SECURITY_POLICY, policy_for_frames_on(origins));
    }
    if is_public && status != StatusCode::UNAUTHORIZED {
        headers.append(header::VARY, HeaderValue::from_static("origin"));
        headers.extend(reader.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    }
    response
}
