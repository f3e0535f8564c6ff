//! The arithmetic of quick races: who races whom, which ghosts fill the lanes, and what the outcome does to ratings.

mod grouping;
mod pool;
mod rating;
mod rivals;

pub use grouping::groups;
pub use pool::{add_runs, ghost};
pub use rating::{expected_ms, ranking, rate};
pub use rivals::{choose_ghosts, computers, target_times};

use crate::records::{Millis, Purpose, PuzzleKind, SECOND_MS, Settings, Spectators};

pub const LANES: usize = 4;

/// A size that quick races are held at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u8,
    /// The time of a player with the starting rating.
    par_ms: Millis,
}

impl Size {
    pub const ALL: [Self; 3] = [
        Self { width: 6, par_ms: 45 * SECOND_MS },
        Self { width: 8, par_ms: 150 * SECOND_MS },
        Self { width: 10, par_ms: 360 * SECOND_MS },
    ];

    pub fn of(width: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|size| u32::from(size.width) == width)
    }

    pub fn kind(self) -> PuzzleKind {
        PuzzleKind::usual(self.width, self.width).expect("each of the sizes has puzzles")
    }

    pub fn settings(self) -> Settings {
        let par_s = (self.par_ms / SECOND_MS) as u32;
        Settings {
            kind: self.kind(),
            assists: false,
            spectators: Spectators::None,
            public: false,
            locked: true,
            handicap: false,
            countdown_s: 3,
            finish_window_s: 60 + par_s,
            time_limit_s: Some(420 + 4 * par_s),
            ..crate::settings::defaults(&Purpose::Race)
        }
    }
}
