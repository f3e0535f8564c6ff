//! Puzzles for the page that prints worksheets. Nothing of them is stored.

use binrace_game::records::Purpose;
use binrace_game::{Reason, settings};
use binrace_protocol::{SettingsChange, Worksheet, WorksheetChoice, WorksheetPuzzle};
use binrace_puzzle::Puzzle;

use super::{Site, SiteResult};
use crate::picture;

const USUAL_COUNT: u32 = 6;
const MOST_PUZZLES: u32 = 36;

impl Site {
    pub async fn worksheet(&self, choice: WorksheetChoice) -> SiteResult<Worksheet> {
        let count = choice.count.unwrap_or(USUAL_COUNT);
        if !(1..=MOST_PUZZLES).contains(&count) {
            return Err(Reason::WorksheetCount { most: MOST_PUZZLES, count }.into());
        }
        let change = choice.settings.as_ref().map_or(Ok(SettingsChange::default()), settings::read)?;
        let kind = settings::merge(&settings::defaults(&Purpose::Solo), &change, &Purpose::Solo, self.now())?.kind;
        let printable = move |puzzle: &Puzzle| {
            let printable = WorksheetPuzzle::builder().puzzle(puzzle.into()).difficulty(kind.difficulty.into());
            let printable = printable.solution(puzzle.solution().reveal().rows());
            printable.puzzle_svg(picture::of_puzzle(puzzle)).solution_svg(picture::of_solution(puzzle)).build()
        };
        // One at a time, so that the puzzles of races get their turn in between.
        let (pool, mut puzzles) = (&self.rooms.puzzles, Vec::new());
        for _ in 0..count {
            puzzles.push(pool.study(pool.generate(kind).await?, printable).await?);
        }
        Ok(Worksheet::builder().puzzles(puzzles).build())
    }
}
