//! Playing a submission by hand.

use std::path::Path;

use assert_cmd::Command;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, zip};

use crate::{Run, java, python, run};

fn play(assignment: &str, path: &Path, typed: &str) -> Run {
    let mut command = Command::new(tictactoe_tests::grader());
    run(command.args(["play", assignment]).arg(path).write_stdin(typed))
}

#[test]
fn the_game_in_a_zip_is_found_and_gets_what_is_typed() {
    if lacks("javac") {
        return;
    }
    let hello = "class Main { public static void main(String[] a) { System.out.println(1); } }";
    let folder = tempdir().unwrap();
    let files = [("Main.java", hello.as_bytes()), ("TicTacToe.java", &java().into_bytes())];
    put(&folder.path().join("work.117"), zip(&files).unwrap()).unwrap();
    let played = play("project3", &folder.path().join("work.117"), "no\n");
    assert!(played.errors.contains("Playing TicTacToe.java"), "{}", played.errors);
    assert!(played.code == 0 && played.out.contains("Goodbye!"), "{}", played.out);
}

#[test]
fn a_crash_is_exit_1_and_a_syntax_error_is_exit_2() {
    if lacks("python3") {
        return;
    }
    let folder = tempdir().unwrap();
    let file = folder.path().join("game.py");
    put(&file, python() + "\n1 / 0\n").unwrap();
    let crashed = play("assignment9", &file, "");
    assert!(crashed.code == 1 && crashed.errors.contains("with an error"), "{}", crashed.errors);
    put(&file, "print('Total:)\n").unwrap();
    let broken = play("assignment9", &file, "");
    assert!(broken.code == 2 && broken.errors.contains("SyntaxError"), "{}", broken.errors);
}

#[cfg(target_os = "linux")]
#[test]
fn a_played_program_cannot_write_outside_its_copy() {
    let is_unconfined = tictactoe_process::os::shortfall().is_some();
    if lacks("python3") || tictactoe_tests::skips(is_unconfined, "Landlock") {
        return;
    }
    let folder = tempdir().unwrap();
    let (file, target) = (folder.path().join("game.py"), folder.path().join("written"));
    put(&file, format!("input()\nopen({target:?}, 'w')\n")).unwrap();
    let played = play("assignment9", &file, "\n");
    assert!(played.errors.contains("PermissionError") && !target.exists(), "{}", played.errors);
}
