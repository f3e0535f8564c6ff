//! The handlers for what a room keeps for its host and players.

use axum::Json;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use binrace_protocol::{EntrantList, Refusal, RoundList};
use serde::Deserialize;

use super::extract::{Caller, Path, Query, optional_token};
use crate::limits::Client;
use crate::web::failure::{Failure, Reply};
use crate::web::state::State;

async fn read<T>(
    web: &State,
    client: &Client,
    headers: &HeaderMap,
    code: &str,
    reading: impl Future<Output = Result<T, Refusal>>,
) -> Reply<T> {
    web.check_code(client, code, optional_token(headers)).await?;
    client.metered(reading).await.map_err(Failure::for_known_caller)
}

pub async fn list(
    web: State,
    client: Client,
    headers: HeaderMap,
    Caller(player): Caller,
    Path(code): Path<String>,
) -> Reply<Json<RoundList>> {
    read(&web, &client, &headers, &code, web.site.past_rounds(&code, &player.id)).await.map(Json)
}

pub async fn results(
    web: State,
    client: Client,
    headers: HeaderMap,
    Caller(player): Caller,
    Path(code): Path<String>,
) -> Reply<impl IntoResponse> {
    let csv = read(&web, &client, &headers, &code, web.site.results_csv(&code, &player.id)).await?;
    let disposition = (header::CONTENT_DISPOSITION, "attachment; filename=\"results.csv\"");
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), disposition], csv))
}

#[derive(Deserialize)]
pub struct EntrantQuery {
    #[serde(default)]
    name: String,
}

pub async fn entrants(
    web: State,
    client: Client,
    headers: HeaderMap,
    Caller(player): Caller,
    Path(code): Path<String>,
    Query(query): Query<EntrantQuery>,
) -> Reply<Json<EntrantList>> {
    read(&web, &client, &headers, &code, web.site.entrants(&code, &player.id, &query.name)).await.map(Json)
}
