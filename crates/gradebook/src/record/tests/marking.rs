//! Decisions as the marking page makes them, and a second marker's.

use std::thread;

use rstest::rstest;

use super::*;
use crate::{Reopened, Ruling, WHOLE_PROGRAM, Why};

fn course() -> Course {
    Course::new(RUBRIC, &[("a.py", "game"), ("b.py", "game loses"), ("c.py", "")])
}

#[rstest]
#[case("8", "25")]
#[case("2,5", "=\"good\", but;-1\nfor 猫")]
#[case("pass", "a,wins,fail,\nb,wins,fail,")]
#[case("", "'-\u{1b}[2J\t\"")]
fn whatever_is_saved_reads_back_unchanged(#[case] decision: &str, #[case] comment: &str) {
    let course = course();
    let saved =
        course.decide("a", "design", decision, comment).submissions[0].decided("design").clone();
    assert_eq!(saved.decision, Ruling::parse(decision));
    assert_eq!(*course.grade("week1").submissions[0].decided("design"), saved);
    assert_eq!(course.open().history("a", "design").unwrap().len(), 1);
}

#[rstest]
#[case("wins", "21")]
#[case("wins", "yes")]
#[case("total", "pass")]
#[case("winz", "1")]
#[case("whose-work", "nobody")]
fn one_refused_edit_saves_none_of_them(#[case] item: &str, #[case] decision: &str) {
    let course = course();
    let record = course.open();
    let refusal =
        record.decide(&[edit("a", "design", "5", ""), edit("b", item, decision, "")]).unwrap_err();
    assert!(refusal.edit == Some(1) && matches!(refusal.why, Why::Invalid(_)), "{refusal}");
    assert_eq!(grades(&record.report().unwrap()), "a open, b open, c open");
    assert_eq!(grades(&course.publish()), "a open, b open, c open");
}

#[test]
fn a_save_is_on_disk_before_the_outputs_are_and_says_who_made_it() {
    let course = course();
    let edits = ["a", "b"].map(|student| edit(student, "design", "7", "Clear"));
    Record::open(&course.path("out"), "a marker").unwrap().decide(&edits).unwrap();
    let report = course.open().report().unwrap();
    assert_eq!(grades(&report), "a 37, b 17, c open");
    let signature = report.submissions[1].decided("design").signature.clone().unwrap();
    assert!(signature.by == "a marker" && signature.at.ends_with(" UTC"), "{signature:?}");
}

#[test]
fn undoing_takes_the_comment_off_the_students_page_and_keeps_the_history() {
    let course = course();
    course.decide("a", "design", "5", "Too short");
    assert!(course.read("out/students/a.html").contains("Too short"));
    assert!(course.decide("a", "design", "", "").submissions[0].decided("design").is_empty());
    assert!(!course.read("out/students/a.html").contains("Too short"));
    assert_eq!(course.open().history("a", "design").unwrap()[0].comment, "Too short");
}

#[test]
fn a_page_that_was_left_open_replaces_nothing_that_it_has_not_seen() {
    let course = course();
    let record = course.open();
    let seen = Some(record.report().unwrap().submissions[0].decided("wins").token.clone());
    let stale = [Edit { seen, ..edit("a", "wins", "3", "") }];
    course.decide("a", "wins", "fail", "From another tab");
    assert!(
        matches!(record.decide(&stale).unwrap_err().why, Why::Stale(now) if now.text() == "fail")
    );
    course.download("week2", &[("a.py", "game again")]);
    course.grade("week2");
    assert!(matches!(record.decide(&stale).unwrap_err().why, Why::NewWork));
}

#[test]
fn decisions_saved_at_the_same_time_are_all_kept() {
    let (course, items) = (&course(), ["runs", "wins", "tie", "design", "adjust"]);
    thread::scope(|scope| {
        for item in items {
            scope.spawn(move || course.decide("a", item, "1", ""));
        }
    });
    assert_eq!(course.publish().submissions[0].score, 5.0);
}

#[test]
fn what_is_decided_after_a_total_is_added_to_it() {
    let course = course();
    course.decide("c", "adjust", "-1", "");
    assert_eq!(course.decide("c", "total", "20", "").submissions[2].score, 20.0);
    assert_eq!(course.decide("c", "design", "8", "").submissions[2].score, 28.0);
    assert_eq!(course.decide("c", "adjust", "-3", "").submissions[2].score, 26.0);
    let report = course.decide("c", "total", "20", "Only a new comment");
    let terms: Vec<f64> = report.submissions[2].sum.iter().map(|term| term.points).collect();
    assert_eq!((terms, report.submissions[2].is_final), (vec![20.0, 8.0, -2.0], true));

    course.decide("a", "total", "38", "");
    let refusal = save(&course.open(), "a", "design", "8", "").unwrap_err().to_string();
    assert!(refusal.contains("would make 46 where the most is 40"), "{refusal}");
}

#[test]
fn a_program_that_was_not_played_is_one_decision_beside_the_write_up() {
    let course = course();
    assert_eq!(course.publish().submissions[2].open_items(), [WHOLE_PROGRAM, "design"]);
    course.decide("c", "adjust", "-2", "Late");
    assert_eq!(course.decide("c", WHOLE_PROGRAM, "12", "").submissions[2].open_items(), ["design"]);
    let student = course.decide("c", "design", "7", "").submissions[2].clone();
    let terms: Vec<f64> = student.sum.iter().map(|term| term.points).collect();
    assert_eq!((student.is_final, student.score, terms), (true, 17.0, vec![12.0, 7.0, -2.0]));
}

#[test]
fn a_rubric_that_does_not_allow_a_decision_asks_again_and_loses_nothing() {
    let course = course();
    course.decide("a", "design", "9", "");
    let report = course.grade_with("week1", &with_rubric(&RUBRIC.replace("10", "5")));
    assert_eq!(changes(&report), ["a: from 39 to open, because of another rubric"]);
    assert_warns(&course.grade_with("week1", &with_rubric(WITHOUT_DESIGN)), "has no `design`");
    assert_eq!(course.grade_with("week1", &with_rubric(RUBRIC)).submissions[0].score, 39.0);
}

#[rstest]
fn a_merge_keeps_both_markers_decisions_and_reopens_those_that_differ(
    #[values("theirs", "theirs/decisions.csv")] other: &str,
) {
    let course = course();
    course.decide("a", "design", "5", "");
    course.decide("a", "adjust", "-2", "");
    let theirs = course.copy_for_a_second_marker();
    for (student, item, decision) in [
        ("a", "design", "6"),
        ("a", "design", "7"),
        ("a", "adjust", ""),
        ("b", "design", "4"),
        ("c", "total", "9"),
    ] {
        save(&theirs, student, item, decision, "").unwrap();
    }
    theirs.publish().unwrap();
    course.decide("b", "design", "8", "");
    course.decide("c", "total", "9", "We agree");
    let before = course.read("theirs/decisions.csv");

    let report = course.merge(other);
    assert_eq!(grades(&report), "a 37, b open, c 9");
    let expected =
        ["a: from 33 to 37, because of a decision", "b: from 18 to open, because of a decision"];
    assert_eq!(changes(&report), expected);
    let Some(Reopened::Conflict(rivals)) = &report.submissions[1].decided("design").reopened else {
        panic!("there is no conflict");
    };
    let rivals: Vec<String> =
        rivals.iter().map(|rival| format!("{} {}", rival.signature.by, rival.text)).collect();
    assert_eq!(rivals, ["first 8", "second 4"]);

    course.decide("b", "design", "6", "");
    for again in ["theirs", "theirs/decisions.csv"] {
        assert_eq!(grades(&course.merge(again)), "a 37, b 16, c 9");
    }
    assert_eq!(course.read("theirs/decisions.csv"), before);
}

#[test]
fn a_merge_takes_in_what_the_other_marker_only_typed() {
    let course = course();
    course.copy_for_a_second_marker();
    course.put("theirs/decisions.csv", course.sheet().replace("a,design,,", "a,design,3,"));
    assert_eq!(grades(&course.merge("theirs")), "a 33, b open, c open");
    course.put("theirs/decisions.csv", course.sheet() + "b,design,99,\n");
    let error = course.open().merge(&course.path("theirs"), "second").unwrap_err().to_string();
    assert!(error.contains("theirs") && error.contains("cannot have 99 points"), "{error}");
}

#[test]
fn a_merged_decision_counts_where_the_files_that_it_judged_are_the_same() {
    let course = course();
    let record = course.copy_for_a_second_marker();
    // Only one of the two folders gets the design.
    course.download("designs", &[("a.pdf", "plan")]);
    course.grade("designs");
    course.decide("a", "wins", "15", "");
    course.decide("a", "design", "5", "");
    record.merge(&course.path("out"), "first").unwrap();
    let student = record.report().unwrap().submissions[0].clone();
    assert_eq!(
        (student.decided("wins").text(), student.open_items()),
        ("15".into(), vec!["design"])
    );
}
