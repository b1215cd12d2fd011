//! Computer players.

mod dice;
mod perfect;
mod random;
mod scripted;

pub use perfect::Perfect;
pub use random::Random;
pub use scripted::Scripted;

use crate::{Cell, Game, IllegalMove};

/// A computer player, for either side.
pub trait Opponent {
    /// Makes a move for the side whose turn it is.
    ///
    /// - Parameters: `game`, the game to move in.
    /// - Preconditions: none; a finished game is refused.
    /// - Postconditions: one more cell is marked, or after an error the game is unchanged.
    /// - Returns: the cell played, or why no move was made.
    /// - Steps: choose a cell, as `Random::play`, `Perfect::play` or `Scripted::play` says; play
    ///   it.
    fn play(&mut self, game: &mut Game) -> Result<Cell, IllegalMove>;
}
