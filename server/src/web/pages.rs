//! The client's one page, with a head that fits its address so that a link unfurls in a chat.

use axum::extract::OriginalUri;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use binrace_protocol::{ErrorCode, Mode, Role, RoomSummary};

use super::editions::Edition;
use super::encoding::{Effort, Encoding};
use super::{State, Web, failure};
use crate::limits::Client;

const DESCRIPTION: &str = "Race binary puzzles with friends. No sign-up.";

pub async fn page(
    web: State,
    client: Client,
    method: Method,
    headers: HeaderMap,
    OriginalUri(uri): OriginalUri,
) -> Response {
    if method != Method::GET && method != Method::HEAD {
        return failure::wrong_method(method, OriginalUri(uri)).await.into_response();
    }
    let segments: Vec<_> = uri.path().split('/').skip(1).collect();
    let title = title_of(&web, &client, &segments).await;
    let status = if title.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let title = escape(title.as_deref().unwrap_or("binrace"));
    // A relative base is right under any sub-path, whether or not the server was told of it.
    let base = format!("./{}", "../".repeat(segments.len().saturating_sub(1)));
    let url = escape(&format!("{}{}", web.address.base_url(&headers), segments.join("/")));
    let head = format!(
        r#"<base href="{base}"><title>{title}</title><meta name="description" content="{DESCRIPTION}">
<meta property="og:type" content="website"><meta property="og:site_name" content="binrace">
<meta property="og:title" content="{title}"><meta property="og:description" content="{DESCRIPTION}">
<meta property="og:url" content="{url}">"#
    );
    let page = template(&web.editions.own()).replacen("<!--head-->", &head, 1);
    let encoding = Encoding::accepted_by(&headers);
    let page = Html(encoding.encode(page.as_bytes(), Effort::Quick));
    (status, [(header::CACHE_CONTROL, "no-cache")], encoding.headers(), page).into_response()
}

/// The client's page, naming its scripts and styles in this edition.
fn template(edition: &Edition) -> String {
    const FOLDER: &str = "\"assets/";
    let file = binrace_client::file("index.html").map(|file| file.bytes).unwrap_or_default();
    let page = String::from_utf8_lossy(&file);
    let in_edition = |rest: &str| match rest.split_once('"') {
        Some((path, _)) if edition.files.contains_key(path) => format!("{}/{rest}", edition.name),
        _ => rest.to_owned(),
    };
    page.split(FOLDER).map(in_edition).collect::<Vec<_>>().join(FOLDER)
}

/// `None` where the client has no page.
async fn title_of(web: &Web, client: &Client, segments: &[&str]) -> Option<String> {
    let title = match segments {
        ["" | "boards" | "me" | "recover" | "learn"] | ["r", "-"] => "binrace",
        ["daily"] => "The daily puzzle on binrace",
        ["tournaments"] | ["tournaments", _] => "Tournaments on binrace",
        ["replay", _] => "A replay on binrace",
        ["c", _] => "A challenge on binrace",
        ["r", code] => match web.read_room(client, code, None, web.site.room_summary(code)).await {
            Ok(room) => return Some(invitation(&room)),
            // The page says what is wrong, and what to do about it.
            Err(failure) if failure.refusal.code == ErrorCode::NoSuchRoom => "No such room on binrace",
            Err(_) => "A race on binrace",
        },
        _ => return None,
    };
    Some(title.to_owned())
}

fn invitation(room: &RoomSummary) -> String {
    let what = match room.mode {
        Mode::Race => format!("a race on {}×{}", room.settings.width, room.settings.height),
        Mode::Tournament => "a tournament".to_owned(),
        _ => return "A puzzle on binrace".to_owned(),
    };
    match (room.role, &room.host) {
        (Role::Spectator, _) => format!("Watch {what} on binrace"),
        (Role::Player, Some(host)) => format!("{} invites you to {what}", host.name),
        (Role::Player, None) => format!("Join {what} on binrace"),
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}
