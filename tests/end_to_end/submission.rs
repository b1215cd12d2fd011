//! One submission, as it comes.

use rstest::rstest;
use serde_json::Value;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, sample, zip};

use crate::{Run, assert_lines, grade, java, python, read, run, utf16};

fn grade_file(assignment: &str, name: &str, contents: impl AsRef<[u8]>) -> Run {
    let folder = tempdir().unwrap();
    put(&folder.path().join(name), contents).unwrap();
    run(&mut grade(&format!("{assignment} --format json"), folder.path().join(name)))
}

/// As Windows-1252.
fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

#[rstest]
#[case::utf16("GAME.PY", utf16(&python()))]
#[case::windows_1252("my game.py.txt", latin(&format!("# coding: cp1252\n# Café\n{}", python())))]
#[case::no_extension("game", python().into())]
#[case::nested_zips("work.117", zip(&[("a/inner.zip", &zip(&[("game.py", python().as_bytes())]).unwrap())]).unwrap())]
fn python_gets_full_marks_however_it_was_saved(#[case] name: &str, #[case] contents: Vec<u8>) {
    if lacks("python3") {
        return;
    }
    let run = grade_file("assignment9", name, contents);
    assert_eq!((run.code, run.students()[0]["score"].as_f64()), (0, Some(70.0)), "{}", run.out);
}

#[test]
fn an_eclipse_project_gets_full_marks_despite_its_clutter() {
    if lacks("javac") {
        return;
    }
    let source = latin(&format!("package cosc.p3; // Café\n{}", java()));
    let entries: [(&str, &[u8]); 6] = [
        ("My Project\\src\\TicTacToe-1.java", &source),
        ("My Project/src/module-info.java", b"module m { requires junit; }"),
        ("My Project/src/Unused.java", b"class Unused { int x = \"\"; }"),
        ("My Project/test/GameTest.java", b"import org.junit.Test; class GameTest {}"),
        ("My Project/bin/cosc/p3/TicTacToe.class", b"stale"),
        ("__MACOSX/My Project/src/._TicTacToe.java", b"\0\x05"),
    ];
    let run = grade_file("project3", "TicTacToe.117", zip(&entries).unwrap());
    assert_eq!((run.code, run.students()[0]["score"].as_f64()), (0, Some(100.0)), "{}", run.out);
}

#[rstest]
#[case("project3", "javac", "A.java", java().replace("int pick =", "int pick"), "TicTacToe.java:")]
#[case("assignment9", "python3", "a.py", python().replace("def main():", "def main()"), "\"a.py\", line")]
fn a_compile_error_is_shown(
    #[case] assignment: &str,
    #[case] tool: &str,
    #[case] name: &str,
    #[case] source: String,
    #[case] place: &str,
) {
    if lacks(tool) {
        return;
    }
    let run = grade_file(assignment, name, source);
    let checks = run.students()[0]["checks"].as_array().unwrap().clone();
    assert_lines(&run.runs(), &[(&format!("{name} fail"), "does not compile")]);
    assert!(checks[0]["dialogue"].as_str().unwrap().contains(place), "{}", run.out);
    // The deductions are still read from the source.
    let mut others = checks[1..].iter().filter(|check| check["role"] != "deduction");
    assert!(run.code == 1 && others.all(|check| check["status"] == "skip"), "{}", run.out);
    assert_eq!(run.students()[0]["final"], true);
}

#[rstest]
#[case("a.py", b"x = raw_input()".into(), "Python 2 (a.py:1)")]
#[case("a.py", b"print 'Hi'".into(), "Python 2")]
#[case("a.py", b"import no_such_module".into(), "needs the Python module no_such_module")]
#[case("a.py", Vec::new(), "empty")]
#[case("a.rb", b"gets".into(), "a.rb can be started only with --run")]
#[case("a.7z", b"7z\xbc\xaf".into(), "a.7z is a 7-Zip archive")]
#[case("a.zip", b"PK\x03\x04 and no more".into(), "a.zip is a corrupt archive")]
#[case("a.rar", b"Rar!".into(), "unpack it by hand")]
#[case("a.zip", zip(&[("a.py", &vec![b' '; 65 << 20])]).unwrap(), "limit of 64 MiB")]
#[case("a.zip", (0..5).fold(Vec::new(), |inner, _| zip(&[("a.zip", &inner)]).unwrap()), "nested more than 4")]
fn what_cannot_be_played_is_left_to_a_person(
    #[case] name: &str,
    #[case] contents: Vec<u8>,
    #[case] reason: &str,
) {
    if lacks("python3") {
        return;
    }
    let run = grade_file("assignment9", name, contents);
    assert_lines(&run.runs(), &[(&format!("{name} review"), reason)]);
    assert!(run.code == 1 && run.students()[0]["undecided"].as_f64() >= Some(50.0));
}

#[test]
fn the_original_is_left_untouched() {
    if lacks("python3") {
        return;
    }
    let (folder, source) = (tempdir().unwrap(), "open('new.txt', 'w')\nopen('a.py', 'w')\r\n");
    put(&folder.path().join("a.py"), source).unwrap();
    assert_eq!(run(&mut grade("assignment9", folder.path())).code, 1);
    assert_eq!(
        (folder.path().read_dir().unwrap().count(), read(folder.path().join("a.py"))),
        (1, source.into())
    );
}

#[test]
fn a_missing_compiler_is_the_graders_problem_and_gradescope_hears_of_it() {
    let run =
        run(grade("project3 --format gradescope", sample("project3/handout")).env("PATH", ""));
    assert!(run.code == 2 && run.errors.contains("javac was not found"), "{}", run.errors);
    assert!(
        serde_json::from_str::<Value>(&run.out).unwrap()["output"]
            .as_str()
            .unwrap()
            .contains("no grade")
    );
}

#[rstest]
#[case("project3", "no/such/file", "cannot find no/such/file")]
#[case("project4", ".", "use project3 or assignment9")]
#[case("project3 --run no-such-tool", ".", "no-such-tool was not found")]
#[case("project3 --timeout 0", ".", "from 0.1 to 3600")]
#[case("project3 --format gradescope --class", ".", "for one submission")]
#[case("project3 --class", "Cargo.toml", "neither a folder nor a zip")]
#[case("project3 . --rubric", "Cargo.toml", "Cargo.toml:")]
fn a_bad_command_is_exit_2(#[case] arguments: &str, #[case] path: &str, #[case] cause: &str) {
    let run = run(&mut grade(arguments, path));
    assert!(run.code == 2 && run.errors.contains(cause), "{}", run.errors);
}

#[test]
fn a_rubric_sets_the_points_that_gradescope_gets() {
    if lacks("python3") {
        return;
    }
    let folder = tempdir().unwrap();
    let rubric = folder.path().join("rubric.toml");
    put(&rubric, utf16("[points]\nwins = 7.5\ndialogue = 2\n[extra-credit]\none-player = 1\n"))
        .unwrap();
    let mut command = grade("assignment9 --format gradescope", sample("assignment9/numbered.py"));
    let results: Value =
        serde_json::from_str(&run(command.arg("--rubric").arg(rubric)).out).unwrap();
    assert_eq!((&results["score"], &results["output_format"]), (&8.5.into(), &"text".into()));
    let dialogue = &results["tests"][7];
    assert_eq!((&dialogue["status"], &dialogue["max_score"]), (&"failed".into(), &2.0.into()));
}
