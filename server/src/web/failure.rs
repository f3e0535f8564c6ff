//! A refusal as an HTTP answer.

use axum::Json;
use axum::extract::OriginalUri;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_game::Reason;
use binrace_protocol::{ErrorCode, Refusal};

use crate::limits::Exceeded;
use crate::metrics::METRICS;

pub type Reply<T> = Result<T, Failure>;

pub struct Failure {
    status: StatusCode,
    pub refusal: Refusal,
    retry_after_s: u64,
}

impl Failure {
    pub fn with_status(status: StatusCode, refusal: impl Into<Refusal>) -> Self {
        Self { status, refusal: refusal.into(), retry_after_s: 1 }
    }

    /// Turns 401 into 403 for a caller whose token is valid, since a client may discard its token on 401.
    pub fn for_known_caller(self) -> Self {
        match self.status {
            StatusCode::UNAUTHORIZED => Self { status: StatusCode::FORBIDDEN, ..self },
            _ => self,
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.code {
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::NotHost => StatusCode::FORBIDDEN,
            ErrorCode::NoSuchRoom | ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::StoreUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::with_status(status, refusal)
    }
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Self {
        Refusal::from(reason).into()
    }
}

impl From<Exceeded> for Failure {
    fn from(exceeded: Exceeded) -> Self {
        Self { retry_after_s: exceeded.retry_after_s, ..Refusal::from(exceeded).into() }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        METRICS.refused(self.refusal.code);
        let body = Json(binrace_protocol::Failure::builder().error(self.refusal).build());
        let mut response = (self.status, body).into_response();
        if self.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        if matches!(self.status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response.headers_mut().insert(header::RETRY_AFTER, self.retry_after_s.into());
        }
        response
    }
}

pub async fn no_such_route(OriginalUri(uri): OriginalUri) -> Failure {
    Reason::NoSuchRoute { path: uri.path().to_owned() }.into()
}

pub async fn wrong_method(method: Method, OriginalUri(uri): OriginalUri) -> Failure {
    let reason = Reason::WrongMethod { path: uri.path().to_owned(), method: method.to_string() };
    Failure::with_status(StatusCode::METHOD_NOT_ALLOWED, reason)
}
