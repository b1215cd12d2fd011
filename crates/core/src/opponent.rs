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
    /// - Steps: `Random` lists the legal moves and picks one; `Perfect` scores each legal move and
    ///   picks among the best; `Scripted` takes its next cell, or asks the opponent behind it;
    ///   each then plays the cell.
    fn play(&mut self, game: &mut Game) -> Result<Cell, IllegalMove>;
}
