//! The WebSocket handshake. A valid one always completes, since a browser cannot read why one failed.

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_game::Reason;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use super::pipe::serve_or_pipe;
use crate::limits::Client;
use crate::web::failure::{Failure, Reply};
use crate::web::http::extract::Path;
use crate::web::state::State;

const VERSION: &str = "13";

pub async fn upgrade(web: State, client: Client, Path(code): Path<String>, mut request: Request) -> Reply<Response> {
    let headers = request.headers();
    let says = |name, value: &str| {
        headers.get(name).is_some_and(|sent| sent.as_bytes().eq_ignore_ascii_case(value.as_bytes()))
    };
    let key = headers.get(header::SEC_WEBSOCKET_KEY).filter(|_| says(header::UPGRADE, "websocket"));
    let accept = derive_accept_key(key.ok_or(Reason::NoUpgrade)?.as_bytes());
    if !says(header::SEC_WEBSOCKET_VERSION, VERSION) {
        let reason = Reason::SocketVersion { version: VERSION };
        return Ok(([(header::SEC_WEBSOCKET_VERSION, VERSION)], Failure::from(reason)).into_response());
    }

    let upgraded = hyper::upgrade::on(&mut request);
    web.node.tasks.clone().spawn(async move {
        let Ok(upgraded) = upgraded.await else { return };
        // Taking the TCP stream out frees hyper's buffer, and lets a room write to the socket directly.
        let parts = upgraded.downcast::<TokioIo<TcpStream>>().expect("the listener serves plain TCP streams");
        let (stream, buffered) = (parts.io.into_inner(), parts.read_buf.to_vec());
        serve_or_pipe(web.0, stream, buffered, code, client).await;
    });
    let headers =
        [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_ACCEPT, &accept)];
    Ok((StatusCode::SWITCHING_PROTOCOLS, headers).into_response())
}
