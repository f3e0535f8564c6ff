//! Finding a player by name.

use binrace_game::records::PlayerId;
use indexmap::IndexSet;

use super::case::{Person, people};
use crate::name;
use crate::site::{Site, SiteResult};
use crate::store::{NameQuery, Store, StoreResult};

const MOST_FOUND: usize = 50;

/// The player with this id, or else those with exactly this name, of whom there may be several.
pub async fn find_one(store: &dyn Store, text: &str) -> StoreResult<Vec<PlayerId>> {
    if !store.players_and_bans(&[text.into()]).await?.is_empty() {
        return Ok(vec![text.into()]);
    }
    let wanted = name::accept(text).unwrap_or_default();
    // All that look alike, or a namesake beyond the limit would be missed.
    let alike = store.players_and_bans(&store.find_players(&NameQuery::whole(&wanted), usize::MAX).await?).await?;
    let named = alike.into_iter().filter(|(player, _)| player.name == wanted);
    Ok(named.map(|(player, _)| player.id).take(MOST_FOUND).collect())
}

impl Site {
    /// The player with this id, or else those in whose name a word begins so. Whole names come first.
    pub async fn search_players(&self, text: &str) -> SiteResult<Vec<Person>> {
        let by_id = people(self.store(), &[text.trim().into()]).await?;
        let Some(query) = NameQuery::start_of_word(text).filter(|_| by_id.is_empty()) else { return Ok(by_id) };
        let found = IndexSet::<_>::from_iter(self.store().find_players(&query, MOST_FOUND).await?);
        Ok(people(self.store(), &Vec::from_iter(found)).await?)
    }
}
