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
    pub fn new(script: Vec<Cell>, afterwards: Box<dyn Opponent>) -> Self {
        Self { script: script.into_iter(), afterwards }
    }
}

impl Opponent for Scripted {
    fn play(&mut self, game: &mut Game) -> Result<Cell, IllegalMove> {
        match self.script.next() {
            Some(cell) => game.play(cell).map(|()| cell),
            None => self.afterwards.play(game),
        }
    }
}
