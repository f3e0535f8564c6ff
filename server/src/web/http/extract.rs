//! Extractors for a request's caller, body, path and query. Unlike axum's, they refuse in JSON and in plain words.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use binrace_game::Reason;
use binrace_game::records::{Player, PlayerId};
use binrace_protocol::MAX_MESSAGE_BYTES;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;

use crate::limits::Client;
use crate::web::failure::{Failure, Reply};
use crate::web::json_error::explain;
use crate::web::state::Web;

const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub fn bearer_token(headers: &HeaderMap) -> Reply<Option<&str>> {
    let Some(value) = headers.get(header::AUTHORIZATION) else { return Ok(None) };
    let parts = value.to_str().ok().and_then(|value| value.split_once(' '));
    let token = parts.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    token.map(Some).ok_or_else(needs_token)
}

/// For where a token is not required, or is checked elsewhere.
pub fn optional_token(headers: &HeaderMap) -> Option<&str> {
    bearer_token(headers).ok().flatten()
}

fn needs_token() -> Failure {
    Reason::NotSignedIn.into()
}

pub fn client_of(parts: &Parts) -> &Client {
    parts.extensions.get().expect("the listener gives every request its client")
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(client_of(parts).clone())
    }
}

/// The player whose token the request carries.
pub struct Caller(pub Player);

/// The caller, on a route that also works without a token.
pub struct OptionalCaller(pub Option<PlayerId>);

impl FromRequestParts<Arc<Web>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Reply<Self> {
        let token = bearer_token(&parts.headers)?.ok_or_else(needs_token)?;
        Ok(Self(web.authenticate(client_of(parts), token).await?))
    }
}

impl FromRequestParts<Arc<Web>> for OptionalCaller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, web: &Arc<Web>) -> Reply<Self> {
        if !parts.headers.contains_key(header::AUTHORIZATION) {
            return Ok(Self(None));
        }
        Ok(Self(Some(Caller::from_request_parts(parts, web).await?.0.id)))
    }
}

/// A JSON object, whatever the content type says. No body at all is an empty one.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        let too_slow = || Failure::with_status(StatusCode::REQUEST_TIMEOUT, Reason::SlowBody);
        let bytes = tokio::time::timeout(BODY_TIMEOUT, read(request.into_body())).await.map_err(|_| too_slow())??;
        let json = if bytes.trim_ascii().is_empty() { &b"{}"[..] } else { &bytes };
        let bad = |cause: String| Reason::Malformed { cause };
        let value: serde_json::Value =
            serde_json::from_slice(json).map_err(|error| bad(format!("the body is not JSON: {error}")))?;
        if !value.is_object() {
            return Err(bad("the body must be a JSON object".to_owned()).into());
        }
        serde_path_to_error::deserialize(value).map(Self).map_err(|error| {
            let field = error.path().to_string();
            let cause = explain(&field, &error.inner().to_string());
            match field.as_str() {
                "name" => Reason::MalformedName { cause }.into(),
                "mode" => Reason::MalformedMode { cause }.into(),
                _ => bad(cause).into(),
            }
        })
    }
}

async fn read(body: axum::body::Body) -> Reply<Vec<u8>> {
    let too_large = || Reason::BodyTooLarge { most: MAX_MESSAGE_BYTES }.into();
    if body.size_hint().lower() > MAX_MESSAGE_BYTES as u64 {
        return Err(too_large());
    }
    let (mut bytes, mut chunks) = (Vec::new(), body.into_data_stream());
    while let Some(chunk) = chunks.next().await {
        bytes.extend_from_slice(&chunk.map_err(|_| Reason::BrokenBody)?);
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(too_large());
        }
    }
    Ok(bytes)
}

pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|_| Reason::DamagedLink.into())
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        let pairs = url::form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs)).map(Self).map_err(|error| {
            Reason::Malformed { cause: explain(&error.path().to_string(), &error.inner().to_string()) }.into()
        })
    }
}
