//! Which handler serves which URL.

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::routing::{delete, get, post, put};

use super::http::{
    admin, admission, api, compression, embedding, files, headers, health, leagues, pages, rounds, session,
};
use super::state::Web;
use super::{failure, socket};

pub fn router(web: Arc<Web>) -> Router {
    let api = Router::new()
        .route("/site", get(api::site))
        .route("/players", post(session::sign_up))
        .route("/session", post(session::resume))
        .route("/recover", post(session::recover))
        .route("/me", get(api::me).patch(api::rename).delete(session::erase))
        .route("/me/profile", get(api::profile))
        .route("/me/stats", get(api::stats))
        .route("/me/results/{round}", get(api::comparison))
        .route("/me/unfinished/{code}", delete(api::discard))
        .route("/me/anonymous", put(api::set_anonymous))
        .route("/reports", post(api::report))
        .nest("/admin", admin::routes())
        .route("/me/recovery", post(api::recovery))
        .route("/rooms", get(api::rooms).post(api::create_room))
        .route("/rooms/{code}", get(api::room))
        .route("/rooms/{code}/qr.svg", get(api::qr_code))
        .route("/rooms/{code}/rounds", get(rounds::list))
        .route("/rooms/{code}/results.csv", get(rounds::results))
        .route("/rooms/{code}/entrants", get(rounds::entrants))
        .route("/quick", post(api::quick_race))
        .route("/daily", get(api::daily_history).post(api::daily_room))
        .route("/tournaments", get(api::tournaments))
        .route("/tournaments.ics", get(api::calendar))
        .route("/tournaments/past", get(api::past_tournaments))
        .route("/tournaments/{id}", get(api::tournament))
        .route("/boards/{name}", get(api::board))
        .route("/replays/{round}", get(api::replay))
        .route("/replays/{round}/reviews/{player}", get(api::review))
        .route("/replays/{round}/challenge", post(api::make_challenge))
        .route("/replays/{round}/carry-on", post(api::carry_on))
        .route("/challenges/{id}", get(api::challenge).post(api::take_challenge))
        .route("/challenges/{id}/attempt", get(api::challenge_attempt))
        .route("/worksheet", post(api::worksheet))
        .merge(leagues::routes())
        .fallback(failure::no_such_route)
        .layer(from_fn(compression::compress));
    Router::new()
        .nest("/api", api)
        .fallback(pages::page)
        .layer(from_fn(admission::charge))
        // A layer covers only the routes above it. These files come from memory, so they are not charged.
        .route("/assets/{*path}", get(files::asset))
        .route("/service-worker.js", get(files::service_worker))
        .layer(from_fn(admission::admit))
        // These answer even when the node is full, or a balancer would take it out of service.
        .merge(health::routes())
        // A socket meets the limits after its handshake, where a browser can read the reason.
        .route("/ws/{code}", get(socket::upgrade))
        .method_not_allowed_fallback(failure::wrong_method)
        .layer(map_response(headers::add_defaults))
        .layer(from_fn_with_state(web.clone(), embedding::open_to_other_sites))
        .with_state(web)
}
