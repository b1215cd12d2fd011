//! Who holds which cell.

use crate::{Cell, Line, Player};

/// The marks on the nine cells. Only a [`Game`](crate::Game) can add one, so every board is legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board([Option<Player>; 9]);

impl Board {
    /// Looks at one cell.
    ///
    /// - Parameters: `cell`, where to look.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: whose mark is there, or `None`.
    pub fn get(self, cell: Cell) -> Option<Player> {
        self.0[cell.index()]
    }

    /// Arranges the marks for drawing.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: a 2-D array, indexed by row and then by column.
    /// - Steps: make the top row from cells 0-2, the middle from 3-5 and the bottom from 6-8.
    pub fn rows(self) -> [[Option<Player>; 3]; 3] {
        [0, 3, 6].map(|start| [self.0[start], self.0[start + 1], self.0[start + 2]])
    }

    /// Lists the cells that nobody holds.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: the empty cells, in reading order.
    /// - Steps: go through cells 0 to 8; keep each one that holds no mark.
    pub fn empty_cells(self) -> impl Iterator<Item = Cell> {
        Cell::ALL.into_iter().filter(move |&cell| self.get(cell).is_none())
    }

    /// Tells whether a player holds all three cells of a line.
    ///
    /// - Parameters: `player`, whose marks count; `line`, the cells to look at.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: `true` if all three carry the player's mark.
    /// - Steps: look at each of the line's three cells; answer yes only if every one holds the
    ///   player's mark.
    pub fn holds(self, player: Player, line: Line) -> bool {
        line.cells().into_iter().all(|cell| self.get(cell) == Some(player))
    }

    /// Tells whether every cell is taken.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the board is unchanged.
    /// - Returns: `true` if no cell is empty.
    /// - Steps: look at each of the nine cells; answer yes only if every one holds a mark.
    pub(crate) fn is_full(self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// Puts a mark on a cell.
    ///
    /// - Parameters: `cell`, where the mark goes; `player`, whose it is.
    /// - Preconditions: the cell is empty and it is that player's turn.
    /// - Postconditions: the cell holds the mark; the other eight are unchanged.
    /// - Returns: nothing.
    /// - Steps: store the player's mark at the cell's number.
    pub(crate) fn place(&mut self, cell: Cell, player: Player) {
        self.0[cell.index()] = Some(player);
    }
}
