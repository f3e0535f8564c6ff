//! Which rows of a board lead to a replay. None does that would give away a puzzle which the reader can still play for
//! a place.

use std::collections::{HashMap, HashSet};

use binrace_game::records::{Board, ChallengeId, PlayerId, Replay, RoundId};
use binrace_protocol::Status;
use futures_util::future::try_join_all;

use super::{Site, SiteResult};
use crate::rooms::documents;
use crate::store::BoardRow;

impl Site {
    /// One for each row.
    pub(super) async fn replay_links(
        &self,
        board: &Board,
        rows: &[&BoardRow],
        reader: Option<&PlayerId>,
    ) -> SiteResult<Vec<Option<RoundId>>> {
        if rows.is_empty() || !board.ranks_single_runs() {
            return Ok(vec![None; rows.len()]);
        }
        let finishes: Vec<_> = rows.iter().map(|row| (row.player.clone(), row.reached_at)).collect();
        let results = self.store().results_at(&finishes).await?;
        // All rows of a daily's board are of one puzzle.
        if let Some(mark) = results.iter().flatten().find_map(|result| result.daily)
            && !self.reader_has_solved(reader, mark.puzzle).await?
        {
            return Ok(vec![None; rows.len()]);
        }
        let keys: HashSet<_> = results.iter().flatten().map(|result| Replay::key(&result.round_id)).collect();
        let mut replays: Vec<Replay> = documents(self.store(), &Vec::from_iter(keys)).await?;
        replays.retain(|replay| self.is_kept(replay));
        let spoilers = self.spoilers(&replays, reader).await?;
        let by_round: HashMap<_, _> = replays.iter().map(|replay| (&replay.round_id, replay)).collect();
        let links = results.into_iter().map(|result| {
            let result = result?;
            let replay = by_round.get(&result.round_id)?;
            let is_shown = replay.shown.contains(&result.player) && !spoilers.contains(&result.round_id);
            (is_shown || reader == Some(&result.player)).then_some(result.round_id)
        });
        Ok(links.collect())
    }

    /// The quick races that the reader was not in, and the rounds of challenges that they have yet to play.
    async fn spoilers(&self, replays: &[Replay], reader: Option<&PlayerId>) -> SiteResult<HashSet<RoundId>> {
        let challenge_of = |replay: &Replay| match replay.purpose.challenge() {
            Some(id) => Some(id.clone()),
            None => replay.purpose.policy().makes_challenges.then(|| ChallengeId::of(&replay.round_id)),
        };
        let made = self.made_challenges(replays.iter().filter_map(challenge_of).collect()).await?;
        let is_open = async |id: ChallengeId| {
            let Some(reader) = reader else { return SiteResult::Ok(Some(id)) };
            let attempt = self.challenge_attempt(&id, reader).await?;
            Ok((attempt.ranked && matches!(attempt.status, Status::Waiting | Status::Racing)).then_some(id))
        };
        let open: HashSet<_> = try_join_all(made.into_iter().map(is_open)).await?.into_iter().flatten().collect();
        let spoils = |replay: &&Replay| {
            replay.purpose.policy().rated && !reader.is_some_and(|reader| replay.shown.contains(reader))
                || challenge_of(replay).is_some_and(|id| open.contains(&id))
        };
        Ok(replays.iter().filter(spoils).map(|replay| replay.round_id.clone()).collect())
    }
}
