//! Ordinary slips over a term, through the command. `gradebook` tests many more without playing.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};
use tictactoe_tests::{root, zip};

use super::{BROKEN, Course, EMPTY, contents};
use crate::{python, read};

const ROSTER: &str =
    "Student,ID,Section,Assignment 9 (7)\n\"Kim, A\",101,S1,\n\"Lee, B\",102,S1,\n";

impl Course {
    fn changes(&self) -> Value {
        serde_json::from_str::<Value>(&self.read("out/results.json")).unwrap()["changes"].take()
    }
}

#[rstest]
#[case("--rubric", "rubric.toml", 62.0, "another rubric")]
#[case("--transcripts", "runs", 46.0, "another setting (--transcripts, --timeout or --run)")]
fn a_setting_is_remembered_until_another_is_named(
    #[case] flag: &str,
    #[case] value: &str,
    #[case] grade: f64,
    #[case] why: &str,
) {
    let Some(course) = Course::with(&[("a.py", &python())]) else { return };
    course.put("rubric.toml", "[points]\nwins = 62");
    let example = read(root().join("tests/transcripts/assignment9/example.txt"));
    course.put("runs/assignment9/example.txt", example.replace("character", "letter"));
    course.grade(&format!("{flag} {value}"));
    let extra = course.student("a")["parts"]["extra_credit"].as_f64().unwrap();
    let grade = grade + extra;
    fs::remove_file(course.path("rubric.toml")).unwrap();
    fs::remove_dir_all(course.path("runs")).unwrap();
    course.grade("").says("Played 0 of 1");
    assert_eq!((course.grades(), course.changes()), (format!("a {grade}"), json!([])));

    let line = format!("a: from {grade} to 70, because of {why}");
    course.grade(&format!("{flag} default")).says(&line);
    assert_eq!(course.changes(), json!([{"name": "a", "from": grade, "to": 70.0, "why": why}]));
    assert!(course.read("out/index.html").contains(why));
}

#[rstest]
#[case("--timeout", "4")]
#[case("--run", "false")]
fn how_programs_are_played_is_remembered(#[case] flag: &str, #[case] value: &str) {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.grade(&format!("{flag} {value}"));
    course.grade("").says("Played 0 of 1").says(&format!("the folder remembers: {flag} {value}"));
    course.grade(&format!("{flag} default")).says("Played 1 of 1");
    course.grade("").says("Played 0 of 1");
}

#[test]
fn a_command_for_one_student_holds_for_that_program_alone() {
    let Some(course) = Course::with(&[("a.py", BROKEN), ("b.py", BROKEN)]) else { return };
    course.grade("");
    course.run("assignment9 class/a.py --out out --run false");
    let by_the_command = course.student("a")["checks"].clone();
    course.grade("").says("Played 0 of 2");
    assert_eq!(course.student("a")["checks"], by_the_command);
    assert_ne!(course.student("b")["checks"], by_the_command);
    course.put("class/a.py", format!("{BROKEN}\n"));
    course.grade("");
    assert_eq!(course.grades(), "a 0, b 0");
}

#[test]
fn last_weeks_download_changes_nothing() {
    let Some(course) = Course::with(&[("a_101_5002_game-1.py", &python())]) else { return };
    course.grade("");
    course.put("old.zip", zip(&[("a_101_5001_game.py", BROKEN.as_bytes())]).unwrap());
    course.run("assignment9 --class old.zip --out out").says("older work than the record has of a");
    assert_eq!((course.grades(), course.changes()), ("a 70".into(), json!([])));
}

#[test]
fn designs_and_code_may_come_a_week_apart() {
    let Some(course) = Course::with(&[("a.pdf", "%PDF"), ("b.pdf", "%PDF b")]) else { return };
    course.put("rubric.toml", "[points]\nruns = 5\nwins = 5\n[manual]\ndesign = 30");
    course.grade("--rubric rubric.toml").says("No program yet (2)");
    course.decide("a,design,25,");
    course.put("code/a.py", BROKEN);
    course.put("code/b.py", BROKEN);
    let run = course.run("assignment9 --class code --out out");
    assert!(!run.says("Waiting only for the manual items (1)").out.contains("human look"));
    assert_eq!(course.grades(), "a 25, b open");
    assert_eq!(contents(&course.path("out/unpacked/a")).len(), 2);
}

#[test]
fn folders_of_sections_give_their_students() {
    let files = ["Section1/a.py", "Section1/b.py", "Section2/c.py", "Section2/d.py"];
    let Some(course) = Course::with(&files.map(|name| (name, BROKEN))) else { return };
    course.grade("");
    assert_eq!(course.grades(), "a 0, b 0, c 0, d 0");
}

#[test]
fn both_entries_of_one_name_in_a_zip_are_kept() {
    let Some(course) = Course::with(&[]) else { return };
    let mut bytes = zip(&[("game1.py", b"first"), ("game2.py", b"second")]).unwrap();
    while let Some(start) = bytes.windows(8).position(|name| name == b"game2.py") {
        bytes[start + 4] = b'1';
    }
    course.put("class/a.zip", bytes);
    course.grade("");
    let mut kept: Vec<Vec<u8>> = contents(&course.path("out/unpacked/a")).into_values().collect();
    kept.sort();
    assert_eq!(kept, [b"first".to_vec(), b"second".to_vec()]);
}

#[test]
fn a_file_named_as_project_3_asks_or_by_the_instructor_reaches_its_student() {
    let Some(course) = Course::with(&[("kima_101_5001_game.py", EMPTY)]) else { return };
    course.put("roster.csv", ROSTER);
    course.grade("--roster roster.csv").says("Kim, A");
    course.put("TicTacToeKim.117", zip(&[("game.py", BROKEN.as_bytes())]).unwrap());
    course.run("assignment9 TicTacToeKim.117 --out out");
    course.put("mail.py", BROKEN);
    course
        .run("assignment9 mail.py --out out --student Park")
        .is_refused_with("`Park` is no student");
    course.run("assignment9 mail.py --out out --student lee");
    assert_eq!(course.grades(), "kima 0, Lee, B 0");
    assert!(
        course.read("out/canvas.csv").ends_with("\"Kim, A\",101,S1,0\r\n\"Lee, B\",102,S1,0\r\n")
    );
}

#[test]
fn merge_says_what_it_took_in_and_what_is_open_again() {
    let Some(course) = Course::with(&[("a.py", BROKEN), ("b.py", BROKEN)]) else { return };
    course.put("rubric.toml", "[points]\nruns = 5");
    course.grade("--rubric rubric.toml");
    course.run("assignment9 --class class --out theirs --rubric rubric.toml");
    course.put("theirs/decisions.csv", "student,check,decision\na,runs,2\nb,runs,4\n");
    course.decide("a,runs,3,");
    course.grade("--marker first");
    let before = contents(&course.path("theirs"));
    let run = course.merge("out theirs --marker second");
    run.says("Took in 2 new decisions").says("\"3\" by first").says("\"2\" by second");
    assert_eq!((run.says("b: from 0 to 4").code, course.grades()), (1, "a open, b 4".into()));
    assert!(contents(&course.path("theirs")) == before);

    course.decide("a,runs,5,");
    assert_eq!(course.merge("out theirs/decisions.csv").says("Took in 0 new").code, 0);
    assert_eq!(course.grades(), "a 5, b 4");
    course.merge("out class").is_refused_with("class holds no graded work");
    course.merge("out class/a.py").is_refused_with("no row has the headings");
    course.run("project3 --class class --out other");
    course.merge("out other").is_refused_with("is the record of Project 3");
}

#[rstest]
#[cfg(unix)]
fn other_users_cannot_read_the_folder(#[values("out", ".")] out: &str) {
    use std::os::unix::fs::PermissionsExt;
    let Some(course) = Course::with(&[("a_101_5001_game.py", BROKEN)]) else { return };
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(course.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    course.run(&format!("assignment9 --class class --out {out}"));
    let entries = tictactoe_common::files::entries(&course.path(out)).unwrap();
    for entry in entries.iter().filter(|entry| !entry.ends_with("class")) {
        assert_eq!(mode(entry) & 0o077, 0, "{entry:?}");
    }
    // A folder that holds the user's own things keeps its mode.
    assert_eq!(mode(&course.path(out)), if out == "out" { 0o700 } else { 0o755 });
}
