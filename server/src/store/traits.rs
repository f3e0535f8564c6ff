//! What a server asks of a store. The tests in `contract/` hold both stores to it.

use async_trait::async_trait;
use binrace_game::records::{
    Board, Claim, Flags, GameResult, Millis, Player, PlayerId, ProfileRow, RoomCode, SecretHash, SecretKind, WatchCode,
};

use super::StoreResult;

#[async_trait]
pub trait Maintenance {
    /// The store's clock. It writes nothing, so a full store still answers.
    async fn now(&self) -> StoreResult<Millis>;

    /// Makes a small durable write.
    async fn check_writable(&self) -> StoreResult<()>;

    /// The stored format in force, as last read. It costs no call.
    fn format(&self) -> u32;

    /// Brings the store to `FORMAT_VERSION`, or as far as the oldest running node allows. It is safe to interrupt, and
    /// costs nothing once done.
    async fn migrate(&self) -> StoreResult<()>;

    /// Deletes the documents, listings and notices that have expired. Nothing expires by the store's own clock.
    async fn sweep(&self, now: Millis) -> StoreResult<()>;
}

/// How many rooms `remember_room` keeps for a player.
pub const REMEMBERED_ROOMS: usize = 100;

#[async_trait]
pub trait Players {
    async fn create_player(&self, player: &Player, token: &SecretHash) -> StoreResult<()>;

    /// Revokes the oldest beyond `SecretKind::kept`. Does nothing for an erased player.
    async fn add_secret(&self, player: &PlayerId, kind: SecretKind, secret: &SecretHash) -> StoreResult<()>;

    async fn player_by_secret(&self, kind: SecretKind, secret: &SecretHash) -> StoreResult<Option<Player>>;

    /// Those that exist, in the order asked.
    async fn players(&self, ids: &[PlayerId]) -> StoreResult<Vec<Player>>;

    /// Takes off `Flags::NAME_CLEARED`, and posts `Notice::Player` in the same step. Does nothing for an erased player.
    async fn rename_player(&self, player: &PlayerId, name: &str) -> StoreResult<()>;

    /// Sets or clears these flags and leaves the others. Ranks follow `Flags::HELD` in the same step, and
    /// `Flags::NAME_CLEARED` posts `Notice::Player`. It needs format 2, and does nothing for an erased player.
    async fn set_flags(&self, player: &PlayerId, flags: Flags, on: bool) -> StoreResult<()>;

    /// Removes the player with their secrets, results, remembered rooms and every row on a board, and posts
    /// `Notice::Player` in the same step.
    async fn erase_player(&self, player: &PlayerId) -> StoreResult<()>;

    /// Notes a room that the player may want to find from another device. Does nothing for an erased player.
    async fn remember_room(&self, player: &PlayerId, code: &RoomCode) -> StoreResult<()>;

    async fn forget_room(&self, player: &PlayerId, code: &RoomCode) -> StoreResult<()>;

    /// The latest first, each once.
    async fn remembered_rooms(&self, player: &PlayerId) -> StoreResult<Vec<RoomCode>>;
}

/// A room as stored: a snapshot, and the batches of events written since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Journal {
    pub snapshot: String,
    pub batches: Vec<String>,
    /// What the next write must expect. It is 0 for a new room.
    pub position: u64,
}

#[derive(Clone, Debug)]
pub enum JournalWrite {
    /// Needs the journal to stand exactly at the expected position.
    Batch(String),
    /// Replaces the snapshot and drops the batches. The journal may stand anywhere up to the expected position.
    Snapshot(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// The journal now stands past the expected position. If it already did, nothing changed.
    Done,
    /// The journal stands before the expected position: earlier writes were lost. Nothing changed.
    TailMissing,
    /// The room is under another claim, or gone. Nothing changed.
    Fenced,
}

#[async_trait]
pub trait Journals {
    /// False, with nothing changed or left behind, when either code is another room's. A repeat with the same two
    /// codes changes nothing and is true.
    async fn create_room(&self, code: &RoomCode, watch_code: &WatchCode, snapshot: &str) -> StoreResult<bool>;

    async fn room_behind(&self, watch_code: &WatchCode) -> StoreResult<Option<RoomCode>>;

    /// Reads without disturbing whoever runs the room.
    async fn read_journal(&self, code: &RoomCode) -> StoreResult<Option<Journal>>;

    /// Reads, and in the same step puts `claim` in the place of `held`, which fences every earlier claim. `None`, with
    /// nothing changed, when the room is gone or under a claim that is neither of the two.
    async fn claim_journal(&self, code: &RoomCode, held: Option<&Claim>, claim: &Claim)
    -> StoreResult<Option<Journal>>;

    /// On success the journal stands at `expected + 1`.
    async fn write_journal(
        &self,
        code: &RoomCode,
        claim: &Claim,
        expected: u64,
        write: &JournalWrite,
    ) -> StoreResult<Written>;

    /// Batches are best written at multiples of this, together with other rooms'.
    fn batch_step_ms(&self) -> Millis;

    async fn delete_room(&self, code: &RoomCode, watch_code: &WatchCode) -> StoreResult<()>;
}

/// When each room must next be woken, even with nobody in it.
#[async_trait]
pub trait Agenda {
    /// Replaces the room's entry. `None` removes it.
    async fn schedule(&self, code: &RoomCode, at: Option<Millis>) -> StoreResult<()>;

    /// The rooms due at or before `now`, earliest first. They stay due until they are scheduled anew.
    async fn due(&self, now: Millis, limit: usize) -> StoreResult<Vec<RoomCode>>;
}

/// The public rooms.
#[async_trait]
pub trait Listings {
    /// Replaces the room's listing, which shows until just before `until`.
    async fn list_room(&self, code: &RoomCode, listing: &str, until: Millis) -> StoreResult<()>;

    async fn unlist_room(&self, code: &RoomCode) -> StoreResult<()>;

    /// The latest `until` first.
    async fn listings(&self, now: Millis, limit: usize) -> StoreResult<Vec<String>>;
}

#[derive(Clone, Debug, Default)]
pub struct PageRequest {
    pub offset: u64,
    pub limit: usize,
    pub reader: Option<PlayerId>,
    /// Ranks and counts only these players, of whom there are at most some tens of thousands.
    pub among: Option<Vec<PlayerId>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardRow {
    /// The row's place in the list, from 1.
    pub rank: u64,
    pub player: PlayerId,
    pub name: String,
    pub flags: Flags,
    pub value: i64,
    pub reached_at: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub total: u64,
    pub rows: Vec<BoardRow>,
    pub reader: Option<BoardRow>,
}

/// One player's row, as `replace_rows` writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub player: PlayerId,
    pub value: i64,
    pub reached_at: Millis,
}

/// A player's results have not changed for as long as this stays the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct HistorySize {
    pub results: u64,
    pub struck: u64,
}

/// A player has one row on a board. Of equal values the one reached earlier ranks first, and then the lower id.
#[async_trait]
pub trait Boards {
    /// Writes each result with its scores in one step. Skips one whose player is erased, or already has a result under
    /// its key. A score that changes a row marks it as reached at `finished_at`; a sum keeps its latest.
    async fn record_results(&self, results: &[GameResult]) -> StoreResult<()>;

    /// Sets each player's row outright, and leaves other rows alone. Skips the erased. There may be 10,000.
    async fn replace_rows(&self, board: &Board, standings: &[Standing]) -> StoreResult<()>;

    /// Takes these players off one board.
    async fn remove_rows(&self, board: &Board, players: &[PlayerId]) -> StoreResult<()>;

    async fn page(&self, board: &Board, request: &PageRequest) -> StoreResult<Page>;

    /// The row that a held player would have on the board. `None` for one who is not held.
    async fn held_row(&self, board: &Board, player: &PlayerId) -> StoreResult<Option<Standing>>;

    /// For each player and instant, the result that they finished then, if they have one.
    async fn results_at(&self, finishes: &[(PlayerId, Millis)]) -> StoreResult<Vec<Option<GameResult>>>;

    /// For each player and `GameResult::key`, the result if there is one, in the order asked. There may be thousands.
    async fn results_under(&self, keys: &[(PlayerId, String)]) -> StoreResult<Vec<GameResult>>;

    /// The player's row on each of these boards that they have one on, sorted by board.
    async fn rows_on(&self, player: &PlayerId, boards: &[Board]) -> StoreResult<Vec<ProfileRow>>;

    /// The latest `finished_at` first.
    async fn recent_results(&self, player: &PlayerId, limit: usize) -> StoreResult<Vec<GameResult>>;

    /// The size of the player's history, and as many of the latest results as it has more than `known`, the latest
    /// first. It gives none if they are more than `limit`.
    async fn results_beyond(
        &self,
        player: &PlayerId,
        known: u64,
        limit: usize,
    ) -> StoreResult<(HistorySize, Vec<GameResult>)>;
}

/// Text under a key: replays, the daily puzzles, challenges, tournaments.
#[async_trait]
pub trait Documents {
    /// Replaces each. They are gone some time after `expires_at`. There may be 10,000, and they need not land together.
    async fn put_documents(&self, documents: &[(String, String)], expires_at: Option<Millis>) -> StoreResult<()>;

    /// The first writer wins: returns what the key holds afterwards.
    async fn put_document_once(&self, key: &str, text: &str, expires_at: Option<Millis>) -> StoreResult<String>;

    /// Writes `text` only if the key holds `expected`, or `text` already. Returns whether it holds `text` now.
    async fn swap_document(
        &self,
        key: &str,
        expected: Option<&str>,
        text: &str,
        expires_at: Option<Millis>,
    ) -> StoreResult<bool>;

    /// One answer for each key, in order.
    async fn documents(&self, keys: &[String]) -> StoreResult<Vec<Option<String>>>;
}

/// Named sets of instants, such as the starts of one series of tournaments.
#[async_trait]
pub trait Timelines {
    async fn mark_timeline(&self, timeline: &str, at: Millis) -> StoreResult<()>;

    /// The instants strictly before `before`, the latest first.
    async fn timeline(&self, timeline: &str, before: Millis, limit: usize) -> StoreResult<Vec<Millis>>;
}
