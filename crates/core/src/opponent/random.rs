//! The opponent that Project 3 asks for.

use super::{Opponent, dice::Dice};
use crate::{Cell, Game, IllegalMove};

/// Plays any empty cell, each with the same chance.
#[derive(Debug)]
pub struct Random(Dice);

impl Random {
    /// Makes a random opponent.
    ///
    /// - Parameters: `seed`, which decides its choices.
    /// - Preconditions: none.
    /// - Postconditions: equal seeds give equal play.
    /// - Returns: the opponent.
    /// - Steps: make dice from the seed, and keep them.
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed))
    }
}

impl Opponent for Random {
    /// Makes a random move.
    ///
    /// - Parameters: `game`, the game to move in.
    /// - Preconditions: none; a finished game is refused.
    /// - Postconditions: one more cell is marked, and it was empty before.
    /// - Returns: the cell played, or why no move was made.
    /// - Steps: list the empty cells; pick one, each with the same chance; play it.
    fn play(&mut self, game: &mut Game) -> Result<Cell, IllegalMove> {
        let legal: Vec<Cell> = game.moves().map(|(cell, _)| cell).collect();
        let cell = self.0.pick(&legal).ok_or(IllegalMove::GameOver)?;
        game.play(cell).map(|()| cell)
    }
}
