//! The racers' grids, for spectators and for those who have finished.

use std::collections::BTreeMap;

use binrace_puzzle::Grid;

use super::{Reader, View};
use crate::connections::Presence;
use crate::io::Entrance;
use crate::records::{PlayerId, Spectators};

/// How much a reader sees of the racers' grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Cells,
    Digits,
}

impl View<'_> {
    /// `None` for a reader who gets no grids: a player who has not finished, or anyone before the start.
    pub fn sight_of(self, reader: Reader) -> Option<Sight> {
        let round = self.record().revealed_round()?;
        let on_show = |entrance| entrance == Entrance::WatchCode && round.terms.spectators == Spectators::Digits;
        let digits = match reader {
            Reader::Channel(entrance) => on_show(entrance),
            Reader::Direct(connection) => match (round.runs.get(&connection.player), &connection.presence) {
                (Some(run), _) if run.time_ms().is_some() => true,
                (None, Presence::Seat { .. }) if self.record().sits_out(&connection.player) => false,
                (_, Presence::Seat { .. }) => return None,
                (run, Presence::Watching(entrance)) => on_show(*entrance) && run.is_none_or(|run| run.end.is_some()),
            },
        };
        Some(if digits { Sight::Digits } else { Sight::Cells })
    }

    pub fn grids<'p>(self, players: impl Iterator<Item = &'p PlayerId>, sight: Sight) -> BTreeMap<String, Vec<String>> {
        let Some(round) = self.record().revealed_round() else { return BTreeMap::new() };
        let rows = |grid: &Grid| match sight {
            Sight::Digits => grid.rows(),
            Sight::Cells => masked(grid, round.puzzle.givens()),
        };
        players.filter_map(|player| Some((player.to_string(), rows(&round.runs.get(player)?.grid)))).collect()
    }
}

fn masked(grid: &Grid, givens: &Grid) -> Vec<String> {
    let mask = |(shown, given)| if shown != '.' && given == '.' { '#' } else { given };
    let mask_row = |(row, givens): (&String, String)| row.chars().zip(givens.chars()).map(mask).collect();
    grid.rows().iter().zip(givens.rows()).map(mask_row).collect()
}
