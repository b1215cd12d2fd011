//! Choosing moves that lead a game to the ending that the referee wants to see.

mod computer;
mod goal;
mod tree;

use tictactoe_core::{Cell, Game, Player};

pub(super) use computer::Computer;
pub(super) use goal::{Goal, NearMisses};
use tree::{Node, Tree, bit};

/// Against a computer, play stops after this many games in a row that show no new ending.
pub(super) const FRUITLESS_GAMES: usize = 50;

/// Any other ending is worth this much, so that a game that has missed its goal still ends soon.
const FINISHED: f64 = 0.001;
/// An ending that is known to go wrong may cost a timeout.
const TROUBLE: f64 = -5.0;
/// Each move costs a little, so that of two equal routes the shorter wins.
const DISCOUNT: f64 = 0.9999;
/// Multiplying by this scatters small numbers.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Where to go, and what is known of the way.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    /// Any of these will do.
    pub goals: &'a [Goal],
    /// Endings that the program gets wrong.
    pub avoid: &'a [Goal],
    /// Empty cells that the program refuses.
    pub refused: &'a [Cell],
    /// The program's computer, when it plays the second side.
    pub computer: Option<&'a Computer>,
}

/// For every position, the chance of reaching a goal from it with the best moves.
pub(super) struct Route {
    tree: &'static Tree,
    values: Vec<f64>,
    refused: Vec<Cell>,
}

impl Route {
    pub fn new(first: Player, aim: Aim) -> Self {
        Self::with_penalty(first, aim, TROUBLE)
    }

    /// The chance that a game reaches the goal, whatever trouble it risks; never too high.
    pub fn chance(first: Player, aim: Aim) -> f64 {
        let route = Self::with_penalty(first, aim, 0.0);
        (route.value(Game::new(first)) - FINISHED).max(0.0)
    }

    fn with_penalty(first: Player, aim: Aim, trouble: f64) -> Self {
        let tree = Tree::of(first);
        let mut values: Vec<f64> = Vec::with_capacity(tree.nodes.len());
        for node in &tree.nodes {
            let is_bad = |bad: &Goal| !aim.goals.contains(bad) && bad.reward(node) > 0.0;
            let reward = || aim.goals.iter().map(|goal| goal.reward(node)).fold(0.0, f64::max);
            values.push(match node.outcome {
                Some(_) if aim.avoid.iter().any(is_bad) => trouble,
                Some(_) => reward().max(FINISHED),
                None if node.moves.len() == 1 && reward() > 0.0 => 1.0,
                None => onward(node, aim, &values).map_or(trouble, |value| value * DISCOUNT),
            });
        }
        Self { tree, values, refused: aim.refused.to_vec() }
    }

    fn value(&self, game: Game) -> f64 {
        self.values[self.tree.index(game)]
    }

    /// A best move. Among equals `salt` decides, so that a second try takes another way.
    pub fn choose(&self, game: Game, salt: usize) -> Option<Cell> {
        let index = self.tree.index(game);
        let moves =
            self.tree.nodes[index].moves.iter().filter(|(cell, _)| !self.refused.contains(cell));
        let top = moves.clone().map(|&(_, next)| self.values[next]).reduce(f64::max)?;
        let best: Vec<Cell> = moves
            .filter(|&&(_, next)| self.values[next] >= top - 1e-12)
            .map(|&(cell, _)| cell)
            .collect();
        let mixed = (salt as u64 * (index as u64 * 2 + 1)).wrapping_mul(GOLDEN_RATIO) >> 32;
        Some(best[mixed as usize % best.len()])
    }
}

/// The referee takes the best move; the computer takes any of its own with the same chance.
fn onward(node: &Node, aim: Aim, values: &[f64]) -> Option<f64> {
    let moves = node.moves.iter();
    match aim.computer {
        Some(computer)
            if !computer.dead_ends.is_empty() && computer.dead_ends.contains(&node.game) =>
        {
            Some(0.0)
        }
        Some(computer) if node.game.turn() == Player::Two => {
            let likely = computer.likely_moves(node);
            let replies = moves.filter(|&&(cell, _)| likely & bit(cell) != 0);
            let (count, sum) = replies
                .fold((0.0, 0.0), |(count, sum), &(_, next)| (count + 1.0, sum + values[next]));
            (count > 0.0).then(|| sum / count)
        }
        _ => moves
            .filter(|(cell, _)| !aim.refused.contains(cell))
            .map(|&(_, next)| values[next])
            .reduce(f64::max),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use tictactoe_core::Player::{One, Two};

    use super::*;

    fn chance(first: Player, goal: Goal) -> f64 {
        Route::chance(
            first,
            Aim { goals: &[goal], avoid: &[], refused: &[], computer: Some(&Computer::default()) },
        )
    }

    #[rstest]
    #[case(One, Goal::Win(One), 0.995)]
    #[case(Two, Goal::Win(Two), 0.999)]
    #[case(Two, Goal::Tie(None), 0.846)]
    fn steering_is_the_best_possible(
        #[case] first: Player,
        #[case] goal: Goal,
        #[case] known: f64,
    ) {
        assert!((chance(first, goal) - known).abs() < 0.003, "{}", chance(first, goal));
    }

    #[test]
    fn with_both_sides_in_hand_every_goal_is_reached_at_once() {
        for goal in [Goal::endings(false), Goal::traps()].concat() {
            let route =
                Route::new(One, Aim { goals: &[goal], avoid: &[], refused: &[], computer: None });
            let mut game = Game::new(One);
            while !goal.is_met(game)
                && let Some(cell) = route.choose(game, 3)
            {
                game.play(cell).unwrap();
            }
            assert!(goal.is_met(game), "{goal:?}");
        }
    }

    #[test]
    fn chance_costs_a_correct_program_a_check_less_than_once_in_a_million_runs() {
        let chances: Vec<f64> = Goal::endings(true)
            .iter()
            .map(|&goal| chance(One, goal).max(chance(Two, goal)))
            .collect();
        let hardest = chances.iter().copied().fold(1.0, f64::min);
        assert!((0.21..0.22).contains(&hardest), "docs/referee.md gives this figure: {hardest}");
        let missed = chances.len() as f64 * (1.0 - hardest).powi(FRUITLESS_GAMES as i32);
        assert!(missed < 3e-4, "{missed}");
        let shunned = 9.0 * (8.0_f64 / 9.0).powi(Computer::ENOUGH_TURNS as i32);
        let repeated = 0.5_f64.powi(Computer::ENOUGH_REPEATS as i32);
        assert!(shunned + repeated < 1e-7, "{shunned} + {repeated}");
    }
}
