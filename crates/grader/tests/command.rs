//! What differs when the grader has no checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

fn grader(words: &str, folder: &Path) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictactoe-grader"));
    let output = command.args(words.split(' ')).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_handouts_runs_are_built_in() {
    let kit = tempfile::tempdir().unwrap();
    assert_eq!(grader("kit project3 --out .", kit.path()).0, Some(0));
    let run = fs::read_to_string(kit.path().join("sample-runs/project3/sample-run-2.txt"));
    assert!(run.unwrap().contains("(0-8): <<12>>\nInvalid move.\n"));
}

#[test]
fn grading_nothing_says_what_to_type() {
    let (code, said) = grader("grade", Path::new("."));
    assert!(code == Some(2) && said.contains("tictactoe-grader grade project3"), "{said}");
}
