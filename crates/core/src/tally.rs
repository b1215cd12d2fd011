//! Totals over several games.

use crate::{Outcome, Player};

/// How many games each player has won, and how many were tied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    wins: [u64; 2],
    ties: u64,
}

impl Tally {
    /// Counts a finished game.
    ///
    /// - Parameters: `outcome`, how it ended.
    /// - Preconditions: none.
    /// - Postconditions: exactly one of the three totals is one higher.
    /// - Returns: nothing.
    /// - Steps: after a win, add 1 to the winner's total; after a tie, add 1 to the ties.
    pub fn record(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win(player) => self.wins[player as usize] += 1,
            Outcome::Tie => self.ties += 1,
        }
    }

    /// Reads one player's total.
    ///
    /// - Parameters: `player`, whose wins to count.
    /// - Preconditions: none.
    /// - Postconditions: the tally is unchanged.
    /// - Returns: the number of games that the player won.
    pub fn wins(self, player: Player) -> u64 {
        self.wins[player as usize]
    }

    /// Reads the total of ties.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the tally is unchanged.
    /// - Returns: the number of games that nobody won.
    pub fn ties(self) -> u64 {
        self.ties
    }
}
