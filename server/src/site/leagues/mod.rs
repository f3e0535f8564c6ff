//! Leagues: founding, joining and managing them. `tables` reads how one stands.
//!
//! A league is one document. Its code and each member's list only lead to it, so they are written first, and a
//! failure between the writes leaves nothing that a reader believes.

mod tables;

use binrace_game::Reason;
use binrace_game::league::MOST_LEAGUES;
use binrace_game::records::{DAY_MS, League, LeagueCode, LeagueHistory, LeagueId, Millis, PlayerId};
use binrace_game::to_wire::stored_daily_kind;
use binrace_protocol::{LeagueChange, LeagueSummary, NewLeague};

use super::turns::Turns;
use super::{Site, SiteResult};
use crate::name;
use crate::rooms::{document, encode, leagues, update_document};

const MOST_NAME_CHARACTERS: usize = 40;
/// For so long, an old link still takes members to their league.
const OLD_LINK_KEPT_MS: Millis = 365 * DAY_MS;

/// A crowd that joins at once takes turns on each node, or nearly every write would have to be tried again.
static TURNS: Turns<64> = Turns::new();

fn summary(league: &League) -> LeagueSummary {
    let summary = LeagueSummary::builder().code(league.code.to_string()).name(league.name.clone());
    summary.kind(league.kind.into()).member_count(league.members.len() as u32).build()
}

fn code_from(text: &str) -> LeagueCode {
    text.to_ascii_lowercase().as_str().into()
}

impl Site {
    pub async fn found_league(&self, owner: &PlayerId, request: NewLeague) -> SiteResult<LeagueSummary> {
        let name = name::accept_up_to(MOST_NAME_CHARACTERS, &request.name)?;
        let league = League::found(name, stored_daily_kind(request.kind), owner.clone(), self.today());
        self.list_membership(owner, &league.id).await?;
        self.point_code(&league.code, &league.id, None).await?;
        self.store().put_documents(&[(League::key(&league.id), encode(&league))], None).await?;
        Ok(summary(&league))
    }

    pub async fn league_invite(&self, code: &str) -> SiteResult<LeagueSummary> {
        Ok(summary(&self.league_at(code, None).await?))
    }

    pub async fn leagues_of(&self, player: &PlayerId) -> SiteResult<Vec<LeagueSummary>> {
        Ok(leagues::of_player(self.store(), player).await?.iter().map(summary).collect())
    }

    pub async fn join_league(&self, code: &str, player: &PlayerId) -> SiteResult<LeagueSummary> {
        let (id, code, today) = (self.league_at(code, Some(player)).await?.id, code_from(code), self.today());
        self.list_membership(player, &id).await?;
        self.change_league(&id, |league| league.join(player, &code, today)).await.map(|league| summary(&league))
    }

    /// A member may leave, and the owner may remove another.
    pub async fn remove_member(&self, code: &str, caller: &PlayerId, member: &PlayerId) -> SiteResult<()> {
        if caller == member {
            return self.leave_league(&self.league_at(code, Some(caller)).await?.id, caller).await;
        }
        let remove = |league: &mut League| {
            league.remove(member);
            Ok(())
        };
        self.change_league(&self.owned_league(code, caller).await?.id, remove).await.map(drop)
    }

    pub async fn edit_league(&self, code: &str, caller: &PlayerId, change: LeagueChange) -> SiteResult<LeagueSummary> {
        let id = self.owned_league(code, caller).await?.id;
        let name = change.name.map(|name| name::accept_up_to(MOST_NAME_CHARACTERS, &name)).transpose()?;
        let edit = |league: &mut League| {
            change.owner.iter().try_for_each(|owner| league.hand_over(&owner.as_str().into()))?;
            name.iter().for_each(|name| league.name.clone_from(name));
            Ok(())
        };
        self.change_league(&id, edit).await.map(|league| summary(&league))
    }

    pub async fn change_league_link(&self, code: &str, caller: &PlayerId) -> SiteResult<LeagueSummary> {
        let (before, code) = (self.owned_league(code, caller).await?, LeagueCode::random());
        self.point_code(&code, &before.id, None).await?;
        let change = |league: &mut League| {
            league.change_link(code.clone());
            Ok(())
        };
        let league = self.change_league(&before.id, change).await?;
        // The old link is shut either way.
        let _ = self.point_code(&before.code, &before.id, Some(self.now() + OLD_LINK_KEPT_MS)).await;
        Ok(summary(&league))
    }

    pub(super) async fn leave_all_leagues(&self, player: &PlayerId) -> SiteResult<()> {
        for league in leagues::of_player(self.store(), player).await? {
            self.leave_league(&league.id, player).await?;
        }
        Ok(())
    }

    /// A league ends with its last member.
    async fn leave_league(&self, id: &LeagueId, member: &PlayerId) -> SiteResult<()> {
        let leave = |league: &mut League| {
            league.leave(member);
            Ok(())
        };
        let league = self.change_league(id, leave).await?;
        if league.members.is_empty() {
            let keys = [League::code_key(&league.code), LeagueHistory::key(id), League::key(id)];
            self.store().put_documents(&keys.map(|key| (key, "null".to_owned())), Some(self.now())).await?;
        }
        Ok(())
    }

    /// An old code finds the league for its members only.
    async fn league_at(&self, code: &str, reader: Option<&PlayerId>) -> SiteResult<League> {
        let code = code_from(code);
        let id: Option<LeagueId> = document(self.store(), League::code_key(&code)).await?.flatten();
        let league = leagues::read(self.store(), id.as_slice()).await?.pop();
        let admits = |league: &League| league.code == code || reader.is_some_and(|reader| league.has(reader));
        Ok(league.filter(admits).ok_or(Reason::NoSuchLeague)?)
    }

    /// While the owner is banned, the next member stands in.
    async fn owned_league(&self, code: &str, caller: &PlayerId) -> SiteResult<League> {
        let league = self.league_at(code, Some(caller)).await?;
        let is_owner = league.has(caller) && self.names_of(league.ahead_of(caller)).await?.is_empty();
        Ok(is_owner.then_some(league).ok_or(Reason::NotLeagueOwner)?)
    }

    async fn change_league(
        &self,
        id: &LeagueId,
        change: impl Fn(&mut League) -> Result<(), Reason>,
    ) -> SiteResult<League> {
        let _turn = TURNS.take(id.as_str()).await;
        let change = |league: &mut Option<League>| {
            let league = league.as_mut().ok_or(Reason::NoSuchLeague)?;
            change(league).map(|()| league.clone())
        };
        Ok(update_document(self.store(), League::key(id), None, change).await??)
    }

    async fn point_code(&self, code: &LeagueCode, id: &LeagueId, expires_at: Option<Millis>) -> SiteResult<()> {
        Ok(self.store().put_documents(&[(League::code_key(code), encode(id))], expires_at).await?)
    }

    /// The list keeps the leagues that the player has left until it is full.
    async fn list_membership(&self, player: &PlayerId, id: &LeagueId) -> SiteResult<()> {
        let key = League::memberships_key(player);
        let mut left: Vec<LeagueId> = document(self.store(), key.clone()).await?.unwrap_or_default();
        let listed = leagues::read(self.store(), &left).await?;
        left.retain(|id| !listed.iter().any(|league| league.id == *id && league.has(player)));
        let add = |ids: &mut Vec<LeagueId>| {
            if !ids.contains(id) {
                if ids.len() >= MOST_LEAGUES {
                    ids.retain(|id| !left.contains(id));
                }
                if ids.len() >= MOST_LEAGUES {
                    return Err(Reason::TooManyLeagues { most: MOST_LEAGUES });
                }
                ids.push(id.clone());
            }
            Ok(())
        };
        Ok(update_document(self.store(), key, None, add).await??)
    }
}
