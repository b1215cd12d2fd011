//! A class, from its download to the gradebook.

use std::path::Path;

use rstest::rstest;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, root, zip};

use crate::{Run, assert_lines, grade, python, read, run};

/// Grades these files as a folder, or as a zip of them. The reports go to `out` in `scratch`.
pub fn grade_class(scratch: &Path, files: &[(&str, &[u8])], zipped: bool) -> Run {
    let class = scratch.join("class");
    if zipped {
        put(&class, zip(files).unwrap()).unwrap();
    } else {
        files.iter().for_each(|(name, contents)| put(&class.join(name), contents).unwrap());
    }
    run(grade("assignment9 --format json --timeout 1 --class", class)
        .arg("--out")
        .arg(scratch.join("out")))
}

#[rstest]
fn a_canvas_download_becomes_a_canvas_import(#[values(false, true)] zipped: bool) {
    if lacks("python3") {
        return;
    }
    let (scratch, good) = (tempdir().unwrap(), python());
    let files: [(&str, &[u8]); 7] = [
        ("student_a_101_5001_game.py", b"an earlier try"),
        ("student_a_101_5009_game-1.py", good.as_bytes()),
        ("student_a_101_5002_design.pdf", b"%PDF"),
        (
            "e\u{301}le\u{300}ve_LATE_102_5003_work.zip",
            &zip(&[("src/a.py", good.as_bytes())]).unwrap(),
        ),
        ("student_c_103_5004_design.pdf", b"%PDF"),
        ("notes.txt", b""),
        (".DS_Store", b""),
    ];
    let run = grade_class(scratch.path(), &files, zipped);
    let import = "Student,ID,Section,Assignment 9\r\nstudent_a,101,,70\r\nélève,102,,70\r\n";
    assert_eq!((run.code, read(scratch.path().join("out/canvas.csv"))), (1, import.into()));
    assert!(
        read(scratch.path().join("out/gradebook.csv"))
            .contains("\r\nélève,102,late,70,50,0,5,5,8,")
    );
    assert_eq!(read(scratch.path().join("out/results.json")), run.out);
    assert!(run.out.contains("\"ignored\": [\n    \"notes.txt\"\n  ]"), "{}", run.out);
}

#[rstest]
fn a_moodle_download_has_one_result_for_each_student(#[values(false, true)] zipped: bool) {
    if lacks("python3") {
        return;
    }
    let (scratch, good) = (tempdir().unwrap(), python());
    let files: [(&str, &[u8]); 4] = [
        ("Task/Student A_7_assignsubmission_file/game.py", good.as_bytes()),
        ("Task/Student A_7_assignsubmission_onlinetext_/onlinetext.html", b"Hi"),
        ("Task/Student A_8_assignsubmission_file_/game.py", b""),
        ("Task/Student B_9_assignsubmission_file_my_game.py", good.as_bytes()),
    ];
    let expected =
        [("Student A (7) pass", ""), ("Student A (8) review", "empty"), ("Student B pass", "")];
    assert_lines(&grade_class(scratch.path(), &files, zipped).runs(), &expected);
    assert!(!scratch.path().join("out/canvas.csv").exists());
}

#[test]
fn a_bad_entry_in_the_download_is_only_its_owners_problem() {
    let scratch = tempdir().unwrap();
    let files: [(&str, &[u8]); 4] =
        [("a/a.py", b""), ("a/../../a.py", b""), ("b/b.rb", b"gets"), ("../stray.py", b"")];
    let run = grade_class(scratch.path(), &files, true);
    assert_lines(&run.runs(), &[("a review", "leaves the archive"), ("b review", "--run")]);
    assert!(run.out.contains("../stray.py was refused"));
}

#[test]
fn without_python_every_student_still_gets_a_result_and_the_exit_code_is_2() {
    let run = run(grade("assignment9 --format json --class", root().join("tests/sample-class"))
        .env("PATH", ""));
    assert_eq!((run.code, run.students().len()), (2, 4));
    assert_lines(&run.runs()[..1], &[("student-a review", "python3 was not found")]);
}

#[test]
fn the_summary_of_the_sample_class_puts_reviews_first() {
    if lacks("python3") {
        return;
    }
    let run = run(&mut grade("assignment9 --class", root().join("tests/sample-class")));
    let lines: Vec<String> =
        run.out.lines().filter(|line| line.contains("student-")).map(str::to_owned).collect();
    let expected = [
        ("  student-c", "so far"),
        ("  student-a", "failed: off-board, function-comments"),
        ("  student-b", "failed: wins, dialogue, bad-input"),
        ("  student-d", "failed: runs"),
    ];
    assert_lines(&lines, &expected);
}

#[rstest]
#[case::blackboard(
    "HW 9_student-a_attempt_2025-10-09-23-00-00_",
    "HW 9_student-a_attempt_2025-10-10-09-00-00_"
)]
#[case::brightspace(
    "7-90 - student-a - Oct 10, 2025 1159 AM/",
    "7-90 - student-a - Oct 10, 2025 105 PM/"
)]
fn the_last_attempt_counts(
    #[case] first: &str,
    #[case] last: &str,
    #[values(false, true)] zipped: bool,
) {
    if lacks("python3") {
        return;
    }
    let (scratch, good) = (tempdir().unwrap(), python());
    let (first, last) = (format!("{first}game.py"), format!("{last}game.py"));
    let files: [(&str, &[u8]); 2] = [(&first, good.as_bytes()), (&last, b"def main(:")];
    let run = grade_class(scratch.path(), &files, zipped);
    assert_lines(&run.runs(), &[("student-a fail", "does not compile")]);
}

#[test]
fn files_that_canvas_renamed_are_all_kept_and_can_be_imported() {
    if lacks("python3") {
        return;
    }
    let (scratch, good) = (tempdir().unwrap(), python());
    let files: [(&str, &[u8]); 4] = [
        ("a_101_5001_hw-9.py", good.as_bytes()),
        ("a_101_5002_hw-8.py", b"print(8)"),
        ("b_102_5003_main.py", b"import board"),
        ("b_102_5004_board-0b7e1c52-9d3a-4f6e-8a41-5c2d7e9f0a13.py", good.as_bytes()),
    ];
    let students = grade_class(scratch.path(), &files, false).students();
    let graded: Vec<_> = students
        .iter()
        .map(|student| (student["file"].as_str(), student["score"].as_f64()))
        .collect();
    assert_eq!(graded, [(Some("hw-9.py"), Some(70.0)), (Some("main.py"), Some(70.0))]);
}

#[test]
fn the_kind_is_said_and_can_be_chosen_and_ungraded_work_comes_first() {
    let class = tempdir().unwrap();
    for name in ["Student A_7_assignsubmission_file/game.py", "emailed.py"] {
        put(&class.path().join(name), "").unwrap();
    }
    let said = run(&mut grade("assignment9 --class", class.path())).out;
    assert!(said.contains("a Moodle download") && said.contains("--kind"), "{said}");
    assert!(said.find("emailed.py").unwrap() < said.find("Student A").unwrap(), "{said}");
    let chosen = run(&mut grade("assignment9 --format json --kind plain --class", class.path()));
    assert_lines(&chosen.runs(), &[("emailed review", "empty"), ("Student A_7_", "empty")]);
}

#[test]
fn reports_in_the_class_folder_are_no_student_and_cannot_be_the_class() {
    let class = tempdir().unwrap();
    put(&class.path().join("a/game.py"), "").unwrap();
    let into = |out: &str| {
        run(grade("assignment9 --format json --class", class.path())
            .arg("--out")
            .arg(class.path().join(out)))
    };
    for out in [".", "a", "a/out"] {
        let refused = into(out);
        assert!(
            refused.code == 2 && refused.errors.contains("give a new folder"),
            "{}",
            refused.errors
        );
    }
    assert_eq!(["", "a"].map(|name| class.path().join(name).read_dir().unwrap().count()), [1, 1]);
    for out in ["grades", "grades", "others"] {
        assert_lines(&into(out).runs(), &[("a review", "empty")]);
    }
}
