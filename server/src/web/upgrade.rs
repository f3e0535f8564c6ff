//! The WebSocket handshake. It always completes, since a browser cannot read why one failed.

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_protocol::ErrorCode;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use super::failure::Reply;
use super::request::Path;
use super::{State, piping};
use crate::limits::Client;

pub async fn upgrade(web: State, client: Client, Path(code): Path<String>, mut request: Request) -> Reply<Response> {
    let headers = request.headers();
    let says = |name, value: &str| {
        headers.get(name).is_some_and(|sent| sent.as_bytes().eq_ignore_ascii_case(value.as_bytes()))
    };
    let key = headers.get(header::SEC_WEBSOCKET_KEY);
    let key = key.filter(|_| says(header::UPGRADE, "websocket") && says(header::SEC_WEBSOCKET_VERSION, "13"));
    let refusal =
        || ErrorCode::BadMessage.because("this is a WebSocket address: a proxy must pass the Upgrade header on");
    let accept = derive_accept_key(key.ok_or_else(refusal)?.as_bytes());

    let upgraded = hyper::upgrade::on(&mut request);
    web.site.rooms.tasks.clone().spawn(async move {
        let Ok(upgraded) = upgraded.await else { return };
        // Taking it apart frees hyper's buffer, and lets a room write to the socket itself.
        let parts = upgraded.downcast::<TokioIo<TcpStream>>().expect("the listener serves plain TCP streams");
        let (stream, early) = (parts.io.into_inner(), parts.read_buf.to_vec());
        piping::serve(web.0, stream, early, code, client).await;
    });
    let headers =
        [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_ACCEPT, &accept)];
    Ok((StatusCode::SWITCHING_PROTOCOLS, headers).into_response())
}
