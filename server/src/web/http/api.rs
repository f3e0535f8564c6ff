//! The handlers of the JSON API.

use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use binrace_game::Reason;
use binrace_game::records::{ChallengeId, PlayerId, RoundId};
use binrace_game::to_wire::stored_daily_kind;
use binrace_protocol::{
    Anonymity, Attempt, BoardPage, Challenge, Comparison, DailyChoice, DailyHistory, DailyKind, DailyRoom, Me,
    NewReport, NewRoom, OwnRoom, Profile, QuickChoice, Recovery, Refusal, Rename, Review, RoomCodes, RoomList,
    RoomSummary, SiteInfo, Stats, Tournament, TournamentList, Worksheet, WorksheetChoice,
};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

use super::compression::replay_response;
use super::extract::{Body, Caller, OptionalCaller, Path, Query, optional_token};
use crate::limits::{Client, Limit};
use crate::site::{BoardQuery, PastQuery, Viewer};
use crate::web::failure::{Failure, Reply};
use crate::web::site_url::is_local;
use crate::web::state::State;

type JsonReply<T> = Reply<Json<T>>;

fn json_for<T>(reader: Option<&PlayerId>, answer: Reply<T>) -> JsonReply<T> {
    answer.map(Json).map_err(|failure| if reader.is_some() { failure.for_known_caller() } else { failure })
}

/// Charges the client for a new room that is made from a replay.
async fn own_room(client: &Client, making: impl Future<Output = Result<OwnRoom, Refusal>>) -> Reply<OwnRoom> {
    client.spend(Limit::Rooms, 1)?;
    client.metered(making).await.inspect(|room| client.learn_code(&room.code))
}

pub async fn site(web: State, headers: HeaderMap) -> Json<SiteInfo> {
    let base_url = web.url.base_url(&headers);
    Json(web.site.info(base_url.to_string(), is_local(&base_url), web.url.contact.clone()))
}

pub async fn me(web: State, Caller(player): Caller) -> JsonReply<Me> {
    Ok(Json(web.site.me(player).await?))
}

pub async fn rename(web: State, client: Client, Caller(player): Caller, Body(request): Body<Rename>) -> JsonReply<Me> {
    client.spend(Limit::Renames, 1)?;
    let player = web.site.rename(player, &request.name).await?;
    Ok(Json(web.site.me(player).await?))
}

pub async fn set_anonymous(
    web: State,
    client: Client,
    Caller(player): Caller,
    Body(choice): Body<Anonymity>,
) -> JsonReply<Me> {
    client.spend(Limit::Writes, 1)?;
    let player = web.site.set_anonymous(player, choice.anonymous).await?;
    Ok(Json(web.site.me(player).await?))
}

pub async fn report(
    web: State,
    client: Client,
    Caller(player): Caller,
    Body(report): Body<NewReport>,
) -> Reply<impl IntoResponse> {
    client.spend(Limit::Reports, 1)?;
    web.site.report(&player.id, report).await?;
    Ok((StatusCode::CREATED, Json(serde_json::json!({}))))
}

pub async fn profile(web: State, client: Client, Caller(player): Caller) -> JsonReply<Profile> {
    client.metered(web.site.profile(&player.id)).await.map(Json)
}

#[derive(Deserialize)]
pub struct StatsQuery {
    size: Option<String>,
}

pub async fn stats(
    web: State,
    client: Client,
    Caller(player): Caller,
    Query(query): Query<StatsQuery>,
) -> JsonReply<Stats> {
    client.metered(web.site.stats(&player.id, query.size.as_deref())).await.map(Json)
}

pub async fn comparison(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(round): Path<RoundId>,
) -> JsonReply<Comparison> {
    client.metered(web.site.comparison(&player.id, &round)).await.map(Json)
}

pub async fn discard(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(code): Path<String>,
) -> Reply<StatusCode> {
    client.spend(Limit::Writes, 1)?;
    web.site.discard(&player.id, &code).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn recovery(web: State, client: Client, Caller(player): Caller) -> JsonReply<Recovery> {
    client.spend(Limit::Writes, 1)?;
    Ok(Json(web.site.new_recovery_secret(&player.id).await?))
}

pub async fn rooms(web: State) -> JsonReply<RoomList> {
    Ok(Json(RoomList::builder().rooms(web.site.public_rooms().await?).build()))
}

pub async fn create_room(
    web: State,
    client: Client,
    Caller(player): Caller,
    Body(request): Body<NewRoom>,
) -> Reply<(StatusCode, Json<RoomCodes>)> {
    client.spend(Limit::Rooms, 1)?;
    let is_pasted = request.settings.as_ref().is_some_and(|settings| settings.0["puzzle"].is_string());
    let making = web.site.create_room(&player.id, request);
    let codes = if is_pasted { client.metered::<_, Failure>(making).await? } else { making.await? };
    client.learn_code(&codes.code);
    client.learn_code(&codes.watch_code);
    Ok((StatusCode::CREATED, Json(codes)))
}

pub async fn room(web: State, client: Client, headers: HeaderMap, Path(code): Path<String>) -> JsonReply<RoomSummary> {
    let token = optional_token(&headers);
    web.read_room(&client, &code, token, web.site.room_summary(&code, token)).await.map(Json)
}

pub async fn qr_code(
    web: State,
    client: Client,
    headers: HeaderMap,
    Path(code): Path<String>,
) -> Reply<impl IntoResponse> {
    let room = web.read_room(&client, &code, optional_token(&headers), web.site.room_summary(&code, None)).await?;
    let link = format!("{}r/{}", web.url.base_url(&headers), room.code);
    let code = QrCode::new(link).map_err(|_| Reason::LinkTooLong)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().min_dimensions(256, 256).build()))
}

pub async fn quick_race(
    web: State,
    client: Client,
    Caller(player): Caller,
    Body(choice): Body<QuickChoice>,
) -> JsonReply<OwnRoom> {
    client.spend(Limit::Rooms, 1)?;
    let code = web.site.quick_race(player, choice.width).await?.to_string();
    client.learn_code(&code);
    Ok(Json(OwnRoom::builder().code(code).build()))
}

#[derive(Deserialize)]
pub struct DailyQuery {
    month: Option<String>,
    kind: Option<DailyKind>,
}

pub async fn daily_history(
    web: State,
    client: Client,
    Caller(player): Caller,
    Query(query): Query<DailyQuery>,
) -> JsonReply<DailyHistory> {
    client
        .metered(web.site.daily_history(&player.id, stored_daily_kind(query.kind), query.month.as_deref()))
        .await
        .map(Json)
}

pub async fn daily_room(
    web: State,
    client: Client,
    Caller(player): Caller,
    Body(choice): Body<DailyChoice>,
) -> JsonReply<DailyRoom> {
    client.spend(Limit::Rooms, 1)?;
    let room = web.site.daily_room(&player.id, stored_daily_kind(choice.kind), choice.date.as_deref()).await?;
    client.learn_code(&room.code);
    Ok(Json(room))
}

pub async fn tournaments(web: State, client: Client) -> JsonReply<TournamentList> {
    let tournaments = web.site.current_tournaments().await?;
    tournaments.iter().flat_map(|tournament| &tournament.code).for_each(|code| client.learn_code(code));
    Ok(Json(TournamentList::builder().tournaments(tournaments).build()))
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

pub async fn calendar(
    web: State,
    client: Client,
    headers: HeaderMap,
    Query(query): Query<CalendarQuery>,
) -> Reply<impl IntoResponse> {
    let base_url = web.url.base_url(&headers);
    let feed = web.site.calendar_feed(query.room.as_deref(), base_url.as_str());
    let feed = match &query.room {
        Some(code) => web.read_room(&client, code, optional_token(&headers), feed).await?,
        None => feed.await?,
    };
    Ok(([(header::CONTENT_TYPE, "text/calendar; charset=utf-8")], feed))
}

pub async fn board(
    web: State,
    client: Client,
    headers: HeaderMap,
    OptionalCaller(reader): OptionalCaller,
    Path(name): Path<String>,
    Query(query): Query<BoardQuery>,
) -> JsonReply<BoardPage> {
    let page = web.site.board_page(&name, &query, reader);
    let Some(code) = &query.room else { return Ok(Json(page.await?)) };
    web.check_code(&client, code, optional_token(&headers)).await?;
    client.metered(page).await.map(Json)
}

pub async fn replay(
    web: State,
    client: Client,
    headers: HeaderMap,
    OptionalCaller(reader): OptionalCaller,
    Path(round): Path<RoundId>,
) -> Reply<impl IntoResponse> {
    let Json(body) = json_for(reader.as_ref(), client.metered(web.site.replay_body(&round, reader.as_ref())).await)?;
    Ok(replay_response(body, &headers))
}

pub async fn review(
    web: State,
    client: Client,
    OptionalCaller(reader): OptionalCaller,
    Path((round, player)): Path<(RoundId, PlayerId)>,
) -> JsonReply<Review> {
    json_for(reader.as_ref(), client.metered(web.site.review(&round, &player, Viewer::Visitor(reader.as_ref()))).await)
}

pub async fn make_challenge(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(round): Path<RoundId>,
) -> JsonReply<Challenge> {
    client.spend(Limit::Writes, 1)?;
    json_for(Some(&player.id), client.metered(web.site.make_challenge(&round, &player.id)).await)
}

pub async fn carry_on(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(round): Path<RoundId>,
) -> JsonReply<OwnRoom> {
    json_for(Some(&player.id), own_room(&client, web.site.carry_on(&round, &player.id)).await)
}

pub async fn challenge(web: State, client: Client, Path(id): Path<ChallengeId>) -> JsonReply<Challenge> {
    client.metered(web.site.challenge(&id)).await.map(Json)
}

pub async fn challenge_attempt(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(id): Path<ChallengeId>,
) -> JsonReply<Attempt> {
    client.metered(web.site.challenge_attempt(&id, &player.id)).await.map(Json)
}

pub async fn take_challenge(
    web: State,
    client: Client,
    Caller(player): Caller,
    Path(id): Path<ChallengeId>,
) -> JsonReply<OwnRoom> {
    own_room(&client, web.site.take_challenge(&id, &player.id)).await.map(Json)
}

pub async fn worksheet(web: State, client: Client, Body(choice): Body<WorksheetChoice>) -> JsonReply<Worksheet> {
    client.metered(web.site.worksheet(choice)).await.map(Json)
}
