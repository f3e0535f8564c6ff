//! The routes that set the cookie. It keeps a copy of the token, since Safari clears script storage after 7 idle days.
//!
//! The cookie authorises nothing. It only lets the site's own page get its token back.

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use binrace_game::Reason;
use binrace_protocol::{Identity, Recovery, SignUp};

use super::cookies;
use super::extract::{Body, Caller, bearer_token};
use crate::limits::{Client, Limit};
use crate::metrics::METRICS;
use crate::site::identity;
use crate::web::failure::{Failure, Reply};
use crate::web::state::{State, Web, count_if_wrong};

const COOKIE: &str = "binrace";
/// The longest that browsers allow. Each visit renews it.
const COOKIE_LIFE_S: i64 = 400 * 24 * 3600;

pub async fn sign_up(web: State, client: Client, headers: HeaderMap, Body(request): Body<SignUp>) -> Reply<Response> {
    client.spend(Limit::Players, 1)?;
    let identity = web.site.sign_up(&request.name, request.bot == Some(true)).await?;
    METRICS.sign_ups.inc();
    Ok(with_cookie(&web, &headers, StatusCode::CREATED, identity))
}

pub async fn recover(web: State, client: Client, headers: HeaderMap, Body(request): Body<Recovery>) -> Reply<Response> {
    client.check(Limit::Writes)?;
    let identity = count_if_wrong(&client, &request.secret, web.site.recover(&request.secret).await)?;
    client.owe(Limit::Writes, 1);
    Ok(with_cookie(&web, &headers, StatusCode::OK, identity))
}

pub async fn resume(web: State, client: Client, headers: HeaderMap) -> Reply<Response> {
    let sent_token = bearer_token(&headers)?;
    // Only the cookie is checked for its origin: behind a proxy that rewrites `Host`, our own pages fail the check.
    if sent_token.is_none() && !web.url.is_same_origin(&headers) {
        return Err(Failure::with_status(StatusCode::FORBIDDEN, Reason::ForeignCookie));
    }
    let token = sent_token.or_else(|| cookies::read(&headers, COOKIE));
    let token = token.ok_or(Reason::NoCookie)?;
    let player = web.authenticate(&client, token).await?;
    Ok(with_cookie(&web, &headers, StatusCode::OK, identity(player, token.to_owned())))
}

pub async fn erase(web: State, client: Client, headers: HeaderMap, Caller(player): Caller) -> Reply<Response> {
    client.spend(Limit::Renames, 1)?;
    web.site.erase(&player.id).await?;
    Ok((StatusCode::NO_CONTENT, cookies::set(&web, &headers, COOKIE, "", 0)).into_response())
}

fn with_cookie(web: &Web, request: &HeaderMap, status: StatusCode, identity: Identity) -> Response {
    (status, cookies::set(web, request, COOKIE, &identity.token, COOKIE_LIFE_S), Json(identity)).into_response()
}
