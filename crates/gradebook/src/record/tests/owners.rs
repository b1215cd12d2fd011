//! Whose work it is, is known or asked.

use super::*;
use crate::WHOSE_WORK;

const ROSTER: &str = "Student,ID,Section,Assignment 9 (7)\n\"Kim, A\",101,S1,\n\"Lee, B\",102,S1,\n\"Lee, C\",103,S1,\n";

fn with_the_roster(files: &[(&str, &str)]) -> Course {
    let course = Course(tempdir().unwrap());
    course.download("week1", files);
    let roster = Setting::Named(ROSTER.into());
    course.grade_with("week1", &Settings { roster, ..with_rubric(WITHOUT_DESIGN) });
    course
}

fn imported(course: &Course) -> Vec<String> {
    course.read("out/canvas.csv").lines().skip(1).map(String::from).collect()
}

fn two_sections() -> Course {
    let course =
        Course::new(WITHOUT_DESIGN, &[("kim.py", "game"), ("a.py", "game"), ("b.py", "game")]);
    course.download("section2", &[("kim.py", "game loses"), ("x.py", "game"), ("y.py", "game")]);
    let report = course.grade("section2");
    assert_eq!(grades(&report), "a 30, b 30, kim 30, kim (2) open, x 30, y 30");
    course
}

#[test]
fn a_namesake_in_a_second_section_is_a_question_and_then_a_student() {
    let course = two_sections();
    course.save_sheet(course.sheet().replace("kim (2),whose-work,,", "kim (2),whose-work,pass,"));
    assert_eq!(grades(&course.grade("section2")), "a 30, b 30, kim 30, kim (2) 10, x 30, y 30");
    course.download("section2-again", &[("kim.py", "game mended"), ("x.py", "game")]);
    assert_eq!(
        changes(&course.grade("section2-again")),
        ["kim (2): from 10 to 30, because of newer work"]
    );
    course.put("week1/kim.py", "game loses too");
    assert_eq!(changes(&course.grade("week1")), ["kim: from 30 to 10, because of newer work"]);
}

#[test]
fn a_namesake_may_turn_out_to_be_the_same_student() {
    let course = two_sections();
    let second = course.publish().submissions[3].clone();
    assert_eq!(second.overall_item(WHOSE_WORK).unwrap().choices[1].value, "kim");
    course.decide(&second.key, "wins", "5", "");
    let report = course.decide(&second.key, WHOSE_WORK, "kim", "");
    assert_eq!(changes(&report), ["kim: from 30 to 15, because of a decision and newer work"]);
    assert_eq!(course.read("out/unpacked/kim/kim.py"), "game loses");
    for download in ["section2", "week1"] {
        assert_eq!(grades(&course.grade(download)), "a 30, b 30, kim 15, x 30, y 30");
    }
}

#[test]
fn two_copies_that_differ_keep_the_grade_open_under_any_rubric_and_a_total() {
    let course =
        Course::new("[points]\nwins = 20", &[("jo.py", "game"), ("jo (1).py", "game too")]);
    assert_eq!(course.decide("jo", "total", "5", "").submissions[0].open_items(), [WHOSE_WORK]);
    course.decide("jo", "total", "", "");
    fs::remove_file(course.path("week1/jo (1).py")).unwrap();
    assert_eq!(grades(&course.grade("week1")), "jo 20");
}

#[test]
fn a_last_name_is_the_only_student_who_has_it_or_a_question() {
    let course = with_the_roster(&[("TicTacToeKim.py", "game"), ("TicTacToeLee.py", "game loses")]);
    let report = course.publish();
    assert_eq!((report.submissions[0].display_name.as_str(), report.missing.len()), ("Kim, A", 0));
    assert_eq!(imported(&course), ["\"Kim, A\",101,S1,30"]);

    let report = course.decide("tictactoelee", WHOSE_WORK, "103", "");
    assert_eq!(
        (report.submissions[1].display_name.as_str(), &report.missing[..]),
        ("Lee, C", &["Lee, B".into()][..])
    );
    assert_eq!(imported(&course), ["\"Kim, A\",101,S1,30", "\"Lee, C\",103,S1,10"]);
    course.decide("tictactoelee", WHOSE_WORK, "Lee, B", "");
    assert_eq!(imported(&course), ["\"Kim, A\",101,S1,30", "\"Lee, B\",102,S1,10"]);
}

#[test]
fn a_single_submission_goes_to_the_student_whom_it_or_the_instructor_names() {
    let course = with_the_roster(&[("kima_101_5001_game.py", "game loses")]);
    course.download("mail", &[("TicTacToeKim.py", "game"), ("attachment.py", "game loses")]);
    assert_eq!(grades(&course.grade_alone("mail/TicTacToeKim.py", None).unwrap()), "kima 30");
    let error = course.grade_alone("mail/attachment.py", Some("Park")).unwrap_err().to_string();
    assert!(error.starts_with("--student: `Park` is no student"), "{error}");
    course.grade_alone("mail/attachment.py", Some("102")).unwrap();
    assert_eq!(grades(&course.grade("week1")), "kima 30, Lee, B 10");

    course.download("week2", &[("leeb_102_5002_game.py", "game at last")]);
    assert_eq!(grades(&course.grade("week2")), "kima 30, leeb 30");
}

#[test]
fn a_second_claim_to_a_student_replaces_no_grade() {
    let course = with_the_roster(&[("kima_101_5001_game.py", "game")]);
    course.download("mail", &[("kim.py", "game loses")]);
    assert_eq!(grades(&course.grade("mail")), "kim open, kima 30");
    course.decide("kim", WHOSE_WORK, "pass", "");
    assert_eq!(imported(&course), ["\"Kim, A\",101,S1,30"]);
}

#[test]
fn someone_who_handed_in_nothing_can_be_given_a_grade_until_their_work_comes() {
    let course = with_the_roster(&[("kima_101_5001_game.py", "game")]);
    course.save_sheet(course.sheet() + "102,total,0,Nothing arrived\n");
    let report = course.grade("week1");
    assert_eq!((grades(&report), report.missing.len()), ("kima 30, Lee, B 0".into(), 2));
    assert!(
        course.read(&format!("out/{}", report.submissions[1].page)).contains("Nothing arrived")
    );
    assert_eq!(imported(&course)[1], "\"Lee, B\",102,S1,0");

    course.download("week2", &[("leeb_LATE_102_5002_game.py", "game")]);
    let report = course.grade("week2");
    assert_eq!(changes(&report), ["Lee, B: from 0 to open, because of newer work"]);
    assert_eq!(grades(&course.decide("leeb", "total", "none", "")), "kima 30, leeb 30");
}

#[test]
fn a_student_whom_canvas_renames_keeps_their_decisions_and_their_rows() {
    let course = Course::new(RUBRIC, &[("old_101_5001_game.py", "game")]);
    course.save_sheet("student,check,decision\nold,design,8\n");
    course.download("week2", &[("new_101_5001_game.py", "game")]);
    assert_eq!(grades(&course.grade("week2")), "new 38");
    course.save_sheet("student,check,decision\nold,design,8\nold,adjust,-1\n");
    assert_eq!(grades(&course.grade("week2")), "new 37");
}
