//! Generates and judges puzzles off the async threads, in bounded queues.

use std::sync::Arc;
use std::time::{Duration, Instant};

use binrace_game::records::{Origin, Preset, PuzzleKind, RoundId};
use binrace_game::{Deal, Order, Reason, Room, Source};
use binrace_protocol::Refusal;
use binrace_puzzle::{Difficulty, Puzzle, Variant};
use tokio::sync::Semaphore;

use crate::metrics::METRICS;

const MOST_QUEUED: usize = 1024;
const JUDGING_TIME: Duration = Duration::from_secs(2);
/// Up to here a puzzle is made in about a millisecond.
const QUICK_CELLS: usize = 14 * 14;

pub struct PuzzlePool {
    quick: WorkQueue,
    /// Separate, so that large and pasted puzzles never hold up the start of an ordinary race.
    slow: WorkQueue,
}

struct WorkQueue {
    places: Semaphore,
    workers: Arc<Semaphore>,
}

impl WorkQueue {
    fn new(workers: usize) -> Self {
        Self { places: Semaphore::new(MOST_QUEUED), workers: Arc::new(Semaphore::new(workers)) }
    }

    async fn work<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
        let _queued = self.places.try_acquire().map_err(|_| Reason::BusyWithPuzzles)?;
        // The job holds the permit, since it runs on even if whoever asked has gone.
        let worker = self.workers.clone().acquire_owned().await.map_err(|_| Reason::BusyWithPuzzles)?;
        let done = tokio::task::spawn_blocking(move || (job(), worker).0).await;
        done.map_err(|_| Reason::PuzzleFailed.into())
    }
}

impl PuzzlePool {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { quick: WorkQueue::new(cores), slow: WorkQueue::new(cores.div_ceil(2)) }
    }

    fn queue_for(&self, width: u8, height: u8) -> &WorkQueue {
        if usize::from(width) * usize::from(height) <= QUICK_CELLS { &self.quick } else { &self.slow }
    }

    /// Runs the solver's work on a known puzzle.
    pub async fn study<T: Send + 'static>(
        &self,
        puzzle: Arc<Puzzle>,
        job: impl FnOnce(&Puzzle) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.queue_for(puzzle.givens().width(), puzzle.givens().height()).work(move || job(&puzzle)).await
    }

    /// The seed is drawn at random and kept nowhere.
    pub async fn generate(&self, kind: PuzzleKind) -> Result<Arc<Puzzle>, Refusal> {
        let recipe = kind.recipe().map_err(Reason::from)?;
        self.queue_for(kind.width, kind.height).work(move || Arc::new(recipe.generate(rand::random()))).await
    }

    pub(super) async fn deal(&self, order: Order) -> Result<Deal, Refusal> {
        let puzzle = match order.source {
            Source::Fresh(kind) => self.generate(kind).await?,
            Source::Known(puzzle) => puzzle,
        };
        let steps = if order.wants_path { self.study(puzzle.clone(), Puzzle::steps).await? } else { Vec::new() };
        let path = steps.iter().map(|step| (step.cell, step.technique)).collect();
        METRICS.rounds.inc();
        tracing::debug!(width = puzzle.givens().width(), height = puzzle.givens().height(), "a round was dealt");
        Ok(Deal { round_id: RoundId::random(), puzzle, path, luck: rand::random(), ghosts: Vec::new() })
    }

    /// Reads a pasted puzzle, and proves that it has one solution.
    pub async fn judge(&self, text: String, variant: Option<Variant>) -> Result<Preset, Refusal> {
        let judge = move || {
            let began = Instant::now();
            let puzzle = binrace_puzzle::read_one(&text, variant, &mut || began.elapsed() < JUDGING_TIME)
                .map_err(Reason::from)?;
            let variant = match (puzzle.signs().is_empty(), puzzle.unique_lines()) {
                (false, _) => Variant::Signs,
                (true, true) => Variant::Classic,
                (true, false) => Variant::Repeats,
            };
            let givens = puzzle.givens();
            let kind = PuzzleKind {
                width: givens.width(),
                height: givens.height(),
                difficulty: puzzle.grade(),
                variant,
                technique: None,
            };
            Ok(Preset::new(Arc::new(puzzle), kind, Origin::Pasted))
        };
        self.slow.work(judge).await?
    }
}

/// What to charge for generating the next round's puzzle, or all of a tournament's.
pub fn next_puzzles_cost_ms(room: &Room) -> u32 {
    let settings = &room.record().settings;
    match &settings.schedule {
        Some(schedule) => schedule.rounds.iter().map(|plan| cost_ms(plan.kind)).sum(),
        None => cost_ms(settings.kind),
    }
}

/// A rough estimate, on the high side.
fn cost_ms(kind: PuzzleKind) -> u32 {
    let cells = u32::from(kind.width) * u32::from(kind.height);
    let signs = if kind.variant == Variant::Signs { 6 } else { 1 };
    let minimal = if kind.difficulty == Difficulty::Expert { 4 } else { 1 };
    let search = if kind.technique.is_some() { 50 } else { 1 };
    search + cells * signs * minimal / 300
}
