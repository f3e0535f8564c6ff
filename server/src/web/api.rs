//! The handlers of the JSON API.

use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use binrace_protocol::{
    BoardPage, Challenge, DailyChoice, DailyHistory, DailyRoom, ErrorCode, Me, NewRoom, OwnRoom, Profile, Recovery,
    Refusal, Rename, Replay, Review, RoomCodes, RoomList, RoomSummary, SiteInfo, Tournament, TournamentList,
};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

use super::State;
use super::address::is_local;
use super::failure::{Failure, Reply};
use super::request::{Body, Caller, Path, Query, Reader};
use crate::records::{ChallengeId, PlayerId, RoundId};
use crate::site::{BoardQuery, PastQuery};

type JsonReply<T> = Reply<Json<T>>;

fn json_for<T>(reader: Option<&PlayerId>, answer: Result<T, Refusal>) -> JsonReply<T> {
    answer.map(Json).map_err(if reader.is_some() { Failure::to_known_caller } else { Failure::from })
}

pub async fn ready(web: State) -> Reply<&'static str> {
    web.site.store().now().await.map_err(Refusal::from)?;
    Ok("ok\n")
}

pub async fn site(web: State, headers: HeaderMap) -> Json<SiteInfo> {
    let base_url = web.address.base_url(&headers);
    Json(web.site.info(base_url.to_string(), is_local(&base_url)))
}

pub async fn me(web: State, Caller(player): Caller) -> JsonReply<Me> {
    Ok(Json(web.site.me(player).await?))
}

pub async fn rename(web: State, Caller(player): Caller, Body(request): Body<Rename>) -> JsonReply<Me> {
    let player = web.site.rename(player, &request.name).await?;
    Ok(Json(web.site.me(player).await?))
}

pub async fn profile(web: State, Caller(player): Caller) -> JsonReply<Profile> {
    Ok(Json(web.site.profile(&player.id).await?))
}

pub async fn recovery(web: State, Caller(player): Caller) -> JsonReply<Recovery> {
    Ok(Json(web.site.new_recovery_secret(&player.id).await?))
}

pub async fn rooms(web: State) -> JsonReply<RoomList> {
    Ok(Json(RoomList::builder().rooms(web.site.public_rooms().await?).build()))
}

pub async fn create_room(
    web: State,
    Caller(player): Caller,
    Body(request): Body<NewRoom>,
) -> Reply<(StatusCode, Json<RoomCodes>)> {
    Ok((StatusCode::CREATED, Json(web.site.create_room(&player.id, request).await?)))
}

pub async fn room(web: State, Path(code): Path<String>) -> JsonReply<RoomSummary> {
    Ok(Json(web.site.room_summary(&code).await?))
}

pub async fn qr_code(web: State, headers: HeaderMap, Path(code): Path<String>) -> Reply<impl IntoResponse> {
    let link = format!("{}r/{}", web.address.base_url(&headers), web.site.room_summary(&code).await?.code);
    let code = QrCode::new(link).map_err(|_| ErrorCode::TooLarge.because("the link is too long for a QR code"))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().min_dimensions(256, 256).build()))
}

pub async fn daily_history(web: State, Caller(player): Caller) -> JsonReply<DailyHistory> {
    Ok(Json(web.site.daily_history(&player.id).await?))
}

pub async fn daily_room(web: State, Caller(player): Caller, Body(choice): Body<DailyChoice>) -> JsonReply<DailyRoom> {
    Ok(Json(web.site.daily_room(&player.id, choice.date.as_deref()).await?))
}

pub async fn tournaments(web: State) -> JsonReply<TournamentList> {
    Ok(Json(TournamentList::builder().tournaments(web.site.current_tournaments().await?).build()))
}

pub async fn past_tournaments(web: State, Query(query): Query<PastQuery>) -> JsonReply<TournamentList> {
    Ok(Json(TournamentList::builder().tournaments(web.site.past_tournaments(&query).await?).build()))
}

pub async fn tournament(web: State, Path(id): Path<String>) -> JsonReply<Tournament> {
    Ok(Json(web.site.tournament(&id).await?))
}

#[derive(Deserialize)]
pub struct CalendarQuery {
    room: Option<String>,
}

pub async fn calendar(web: State, headers: HeaderMap, Query(query): Query<CalendarQuery>) -> Reply<impl IntoResponse> {
    let feed = web.site.calendar_feed(query.room.as_deref(), web.address.base_url(&headers).as_str()).await?;
    Ok(([(header::CONTENT_TYPE, "text/calendar; charset=utf-8")], feed))
}

pub async fn board(
    web: State,
    Reader(reader): Reader,
    Path(name): Path<String>,
    Query(query): Query<BoardQuery>,
) -> JsonReply<BoardPage> {
    Ok(Json(web.site.board_page(&name, &query, reader).await?))
}

pub async fn replay(web: State, Reader(reader): Reader, Path(round): Path<RoundId>) -> JsonReply<Replay> {
    json_for(reader.as_ref(), web.site.replay(&round, reader.as_ref()).await)
}

pub async fn review(
    web: State,
    Reader(reader): Reader,
    Path((round, player)): Path<(RoundId, PlayerId)>,
) -> JsonReply<Review> {
    json_for(reader.as_ref(), web.site.review(&round, &player, reader.as_ref()).await)
}

pub async fn make_challenge(web: State, Caller(player): Caller, Path(round): Path<RoundId>) -> JsonReply<Challenge> {
    json_for(Some(&player.id), web.site.make_challenge(&round, &player.id).await)
}

pub async fn carry_on(web: State, Caller(player): Caller, Path(round): Path<RoundId>) -> JsonReply<OwnRoom> {
    json_for(Some(&player.id), web.site.carry_on(&round, &player.id).await)
}

pub async fn challenge(web: State, Path(id): Path<ChallengeId>) -> JsonReply<Challenge> {
    Ok(Json(web.site.challenge(&id).await?))
}

pub async fn take_challenge(web: State, Caller(player): Caller, Path(id): Path<ChallengeId>) -> JsonReply<OwnRoom> {
    Ok(Json(web.site.take_challenge(&id, &player.id).await?))
}
