//! The WebSocket handshake. It always completes, since a browser cannot read why one failed.

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use binrace_protocol::{ErrorCode, MAX_MESSAGE_BYTES};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::failure::Reply;
use super::request::Path;
use super::{State, socket};

/// tungstenite zeroes its whole read buffer before each read, and most messages are under 100 bytes.
const READ_BUFFER_BYTES: usize = 1024;
const WRITE_BUFFER_BYTES: usize = 16 * 1024;

pub async fn upgrade(web: State, Path(code): Path<String>, mut request: Request) -> Reply<Response> {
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
        let Ok(stream) = upgraded.await else { return };
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(WRITE_BUFFER_BYTES)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let socket = WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config)).await;
        socket::serve(web.0, socket, code).await;
    });
    let headers =
        [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_ACCEPT, &accept)];
    Ok((StatusCode::SWITCHING_PROTOCOLS, headers).into_response())
}
