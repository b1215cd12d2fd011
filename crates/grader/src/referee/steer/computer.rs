//! What has been seen of a program's computer player.

use std::collections::HashMap;

use tictactoe_core::{Cell, Game};

#[derive(Debug, Default)]
pub(in crate::referee) struct Computer {
    /// Its first reply to each position that offered a choice.
    replies: HashMap<Game, Cell>,
    /// How often a position came again and got that reply again.
    repeats: usize,
    varies: bool,
    picked: [bool; 9],
    /// On how many of its turns each cell was free.
    chances: [usize; 9],
    /// Set once it is known to be faulty; steering then goes by what it has been seen to do.
    pub distrusted: bool,
}

impl Computer {
    /// A fair computer passes over a free cell this many times with a chance below (8/9)^160.
    pub const ENOUGH_TURNS: usize = 160;

    pub fn saw(&mut self, game: Game, cell: Cell) {
        self.picked[cell.index()] = true;
        game.board().empty_cells().for_each(|free| self.chances[free.index()] += 1);
        if game.board().empty_cells().count() > 1 {
            match self.replies.get(&game) {
                Some(&first) if first == cell => self.repeats += 1,
                Some(_) => self.varies = true,
                None => _ = self.replies.insert(game, cell),
            }
        }
    }

    pub fn may_play(&self, game: Game, cell: Cell) -> bool {
        if !self.distrusted {
            return true;
        }
        match self.replies.get(&game) {
            Some(&reply) if !self.varies => reply == cell,
            _ => self.picked[cell.index()] || !self.varies,
        }
    }

    /// A cell that it has not picked, though that may still be chance.
    pub fn untested_cell(&self) -> Option<Cell> {
        self.unpicked().find(|cell| self.chances[cell.index()] < Self::ENOUGH_TURNS)
    }

    /// A cell that it has passed over too often for chance.
    pub fn shunned_cell(&self) -> Option<Cell> {
        self.unpicked().find(|cell| self.chances[cell.index()] >= Self::ENOUGH_TURNS)
    }

    /// Whether its replies vary, once that is clear.
    pub fn varies(&self) -> Option<bool> {
        (self.varies || self.repeats >= Self::ENOUGH_TURNS).then_some(self.varies)
    }

    fn unpicked(&self) -> impl Iterator<Item = Cell> {
        Cell::ALL.into_iter().filter(|cell| !self.picked[cell.index()])
    }
}
