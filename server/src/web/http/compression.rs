//! Sends the API's answers as gzip to a client that offers it.

use std::io::{Cursor, Read, Write};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use binrace_game::Reason;
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use futures_util::stream;

use crate::site::ReplayBody;
use crate::web::failure::Reply;

/// A shorter answer fits in one packet. All that hold a token are shorter.
const FEWEST_BYTES: u64 = 1024;
const CHUNK_BYTES: u64 = 32 * 1024;
const GZIP: [(header::HeaderName, &str); 2] = [(header::CONTENT_ENCODING, "gzip"), (header::VARY, "accept-encoding")];

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let offers = headers.get_all(header::ACCEPT_ENCODING).iter().filter_map(|value| value.to_str().ok());
    offers.flat_map(|list| list.split(',')).any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        let weight = weight.split_once('=').and_then(|(_, weight)| weight.trim().parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
    })
}

pub async fn compress(request: Request, next: Next) -> Reply<Response> {
    let is_offered = accepts_gzip(request.headers());
    let response = next.run(request).await;
    let is_encoded = response.headers().contains_key(header::CONTENT_ENCODING);
    if !is_offered || is_encoded || response.body().size_hint().lower() < FEWEST_BYTES {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let plain = axum::body::to_bytes(body, usize::MAX).await.map_err(|_| Reason::BrokenAnswer)?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::new(3));
    let gzip = gzip.write_all(&plain).and_then(|()| gzip.finish()).expect("it writes to memory");
    head.headers.remove(header::CONTENT_LENGTH);
    Ok((GZIP, Response::from_parts(head, Body::from(gzip))).into_response())
}

/// For a client that does not take gzip, it is unpacked as that client reads.
pub fn replay_response(ReplayBody { gzip, json_bytes, .. }: ReplayBody, request: &HeaderMap) -> Response {
    let json = [(header::CONTENT_TYPE, "application/json")];
    if accepts_gzip(request) {
        return (json, GZIP, Body::from(Bytes::from_owner(gzip))).into_response();
    }
    let mut unpacked = GzDecoder::new(Cursor::new(gzip));
    let chunks = std::iter::from_fn(move || {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES.min(json_bytes) as usize);
        let read = unpacked.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk);
        read.map(|read| (read > 0).then_some(chunk)).transpose()
    });
    (json, [(header::CONTENT_LENGTH, json_bytes)], Body::from_stream(stream::iter(chunks))).into_response()
}
