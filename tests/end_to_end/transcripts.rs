//! Grading the two games.

use assert_cmd::Command;
use rstest::rstest;
use std::ffi::OsStr;
use tempfile::{TempDir, tempdir};
use tictactoe_common::files;
use tictactoe_tests::{grader, program, put, root};

use crate::{Run, read, run, utf16};

fn grade(options: &str, last: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program("xtask"));
    command.arg("grade").args(options.split(' ')).arg(last);
    command
}

fn example() -> String {
    read(root().join("tests/transcripts/assignment9/example.txt"))
}

fn grade_case(options: &str, contents: impl AsRef<[u8]>) -> (Run, TempDir) {
    let folder = tempdir().unwrap();
    put(&folder.path().join("Assignment9/case.TXT"), contents).unwrap();
    (run(&mut grade(options, folder.path())), folder)
}

#[test]
fn both_games_match_every_transcript_from_any_folder() {
    let run = run(grade("--format", "text").current_dir(root().join("crates/core/src")));
    assert_eq!(run.code, 0, "{}{}", run.out, run.errors);
    assert!(run.out.contains("pass  project3/sample-run-2.txt"));
}

#[test]
fn one_changed_word_fails_with_its_line_and_a_diff() {
    let changed = example().replace("a winner", "the winner");
    let line = changed.lines().position(|line| line.contains("the winner")).unwrap() + 1;
    let (run, _) = grade_case("--transcripts", changed);
    assert_eq!(run.code, 1);
    for part in [
        &format!("case.TXT:{line}: wrong output"),
        "X? <<2 2>>",
        "- Congratulations Player 1, you are the",
        "0 of 1",
    ] {
        assert!(run.out.contains(part), "{part} in {}", run.out);
    }
}

#[test]
fn a_transcript_saved_on_windows_passes() {
    let (run, _) = grade_case("--format json --transcripts", utf16(&example()));
    assert_eq!((run.code, run.students()[0]["score"].as_f64()), (0, Some(1.0)));
}

#[test]
fn blessing_a_list_of_inputs_writes_the_dialogue() {
    let example = example();
    let header = &example[..example.rfind("+++\n").unwrap() + 4];
    let inputs =
        ["X", "O", "0 0", "1 0", "1 1", "2 0", "2 2", "n"].map(|line| format!("<<{line}>>\n"));
    let (run, folder) = grade_case("--bless --transcripts", header.to_owned() + &inputs.concat());
    assert_eq!((run.code, read(folder.path().join("Assignment9/case.TXT"))), (0, example));
}

#[test]
fn a_case_that_cannot_be_blessed_is_left_alone() {
    let unfinished = "+++\ntitle = 'Too short'\n+++\n<<2>>\n";
    let (run, folder) = grade_case("--bless --transcripts", unfinished);
    assert!(run.code == 1 && run.out.contains("still asking"), "{}", run.out);
    assert_eq!(read(folder.path().join("Assignment9/case.TXT")), unfinished);
}

#[rstest]
#[case("assignment9/case.txt", "case.txt:2: ")]
#[case("notes.md", "no transcripts in")]
fn a_bad_set_is_exit_2(#[case] file: &str, #[case] cause: &str) {
    let folder = tempdir().unwrap();
    put(&folder.path().join(file), "+++\ntitle = 3\n+++\nHi").unwrap();
    let run = run(&mut grade("--transcripts", folder.path()));
    assert!(run.code == 2 && run.errors.contains(cause), "{}", run.errors);
}

#[test]
fn out_never_replaces_the_results_of_a_class() {
    let folder = tempdir().unwrap();
    let results = folder.path().join("results.json");
    for _ in 0..2 {
        assert_eq!(run(&mut grade("--out", folder.path())).code, 0);
    }
    assert!(read(&results).contains("project3/sample-run-2.txt"));
    put(&results, r#"{"title": "Project 3"}"#).unwrap();
    assert_eq!(run(&mut grade("--out", folder.path())).code, 2);
    assert_eq!(read(&results), r#"{"title": "Project 3"}"#);
}

#[test]
fn the_grader_itself_says_what_to_type_instead() {
    let run = run(Command::new(grader()).arg("grade"));
    assert!(
        run.code == 2 && run.errors.contains("tictactoe-grader grade project3"),
        "{}",
        run.errors
    );
}

#[test]
fn the_built_in_runs_are_the_transcripts_marked_handout() {
    let sample_runs = |command: &str| {
        let kit = tempdir().unwrap();
        for assignment in ["project3", "assignment9"] {
            let out = kit.path().join(assignment);
            Command::new(program(command))
                .args(["kit", assignment, "--out"])
                .arg(out)
                .assert()
                .success();
        }
        files::walk(kit.path()).unwrap().iter().map(read).collect::<Vec<_>>()
    };
    let built_in = sample_runs("tictactoe-grader");
    assert!(built_in.concat().contains("(0-8): <<12>>\nInvalid move.\n"));
    assert_eq!(built_in, sample_runs("xtask"));
}
