//! The rules, checked against the known size of the game tree.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;
use tictactoe_core::{Board, Cell, Game, IllegalMove, Player, Tally};

fn walk(game: Game, positions: &mut HashSet<Board>, tally: &mut Tally) {
    positions.insert(game.board());
    if let Some(outcome) = game.outcome() {
        tally.record(outcome);
    }
    game.moves().for_each(|(_, next)| walk(next, positions, tally));
}

#[rstest]
fn the_game_tree_has_its_known_size(#[values(Player::One, Player::Two)] first: Player) {
    let (mut positions, mut tally) = (HashSet::new(), Tally::default());
    walk(Game::new(first), &mut positions, &mut tally);
    let games = [tally.wins(first), tally.wins(first.other()), tally.ties()];
    assert_eq!(positions.len(), 5_478);
    assert_eq!(games, [131_184, 77_904, 46_080]);
    assert_eq!(games.iter().sum::<u64>(), 255_168);
}

#[test]
fn a_refused_move_says_why() {
    let mut game = Game::new(Player::One);
    [0, 3, 1, 4].into_iter().for_each(|index| game.play(Cell::ALL[index]).unwrap());
    assert_eq!(game.play(Cell::ALL[3]), Err(IllegalMove::Taken(Cell::ALL[3])));
    assert_eq!(game.play(Cell::ALL[2]), Ok(()));
    assert_eq!(game.play(Cell::ALL[5]), Err(IllegalMove::GameOver));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_move_marks_its_cell_or_changes_nothing(tries in prop::collection::vec(0..9usize, 0..40)) {
        let mut game = Game::new(Player::One);
        for cell in tries.into_iter().map(|index| Cell::ALL[index]) {
            let before = game;
            if game.play(cell).is_ok() {
                prop_assert_eq!(game.board().rows()[cell.row()][cell.column()], Some(before.turn()));
                prop_assert_eq!(game.turn(), before.turn().other());
            } else {
                prop_assert_eq!(game, before);
            }
        }
    }
}
