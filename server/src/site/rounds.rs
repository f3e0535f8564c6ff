//! What a room keeps for its host and players: its closed rounds, their results as a spreadsheet, and its entrants.

use binrace_game::records::{PlayerId, Replay, RoomCode, RoomRecord, RoundId};
use binrace_game::{Reason, Room, summarise};
use binrace_protocol::{self as wire, EntrantList, PastRound, RoundList, RoundPlayer};
use binrace_puzzle::Puzzle;
use jiff::Timestamp;
use serde::Serialize;

use super::players::player_name;
use super::replays::NamedRun;
use super::{Site, SiteResult, spreadsheet};
use crate::rooms::{document, documents, no_such_room};

const MOST_ENTRANTS_LISTED: usize = 100;
/// A tournament's round may have 10,000 runs, which are too many to hold at once.
const RUNS_READ_AT_ONCE: usize = 200;

#[rustfmt::skip]
const COLUMNS: [&str; 20] = [
    "round", "name", "rank", "status", "time", "time_ms", "right_cells", "empty_cells", "mistakes", "hints", "stalled_on",
    "stalled_ms", "started", "width", "height", "difficulty", "team", "kind", "player_id", "round_id",
];

/// Its fields are the `COLUMNS`.
#[derive(Serialize)]
struct ResultRow {
    round: u32,
    name: String,
    rank: u32,
    status: wire::Status,
    time: Option<String>,
    time_ms: Option<i64>,
    right_cells: usize,
    empty_cells: usize,
    mistakes: u32,
    hints: u32,
    stalled_on: Option<wire::Activity>,
    stalled_ms: Option<i64>,
    started: String,
    width: u8,
    height: u8,
    difficulty: wire::Difficulty,
    team: Option<u8>,
    kind: wire::SeatKind,
    player_id: String,
    round_id: String,
}

/// What one caller may ask of a room.
struct RoomHistory {
    code: RoomCode,
    is_host: bool,
    is_player: bool,
    rounds: Vec<(RoundId, u32)>,
    entrants: Vec<PlayerId>,
}

impl RoomHistory {
    fn of(record: &RoomRecord, caller: &PlayerId) -> Self {
        let has_come = record.seats.contains_key(caller) || record.points.contains_key(caller);
        Self {
            code: record.code.clone(),
            is_host: record.is_host_or_owner(caller),
            is_player: has_come && !record.kicked.contains(caller),
            rounds: record.past_rounds.clone(),
            entrants: record.seats.keys().cloned().collect(),
        }
    }
}

impl Site {
    async fn room_history(&self, code: &str, caller: &PlayerId) -> SiteResult<RoomHistory> {
        let ((code, _), caller) = (self.rooms.resolve(code).await?, caller.clone());
        let read = move |room: &Room| RoomHistory::of(room.record(), &caller);
        self.rooms.inspect(&code, read).await?.ok_or_else(no_such_room)
    }

    async fn hosts_history(&self, code: &str, caller: &PlayerId) -> SiteResult<RoomHistory> {
        Some(self.room_history(code, caller).await?).filter(|room| room.is_host).ok_or_else(|| Reason::NotHost.into())
    }

    /// Each with its number, the earliest first. Those whose replay has expired are left out.
    async fn kept_replays(&self, room: &RoomHistory) -> SiteResult<Vec<(u32, Replay)>> {
        let keys: Vec<_> = room.rounds.iter().map(|(round, _)| Replay::key(round)).collect();
        let replays: Vec<Replay> = documents(self.store(), &keys).await?;
        let numbered = |replay: Replay| Some((room.rounds.iter().find(|(id, _)| *id == replay.round_id)?.1, replay));
        Ok(replays.into_iter().filter(|replay| self.is_kept(replay)).filter_map(numbered).collect())
    }

    pub async fn past_rounds(&self, code: &str, caller: &PlayerId) -> SiteResult<RoundList> {
        let room = self.room_history(code, caller).await?;
        if !room.is_host && !room.is_player {
            return Err(Reason::RoundsPrivate.into());
        }
        let mut rounds = Vec::new();
        for (number, replay) in self.kept_replays(&room).await?.into_iter().rev() {
            let players = replay.shown_to(Some(caller));
            let players = self.runs_in(&replay.round_id, &players).await?.into_iter().map(round_player).collect();
            let round = PastRound::builder().round_id(replay.round_id.to_string()).round(number);
            rounds.push(round.starts_at(replay.starts_at).terms(replay.terms.into()).players(players).build());
        }
        Ok(RoundList::builder().rounds(rounds).build())
    }

    /// A row for each player and round: the earliest round first, and within it by rank.
    pub async fn results_csv(&self, code: &str, caller: &PlayerId) -> SiteResult<Vec<u8>> {
        let room = self.hosts_history(code, caller).await?;
        let mut rows = Vec::new();
        for (number, replay) in self.kept_replays(&room).await? {
            let others: Option<Vec<PlayerId>> = document(self.store(), Replay::others_key(&replay.round_id)).await?;
            let started = Timestamp::from_millisecond(replay.starts_at).unwrap_or_default();
            let started = self.rooms.scoring.timezone.to_datetime(started).strftime("%F %T").to_string();
            for players in [replay.shown.clone(), others.unwrap_or_default()].concat().chunks(RUNS_READ_AT_ONCE) {
                let runs = self.runs_in(&replay.round_id, players).await?;
                let (round, started) = (replay.clone(), started.clone());
                let work =
                    move |_: &Puzzle| Vec::from_iter(runs.iter().map(|run| result_row(number, &started, &round, run)));
                rows.extend(self.rooms.puzzles.study(replay.puzzle.clone(), work).await?);
            }
        }
        Ok(spreadsheet::csv(&COLUMNS, &rows))
    }

    /// Those with a seat who have `text` in their name, in any case.
    pub async fn entrants(&self, code: &str, caller: &PlayerId, text: &str) -> SiteResult<EntrantList> {
        let (room, text) = (self.hosts_history(code, caller).await?, text.trim().to_lowercase());
        let mut names = self.names_of(room.entrants.clone()).await?;
        names.extend(self.names_by_room(&room.code, names.keys().cloned().collect()).await?);
        let named = room.entrants.iter().filter_map(|player| names.get_key_value(player));
        let found: Vec<_> = named.filter(|(_, name)| name.to_lowercase().contains(&text)).collect();
        let listed = found.iter().take(MOST_ENTRANTS_LISTED).map(|(player, name)| player_name(player, name));
        Ok(EntrantList::builder().total(found.len() as u32).entrants(listed.collect()).build())
    }
}

fn round_player(NamedRun { name, run }: NamedRun) -> RoundPlayer {
    let player = RoundPlayer::builder().id(run.player.to_string()).name(name).kind((&run.kind).into());
    player.status(run.end.into()).rank(run.rank).time_ms(run.end.how.time_ms()).build()
}

fn result_row(round: u32, started: &str, replay: &Replay, NamedRun { name, run }: &NamedRun) -> ResultRow {
    let (summary, kind, time_ms) =
        (summarise(&replay.puzzle, &replay.with_team_moves(run.clone())), replay.terms.kind, run.end.how.time_ms());
    let (stalled_on, stalled_ms) = summary.stall.unzip();
    ResultRow {
        round,
        name: spreadsheet::as_text(name),
        rank: run.rank,
        status: run.end.into(),
        // With its hours and no decimals, which a spreadsheet reads the same way in every language.
        time: time_ms.map(|ms| format!("{}:{:02}:{:02}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60)),
        time_ms,
        right_cells: summary.right,
        empty_cells: replay.puzzle.givens().empty_count(),
        mistakes: summary.mistakes,
        hints: run.hints,
        stalled_on,
        stalled_ms,
        started: started.to_owned(),
        width: kind.width,
        height: kind.height,
        difficulty: kind.difficulty.into(),
        team: run.team,
        kind: (&run.kind).into(),
        player_id: run.player.to_string(),
        round_id: replay.round_id.to_string(),
    }
}
