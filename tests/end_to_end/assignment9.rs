//! What transcripts cannot show: options, exit codes and raw bytes.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tictactoe_tests::program;

fn play(args: &str, input: &[u8]) -> Assert {
    Command::new(program("assignment9-cli")).args(args.split(' ')).write_stdin(input).assert()
}

fn printed(run: &Assert) -> String {
    let output = run.get_output();
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

#[test]
fn help_has_examples() {
    assert!(printed(&play("--help", b"").success()).contains("Examples:\n  assignment9-cli"));
}

#[test]
fn three_players_is_exit_2() {
    assert!(printed(&play("--players 3", b"").code(2)).contains("possible values: 1, 2"));
}

#[test]
fn a_taken_scripted_cell_is_exit_2_and_keeps_the_totals() {
    let run = play("--players 1 --computer-moves 3,4,0", b"X\n0 0\n0 1\n0 2\ny\n0 0\n").code(2);
    assert!(printed(&run).contains("Player 1: 1\nPlayer 2: 0\nTies: 0\nerror: "));
    assert!(printed(&run).contains("cell 0 is already taken"));
}

#[test]
fn unreadable_answers_lose_nothing() {
    let input = b"\xff\nX\n\0\nO\n0 0\n1 0\n\xc3\n0 1\n1 1\n0 2\n\xff\n";
    let run = play("--players 2", input).success();
    assert!(printed(&run).ends_with("Total Wins:\nPlayer 1: 1\nPlayer 2: 0\nTies: 0\n"));
}
