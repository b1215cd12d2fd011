//! The opponent that cannot be beaten.

use std::collections::HashMap;

use super::{Opponent, dice::Dice};
use crate::{Cell, Game, IllegalMove, Outcome};

/// Never loses, wins as early as it can, and picks at random among equal moves.
#[derive(Debug)]
pub struct Perfect {
    dice: Dice,
    scores: HashMap<Game, isize>,
}

impl Perfect {
    /// Makes a perfect opponent.
    ///
    /// - Parameters: `seed`, which decides between equally good moves.
    /// - Preconditions: none.
    /// - Postconditions: equal seeds give equal play.
    /// - Returns: the opponent.
    /// - Steps: make dice from the seed; start with no remembered scores.
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), scores: HashMap::new() }
    }

    /// Rates a position for the player who just moved, if both sides play their best from here.
    ///
    /// - Parameters: `game`, the position.
    /// - Preconditions: at least one move has been made.
    /// - Postconditions: the score is remembered, so no position is searched twice.
    /// - Returns: 0 for a tie, above 0 for a win and below for a loss; the earlier, the further.
    /// - Steps: use a remembered score if there is one; score a win as 1 plus the empty cells;
    ///   otherwise negate the score of the best reply, or take 0 if there is none; remember it.
    fn score(&mut self, game: Game) -> isize {
        if let Some(&score) = self.scores.get(&game) {
            return score;
        }
        let score = match game.outcome() {
            Some(Outcome::Win(_)) => 1 + game.board().empty_cells().count().cast_signed(),
            _ => -game.moves().map(|(_, next)| self.score(next)).max().unwrap_or(0),
        };
        self.scores.insert(game, score);
        score
    }
}

impl Opponent for Perfect {
    /// Makes the best move.
    ///
    /// - Parameters: `game`, the game to move in.
    /// - Preconditions: none; a finished game is refused.
    /// - Postconditions: one more cell is marked, and no other move would have scored higher.
    /// - Returns: the cell played, or why no move was made.
    /// - Steps: score the position after each legal move; keep the moves with the highest score;
    ///   pick one of them at random; play it.
    fn play(&mut self, game: &mut Game) -> Result<Cell, IllegalMove> {
        let top = game.moves().map(|(_, next)| self.score(next)).max();
        let best = game.moves().filter(|&(_, next)| Some(self.score(next)) == top);
        let cells: Vec<Cell> = best.map(|(cell, _)| cell).collect();
        let cell = self.dice.pick(&cells).ok_or(IllegalMove::GameOver)?;
        game.play(cell).map(|()| cell)
    }
}
