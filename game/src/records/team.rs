//! What a grid needs when several play on it: who made each move, and whose each digit is.

use binrace_puzzle::{Cell, Grid};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Move, PlayerId};

/// It is kept beside the moves, so that those of a player alone take no more room.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Authors {
    players: IndexSet<PlayerId>,
    /// For each move that the run has kept, an index into `players`.
    of_moves: Vec<u32>,
    /// The same for the last move on each cell, row by row.
    of_cells: Vec<Option<u32>>,
}

impl Authors {
    /// Notes who made the latest move, after which the run keeps `moves_kept`.
    pub fn note(&mut self, author: &PlayerId, grid: &Grid, cell: Cell, moves_kept: usize) {
        let index = self.players.insert_full(author.clone()).0 as u32;
        self.of_moves.resize(moves_kept, index);
        self.of_cells.resize(usize::from(grid.width()) * usize::from(grid.height()), None);
        self.of_cells[place(grid, cell)] = Some(index);
    }

    /// Each cell that a player has filled, with the player.
    pub fn filled<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = (Cell, &'a PlayerId)> {
        let author = |cell| self.players.get_index(self.of_cell(grid, cell)? as usize);
        grid.cells().filter(|&cell| grid.get(cell).is_some()).filter_map(move |cell| Some((cell, author(cell)?)))
    }

    /// `moves` are the run's `replay_moves`. Those that the run did not keep are the last on their cells.
    pub fn replay(&self, team: u8, grid: &Grid, moves: Vec<Move>) -> TeamReplay {
        let unkept = moves.iter().skip(self.of_moves.len()).filter_map(|played| self.of_cell(grid, played.cell));
        let authors = self.of_moves.iter().copied().chain(unkept).collect();
        TeamReplay { team, players: self.players.iter().cloned().collect(), moves, authors }
    }

    fn of_cell(&self, grid: &Grid, cell: Cell) -> Option<u32> {
        *self.of_cells.get(place(grid, cell))?
    }
}

fn place(grid: &Grid, cell: Cell) -> usize {
    usize::from(cell.row) * usize::from(grid.width()) + usize::from(cell.col)
}

/// A team's moves in a closed round, in the order in which the server took them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TeamReplay {
    pub team: u8,
    pub moves: Vec<Move>,
    players: Vec<PlayerId>,
    /// For each move, an index into `players`.
    authors: Vec<u32>,
}

impl TeamReplay {
    pub fn author_of(&self, move_index: usize) -> Option<&PlayerId> {
        self.players.get(*self.authors.get(move_index)? as usize)
    }
}
