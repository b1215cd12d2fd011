//! Finding the program that the student meant.

use rstest::rstest;
use serde_json::Value;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, sample};

use crate::{grade, java, python, read, run};

const HELLO: &str =
    "class Main { public static void main(String[] a) { System.out.println(\"Hello\"); } }";
const OTHER_HOMEWORK: &str = "total = 0\nwhile True:\n    total += int(input('Player score: '))";

fn grade_folder(assignment: &str, files: &[(&str, String)]) -> Value {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| put(&folder.path().join(name), text).unwrap());
    run(&mut grade(&format!("{assignment} --format json"), folder.path())).students().remove(0)
}

fn edited(text: String, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old}");
    text.replace(old, new)
}

/// It plays, and loses `no-globals`.
fn with_a_global() -> String {
    edited(python(), "import random\n", "import random\nSIZE = 3\n")
}

/// It looks more like a game than the game does.
fn unfinished() -> String {
    format!(
        "{}\n# Tic-tac-toe for 'x' and 'o'.\nprint(input('Move: '))",
        edited(python(), "\nmain()", "")
    )
}

fn having<'a>(student: &'a Value, status: &str) -> Vec<&'a str> {
    let checks = student["checks"].as_array().unwrap().iter();
    checks
        .filter(|check| check["status"] == status)
        .map(|check| check["id"].as_str().unwrap())
        .collect()
}

#[rstest]
#[case::other_homework(&[("testa_hw9.py", python()), ("hw8.py", OTHER_HOMEWORK.into())])]
#[case::an_unfinished_stage(&[("b.py", python()), ("main.py", unfinished())])]
#[case::an_old_copy(&[("game.py", python()), ("old/game.py", with_a_global())])]
#[case::a_copy_with_other_names(&[("a.py", python()), ("b.py", edited(python(), "totals", "t"))])]
#[case::one_that_does_as_well(&[("a.py", python()), ("b.py", edited(python(), "[0, 0, 0]", "[0] * 3"))])]
#[case::a_broken_draft(&[("a.py", python()), ("main.py", format!("{}\ndef (", python()))])]
#[case::the_other_mode(&[("two.py", python()), ("main.py", read(sample("plain/solo.py")))])]
#[case::a_notebook(&[("a.py", python()), ("a.ipynb", "{}".into())])]
#[case::no_extension(&[("game", python()), ("scratch.py", "x = input()".into())])]
fn the_python_that_plays_is_graded_and_no_other_is_read(#[case] files: &[(&str, String)]) {
    if lacks("python3") {
        return;
    }
    let student = grade_folder("assignment9", files);
    assert_eq!(
        (student["file"].as_str(), student["score"].as_f64()),
        (Some(files[0].0), Some(70.0)),
        "{student:#}"
    );
    assert_eq!(having(&student, "review"), [""; 0]);
}

#[rstest]
#[case::hello_world(&[("TicTacToe.java", java()), ("Main.java", HELLO.into())])]
#[case::two_mains_in_a_file(&[("TicTacToe.java", format!("{}\n{HELLO}", java()))])]
#[case::the_other_way_round(&[("TicTacToe.java", edited(java(), "public class", &format!("public {HELLO}\nclass")))])]
#[case::a_copy_of_the_class(&[("TicTacToe.java", java()), ("TicTacToe2.java", edited(java(), "int pick =", "int pick"))])]
fn the_java_that_plays_is_graded(#[case] files: &[(&str, String)]) {
    if lacks("javac") {
        return;
    }
    let student = grade_folder("project3", files);
    assert_eq!(
        (student["file"].as_str(), student["score"].as_f64()),
        (Some(files[0].0), Some(100.0)),
        "{student:#}"
    );
}

#[test]
fn two_that_play_and_differ_leave_only_their_differences_for_review() {
    if lacks("python3") {
        return;
    }
    let student = grade_folder("assignment9", &[("a.py", python()), ("b.py", with_a_global())]);
    let question = student["checks"][0]["message"].as_str().unwrap();
    assert_eq!(
        (having(&student, "review"), having(&student, "fail")),
        (vec!["runs", "no-globals"], vec![])
    );
    assert!(question.contains("a.py") && question.contains("b.py"), "{question}");
}

#[rstest]
#[case("game.ipynb", "{}", "game.ipynb is a notebook")]
#[case("game.rar", "Rar!", "game.rar is a RAR archive")]
#[case("game.js", "prompt()", "game.js can be started only with --run")]
fn a_scratch_file_is_not_blamed_for_what_cannot_be_opened(
    #[case] name: &str,
    #[case] text: &str,
    #[case] reason: &str,
) {
    if lacks("python3") {
        return;
    }
    let student =
        grade_folder("assignment9", &[(name, text.into()), ("scratch.py", "print(1)".into())]);
    assert_eq!((having(&student, "fail"), having(&student, "pass")), (vec![], vec![]));
    assert!(student["checks"][0]["message"].as_str().unwrap().contains(reason), "{student:#}");
}

#[rstest]
fn when_none_plays_the_likeliest_game_is_judged_as_it_would_be_alone(
    #[values(edited(python(), "\nmain()", ""), unfinished(), format!("{}\ndef (", python()))] game: String,
) {
    if lacks("python3") {
        return;
    }
    let files = [
        ("work.py", game),
        ("main.py", "print('Hello')".into()),
        ("hw8.py", OTHER_HOMEWORK.into()),
    ];
    let (alone, among_others) =
        (grade_folder("assignment9", &files[..1]), grade_folder("assignment9", &files));
    assert_eq!(among_others["file"], "work.py");
    assert_eq!(having(&alone, "fail"), having(&among_others, "fail"));
    assert!(
        !having(&alone, "fail").is_empty() || having(&alone, "pass").contains(&"function-comments")
    );
}
