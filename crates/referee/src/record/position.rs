//! The marks on a board, whether or not a game could have put them there.

use tictactoe_assignment::Board;
use tictactoe_core::{Cell, Game, Line, Outcome, Player};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position(pub [Option<Player>; 9]);

impl Position {
    pub fn of(game: Game) -> Self {
        Self(Cell::ALL.map(|cell| game.board().get(cell)))
    }

    pub fn get(self, cell: Cell) -> Option<Player> {
        self.0[cell.index()]
    }

    pub fn with(mut self, cell: Cell, mark: Option<Player>) -> Self {
        self.0[cell.index()] = mark;
        self
    }

    pub fn count(self) -> usize {
        self.0.iter().flatten().count()
    }

    pub fn cells_of(self, side: Player) -> Vec<Cell> {
        Cell::ALL.into_iter().filter(|&cell| self.get(cell) == Some(side)).collect()
    }

    pub fn differences(self, other: Self) -> Vec<Cell> {
        Cell::ALL.into_iter().filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }

    pub fn lines_of(self, side: Player) -> Vec<Line> {
        let is_held = |line: &Line| line.cells().iter().all(|&cell| self.get(cell) == Some(side));
        Line::ALL.into_iter().filter(is_held).collect()
    }

    pub fn outcome(self) -> Option<Outcome> {
        let winner =
            [Player::One, Player::Two].into_iter().find(|&side| !self.lines_of(side).is_empty());
        winner.map(Outcome::Win).or((self.count() == 9).then_some(Outcome::Tie))
    }

    /// Whether this is `earlier` with more marks.
    pub fn adds_to(self, earlier: Self) -> bool {
        self != earlier && self.differences(earlier).iter().all(|&cell| earlier.get(cell).is_none())
    }

    /// The position for a message, with each side's mark.
    pub fn drawn_with(self, marks: [char; 2]) -> Board {
        Board(self.0.map(|cell| cell.map(|side| marks[side as usize].to_string())))
    }
}
