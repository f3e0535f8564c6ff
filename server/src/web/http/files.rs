//! The routes of the client's files.

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use binrace_game::Reason;
use binrace_protocol::Refusal;

use super::extract::Path;
use crate::limits::{Client, Limit};
use crate::web::assets::ClientBuild;
use crate::web::failure::Reply;
use crate::web::state::State;

const FOR_GOOD: &str = "max-age=31536000, immutable";
const REVALIDATE: &str = "no-cache";

pub async fn service_worker(web: State, request: Request) -> Reply<Response> {
    serve(web.client_builds.current(), "service-worker.js", request, REVALIDATE).await
}

/// `assets/BUILD/PATH` never changes. `assets/PATH` is the current build's file, for icons and the manifest.
pub async fn asset(web: State, client: Client, Path(path): Path<String>, request: Request) -> Reply<Response> {
    let Some((name, path)) = path.split_once('/').filter(|(name, _)| ClientBuild::is_name(name)) else {
        return serve(web.client_builds.current(), &path, request, REVALIDATE).await;
    };
    let mut build = web.client_builds.cached(name);
    if build.is_none() {
        client.spend(Limit::Requests, 1)?;
        build = web.client_builds.load(&web.node, name).await.map_err(Refusal::from)?;
    }

    serve(&build.ok_or(Reason::OldBuild)?, path, request, FOR_GOOD).await
}

async fn serve(build: &ClientBuild, path: &str, request: Request, caching: &'static str) -> Reply<Response> {
    let missing = || Reason::NoSuchFile { path: path.to_owned() };
    let mut response = build.serve(path, request).await.ok_or_else(missing)?;
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    Ok(response)
}
