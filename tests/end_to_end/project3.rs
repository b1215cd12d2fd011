//! What transcripts cannot show: options, exit codes, raw bytes and closed pipes.

use std::process::Stdio;

use assert_cmd::Command;
use rstest::rstest;
use tictactoe_tests::program;

fn run(args: &[&str], input: impl Into<Vec<u8>>) -> (Option<i32>, String, String) {
    let output =
        Command::new(program("project3-cli")).args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn help_has_examples() {
    let (code, help, _) = run(&["--help"], "");
    assert_eq!(code, Some(0));
    assert!(help.contains("Examples:\n  project3-cli"));
}

#[test]
fn only_a_seed_repeats_the_play() {
    let input = "y\nc\n0\n1\n2\n3\n4\n5\n6\n7\n8\n".repeat(20);
    assert_eq!(run(&["--seed", "7"], &*input), run(&["--seed", "7"], &*input));
    assert_ne!(run(&[], &*input), run(&[], &*input));
}

#[rstest]
#[case("4", "cell 4 is already taken")]
#[case("0,9", "use cells from 0 to 8")]
fn a_bad_script_is_exit_2(#[case] moves: &str, #[case] cause: &str) {
    let (code, _, error) = run(&["--computer-moves", moves], "y\nh\n4\n");
    assert_eq!(code, Some(2));
    assert!(error.contains(cause), "{error}");
}

#[test]
fn unreadable_lines_are_invalid_moves() {
    let input = [&b"y\nh\n\xff\n4\0\n4"[..], &[b' '; 5000], b"\n"].concat();
    let (code, output, _) = run(&[], input);
    assert_eq!((code, output.matches("Invalid move.").count()), (Some(0), 3));
    assert!(output.ends_with("\nGoodbye!\n"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut game = std::process::Command::new(program("project3-cli"));
    let output = game.stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
