//! The routes of leagues.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use binrace_game::records::PlayerId;
use binrace_protocol::{League, LeagueChange, LeagueList, LeagueSummary, NewLeague, Refusal};

use super::extract::{Body, Caller, Path};
use crate::limits::{Client, Limit};
use crate::web::failure::{Failure, Reply};
use crate::web::state::{State, Web};

pub fn routes() -> Router<Arc<Web>> {
    Router::new()
        .route("/leagues", get(list).post(found))
        .route("/leagues/{code}", get(read).patch(edit))
        .route("/leagues/{code}/invite", get(invite))
        .route("/leagues/{code}/link", post(change_link))
        .route("/leagues/{code}/members", post(join))
        .route("/leagues/{code}/members/{player}", delete(remove))
}

/// A refusal here is never the token's fault.
fn forbidden(refusal: Refusal) -> Failure {
    Failure::from(refusal).for_known_caller()
}

async fn list(web: State, Caller(player): Caller) -> Reply<Json<LeagueList>> {
    Ok(Json(LeagueList::builder().leagues(web.site.leagues_of(&player.id).await?).build()))
}

async fn found(
    web: State,
    client: Client,
    Caller(player): Caller,
    Body(request): Body<NewLeague>,
) -> Reply<(StatusCode, Json<LeagueSummary>)> {
    client.spend(Limit::Rooms, 1)?;
    Ok((StatusCode::CREATED, Json(web.site.found_league(&player.id, request).await?)))
}

async fn read(web: State, client: Client, Caller(player): Caller, Path(code): Path<String>) -> Reply<Json<League>> {
    client.metered(web.site.league(&code, &player.id)).await.map(Json).map_err(Failure::for_known_caller)
}

async fn invite(web: State, Path(code): Path<String>) -> Reply<Json<LeagueSummary>> {
    Ok(Json(web.site.league_invite(&code).await?))
}

async fn join(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(code): Path<String>,
) -> Reply<Json<LeagueSummary>> {
    client.spend(Limit::Writes, 1)?;
    web.site.join_league(&code, &player.id).await.map(Json).map_err(forbidden)
}

async fn edit(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(code): Path<String>,
    Body(change): Body<LeagueChange>,
) -> Reply<Json<LeagueSummary>> {
    client.spend(Limit::Writes, 1)?;
    web.site.edit_league(&code, &player.id, change).await.map(Json).map_err(forbidden)
}

async fn change_link(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(code): Path<String>,
) -> Reply<Json<LeagueSummary>> {
    client.spend(Limit::Rooms, 1)?;
    web.site.change_league_link(&code, &player.id).await.map(Json).map_err(forbidden)
}

async fn remove(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path((code, member)): Path<(String, PlayerId)>,
) -> Reply<StatusCode> {
    client.spend(Limit::Writes, 1)?;
    web.site.remove_member(&code, &player.id, &member).await.map_err(forbidden)?;
    Ok(StatusCode::NO_CONTENT)
}
