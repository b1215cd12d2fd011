//! The folders that earlier releases wrote, which are in `tests/released`.

use std::fs;

use rstest::rstest;
use serde_json::Value;
use tictactoe_tests::root;

use super::{Course, EMPTY, contents};
use crate::read;

fn released() -> Option<Course> {
    let program = |name: &str| read(root().join("tests/sample-class").join(name));
    let course = Course::with(&[
        ("student-a_101_5001_game.py", &program("student-a.py")),
        ("student-b_LATE_102_5002_game.py", &program("student-b.py")),
        ("猫_103_5003_game.py", &program("student-c/tictactoe.py")),
        ("犬_104_5004_game.py", &program("student-d.py")),
    ])?;
    copy_in(&course, "a54a779");
    Some(course)
}

fn copy_in(course: &Course, release: &str) {
    let fixture = root().join("tests/released").join(release);
    for (path, bytes) in contents(&fixture) {
        course.put(path.strip_prefix(&fixture).unwrap().to_str().unwrap(), bytes);
    }
}

fn record_1() -> Option<Course> {
    let course = Course::with(&[])?;
    copy_in(&course, "35a1c90");
    Some(course)
}

const GRADES_IN_RECORD_1: &str = "astudent 41.5, bstudent 21.5, cstudent 12, dstudent open";

/// Whether all that `old` holds is in `new`.
fn is_within(old: &Value, new: &Value) -> bool {
    match old {
        // A check's title is the grader's wording, and nothing that a folder stores.
        Value::Object(fields) => fields.iter().all(|(key, old)| {
            key == "title" && fields.contains_key("id") || is_within(old, &new[key])
        }),
        Value::Array(items) => items.iter().enumerate().all(|(at, old)| is_within(old, &new[at])),
        _ => old == new,
    }
}

#[test]
fn the_first_releases_opens_whole_without_its_class_or_its_rubric() {
    let Some(course) = released() else { return };
    let (json, index) = (course.read("out/results.json"), course.read("out/index.html"));
    course.put("龍.py", "");
    course.run("assignment9 龍.py --out out");
    let mut new: Value = serde_json::from_str(&course.read("out/results.json")).unwrap();
    new["submissions"].as_array_mut().unwrap().retain(|student| student["name"] != "龍.py");
    assert!(is_within(&serde_json::from_str(&json).unwrap(), &new), "{new:#}");
    assert_eq!(course.read("out/kept/1/index.html"), index);
    let import = "Student,ID,Section,Tic-tac-toe\r\nstudent-a,101,,28.5\r\nstudent-b,102,,20.5\r\n犬,104,,0\r\n";
    assert_eq!(course.read("out/canvas.csv"), import);
}

#[test]
fn the_first_releases_class_can_be_graded_on_with_the_same_pages() {
    let Some(course) = released() else { return };
    course.decide("猫,total,12,");
    course.grade("--rubric rubric.toml");
    assert_eq!(course.grades(), "student-a 28.5, student-b 20.5, 犬 0, 猫 12");
    let pages = ["犬", "猫"].map(|name| course.student(name)["page"].clone());
    assert_eq!(pages, ["students/student.html", "students/student-2.html"]);
}

#[test]
fn record_1_opens_whole_without_its_class() {
    let Some(course) = record_1() else { return };
    let mut old: Value = serde_json::from_str(&course.read("out/results.json")).unwrap();
    let import = course.read("out/canvas.csv");
    course.put("nothing.csv", "");
    course.merge("out nothing.csv");
    // The checks that a total stands for are not counted as undecided.
    for check in old["submissions"][2]["checks"].as_array_mut().unwrap() {
        check["undecided"] = 0.0.into();
    }
    let new: Value = serde_json::from_str(&course.read("out/results.json")).unwrap();
    assert!(is_within(&old, &new), "{new:#}");
    assert_eq!(
        (course.grades().as_str(), course.read("out/canvas.csv")),
        (GRADES_IN_RECORD_1, import)
    );
    assert_eq!(new["changes"], Value::Array(Vec::new()));
    assert!(!course.path("out/kept/2").exists() && !course.path("out/kept/1/index.html").exists());
}

#[rstest]
#[case::as_it_is(|_: &Course| ())]
#[case::without_its_lock(|course: &Course| fs::remove_file(course.path("out/record/lock")).unwrap())]
#[case::with_a_damaged_class(|course: &Course| course.put("out/record/class.json", "{\"form"))]
#[case::with_a_sheet_that_missed_the_pages_saves(|course: &Course| {
    let sheet = course.read("out/decisions.csv").replace(",page save 2", ",");
    course.put("out/decisions.csv", sheet.replace("7,Saved on the page.", ","));
})]
#[case::locked_by_a_number_for_a_comment(|course: &Course| {
    course.put("out/decisions.csv", course.read("out/decisions.csv").replace("Saved on the page.", "25"));
})]
fn record_1_is_graded_on_with_its_decisions(#[case] mishap: fn(&Course)) {
    let Some(course) = record_1() else { return };
    mishap(&course);
    let in_an_editor = course.read("out/decisions.csv");
    course.run("assignment9 --class download --out out").says("Played 4 of 4");
    assert_eq!(course.grades(), GRADES_IN_RECORD_1);
    assert_eq!(course.student("dstudent")["open"], serde_json::json!(["design"]));

    course.decide("104,design,4,\n102,design,8,");
    course.run("assignment9 --class download --out out");
    course.put("out/decisions.csv", in_an_editor);
    course.put("old/dstudent_104_5004_tictactoe.py", EMPTY);
    course.run("assignment9 --class old --out out").says("older work");
    assert_eq!(course.grades(), "astudent 41.5, bstudent 22.5, cstudent 12, dstudent 4");
}
