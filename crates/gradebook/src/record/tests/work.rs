//! Which work counts, which decisions outlast it, and what outlasts damage to the folder.

use std::time::{Duration, SystemTime};

use rstest::rstest;

use super::*;

#[rstest]
#[case("a_101_5001_game.py", "a_101_5002_game-1.py")]
#[case("A9_a_attempt_2025-10-10-22-05-00_game.py", "A9_a_attempt_2025-10-17-09-00-00_game.py")]
fn an_older_download_never_replaces_newer_work(#[case] older: &str, #[case] newer: &str) {
    let course = Course::new(WITHOUT_DESIGN, &[(newer, "game")]);
    course.download("older", &[(older, "game loses")]);
    let report = course.grade("older");
    assert_warns(&report, "older work than the record has of a");
    assert_eq!((grades(&report), changes(&report)), ("a 30".into(), vec![]));
    assert_eq!(course.read("out/unpacked/a/game.py"), "game");
}

#[test]
fn work_without_dates_is_older_once_it_has_been_replaced() {
    let course = Course::new(WITHOUT_DESIGN, &[("a.py", "game loses")]);
    course.download("week2", &[("a.py", "game")]);
    assert_eq!(changes(&course.grade("week2")), ["a: from 10 to 30, because of newer work"]);
    assert_eq!(grades(&course.grade("week1")), "a 30");
    assert_eq!(grades(&course.grade_alone("week1/a.py", Some("a")).unwrap()), "a 10");
}

#[test]
fn work_that_only_seems_older_is_a_question() {
    let course = Course::new(WITHOUT_DESIGN, &[("a.py", "game")]);
    course.download("other", &[("a.py", "game loses")]);
    let file = fs::File::options().write(true).open(course.path("other/a.py")).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
    assert_eq!(course.grade("other").submissions[0].open_items(), ["whose-work"]);
    course.decide("a", "whose-work", "pass", "");
    assert_eq!(grades(&course.grade("other")), "a 30");
}

#[rstest]
#[case(&[("a_101_5002_game.py", "game")], "a 37")]
#[case(&[("a_101_5002_game.py", "game"), ("a_101_5003_design-1.pdf", "plan")], "a 37")]
#[case(&[("a_101_5002_game.py", "game"), ("a_101_5003_tests.pdf", "tests")], "a 37")]
#[case(&[("a_101_5002_game.py", "game"), ("a_101_5003_design-1.pdf", "new plan")], "a open")]
fn marks_on_a_design_stay_when_the_code_comes(
    #[case] second: &[(&str, &str)],
    #[case] expected: &str,
) {
    let course = Course::new(RUBRIC, &[("a_101_5001_design.pdf", "plan")]);
    course.decide("a", "design", "8", "");
    course.decide("a", "adjust", "-1", "The design was late");
    course.download("week2", second);
    assert_eq!(grades(&course.grade("week2")), expected);
    assert_eq!(grades(&course.grade("week1")), expected);
    assert!(
        ["game.py", "design.pdf"]
            .iter()
            .all(|file| course.path("out/unpacked/a").join(file).exists())
    );
}

#[test]
fn a_resubmission_reopens_only_what_it_changes_and_keeps_comments() {
    let course = Course::new(RUBRIC, &[("a/game.py", "game loses"), ("a/design.pdf", "plan")]);
    course.decide("a", "design", "8", "");
    course.decide("a", "wins", "5", "Nearly");
    course.decide("a", "adjust", "", "Well done");
    course.download("week2", &[("a/game.py", "game")]);
    let student = course.grade("week2").submissions[0].clone();
    assert_eq!(student.open_items(), ["wins"]);
    assert_eq!(
        student.why_open("wins"),
        "The work has changed since the decision \"5\" (game.py)."
    );
    assert_eq!(student.adjust().comment, "Well done");
    assert_eq!(grades(&course.decide("a", "wins", "none", "")), "a 38");

    course.download("week3", &[("a/design.pdf", "better plan")]);
    assert_eq!(course.grade("week3").submissions[0].open_items(), ["design"]);
    assert_eq!(course.read("out/unpacked/a/a/game.py"), "game");
}

#[test]
fn a_setting_holds_for_students_who_are_not_in_the_download() {
    let course = Course::new(
        WITHOUT_DESIGN,
        &[("a_101_5001_game.py", "game"), ("b_102_5002_game.py", "game")],
    );
    course.download("late", &[("b_102_5002_game.py", "game")]);
    let command = Setting::Named("run".into());
    let report =
        course.grade_with("late", &Settings { command, ..Settings::remembered(Assignment9) });
    assert_eq!(grades(&report), "a 26, b 26");
    assert!(changes(&report)[0].starts_with("a: from 30 to 26, because of another setting"));
    let again = course.grade("week1");
    assert_eq!((again.changes.len(), &again.last_changes), (0, &report.changes));
}

#[test]
fn any_file_of_the_store_may_be_cut_and_the_lock_lost() {
    let course = Course::new(RUBRIC, &[("a_101_5001_game.py", "game")]);
    let roster = Setting::Named(b"Student,ID,Section\n\"A, Student\",101,S1\n".into());
    course.grade_with("week1", &Settings { roster, ..Settings::remembered(Assignment9) });
    course.decide("a", "design", "8", "");
    for file in files::walk(&course.path("out/record")).unwrap() {
        let bytes = fs::read(&file).unwrap();
        fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
        fs::remove_file(course.path("out/record/lock")).unwrap();
        fs::remove_file(course.path("out/decisions.csv")).unwrap();
        let report = course.grade("week1");
        assert_eq!((grades(&report), changes(&report)), ("a 38".into(), vec![]), "{file:?}");
        assert_eq!(report.submissions[0].display_name, "A, Student");
    }
}

#[test]
fn the_results_and_the_sheet_stand_in_for_a_store_that_is_gone() {
    let course = Course::new(RUBRIC, &[("a_101_5001_game.py", "game")]);
    course.decide("a", "design", "8", "");
    fs::remove_dir_all(course.path("out/record")).unwrap();
    assert_eq!(grades(&course.grade("week1")), "a 38");
}

#[test]
fn a_student_whose_file_is_deleted_comes_back_with_their_decisions() {
    let course = Course::new(RUBRIC, &[("a.py", "game"), ("b.py", "game")]);
    course.decide("a", "design", "8", "");
    fs::remove_file(course.path("out/record/students/a.json")).unwrap();
    assert_eq!(
        changes(&course.publish()),
        ["a: from 38 to no grade, because of being taken out of the record"]
    );
    assert_eq!(grades(&course.grade("week1")), "a 38, b open");
}
