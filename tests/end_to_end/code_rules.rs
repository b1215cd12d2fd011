//! The handouts' code rules, held against the four game crates.

use tictactoe_contracts::{Function, GAME_CRATES, Source};
use tictactoe_tests::root;

fn read(game_crate: &str) -> Source {
    Source::read(root(), game_crate).unwrap_or_else(|error| panic!("{error}"))
}

fn names(game_crate: &str) -> Vec<String> {
    let short = |function: Function| function.name.replace("TicTacToe::", "");
    read(game_crate).functions.into_iter().map(short).collect()
}

#[test]
fn project3_has_exactly_the_eleven_methods() {
    let eleven = "main play_game determine_first_player initialize_game_board \
        process_computer_move process_human_move display_game_board is_done is_computer_win \
        is_human_win is_tie";
    assert_eq!(names("project3-cli").join(" "), eleven);
}

#[test]
fn assignment9_has_main_and_print_board() {
    let names = names("assignment9-cli");
    assert!(names.contains(&"main".into()) && names.contains(&"print_board".into()), "{names:?}");
}

#[test]
fn there_are_no_globals() {
    assert_eq!(GAME_CRATES.map(|name| read(name).globals).concat(), [""; 0]);
}

#[test]
fn every_function_has_its_contract() {
    let errors = GAME_CRATES.iter().filter_map(|name| Source::read(root(), name).err());
    assert_eq!(errors.map(|error| error.to_string()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_function_has_over_15_lines() {
    for function in GAME_CRATES.iter().flat_map(|name| read(name).functions) {
        let Function { name, file, line, body, .. } = function;
        assert!(body.len() <= 15, "{file}:{line}: `{name}` has {} lines", body.len());
    }
}
