//! Cookies that scripts cannot read, and that no other site's request carries.

use axum::http::{HeaderMap, HeaderValue, header};

use crate::web::state::Web;

/// Works on bytes, since another app on this host may have set a cookie that is not ASCII, or not even UTF-8.
pub fn read<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let mut pairs = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    pairs.find_map(|pair| str::from_utf8(pair).ok()?.trim().strip_prefix(name)?.strip_prefix('='))
}

/// It has no `Path`, so a browser scopes it to the route's folder under any sub-path. It is set for same-origin
/// requests only, or another site's form could replace it.
pub fn set(web: &Web, request: &HeaderMap, name: &str, value: &str, life_s: i64) -> HeaderMap {
    let secure = if web.url.base_url(request).scheme() == "https" { "; Secure" } else { "" };
    let cookie = HeaderValue::try_from(format!("{name}={value}; Max-Age={life_s}; HttpOnly; SameSite=Strict{secure}"));
    let cookie = cookie.ok().filter(|_| web.url.is_same_origin(request));
    cookie.into_iter().map(|cookie| (header::SET_COOKIE, cookie)).collect()
}
