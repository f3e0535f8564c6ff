//! The client's HTML page. Its title and Open Graph tags depend on the URL, so that chats can preview a link.

use axum::extract::{OriginalUri, RawQuery};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use binrace_protocol::ErrorCode;

use super::previews;
use crate::limits::Client;
use crate::web::failure::{self, Failure};
use crate::web::state::{State, Web};

const DESCRIPTION: &str = "Race binary puzzles, with friends or with anyone. No sign-up.";

pub async fn page(
    web: State,
    client: Client,
    method: Method,
    headers: HeaderMap,
    OriginalUri(uri): OriginalUri,
    RawQuery(query): RawQuery,
) -> Response {
    if method != Method::GET && method != Method::HEAD {
        return failure::wrong_method(method, OriginalUri(uri)).await.into_response();
    }
    let segments: Vec<_> = uri.path().trim_end_matches('/').split('/').skip(1).collect();
    let title = title_of(&web, &client, &segments, query.as_deref().unwrap_or_default()).await;
    let status = if title.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let title = escape(title.as_deref().unwrap_or("binrace"));
    // A relative base is right under any sub-path, whether or not the server was told of it.
    let base = format!("./{}", "../".repeat(uri.path().matches('/').count().saturating_sub(1)));
    let site = escape(web.url.base_url(&headers).as_str());
    // A chat reads its preview from this address, and only a daily's depends on the query.
    let query = query.filter(|_| segments == ["daily"]).map(|query| format!("?{query}"));
    let url = escape(&(segments.join("/") + &query.unwrap_or_default()));
    let head = format!(
        r#"<base href="{base}"><title>{title}</title><meta name="description" content="{DESCRIPTION}">
<meta property="og:type" content="website"><meta property="og:site_name" content="binrace">
<meta property="og:title" content="{title}"><meta property="og:description" content="{DESCRIPTION}">
<meta property="og:url" content="{site}{url}"><meta property="og:image" content="{site}assets/preview.png">
<meta property="og:image:width" content="1200"><meta property="og:image:height" content="630">
<meta name="twitter:card" content="summary_large_image">"#
    );
    let page = web.client_builds.current().page().replacen("<!--head-->", &head, 1);
    (status, [(header::CACHE_CONTROL, "no-cache")], Html(page)).into_response()
}

/// `None` where the client has no page.
async fn title_of(web: &Web, client: &Client, segments: &[&str], query: &str) -> Option<String> {
    let title = match segments {
        [] | ["boards" | "me" | "recover" | "learn" | "race"] | ["r", "-"] => "binrace",
        ["admin"] => "The operator's page of binrace",
        ["privacy"] => "What binrace stores",
        ["daily"] => return Some(previews::daily(query)),
        ["leagues"] => "Leagues on binrace",
        ["worksheets"] => "Worksheets to print on binrace",
        ["from-frame"] => "binrace",
        ["tournaments"] | ["tournaments", _] => "Tournaments on binrace",
        ["replay", _] => "A replay on binrace",
        ["c", id] => match client.metered::<_, Failure>(web.site.challenge(&(*id).into())).await {
            Ok(challenge) => return Some(previews::challenge(&challenge)),
            Err(_) => "A challenge on binrace",
        },
        ["l", code] => match web.site.league_invite(code).await {
            Ok(league) => return Some(previews::league(&league)),
            Err(_) => "A league on binrace",
        },
        ["r", code] => match web.read_room(client, code, None, web.site.room_summary(code, None)).await {
            Ok(room) => return Some(previews::room(&room)),
            // Still a 200: the client explains the missing room.
            Err(failure) if failure.refusal.code == ErrorCode::NoSuchRoom => "No such room on binrace",
            Err(_) => "A race on binrace",
        },
        _ => return None,
    };
    Some(title.to_owned())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}
