//! What has been seen of a program's computer player.

use std::collections::{HashMap, HashSet};

use tictactoe_core::{Cell, Game, Player};

use super::tree::{Node, Tree, bit};

#[derive(Debug, Default)]
pub(crate) struct Computer {
    /// Its first reply to each position that offered a choice.
    replies: HashMap<Game, Cell>,
    /// How often a position came again and got that reply again.
    repeats: usize,
    opens_variously: bool,
    /// Whether a move after its first has varied.
    varies_later: bool,
    /// How often a later position got another reply.
    changes: usize,
    picked: [bool; 9],
    /// The cells that it has picked when it could neither win nor block.
    freely_picked: [bool; 9],
    /// On how many of its turns each cell was free.
    chances: [usize; 9],
    takes_wins: Habit,
    blocks: Habit,
    plays_best: Habit,
    pub has_hung: bool,
    /// Positions with the computer to move, from which a game went no further although it was not over.
    pub dead_ends: HashSet<Game>,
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
    /// After this many, steering counts on the same reply again.
    const REPEATS_TO_STEER_BY: usize = 6;
    /// A computer that plays by a few good rules makes a mistake in fewer positions than this.
    const ENOUGH_BEST_MOVES: usize = 25;
    /// Hangs are dear, so after one, steering assumes much sooner that a cell is shunned.
    const TURNS_AFTER_A_HANG: usize = 3;

    pub fn saw(&mut self, game: Game, cell: Cell) {
        self.picked[cell.index()] = true;
        for free in game.board().empty_cells() {
            self.chances[free.index()] += 1;
        }
        let node = Tree::node(game);
        self.freely_picked[cell.index()] |= node.threats == [0, 0];
        // Only where there is a worse move, and no threat to show the way, does the best say anything.
        let has_a_worse_move = node.best_moves.count_ones() < node.moves.len() as u32;
        let is_best = node.best_moves & bit(cell) != 0;
        if !is_best
            || has_a_worse_move && node.threats == [0, 0] && !self.replies.contains_key(&game)
        {
            self.plays_best.saw(is_best);
        }
        if game.board().empty_cells().count() == 1 {
            return;
        }
        match self.replies.get(&game) {
            Some(&first) if first == cell => self.repeats += 1,
            Some(_) if game.board().empty_cells().count() == 9 => self.opens_variously = true,
            Some(_) => {
                self.changes += 1;
                self.varies_later |= node.cells[Player::Two as usize] != 0;
            }
            None => _ = self.replies.insert(game, cell),
        }
        match node.threats {
            [0, 0] => {}
            [human, 0] => self.blocks.saw(human & bit(cell) != 0),
            [_, own] => self.takes_wins.saw(own & bit(cell) != 0),
        }
    }

    /// Any free cell, until it has shown itself to be no fair computer. One bit a cell.
    pub(super) fn likely_moves(&self, node: &Node) -> u16 {
        let is_opening = node.moves.len() == 9 && self.opens_variously;
        let repeated = (!is_opening && self.is_predictable()).then(|| self.replies.get(&node.game));
        match (
            repeated.flatten(),
            node.threats[Player::One as usize],
            node.threats[Player::Two as usize],
        ) {
            (Some(&cell), ..) => bit(cell),
            _ if self.is_perfect() => node.best_moves,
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

    /// Whether it seems to have one reply to each position, whatever its first move.
    pub fn is_predictable(&self) -> bool {
        self.changes == 0 && self.repeats >= Self::REPEATS_TO_STEER_BY
    }

    /// Whether it has made the best move in every one of many positions.
    pub fn is_perfect(&self) -> bool {
        self.plays_best.kept >= Self::ENOUGH_BEST_MOVES && !self.plays_best.is_broken
    }

    /// Whether it always blocks, always takes a win, or varies only in its first move.
    pub fn has_rules(&self) -> bool {
        self.blocks.is_firm() || self.takes_wins.is_firm() || !self.varies_later
    }

    pub fn has_freely_picked(&self, cell: Cell) -> bool {
        self.freely_picked[cell.index()]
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
        let varies = self.opens_variously || self.changes > 0;
        (varies || self.repeats >= Self::ENOUGH_REPEATS).then_some(varies)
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
