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
    pub has_hung: bool,
}

impl Computer {
    /// A fair computer passes over a free cell this many times with a chance below (8/9)^160.
    pub const ENOUGH_TURNS: usize = 160;
    /// Hangs are dear, so after one, steering assumes much sooner that a cell is shunned.
    const TURNS_AFTER_A_HANG: usize = 3;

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

    /// Any free cell, until it has been shown to be no fair computer.
    pub fn may_play(&self, game: Game, cell: Cell) -> bool {
        if self.varies() == Some(false) {
            return self.replies.get(&game).is_none_or(|&reply| reply == cell);
        }
        let enough = if self.has_hung { Self::TURNS_AFTER_A_HANG } else { Self::ENOUGH_TURNS };
        self.picked[cell.index()] || self.chances[cell.index()] < enough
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
