//! Players: signing up, authenticating, renaming, recovery links and erasing.

use std::collections::HashMap;

use binrace_game::Reason;
use binrace_game::records::{
    Conduct, Flags, League, Player, PlayerId, RatingHistory, SeatNames, SecretHash, SecretKind,
};
use binrace_protocol::{Identity, PlayerName, Recovery, Refusal};

use super::quick::Dealt;
use super::{Site, SiteResult, history, recent_rooms, reports};
use crate::name;
use crate::rooms::{encode, list_as_held};

pub fn identity(player: Player, token: String) -> Identity {
    Identity::builder()
        .id(player.id.to_string())
        .shown_as(shown_as(&player))
        .held(player.flags.contains(Flags::HELD))
        .name(player.name)
        .token(token)
        .build()
}

/// The name that others see, if the player's own was taken for rude.
pub(super) fn shown_as(player: &Player) -> Option<String> {
    Some(player.shown_name()).filter(|shown| *shown != player.name)
}

/// The name on the boards, if the player keeps their own off them.
pub(super) fn listed_as(player: &Player) -> Option<String> {
    player.flags.contains(Flags::ANONYMOUS).then(|| player.board_name())
}

pub(super) fn player_name(id: &PlayerId, name: &str) -> PlayerName {
    PlayerName::builder().id(id.to_string()).name(name.to_owned()).build()
}

pub(super) fn unknown_token() -> Refusal {
    Reason::UnknownToken.into()
}

impl Site {
    pub async fn sign_up(&self, name: &str, bot: bool) -> SiteResult<Identity> {
        let player = Player {
            id: PlayerId::random(),
            name: name::accept(name)?,
            bot,
            created_at: self.now(),
            flags: Flags::empty(),
        };
        let (token, hash) = SecretHash::draw();
        self.store().create_player(&player, &hash).await?;
        Ok(identity(player, token))
    }

    pub async fn authenticate(&self, token: &str) -> SiteResult<Player> {
        self.store().player_by_secret(SecretKind::Token, &SecretHash::of(token)).await?.ok_or_else(unknown_token)
    }

    pub async fn rename(&self, player: Player, name: &str) -> SiteResult<Player> {
        let name = name::accept(name)?;
        if name == player.name {
            return Ok(player);
        }
        if player.flags.contains(Flags::NAME_FIXED) {
            return Err(Reason::NameFixed.into());
        }
        self.store().rename_player(&player.id, &name).await?;
        let player = Player { name, flags: player.flags - Flags::NAME_CLEARED, ..player };
        self.rooms.player_changed(&player.id, Some(&player.shown_name())).await;
        Ok(player)
    }

    pub async fn set_anonymous(&self, mut player: Player, anonymous: bool) -> SiteResult<Player> {
        if self.store().format() < 2 {
            return Err(Reason::Upgrading.into());
        }
        self.store().set_flags(&player.id, Flags::ANONYMOUS, anonymous).await?;
        player.flags.set(Flags::ANONYMOUS, anonymous);
        Ok(player)
    }

    /// Journals and replays need no change: they hold only ids, and an id with no player is skipped when they are read.
    pub async fn erase(&self, player: &PlayerId) -> SiteResult<()> {
        self.leave_all_leagues(player).await?;
        self.store().erase_player(player).await?;
        self.rooms.player_changed(player, None).await;
        let blanks = [
            (SeatNames::key(player), encode(&SeatNames::default())),
            (League::memberships_key(player), "[]".to_owned()),
            (recent_rooms::key(player), "[]".to_owned()),
            (Conduct::key(player), encode(&Conduct::default())),
            (RatingHistory::key(player), encode(&RatingHistory::default())),
            (Dealt::key(player), encode(&Dealt::default())),
        ];
        // The player is gone either way, and nothing leads to these any more.
        let (store, blanks) = (self.store(), [&blanks[..], &history::blanks(player)].concat());
        let rest = (store.put_documents(&blanks, Some(self.now())), reports::forget(store, player));
        if let Err(error) = tokio::try_join!(rest.0, rest.1, list_as_held(store, player, false)) {
            tracing::warn!(%error, "an erased player's rating and reports are not deleted");
        }
        Ok(())
    }

    pub async fn new_recovery_secret(&self, player: &PlayerId) -> SiteResult<Recovery> {
        let (secret, hash) = SecretHash::draw();
        self.store().add_secret(player, SecretKind::Recovery, &hash).await?;
        Ok(Recovery::builder().secret(secret).build())
    }

    pub async fn recover(&self, secret: &str) -> SiteResult<Identity> {
        let player = self.store().player_by_secret(SecretKind::Recovery, &SecretHash::of(secret)).await?;
        let player = player.ok_or(Reason::UnknownRecovery)?;
        let (token, hash) = SecretHash::draw();
        self.store().add_secret(&player.id, SecretKind::Token, &hash).await?;
        Ok(identity(player, token))
    }

    /// The names that others see. Leaves out the players who have been erased.
    pub(super) async fn names_of(&self, ids: Vec<PlayerId>) -> SiteResult<HashMap<PlayerId, String>> {
        Ok(self
            .store()
            .players(&ids)
            .await?
            .into_iter()
            .map(|player| (player.id.clone(), player.shown_name()))
            .collect())
    }
}
