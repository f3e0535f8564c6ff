//! The routes of the operator's page. Only a session's cookie opens them, and only from the site's own pages.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use binrace_game::Reason;
use binrace_game::records::{PlayerId, RoundId, SECOND_MS};
use binrace_protocol::{Recovery, Refusal};
use serde::Deserialize;

use super::cookies;
use super::extract::{Body, Path, Query, client_of};
use crate::limits::{Client, Limit};
use crate::site::Viewer;
use crate::site::operator::access::{self, SESSION_LASTS_MS, Session};
use crate::site::operator::{Action, perform};
use crate::web::failure::{Failure, Reply};
use crate::web::state::{State, Web, count_if_wrong};

const COOKIE: &str = "binrace-operator";

pub fn routes() -> Router<Arc<Web>> {
    Router::new()
        .route("/session", post(sign_in).delete(sign_out))
        .route("/sessions", delete(sign_out_everywhere))
        .route("/overview", get(overview))
        .route("/players", get(search))
        .route("/players/{player}", get(case).post(act))
        .route("/replays/{round}", get(replay))
        .route("/replays/{round}/reviews/{player}", get(review))
}

/// `SameSite` is not enough, since it lets in other ports and subdomains.
fn require_own_page(web: &Web, headers: &HeaderMap) -> Reply<()> {
    let foreign = || Failure::with_status(StatusCode::FORBIDDEN, Reason::ForeignOperator);
    web.url.is_same_origin(headers).then_some(()).ok_or_else(foreign)
}

impl FromRequestParts<Arc<Web>> for Session {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Reply<Self> {
        require_own_page(web, &parts.headers)?;
        let secret = cookies::read(&parts.headers, COOKIE).ok_or(Reason::NotOperator)?;
        let session = access::session(web.site.store(), web.node.clock.now(), secret).await.map_err(Refusal::from)?;
        count_if_wrong(client_of(parts), secret, session.ok_or(Reason::NotOperator.into()))
    }
}

async fn sign_in(
    web: State,
    client: Client,
    headers: HeaderMap,
    Body(link): Body<Recovery>,
) -> Reply<impl IntoResponse> {
    require_own_page(&web, &headers)?;
    client.check(Limit::Writes)?;
    let secret = access::sign_in(web.site.store(), web.node.clock.now(), &link.secret).await.map_err(Refusal::from)?;
    let secret = count_if_wrong(&client, &link.secret, secret.ok_or(Reason::SpentOperatorLink.into()))?;
    Ok((StatusCode::NO_CONTENT, cookies::set(&web, &headers, COOKIE, &secret, SESSION_LASTS_MS / SECOND_MS)))
}

async fn sign_out(web: State, session: Session, headers: HeaderMap) -> Reply<impl IntoResponse> {
    access::sign_out(web.site.store(), web.node.clock.now(), &session).await.map_err(Refusal::from)?;
    Ok((StatusCode::NO_CONTENT, cookies::set(&web, &headers, COOKIE, "", 0)))
}

async fn sign_out_everywhere(web: State, session: Session, headers: HeaderMap) -> Reply<impl IntoResponse> {
    access::sign_out_everywhere(web.site.store(), web.node.clock.now(), &session.actor())
        .await
        .map_err(Refusal::from)?;
    Ok((StatusCode::NO_CONTENT, cookies::set(&web, &headers, COOKIE, "", 0)))
}

async fn overview(web: State, _: Session) -> Reply<impl IntoResponse> {
    Ok(Json(web.site.overview().await?))
}

#[derive(Deserialize)]
struct Search {
    name: String,
}

async fn search(web: State, _: Session, Query(search): Query<Search>) -> Reply<impl IntoResponse> {
    Ok(Json(web.site.search_players(&search.name).await?))
}

async fn case(web: State, _: Session, Path(player): Path<PlayerId>) -> Reply<impl IntoResponse> {
    Ok(Json(web.site.case(&player).await?))
}

async fn act(
    web: State,
    session: Session,
    Path(player): Path<PlayerId>,
    Body(action): Body<Action>,
) -> Reply<StatusCode> {
    perform(web.site.store(), web.node.clock.now(), &session.actor(), &player, &action).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize)]
struct About {
    /// Whose run to add, if it is not among the leaders'.
    player: Option<PlayerId>,
}

async fn replay(
    web: State,
    _: Session,
    Path(round): Path<RoundId>,
    Query(about): Query<About>,
) -> Reply<impl IntoResponse> {
    Ok(Json(web.site.replay(&round, Viewer::Operator(about.player.as_ref())).await?))
}

async fn review(web: State, _: Session, Path((round, player)): Path<(RoundId, PlayerId)>) -> Reply<impl IntoResponse> {
    Ok(Json(web.site.review(&round, &player, Viewer::Operator(None)).await?))
}
