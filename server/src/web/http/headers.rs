//! The security and caching headers that every answer carries.

use axum::http::{HeaderValue, header};
use axum::response::Response;

use crate::metrics::METRICS;

/// The policy up to the list of those who may frame the page.
macro_rules! policy {
    ($($ancestors:literal)?) => {
        concat!(
            "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors ",
            $($ancestors)?
        )
    };
}

const CONTENT_SECURITY_POLICY: &str = policy!("'none'");

pub fn policy_for_frames_on(origins: &[String]) -> HeaderValue {
    let policy = policy!().to_owned() + &origins.join(" ");
    policy.try_into().unwrap_or(HeaderValue::from_static(CONTENT_SECURITY_POLICY))
}

/// Also counts the answer in the metrics.
pub async fn add_defaults(mut response: Response) -> Response {
    METRICS.responses.get_or_create(&[("status", response.status().as_u16())]).inc();
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
    // A page's URL holds its room's code, which other sites must not see.
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
