//! The kits that students are given.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use rstest::rstest;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, root, sample};

use crate::{Run, read, run, utf16};

fn xtask(words: &str, folder: &Path) -> Run {
    run(Command::new(tictactoe_tests::grader()).args(words.split(' ')).current_dir(folder))
}

/// The words of the guide's command for checking one's work.
fn command_in_the_guide(kit: &Path) -> String {
    let guide = read(kit.join("README.txt"));
    assert!(guide.lines().count() <= 55 && guide.lines().all(|line| line.len() <= 100), "{guide}");
    let line = guide.lines().find(|line| line.starts_with("    tictactoe-grader grade ")).unwrap();
    line.replace("    tictactoe-grader ", "")
}

#[rstest]
#[case("project3", "javac", "TicTacToeLastname/src/TicTacToe.java", "handout/TicTacToe.java")]
#[case("assignment9", "python3", "tictactoe.py", "handout.py")]
fn the_guides_command_fails_the_starter_and_passes_a_solution(
    #[case] assignment: &str,
    #[case] tool: &str,
    #[case] starter: &str,
    #[case] solution: &str,
) {
    if lacks(tool) {
        return;
    }
    let kit = tempdir().unwrap();
    assert_eq!(xtask(&format!("kit {assignment} --out ."), kit.path()).code, 0);
    let command = command_in_the_guide(kit.path());

    let untouched = xtask(&format!("{command} --format json"), kit.path());
    let student = &untouched.students()[0];
    let mut checks = student["checks"].as_array().unwrap().iter();
    let rules = ["methods", "required-functions", "no-globals", "function-comments"];
    let is_a_rule = |check: &&serde_json::Value| rules.iter().any(|id| check["id"] == *id);
    assert!(checks.clone().filter(is_a_rule).all(|it| it["status"] == "pass"), "{student:#}");
    let first = checks.find(|check| check["status"] != "pass").unwrap();
    assert!(first["message"].as_str().unwrap().contains("main"), "{first:#}");

    fs::copy(sample(&format!("{assignment}/{solution}")), kit.path().join(starter)).unwrap();
    let solved = xtask(&command, kit.path());
    assert_eq!(solved.code, 0, "{}{}", solved.out, solved.errors);
}

#[test]
fn the_java_starters_play_game_is_complete() {
    if lacks("javac") {
        return;
    }
    let play_game = |source: &str| {
        let start = source.find("static void playGame()").unwrap();
        source[start..start + source[start..].find("\n    }\n").unwrap()].to_owned()
    };
    let starter = read(root().join("crates/assignment/starters/TicTacToe.java"));
    let solution =
        crate::java().replace("System.out.println(\"The computer is X, the human is O.\");", "");
    let folder = tempdir().unwrap();
    let finished = solution.replace(&play_game(&solution), &play_game(&starter));
    put(&folder.path().join("TicTacToe.java"), finished).unwrap();
    let graded = xtask("grade project3 TicTacToe.java", folder.path());
    assert_eq!(graded.code, 0, "{}{}", graded.out, graded.errors);
}

#[rstest]
#[case("tictactoe.py")]
#[case("sample-runs")]
fn nothing_is_written_if_a_users_file_is_in_the_way(#[case] name: &str) {
    let folder = tempdir().unwrap();
    put(&folder.path().join(name), "mine").unwrap();
    let refused = xtask("kit assignment9 --out .", folder.path());
    assert!(refused.code == 2 && refused.errors.contains(name), "{}", refused.errors);
    assert_eq!(read(folder.path().join(name)), "mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_second_run_restores_what_is_missing() {
    let kit = tempdir().unwrap();
    xtask("kit project3 --out .", kit.path());
    fs::remove_file(kit.path().join("TicTacToeLastname/.project")).unwrap();
    assert_eq!(xtask("kit project3 --out .", kit.path()).code, 0);
    assert!(read(kit.path().join("TicTacToeLastname/.project")).contains("javanature"));
}

#[test]
fn an_instructors_rubric_is_given_out_only_if_it_is_valid() {
    let folder = tempdir().unwrap();
    put(&folder.path().join("good.toml"), utf16("[points]\nwins = 3\n")).unwrap();
    put(&folder.path().join("bad.toml"), "[points]\nwinz = 3\n").unwrap();
    let refused = xtask("kit project3 --out kit --rubric bad.toml", folder.path());
    assert!(refused.code == 2 && refused.errors.contains("bad.toml:2"), "{}", refused.errors);
    assert!(!folder.path().join("kit").exists());
    xtask("kit project3 --out kit --rubric good.toml", folder.path());
    assert_eq!(read(folder.path().join("kit/rubric.toml")), "[points]\nwins = 3\n");
}
