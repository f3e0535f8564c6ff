//! Challenges: a closed round's puzzle, played later on one's own clock against its players as ghosts.

use std::collections::HashSet;

use binrace_game::records::{
    Board, ChallengeId, Ghost, Naming, Origin, PlayerId, Preset, Purpose, Replay, RoundId, Settings,
};
use binrace_game::{Opening, Reason, settings};
use binrace_protocol::{self as wire, OwnRoom};

use super::players::player_name;
use super::replays::NamedRun;
use super::{Site, SiteResult};
use crate::rooms::{document, encode, interleavers};
use crate::store::Standing;

const MOST_GHOSTS: usize = 20;

fn key(id: &ChallengeId) -> String {
    format!("challenge:{id}")
}

impl Site {
    pub async fn make_challenge(&self, round: &RoundId, maker: &PlayerId) -> SiteResult<wire::Challenge> {
        let replay = self.closed_round(round, Some(maker)).await?;
        let id = match (replay.purpose.challenge(), replay.terms.origin) {
            (Some(id), _) => return self.challenge(id).await,
            _ if !replay.purpose.policy().makes_challenges => return Err(Reason::NoChallenge.into()),
            (_, Origin::CarriedOn) => return Err(Reason::ChallengeOfCarriedOn.into()),
            _ if replay.terms.teams > 0 => return Err(Reason::NoTeamChallenge.into()),
            _ => ChallengeId::of(round),
        };
        if document::<RoundId>(self.store(), key(&id)).await?.is_none() {
            let mut runs = self.runs_in(round, &replay.shown).await?;
            let beside_another = interleavers(self.store(), replay.shown.clone(), std::slice::from_ref(round)).await?;
            runs.retain(|named| !beside_another.contains(&named.run.player));
            // A board shows players' own names, which would tell whose the ghosts are.
            let is_public = replay.terms.ranked && replay.terms.names == Naming::Own;
            let standings =
                runs.iter().filter(|named| is_public && named.run.credible).filter_map(|NamedRun { run, .. }| {
                    Some(Standing { player: run.player.clone(), value: run.end.how.time_ms()?, reached_at: run.end.at })
                });
            self.store().replace_rows(&Board::challenge(&id), &standings.collect::<Vec<_>>()).await?;
            self.store()
                .put_document_once(&key(&id), &encode(round), Some(replay.expires_at(self.node.retention)))
                .await?;
        }
        self.challenge(&id).await
    }

    /// Those of them that exist.
    pub(super) async fn made_challenges(&self, ids: HashSet<ChallengeId>) -> SiteResult<Vec<ChallengeId>> {
        let found = self.store().documents(&Vec::from_iter(ids.iter().map(key))).await?;
        Ok(ids.into_iter().zip(found).filter_map(|(id, round)| round.map(|_| id)).collect())
    }

    async fn challenged_round(&self, id: &ChallengeId) -> SiteResult<RoundId> {
        let missing = || Reason::NoSuchChallenge.into();
        document(self.store(), key(id)).await?.ok_or_else(missing)
    }

    /// The round, and the runs of its people and bots by rank.
    async fn challenge_round(&self, id: &ChallengeId) -> SiteResult<(Replay, Vec<NamedRun>)> {
        let round = self.challenged_round(id).await?;
        let replay = self.closed_round(&round, None).await?;
        let mut runs = self.runs_in(&round, &replay.shown).await?;
        runs.retain(|named| !named.run.kind.is_scripted());
        self.name_as_on_boards(&replay, &mut runs).await?;
        Ok((replay, runs))
    }

    pub async fn challenge(&self, id: &ChallengeId) -> SiteResult<wire::Challenge> {
        let (replay, runs) = self.challenge_round(id).await?;
        let ghost = |NamedRun { name, run }: &NamedRun| {
            wire::Ghost::builder().player(player_name(&run.player, name)).time_ms(run.end.how.time_ms()).build()
        };
        let challenge = wire::Challenge::builder().id(id.to_string()).terms(replay.terms.into());
        let ahead = runs.iter().filter(|named| !named.run.head_start.is_empty());
        let challenge = challenge.head_starts(ahead.map(|named| named.run.player.to_string()).collect());
        Ok(challenge.ghosts(runs.iter().take(MOST_GHOSTS).map(ghost).collect()).build())
    }

    pub async fn challenge_attempt(&self, id: &ChallengeId, player: &PlayerId) -> SiteResult<wire::Attempt> {
        let round = self.challenged_round(id).await?;
        let has_seen_it = self.run_in(&round, player).await?.is_some();
        self.attempt(player, &key(id), !has_seen_it).await
    }

    pub async fn take_challenge(&self, id: &ChallengeId, player: &PlayerId) -> SiteResult<OwnRoom> {
        let opening = async {
            let (replay, runs) = self.challenge_round(id).await?;
            let has_seen_it = self.run_in(&replay.round_id, player).await?.is_some();
            let purpose = Purpose::Challenge { id: id.clone(), ranked: !has_seen_it };
            let (kind, assists) = (replay.terms.kind, replay.terms.assists);
            let settings = Settings { kind, assists, names: replay.terms.names, ..settings::defaults(&purpose) };
            let ghosts = runs.into_iter().take(MOST_GHOSTS).map(ghost).collect();
            let preset = Preset { ghosts, ..Preset::new(replay.puzzle, kind, Origin::Challenge) };
            Ok(Opening { purpose, settings, owner: Some(player.clone()), preset: Some(preset) })
        };
        let code = self.own_room(player, &key(id), opening).await?;
        Ok(OwnRoom::builder().code(code.to_string()).build())
    }
}

fn ghost(NamedRun { run, .. }: NamedRun) -> (PlayerId, Ghost) {
    (run.player.ghost(), run.into())
}
