//! Choosing the referee's moves in one game.

use std::cell::OnceCell;

use tictactoe_core::{Cell, Game, Player};

use crate::interface::{Interface, Opponent};
use crate::record::Trial;
use crate::strategy::{Aim, Computer, Goal, Route};

#[derive(Default)]
pub(super) struct Pilot<'a> {
    /// The move to make in each of these positions.
    pub script: Vec<(Game, Cell)>,
    /// In any other position, it makes for one of these.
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

    /// Plays an earlier game again for as long as this one is the same, and then on to any end.
    pub fn repeating(trial: &Trial) -> Self {
        let script = trial.game.turns.iter().map(|turn| (turn.before, turn.cell)).collect();
        Self { script, goals: &[Goal::Finish], ..Self::default() }
    }

    pub fn choose(
        &self,
        interface: &Interface,
        first: Player,
        game: Game,
        moves_made: usize,
    ) -> Option<Cell> {
        if self.most_moves == Some(moves_made) {
            return None;
        }
        if let Some(&(_, cell)) = self.script.iter().find(|(position, _)| *position == game) {
            return Some(cell);
        }
        let route = self.routes[first as usize]
            .get_or_init(|| self.with_aim(interface, |aim| Route::new(first, aim)));
        route.choose(game, self.salt)
    }

    /// The chance of reaching a goal.
    pub fn chance(&self, interface: &Interface, first: Player) -> f64 {
        self.with_aim(interface, |aim| Route::chance(first, aim))
    }

    fn with_aim<T>(&self, interface: &Interface, steer: impl FnOnce(Aim) -> T) -> T {
        let unknown = Computer::default();
        let computer =
            (interface.opponent == Opponent::Computer).then_some(self.computer.unwrap_or(&unknown));
        let refused = &interface.unplayable_cells();
        steer(Aim { goals: self.goals, avoid: self.avoid, refused, computer })
    }
}
