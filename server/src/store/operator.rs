//! What both stores do for an operator: moderation, and backups.

use async_trait::async_trait;
use binrace_game::records::{Board, Entry, Player, PlayerId, Profile};
use tokio::sync::mpsc;

use super::{NameQuery, Store, StoreResult};

pub trait OperatedStore: Store + Archive {}

pub const NEW_NAMES: usize = 200;

#[async_trait]
pub trait Moderation {
    /// Also of a banned player.
    async fn profile(&self, player: &PlayerId) -> StoreResult<Option<Profile>>;

    /// Removes the result under `key`, and works out the rows that it fed from the player's other results. Where no
    /// result has that key, removes the player's row from the board that has it. Neither can be written again.
    async fn strike(&self, player: &PlayerId, key: &str) -> StoreResult<()>;

    /// A server sees a banned player as erased. All that is theirs is kept, so that the ban can be lifted.
    async fn set_banned(&self, player: &PlayerId, banned: bool) -> StoreResult<()>;

    /// Those who signed up or were renamed last, the latest first. It keeps `NEW_NAMES`, and backups leave it out.
    async fn newly_named(&self, limit: usize) -> StoreResult<Vec<PlayerId>>;

    /// The banned too, in the order of their terms, and once for each that matches. A store of format 1 has no index,
    /// so it reads every player, and gives them in no order.
    async fn find_players(&self, query: &NameQuery, limit: usize) -> StoreResult<Vec<PlayerId>>;

    /// The boards of the tournaments in which the player has a row, the latest first. It needs format 2.
    async fn latest_tournaments(&self, player: &PlayerId, limit: usize) -> StoreResult<Vec<Board>>;

    /// Those that exist, in the order asked, each with whether they are banned.
    async fn players_and_bans(&self, ids: &[PlayerId]) -> StoreResult<Vec<(Player, bool)>>;
}

#[async_trait]
pub trait Archive {
    /// Sends all that the store holds, or fails. It stops early if nobody listens. An entry may come twice.
    async fn export(&self, entries: mpsc::Sender<Entry>) -> StoreResult<()>;

    /// Of two `Due` entries for a room the earlier is kept. Of any other two for one thing, the first.
    async fn import(&self, entries: Vec<Entry>) -> StoreResult<()>;

    /// As `Maintenance::format`, but read anew.
    async fn read_format(&self) -> StoreResult<u32>;

    /// The digest of the file that is partly restored.
    async fn unfinished_restore(&self) -> StoreResult<Option<String>>;

    async fn set_unfinished_restore(&self, digest: Option<&str>) -> StoreResult<()>;
}
