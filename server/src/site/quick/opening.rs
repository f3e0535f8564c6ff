//! Opens the rooms for a batch of waiting players: groups them, and finds each group a puzzle with ghosts.

use std::collections::HashSet;
use std::sync::Arc;

use binrace_game::Opening;
use binrace_game::quick::{self, LANES, Size};
use binrace_game::records::{
    DAY_MS, Flags, Millis, Origin, PoolPlace, PooledPuzzle, PooledRun, Preset, Purpose, PuzzleId, ReplayRun, RoomCode,
    SECOND_MS, SeatKind,
};
use binrace_puzzle::Symmetry;
use futures_util::future::join_all;

use super::Dealt;
use super::queue::{Seeker, Ticket};
use crate::rooms::{document, documents, encode};
use crate::site::{Site, SiteResult};

/// Longer than any race, so a fresh puzzle is in the pool by then if it ever will be.
const POOLED_WITHIN_MS: Millis = 3600 * SECOND_MS;
/// Longer than a puzzle stays in the pool.
const SEEN_KEPT_MS: Millis = 90 * DAY_MS;

/// A pooled puzzle, the runs to race on it, and the times of the lanes that are left.
type Choice<'a> = (&'a PooledPuzzle, Vec<&'a PooledRun>, Vec<Millis>);

impl Site {
    /// `next_slot` is where the next fresh puzzle goes, once that is known.
    pub(super) async fn open_races(&self, size: Size, mut batch: Vec<Ticket>, next_slot: &mut Option<u16>) {
        let pool = match self.pool(size).await {
            Ok(pool) => pool,
            Err(refusal) => return batch.into_iter().for_each(|ticket| drop(ticket.answer.send(Err(refusal.clone())))),
        };
        let newest = pool.iter().max_by_key(|pooled| pooled.first_raced_at);
        let next_slot = next_slot.get_or_insert(newest.map_or(0, |pooled| pooled.slot + 1));
        batch.sort_by_key(|ticket| ticket.seeker.rating);
        let sizes = quick::groups(&Vec::from_iter(batch.iter().map(|ticket| ticket.seeker.rating)));
        let mut tickets = batch.into_iter();
        let races = sizes.into_iter().map(|count| {
            let (group, answers): (Vec<_>, Vec<_>) =
                tickets.by_ref().take(count).map(|ticket| (ticket.seeker, ticket.answer)).unzip();
            let (choice, slot, pool) = (choose(&pool, &group), *next_slot % PooledPuzzle::SLOTS, &pool);
            *next_slot = slot + u16::from(choice.is_none());
            async move {
                let opened = self.open_race(size, group, choice, slot, pool).await;
                answers.into_iter().for_each(|answer| drop(answer.send(opened.clone())));
            }
        });
        join_all(races).await;
    }

    /// Without the runs of players who are erased, banned or held, or who keep their names from strangers.
    async fn pool(&self, size: Size) -> SiteResult<Vec<PooledPuzzle>> {
        let keys: Vec<_> = (0..PooledPuzzle::SLOTS).map(|slot| PooledPuzzle::key(size.width, slot)).collect();
        let mut pool: Vec<PooledPuzzle> = documents(self.store(), &keys).await?;
        pool.retain(|pooled| self.now() < pooled.expires_at());
        let owners: HashSet<_> = pool.iter().flat_map(|pooled| &pooled.runs).map(|run| run.player.clone()).collect();
        let mut owners = self.store().players(&Vec::from_iter(owners)).await?;
        owners.retain(|owner| !owner.flags.intersects(Flags::HELD | Flags::ANONYMOUS));
        let owners: HashSet<_> = owners.into_iter().map(|owner| owner.id).collect();
        pool.iter_mut().for_each(|pooled| pooled.runs.retain(|run| owners.contains(&run.player)));
        Ok(pool)
    }

    async fn open_race(
        &self,
        size: Size,
        group: Vec<Seeker>,
        choice: Option<Choice<'_>>,
        free_slot: u16,
        pool: &[PooledPuzzle],
    ) -> SiteResult<RoomCode> {
        let (place, mut preset, targets) = match choice {
            Some(choice) => self.reuse(size, choice).await?,
            None => {
                let place = PoolPlace { slot: free_slot, puzzle: PuzzleId::random(), symmetry: Symmetry::Identity };
                let puzzle = self.rooms.puzzles.generate(size.kind()).await?;
                (place, Preset::new(puzzle, size.kind(), Origin::Generated), targets(&group))
            }
        };
        let kind = |seeker: &Seeker| if seeker.player.bot { SeatKind::Bot } else { SeatKind::Person };
        preset.racers = group.iter().map(|seeker| (seeker.player.id.clone(), kind(seeker))).collect();
        preset.computers = quick::computers(&targets, expected_ms(&group), rand::random);
        let puzzle = place.puzzle.clone();
        let opening =
            Opening { purpose: Purpose::Quick(place), settings: size.settings(), owner: None, preset: Some(preset) };
        let (code, _) = self.create_anywhere(opening).await?;

        let now = self.now();
        let note = |Seeker { player, dealt: Dealt { mut seen, .. }, .. }| {
            let is_pooled = |id: &PuzzleId| pool.iter().any(|pooled| pooled.id == *id);
            seen.retain(|(id, width, at)| *width != size.width || now - at < POOLED_WITHIN_MS || is_pooled(id));
            seen.push((puzzle.clone(), size.width, now));
            (Dealt::key(&player.id), encode(&Dealt { latest: Some(code.clone()), seen }))
        };
        self.store().put_documents(&Vec::from_iter(group.into_iter().map(note)), Some(now + SEEN_KEPT_MS)).await?;
        Ok(code)
    }

    async fn reuse(
        &self,
        size: Size,
        (pooled, entries, mut targets): Choice<'_>,
    ) -> SiteResult<(PoolPlace, Preset, Vec<Millis>)> {
        let symmetry = Symmetry::ALL[rand::random_range(1..Symmetry::ALL.len())];
        let mut preset = Preset::new(Arc::new(symmetry.puzzle(&pooled.puzzle)), size.kind(), Origin::Reused);
        for entry in entries {
            match document(self.store(), ReplayRun::key(&entry.round_id, &entry.player)).await? {
                Some(run) => {
                    drop(preset.ghosts.insert(entry.player.ghost(), quick::ghost(pooled, entry, run, symmetry)))
                }
                None => targets.push(entry.time_ms),
            }
        }
        Ok((PoolPlace { slot: pooled.slot, puzzle: pooled.id.clone(), symmetry }, preset, targets))
    }
}

fn expected_ms(group: &[Seeker]) -> Millis {
    group.iter().map(|seeker| seeker.expected_ms).sum::<Millis>() / group.len() as Millis
}

fn targets(group: &[Seeker]) -> Vec<Millis> {
    quick::target_times(expected_ms(group), LANES - group.len())
}

/// Among the puzzles that nobody in the group has seen: the one that fills most lanes, and then with the closest times.
fn choose<'a>(pool: &'a [PooledPuzzle], group: &[Seeker]) -> Option<Choice<'a>> {
    let seen: HashSet<_> = group.iter().flat_map(|seeker| &seeker.dealt.seen).map(|(id, ..)| id).collect();
    let is_theirs = |run: &PooledRun| group.iter().any(|seeker| seeker.player.id == run.player);
    let targets = targets(group);
    pool.iter()
        .filter(|pooled| !seen.contains(&pooled.id) && !pooled.runs.iter().any(is_theirs))
        .map(|pooled| (pooled, quick::choose_ghosts(&pooled.runs, &targets)))
        .filter(|(_, (ghosts, ..))| !ghosts.is_empty())
        .min_by(|(_, a), (_, b)| a.1.len().cmp(&b.1.len()).then(a.2.total_cmp(&b.2)))
        .map(|(pooled, (ghosts, left, _))| (pooled, ghosts, left))
}
