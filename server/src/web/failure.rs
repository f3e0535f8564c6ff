//! A refusal as an HTTP answer.

use axum::Json;
use axum::extract::OriginalUri;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_protocol::{ErrorCode, Refusal};

pub type Reply<T> = Result<T, Failure>;

pub struct Failure {
    status: StatusCode,
    refusal: Refusal,
}

impl Failure {
    pub fn with_status(status: StatusCode, refusal: Refusal) -> Self {
        Self { status, refusal }
    }

    /// For a caller whose token is good: 401 would tell them to throw it away.
    pub fn to_known_caller(refusal: Refusal) -> Self {
        match refusal.code {
            ErrorCode::Unauthorized => Self::with_status(StatusCode::FORBIDDEN, refusal),
            _ => refusal.into(),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.code {
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::NoSuchRoom | ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::StoreUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self { status, refusal }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let body = Json(binrace_protocol::Failure::builder().error(self.refusal).build());
        let mut response = (self.status, body).into_response();
        if self.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

pub async fn no_such_route(OriginalUri(uri): OriginalUri) -> Failure {
    ErrorCode::NotFound.because(format!("there is nothing at {}", uri.path())).into()
}

pub async fn wrong_method(method: Method, OriginalUri(uri): OriginalUri) -> Failure {
    let refusal = ErrorCode::BadMessage.because(format!("{} does not take {method}", uri.path()));
    Failure::with_status(StatusCode::METHOD_NOT_ALLOWED, refusal)
}
