//! The client's files: compressed once, and checked against their content by the browser's cache.

use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_protocol::ErrorCode;
use dashmap::DashMap;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::failure::Reply;
use super::request::Path;

static COMPRESSED: LazyLock<DashMap<[u8; 32], Bytes>> = LazyLock::new(DashMap::new);

pub async fn service_worker(request: HeaderMap) -> Reply<Response> {
    asset(request, Path("service-worker.js".to_owned())).await
}

pub async fn asset(request: HeaderMap, Path(path): Path<String>) -> Reply<Response> {
    let missing = || ErrorCode::NotFound.because(format!("the client has no file `{path}`"));
    let file = binrace_client::file(&path).ok_or_else(missing)?;
    let tag: String = file.sha256[..12].iter().map(|byte| format!("{byte:02x}")).collect();
    let mentions =
        |name, word| request.get(name).and_then(|value| value.to_str().ok()).is_some_and(|value| value.contains(word));
    let headers = [
        (header::ETAG, format!("W/\"{tag}\"")),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
        (header::VARY, "accept-encoding".to_owned()),
        (header::CONTENT_TYPE, content_type(&path).to_owned()),
    ];
    if mentions(header::IF_NONE_MATCH, tag.as_str()) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    if mentions(header::ACCEPT_ENCODING, "gzip")
        && let Ok(compressed) = COMPRESSED.entry(file.sha256).or_try_insert_with(|| gzip(&file.bytes))
    {
        let encoding = [(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))];
        return Ok((headers, encoding, compressed.clone()).into_response());
    }
    Ok((headers, file.bytes).into_response())
}

fn gzip(bytes: &[u8]) -> std::io::Result<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.into())
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit_once('.').map_or("", |(_, extension)| extension) {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => "application/octet-stream",
    }
}
