//! What each opponent promises.

use std::collections::{BTreeSet, HashSet};

use rstest::rstest;
use tictactoe_core::{
    Cell, Game, IllegalMove, Opponent, Outcome, Perfect, Player, Random, Scripted,
};

fn after(moves: &[usize]) -> Game {
    let mut game = Game::new(Player::One);
    moves.iter().for_each(|&index| game.play(Cell::ALL[index]).unwrap());
    game
}

fn replies(opponent: &mut dyn Opponent, game: Game, count: usize) -> Vec<usize> {
    (0..count).map(|_| opponent.play(&mut { game }).unwrap().index()).collect()
}

/// Every cell that the opponent plays here: 200 tries miss one of nine less than once in 10^9.
fn choices(opponent: &mut dyn Opponent, game: Game) -> BTreeSet<usize> {
    replies(opponent, game, 200).into_iter().collect()
}

#[rstest]
fn perfect_never_loses(#[values(Player::One, Player::Two)] side: Player) {
    let mut perfect = Perfect::new(1);
    let (mut seen, mut open) = (HashSet::new(), vec![Game::new(Player::One)]);
    while let Some(game) = open.pop() {
        assert_ne!(game.outcome(), Some(Outcome::Win(side.other())), "{game:?}");
        if game.outcome().is_none() && seen.insert(game) {
            let own = (game.turn() == side).then(|| choices(&mut perfect, game));
            let allowed = |cell: Cell| own.as_ref().is_none_or(|own| own.contains(&cell.index()));
            open.extend(game.moves().filter(|&(cell, _)| allowed(cell)).map(|(_, next)| next));
        }
    }
    assert!(seen.len() > 1_000);
}

#[rstest]
#[case::wins_now_though_a_fork_wins_later(&[0, 1, 4, 2], &[8])]
#[case::blocks(&[0, 4, 1], &[2])]
#[case::any_corner_against_the_centre(&[4], &[0, 2, 6, 8])]
fn perfect_picks_among_the_best(#[case] moves: &[usize], #[case] best: &[usize]) {
    assert_eq!(Vec::from_iter(choices(&mut Perfect::new(1), after(moves))), best);
}

#[rstest]
#[case(&[])]
#[case(&[4, 0])]
#[case(&[0, 1, 2, 4, 3, 5, 7])]
fn random_is_uniform_over_the_empty_cells(#[case] moves: &[usize]) {
    let game = after(moves);
    let played = replies(&mut Random::new(1), game, 10_000 * (9 - moves.len()));
    let count = |cell: Cell| played.iter().filter(|&&index| index == cell.index()).count() as f64;
    let deviations = game.board().empty_cells().map(|cell| (count(cell) - 1e4).powi(2) / 1e4);
    // Chi-squared with up to eight degrees of freedom exceeds this less than once in 1,000.
    assert!(deviations.sum::<f64>() < 26.2);
}

#[test]
fn a_seed_means_the_same_play_in_every_release() {
    assert_eq!(replies(&mut Random::new(7), after(&[]), 10), [3, 2, 5, 2, 0, 0, 3, 7, 2, 1]);
    assert_eq!(replies(&mut Perfect::new(7), after(&[4]), 10), [8, 6, 6, 0, 0, 8, 6, 2, 6, 2]);
}

#[test]
fn a_script_runs_first_and_then_hands_over() {
    let mut scripted = Scripted::new(vec![Cell::ALL[8], Cell::ALL[7]], Box::new(Perfect::new(1)));
    assert_eq!(replies(&mut scripted, after(&[0, 4, 1]), 3), [8, 7, 2]);
}

#[test]
fn a_scripted_cell_that_is_taken_is_refused() {
    let mut scripted = Scripted::new(vec![Cell::ALL[4]], Box::new(Random::new(1)));
    assert_eq!(scripted.play(&mut after(&[4])), Err(IllegalMove::Taken(Cell::ALL[4])));
}

#[rstest]
fn nobody_moves_in_a_finished_game(
    #[values(Box::new(Random::new(1)), Box::new(Perfect::new(1)))] mut opponent: Box<dyn Opponent>,
) {
    assert_eq!(opponent.play(&mut after(&[0, 3, 1, 4, 2])), Err(IllegalMove::GameOver));
}
