//! Choosing the referee's moves in one game.

use std::cell::OnceCell;

use tictactoe_core::{Cell, Game, Player};

use crate::dialect::{Opponent, Reading};
use crate::record::Turn;
use crate::strategy::{Aim, Computer, Goal, Route};

#[derive(Default)]
pub(super) struct Pilot<'a> {
    /// The turns of an earlier game, followed for as long as this one is the same.
    pub script: &'a [Turn],
    /// Without a script to follow, it makes for one of these.
    pub goals: &'a [Goal],
    pub avoid: &'a [Goal],
    pub computer: Option<&'a Computer>,
    /// Which of two people starts, if that is known; otherwise the first mark tells.
    pub starter: Option<Player>,
    /// Picks among equally good moves.
    pub salt: usize,
    /// It leaves the game after this many moves.
    pub most_moves: Option<usize>,
    /// For each side that may start.
    pub routes: [OnceCell<Route>; 2],
}

impl<'a> Pilot<'a> {
    pub fn to(goals: &'a [Goal]) -> Self {
        Self { goals, ..Self::default() }
    }

    pub fn choose(
        &self,
        reading: &Reading,
        first: Player,
        game: Game,
        moves_made: usize,
    ) -> Option<Cell> {
        if self.most_moves == Some(moves_made) {
            return None;
        }
        if let Some(turn) = self.script.iter().find(|turn| turn.before == game) {
            return Some(turn.cell);
        }
        let route = self.routes[first as usize]
            .get_or_init(|| self.with_aim(reading, |aim| Route::new(first, aim)));
        route.choose(game, self.salt)
    }

    /// The chance of reaching a goal.
    pub fn chance(&self, reading: &Reading, first: Player) -> f64 {
        self.with_aim(reading, |aim| Route::chance(first, aim))
    }

    fn with_aim<T>(&self, reading: &Reading, steer: impl FnOnce(Aim) -> T) -> T {
        let unknown = Computer::default();
        let computer =
            (reading.opponent == Opponent::Computer).then_some(self.computer.unwrap_or(&unknown));
        steer(Aim {
            goals: self.goals,
            avoid: self.avoid,
            refused: &reading.unplayable_cells(),
            computer,
        })
    }
}
