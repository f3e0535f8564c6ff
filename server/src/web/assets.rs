//! The client's files: for good under an edition's name, and otherwise checked against their content each time.

use std::sync::{Arc, LazyLock};

use axum::Extension;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_protocol::{ErrorCode, Refusal};
use dashmap::DashMap;
use tokio::sync::OnceCell;

use super::editions::{is_edition_name, short_hash};
use super::encoding::{Effort, Encoding};
use super::failure::Reply;
use super::request::Path;
use super::{State, Web};
use crate::limits::{Client, Limit};

/// A few editions' worth.
const MOST_ENCODED: usize = 2048;

/// By the hash that names a file's content, and its path.
type Key = (String, String, Encoding);

static ENCODED: LazyLock<DashMap<Key, Arc<OnceCell<Bytes>>>> = LazyLock::new(DashMap::new);

/// Marks a script or a style, which runs under its page's policies.
#[derive(Clone)]
pub struct PartOfPage;

pub async fn service_worker(request: HeaderMap) -> Reply<Response> {
    latest(&request, "service-worker.js").await
}

pub async fn asset(web: State, client: Client, request: HeaderMap, Path(path): Path<String>) -> Reply<Response> {
    match path.split_once('/').filter(|(name, _)| is_edition_name(name)) {
        Some((name, path)) => of_edition(&web, &client, &request, name, path).await,
        None => latest(&request, &path).await,
    }
}

async fn of_edition(web: &Web, client: &Client, request: &HeaderMap, name: &str, path: &str) -> Reply<Response> {
    let mut edition = web.editions.at_hand(name);
    if edition.is_none() {
        client.spend(Limit::Requests, 1)?;
        edition = web.editions.fetch(web.site.store(), name).await.map_err(Refusal::from)?;
    }
    let gone = || ErrorCode::NotFound.because("this version of the client is no longer kept: reload the page");
    let edition = edition.ok_or_else(gone)?;
    let text = edition.files.get(path).ok_or_else(|| missing(path))?;
    let caching = [(header::CACHE_CONTROL, "max-age=31536000, immutable")];
    Ok((caching, Extension(PartOfPage), encoded(request, name, path, text.as_bytes()).await).into_response())
}

async fn latest(request: &HeaderMap, path: &str) -> Reply<Response> {
    let file = binrace_client::file(path).ok_or_else(|| missing(path))?;
    let tag = short_hash(&file.sha256);
    let caching = [(header::ETAG, format!("W/\"{tag}\"")), (header::CACHE_CONTROL, "no-cache".to_owned())];
    let cached = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if cached.is_some_and(|tags| tags.contains(&tag)) {
        return Ok((StatusCode::NOT_MODIFIED, caching, Encoding::Plain.headers()).into_response());
    }
    Ok((caching, encoded(request, &tag, path, &file.bytes).await).into_response())
}

fn missing(path: &str) -> Refusal {
    ErrorCode::NotFound.because(format!("the client has no file `{path}`"))
}

/// Compresses once, and off the async threads.
async fn encoded(request: &HeaderMap, hash: &str, path: &str, bytes: &[u8]) -> Response {
    let encoding = if path.ends_with(".png") { Encoding::Plain } else { Encoding::accepted_by(request) };
    if ENCODED.len() > MOST_ENCODED {
        ENCODED.clear();
    }
    let kept = ENCODED.entry((hash.to_owned(), path.to_owned(), encoding)).or_default().clone();
    let compress = || {
        let bytes = bytes.to_vec();
        tokio::task::spawn_blocking(move || encoding.encode(&bytes, Effort::Best))
    };
    let (encoding, body) = match kept.get_or_try_init(compress).await {
        Ok(body) => (encoding, body.clone()),
        Err(_) => (Encoding::Plain, Bytes::copy_from_slice(bytes)),
    };
    ([(header::CONTENT_TYPE, content_type(path))], encoding.headers(), body).into_response()
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit_once('.').map_or("", |(_, extension)| extension) {
        // Modules and workers are always read as UTF-8.
        "js" => "text/javascript",
        "css" => "text/css; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => "application/octet-stream",
    }
}
