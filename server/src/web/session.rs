//! The routes that touch the cookie, which keeps a token where Safari does not clear it after seven idle days.
//!
//! The cookie authorises nothing. It only lets the site's own page get its token back.

use axum::Json;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_protocol::{ErrorCode, Identity, Recovery, SignUp};

use super::failure::{Failure, Reply};
use super::guessing::try_secret;
use super::request::{Body, Caller, bearer_token};
use super::{State, Web};
use crate::limits::{Client, Limit};
use crate::metrics::METRICS;
use crate::site::identity;

const COOKIE: &str = "binrace";
/// The longest that browsers allow. Each visit renews it.
const COOKIE_LIFE_S: u32 = 400 * 24 * 3600;

pub async fn sign_up(web: State, client: Client, headers: HeaderMap, Body(request): Body<SignUp>) -> Reply<Response> {
    client.spend(Limit::Players, 1)?;
    let identity = web.site.sign_up(&request.name, request.bot == Some(true)).await?;
    METRICS.sign_ups.inc();
    Ok(remembered(&web, &headers, StatusCode::CREATED, identity))
}

pub async fn recover(web: State, client: Client, headers: HeaderMap, Body(request): Body<Recovery>) -> Reply<Response> {
    client.check(Limit::Writes)?;
    let identity = try_secret(&client, &request.secret, web.site.recover(&request.secret).await)?;
    client.owe(Limit::Writes, 1);
    Ok(remembered(&web, &headers, StatusCode::OK, identity))
}

pub async fn resume(web: State, client: Client, headers: HeaderMap) -> Reply<Response> {
    let sent_token = bearer_token(&headers)?;
    // Only the cookie needs guarding, and a proxy that rewrites `Host` makes the site's own pages look foreign.
    if sent_token.is_none() && !web.address.is_own_request(&headers) {
        let refusal = ErrorCode::Unauthorized.because("only this site's own pages may ask");
        return Err(Failure::with_status(StatusCode::FORBIDDEN, refusal));
    }
    let token = sent_token.or_else(|| cookie_token(&headers));
    let token = token.ok_or_else(|| ErrorCode::Unauthorized.because("this browser has no player yet"))?;
    let player = web.authenticate(&client, token).await?;
    Ok(remembered(&web, &headers, StatusCode::OK, identity(player, token.to_owned())))
}

pub async fn erase(web: State, client: Client, headers: HeaderMap, Caller(player): Caller) -> Reply<Response> {
    client.spend(Limit::Renames, 1)?;
    web.site.erase(&player.id).await?;
    Ok((StatusCode::NO_CONTENT, set_cookie(&web, &headers, "", 0)).into_response())
}

fn remembered(web: &Web, request: &HeaderMap, status: StatusCode, identity: Identity) -> Response {
    (status, set_cookie(web, request, &identity.token, COOKIE_LIFE_S), Json(identity)).into_response()
}

fn cookie_token(headers: &HeaderMap) -> Option<&str> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(';')).find_map(|pair| pair.trim().strip_prefix(COOKIE)?.strip_prefix('='))
}

/// With no `Path`, a browser keeps it for the API's folder, under whatever sub-path that is. Another site's form must
/// not be able to replace it.
fn set_cookie(web: &Web, request: &HeaderMap, token: &str, life_s: u32) -> HeaderMap {
    let secure = if web.address.base_url(request).scheme() == "https" { "; Secure" } else { "" };
    let cookie =
        HeaderValue::try_from(format!("{COOKIE}={token}; Max-Age={life_s}; HttpOnly; SameSite=Strict{secure}"));
    let cookie = cookie.ok().filter(|_| web.address.is_own_request(request));
    cookie.into_iter().map(|cookie| (header::SET_COOKIE, cookie)).collect()
}
