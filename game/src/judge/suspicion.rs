//! How evidence adds up. It is a CUSUM: each run adds its weight less an allowance, and the sum never falls below zero.

use crate::records::{Beat, Conduct, Evidence, JudgedRun, Suspicion};

const HOLD_FROM: f32 = 7.0;
/// However long a script has played, about ten clean 10×10 runs end its hold.
const HIGHEST: f32 = 10.0;
/// What a 10×10 run may show and still count as clean. A smaller puzzle shows less, so it clears less.
const ALLOWANCE: f32 = 1.0;
const CELLS_FOR_ALLOWANCE: f32 = 70.0;

const UNFORCED: f32 = 0.35;
/// On top of `UNFORCED`.
const FAR: f32 = 0.35;
const WRONG_GUESS: f32 = -2.0;
const LEAST_FROM_GUESSES: f32 = -3.0;

/// A beat this steady has the full weight, and one with a spread of `PERSON` or more has none.
const MACHINE: f32 = 0.08;
const PERSON: f32 = 0.28;
const STEADY_BEAT: f32 = 8.5;
const WAITS_FOR_FULL_WEIGHT: f32 = 50.0;
/// Whoever takes this much longer over hard steps is thinking, however steady they are otherwise.
const THINKING: f32 = 1.6;
const BURST: f32 = 4.0;

const RUNS_KEPT: usize = 30;
const RELEASED_KEPT: usize = 200;

impl Beat {
    fn weight(self) -> f32 {
        if self.slowdown.is_some_and(|slowdown| slowdown >= THINKING) {
            return 0.0;
        }
        // A few waits can be steady by chance.
        let share = (f32::from(self.waits) / WAITS_FOR_FULL_WEIGHT).min(1.0);
        let person = PERSON * share.sqrt();
        STEADY_BEAT * share * ((person - self.spread) / (person - MACHINE)).clamp(0.0, 1.0)
    }
}

impl Evidence {
    /// What it adds to suspicion. It is negative for a clean run.
    pub fn weight(&self) -> f32 {
        let [unforced, far, wrong] = [self.unforced, self.far, self.wrong_guesses].map(f32::from);
        let guesses = (UNFORCED * unforced + FAR * far + WRONG_GUESS * wrong).max(LEAST_FROM_GUESSES);
        let timing = self.beat.map_or(0.0, Beat::weight) + if self.burst { BURST } else { 0.0 };
        guesses + timing - ALLOWANCE * (f32::from(self.cells) / CELLS_FOR_ALLOWANCE).min(1.0)
    }
}

impl Suspicion {
    fn after(self, run: &JudgedRun) -> Self {
        let level = (self.level + run.evidence.weight()).clamp(0.0, HIGHEST);
        Self { level, held: level >= HOLD_FROM || self.held && level > 0.0 }
    }
}

impl Conduct {
    pub fn suspicion(&self) -> Suspicion {
        self.runs.iter().filter(|run| !self.released.contains(&run.key)).fold(self.earlier, Suspicion::after)
    }

    /// Does nothing for a run that it has already.
    pub fn add(&mut self, key: String, evidence: Evidence) {
        if self.runs.iter().any(|run| run.key == key) {
            return;
        }
        self.runs.push(JudgedRun { key, evidence });
        let Suspicion { level, held } = self.suspicion();
        self.was_ever_held |= held;
        if level == 0.0 {
            (self.earlier, self.runs) = Default::default();
        } else if self.runs.len() > RUNS_KEPT {
            let oldest = self.runs.remove(0);
            if !self.released.contains(&oldest.key) {
                self.earlier = self.earlier.after(&oldest);
            }
        }
    }

    /// The run takes its ranks, and no longer counts as evidence.
    pub fn release(&mut self, key: &str) {
        if !self.released.iter().any(|released| released == key) {
            self.released.push(key.to_owned());
            self.released.drain(..self.released.len().saturating_sub(RELEASED_KEPT));
        }
    }

    /// Ends a hold. Later runs are judged afresh.
    pub fn release_all(&mut self) {
        (self.earlier, self.runs) = Default::default();
    }
}
