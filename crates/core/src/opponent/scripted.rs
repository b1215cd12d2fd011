//! The opponent that replays a run.

use super::Opponent;
use crate::{Cell, Game, IllegalMove};

/// Plays a list of cells across games, then lets another opponent take over.
pub struct Scripted {
    script: std::vec::IntoIter<Cell>,
    afterwards: Box<dyn Opponent>,
}

impl Scripted {
    /// Makes a scripted opponent.
    ///
    /// - Parameters: `script`, the cells in order; `afterwards`, who plays once they are used up.
    /// - Preconditions: none; a cell that is taken when its turn comes is refused then.
    /// - Postconditions: the first move will be the first cell of the script, if it has any.
    /// - Returns: the opponent.
    /// - Steps: keep the script, with its first cell next, and the other opponent.
    pub fn new(script: Vec<Cell>, afterwards: Box<dyn Opponent>) -> Self {
        Self { script: script.into_iter(), afterwards }
    }
}

impl Opponent for Scripted {
    /// Makes the next move of the script.
    ///
    /// - Parameters: `game`, the game to move in.
    /// - Preconditions: none; a finished game is refused.
    /// - Postconditions: one more cell is marked, or after an error the game is unchanged.
    /// - Returns: the cell played, or why no move was made.
    /// - Steps: take the next cell of the script and play it; if there is none left, let the other
    ///   opponent move.
    fn play(&mut self, game: &mut Game) -> Result<Cell, IllegalMove> {
        match self.script.next() {
            Some(cell) => game.play(cell).map(|()| cell),
            None => self.afterwards.play(game),
        }
    }
}
