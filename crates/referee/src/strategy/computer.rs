//! What has been seen of a program's computer player.

use std::collections::HashMap;

use tictactoe_core::{Cell, Game, Player};

use super::tree::{Node, Tree, bit};

#[derive(Debug, Default)]
pub(crate) struct Computer {
    /// Its first reply to each position that offered a choice.
    replies: HashMap<Game, Cell>,
    /// How often a position came again and got that reply again.
    repeats: usize,
    varies: bool,
    picked: [bool; 9],
    /// On how many of its turns each cell was free.
    chances: [usize; 9],
    takes_wins: Habit,
    blocks: Habit,
    pub has_hung: bool,
}

/// Something that a computer has done whenever it could, or has not.
#[derive(Debug, Default)]
struct Habit {
    kept: usize,
    is_broken: bool,
}

impl Computer {
    /// A fair computer passes over a free cell this many times with a chance below (8/9)^160.
    pub const ENOUGH_TURNS: usize = 160;
    /// A fair computer repeats itself this many times with a chance below (1/2)^40.
    pub const ENOUGH_REPEATS: usize = 40;
    /// Hangs are dear, so after one, steering assumes much sooner that a cell is shunned.
    const TURNS_AFTER_A_HANG: usize = 3;

    pub fn saw(&mut self, game: Game, cell: Cell) {
        self.picked[cell.index()] = true;
        game.board().empty_cells().for_each(|free| self.chances[free.index()] += 1);
        if game.board().empty_cells().count() == 1 {
            return;
        }
        match self.replies.get(&game) {
            Some(&first) if first == cell => self.repeats += 1,
            Some(_) => self.varies = true,
            None => _ = self.replies.insert(game, cell),
        }
        match Tree::node(game).threats {
            [0, 0] => {}
            [human, 0] => self.blocks.saw(human & bit(cell) != 0),
            [_, own] => self.takes_wins.saw(own & bit(cell) != 0),
        }
    }

    /// Any free cell, until it has shown itself to be no fair computer. One bit a cell.
    pub(super) fn likely_moves(&self, node: &Node) -> u16 {
        let repeated = (self.varies() == Some(false)).then(|| self.replies.get(&node.game));
        match (
            repeated.flatten(),
            node.threats[Player::One as usize],
            node.threats[Player::Two as usize],
        ) {
            (Some(&cell), ..) => bit(cell),
            (_, _, own @ 1..) if self.takes_wins.is_firm() => own,
            (_, human @ 1.., _) if self.blocks.is_firm() => human,
            _ => {
                let enough =
                    if self.has_hung { Self::TURNS_AFTER_A_HANG } else { Self::ENOUGH_TURNS };
                let is_shunned =
                    |cell: Cell| !self.picked[cell.index()] && self.chances[cell.index()] >= enough;
                Cell::ALL.into_iter().filter(|&cell| !is_shunned(cell)).map(bit).sum()
            }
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
        (self.varies || self.repeats >= Self::ENOUGH_REPEATS).then_some(self.varies)
    }

    /// A computer that blocks takes any cell when it must, so none is out of its reach.
    fn unpicked(&self) -> impl Iterator<Item = Cell> {
        Cell::ALL.into_iter().filter(|cell| !self.picked[cell.index()] && !self.blocks.is_firm())
    }
}

impl Habit {
    fn saw(&mut self, is_kept: bool) {
        self.kept += usize::from(is_kept);
        self.is_broken |= !is_kept;
    }

    fn is_firm(&self) -> bool {
        self.kept >= 6 && !self.is_broken
    }
}
