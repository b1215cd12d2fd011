//! Turns and results.

use crate::{Board, Cell, Line, Player};

/// One game: a board, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    turn: Player,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player has three in a row.
    Win(Player),
    /// The board is full and nobody has three in a row.
    Tie,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The cell already holds a mark.
    #[error("cell {0} is already taken")]
    Taken(Cell),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

impl Game {
    /// Starts a game.
    ///
    /// - Parameters: `first`, who moves first.
    /// - Preconditions: none.
    /// - Postconditions: all nine cells are empty.
    /// - Returns: the new game.
    /// - Steps: make a board of nine empty cells; give the turn to the first player.
    pub fn new(first: Player) -> Self {
        Self { board: Board::default(), turn: first }
    }

    /// Puts the current player's mark on a cell and passes the turn.
    ///
    /// - Parameters: `cell`, where the mark goes.
    /// - Preconditions: none; an illegal move is refused.
    /// - Postconditions: after an error the game is unchanged.
    /// - Returns: nothing, or why the move was refused.
    /// - Steps: refuse if the game is over; refuse if the cell is taken; mark it; pass the turn.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if self.board.get(cell).is_some() {
            return Err(IllegalMove::Taken(cell));
        }
        self.board.place(cell, self.turn);
        self.turn = self.turn.other();
        Ok(())
    }

    /// Works out from the board whether the game has ended.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: a line made on the ninth move is a win, not a tie.
    /// - Returns: the outcome, or `None` while the game goes on.
    /// - Steps: take the player who moved last; go through the eight winning lines, and if they
    ///   hold all three cells of one, they win; otherwise, if the board is full, it is a tie;
    ///   otherwise the game goes on.
    pub fn outcome(self) -> Option<Outcome> {
        let last = self.turn.other();
        if Line::ALL.into_iter().any(|line| self.board.holds(last, line)) {
            return Some(Outcome::Win(last));
        }
        self.board.is_full().then_some(Outcome::Tie)
    }

    /// Looks one move ahead.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: this game is unchanged; a finished game has no moves.
    /// - Returns: each legal move in reading order, with the game that it leads to.
    /// - Steps: copy the game for each empty cell; play the cell; keep the copy if that was legal.
    pub fn moves(self) -> impl Iterator<Item = (Cell, Self)> {
        self.board.empty_cells().filter_map(move |cell| {
            let mut next = self;
            next.play(cell).ok().map(|()| (cell, next))
        })
    }

    /// Shows the position.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the game is unchanged.
    /// - Returns: a copy of the board.
    pub fn board(self) -> Board {
        self.board
    }

    /// Arranges the marks for drawing.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the game is unchanged.
    /// - Returns: the board as a 2-D array.
    pub fn rows(self) -> [[Option<Player>; 3]; 3] {
        self.board.rows()
    }

    /// Tells whose turn it is.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the game is unchanged.
    /// - Returns: the player to move, if play goes on.
    pub fn turn(self) -> Player {
        self.turn
    }
}
