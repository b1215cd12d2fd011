//! `decisions.csv`, as a person writes it.

use rstest::rstest;
use serde_json::json;

use super::{BROKEN, Course, EMPTY, check};
use crate::utf16;

const RUBRIC: &str =
    "[points]\nruns = 10\ntally = 'off'\n[deductions]\nno-globals = 4\n[manual]\nDesign = 30";

fn graded() -> Option<Course> {
    let course = Course::with(&[("zoë_0101_5001_game.py", BROKEN), ("b_102_5002_game.py", EMPTY)])?;
    course.put("rubric.toml", RUBRIC);
    course.grade("--rubric rubric.toml");
    Some(course)
}

/// The student and check of each row without a decision.
fn open_rows(course: &Course) -> Vec<String> {
    let text = course.read("out/decisions.csv");
    let rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    rows.filter(|cells| cells[2].is_empty()).map(|cells| cells[..2].join(" ")).collect()
}

#[test]
fn what_is_open_is_listed_until_it_is_decided() {
    let Some(course) = graded() else { return };
    assert_eq!(open_rows(&course), ["102 runs", "102 no-globals", "102 Design", "0101 Design"]);
    let open = course.student("b");
    assert_eq!([&open["lowest"], &open["highest"], &open["max_score"]], [0.0, 40.0, 40.0]);
    assert!(!course.read("out/gradebook.csv").contains("tally"));

    course.decide("b,runs,pass,\nb,no-globals,-1.5,\nb,design,20,Clear <steps>\nb,adjust,-2,Late");
    let run = course.grade("--rubric rubric.toml");
    assert_eq!(
        (open_rows(&course), course.grades()),
        (vec!["0101 Design".into()], "b 26.5, zoë open".into())
    );
    let student = course.student("b");
    assert_eq!(
        student["parts"],
        json!({"points": 30.0, "deductions": -1.5, "extra_credit": 0.0, "adjustment": -2.0})
    );
    assert_eq!(
        [&check(&student, "runs")["status"], &check(&student, "runs")["verdict"]],
        ["pass", "review"]
    );
    assert_eq!(check(&student, "Design")["instructor"]["comment"], "Clear <steps>");

    let note = "The instructor decided: 20. Clear <steps>";
    run.says(note);
    assert!(course.read("out/gradebook.csv").contains(note));
    assert!(course.read("out/students/b.html").contains("Clear &#60;steps&#62;"));
    for format in ["text", "gradescope"] {
        let alone = format!("assignment9 class/b_102_5002_game.py --out out --format {format}");
        course.run(&alone).says(note).says("The instructor decided: -2. Late");
    }
}

#[rstest]
#[case("student,check,decision,comment,mine\nzoë,design,12.5,Très bien,x\n".into())]
#[case("\u{feff}STUDENT;Check;Decision;Comment;mine\r\n;;;;\r\n\r\n101; DESIGN ;12,5;Très bien;x".into())]
#[case("sep=,\nmine,comment,student,check,decision\nx,Très bien,ZOE\u{308},design,\"12,5\"\n".into())]
#[case(b"student;check;decision;comment;mine\rzo\xeb;design;12,5;Tr\xe8s bien;x\r".into())]
#[case(utf16("student\tcheck\tdecision\tcomment\tmine\n0101\tdesign\t12,5\tTrès bien\tx\n"))]
fn every_way_of_saving_gives_the_same_grade(#[case] file: Vec<u8>) {
    let Some(course) = graded() else { return };
    course.put("out/decisions.csv", file);
    // The second run reads what the first has written.
    for _ in 0..2 {
        course.grade("--rubric rubric.toml");
        assert_eq!(course.grades(), "b open, zoë 12.5");
        assert_eq!(check(&course.student("zoë"), "Design")["instructor"]["comment"], "Très bien");
    }
    let saved = tictactoe_common::files::read_text(&course.path("out/decisions.csv")).unwrap();
    assert!(saved.contains("mine") && saved.split([',', ';', '\t', '\n']).any(|cell| cell == "x"));
}

#[rstest]
#[case("nobody,runs,pass,", "`nobody` is no student")]
#[case(",runs,pass,", "the row names no student")]
#[case("b,winz,,", "`winz` is no check")]
#[case("b,runs,yes,", "`yes` is no decision")]
#[case("b,runs,11,", "`runs` cannot have 11 points; give from 0 to 10")]
#[case("b,runs,-1,", "`runs` cannot have -1 points")]
#[case("b,no-globals,3,", "`no-globals` is a deduction; write -3")]
#[case("b,total,400,", "`total` cannot have 400 points")]
#[case("b,adjust,pass,", "`adjust` cannot be `pass`")]
#[case("b,board,fail,", "line 6 decides this too")]
#[case("b,runs,2,5", "the decision is 2 and the comment 5")]
#[case("b,runs,2,Good, but slow", "there is text after the comment")]
#[case("b,runs,2,\"Good\nb,design,3,", "a quotation mark is never closed")]
fn a_mistake_is_an_error_with_its_line_and_changes_nothing(#[case] row: &str, #[case] error: &str) {
    let Some(course) = graded() else { return };
    course.decide(&format!("102,board,pass,\n{row}"));
    let before = super::contents(&course.path("out"));
    course.grade("--rubric rubric.toml").is_refused_with(&format!("decisions.csv:7: {error}"));
    assert!(super::contents(&course.path("out")) == before);
}

#[test]
fn a_decision_on_work_that_has_changed_is_kept_and_asked_again() {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.put("rubric.toml", "[points]\nruns = 5");
    course.grade("--rubric rubric.toml");
    // No run has seen these rows when the work changes.
    course.decide("a,runs,3,Only a colon\na,adjust,1,");
    course.put("class/a.py", format!("# Again\n{BROKEN}"));
    course.grade("").says("The work has changed since the decision \"3\" (a.py)");
    assert_eq!(open_rows(&course), ["a runs", "a adjust"]);

    let answered = course.read("out/decisions.csv").replace("a,runs,,", "a,runs,4,");
    course.put("out/decisions.csv", answered.replace("a,adjust,,", "a,adjust,none,"));
    course.grade("");
    assert_eq!(course.grades(), "a 4");
}

#[test]
fn a_row_copied_from_another_student_counts() {
    let Some(course) = graded() else { return };
    let file = course.read("out/decisions.csv");
    let row = file.lines().find(|line| line.starts_with("102,runs,,")).unwrap();
    course.decide(&row.replace("102,runs,,", "0101,total,7,"));
    course.grade("--rubric rubric.toml");
    assert_eq!(course.grades(), "b open, zoë 7");
}

#[test]
fn a_persons_notes_outlast_the_question() {
    let Some(course) = graded() else { return };
    let file = course.read("out/decisions.csv").replace("102,runs,,", "102,runs,,Ask them");
    let file = file
        .replace("shows\r", "shows,mine\r")
        .replace(":\r\n102,Design", ":,see my notebook\r\n102,Design");
    course.put("out/decisions.csv", file);
    course.decide("b,total,9,\nb,tally,pass,");
    course.grade("").says("the rubric turns `tally` off");
    let file = course.read("out/decisions.csv");
    assert!(file.contains("Ask them") && file.contains("see my notebook"), "{file}");
    assert_eq!(course.grades(), "b 9, zoë open");
}

#[test]
fn a_decision_stays_with_its_student_when_a_namesake_joins() {
    let Some(course) = Course::with(&[("a_102_5001_game.py", BROKEN)]) else { return };
    course.put("rubric.toml", "[points]\nruns = 5");
    course.decide("a,runs,pass,");
    course.grade("--rubric rubric.toml");
    course.put("class/a_101_5002_game.py", format!("\n{BROKEN}"));
    course.grade("");
    assert_eq!(course.grades(), "a (101) 0, a (102) 5");
    course.decide("a,tie,pass,");
    course.grade("").is_refused_with("`a` may be a (101) or a (102)");
}
