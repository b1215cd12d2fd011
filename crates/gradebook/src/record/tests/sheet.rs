//! `decisions.csv` when it is stale, cut, copied or wrong.

use rstest::rstest;

use super::*;

fn course() -> Course {
    Course::new(RUBRIC, &[("a.py", "game"), ("b.py", "game loses")])
}

#[test]
fn a_second_markers_sheet_that_is_copied_back_erases_nothing() {
    let course = course();
    let blank = course.sheet();
    course.save_sheet(blank.replace("a,design,,", "a,design,7,"));
    course.grade("week1");
    course.save_sheet(blank.replace("b,design,,", "b,design,3,"));
    assert_eq!(grades(&course.grade("week1")), "a 37, b 13");

    course.save_sheet(blank.replace("a,design,,", "a,design,2,"));
    assert_eq!(grades(&course.grade("week1")), "a open, b 13");
    assert!(course.sheet().contains("decided in different ways: \"\"7\"\" by first"));
    course.save_sheet(course.sheet().replace("a,design,,", "a,design,,Only a comment"));
    assert_eq!(grades(&course.grade("week1")), "a open, b 13");
    course.save_sheet(course.sheet().replace("a,design,,", "a,design,5,"));
    assert_eq!(grades(&course.grade("week1")), "a 35, b 13");
}

#[rstest]
#[case("decisions (a marker's conflicted copy 2025-10-10).csv", "a 37, b open")]
#[case("decisions.sync-conflict-20251010-220500-ABCDEFG.csv", "a 37, b open")]
#[case("decisions (1).csv", "a 37, b open")]
#[case("decisions-last-year.csv", "a open, b open")]
fn a_syncing_tools_copy_is_taken_in_and_any_other_is_pointed_out(
    #[case] name: &str,
    #[case] expected: &str,
) {
    let course = course();
    course.put(&format!("out/{name}"), course.sheet().replace("a,design,,", "a,design,7,"));
    let report = course.grade("week1");
    assert_warns(&report, name);
    assert_eq!(grades(&report), expected);
}

#[test]
fn a_sheet_that_is_cut_anywhere_or_deleted_loses_nothing() {
    let course = course();
    course.decide("a", "design", "7.5", "Clear, but\nshort: \"猫\"; -1");
    course.decide("b", "adjust", "-12", "Late");
    let whole = course.sheet();
    let record = course.open();
    for end in 0..whole.len() {
        course.save_sheet(&whole.as_bytes()[..end]);
        let report = record.report().unwrap();
        let is_harmless = report.warnings.iter().all(|warning| warning.contains("is cut short"));
        assert!(is_harmless && grades(&report) == "a 37.5, b open", "{end}: {:?}", report.warnings);
    }
    fs::remove_file(course.path("out/decisions.csv")).unwrap();
    course.grade("week1");
    assert_eq!(course.sheet(), whole);
}

#[test]
fn emptying_a_cell_takes_a_decision_back_and_deleting_its_row_does_not() {
    let course = course();
    course.decide("a", "design", "7", "");
    let decided = course.sheet();
    course.save_sheet(
        decided.lines().filter(|line| !line.starts_with("a,")).collect::<Vec<_>>().join("\n"),
    );
    assert_eq!(grades(&course.grade("week1")), "a 37, b open");
    course.save_sheet(decided.replace("a,design,7,", "a,design,,"));
    assert_eq!(grades(&course.grade("week1")), "a open, b open");
    course.save_sheet(decided);
    assert_eq!(grades(&course.grade("week1")), "a open, b open");
}

#[rstest]
fn an_editor_that_saves_again_after_a_resubmission_leaves_the_grade_open(
    #[values(RUBRIC, WITHOUT_DESIGN)] rubric: &str,
) {
    let course = Course::new(rubric, &[("a.py", "game loses")]);
    let in_the_editor = course.sheet() + "a,total,12,By hand\n";
    course.save_sheet(&in_the_editor);
    assert_eq!(grades(&course.grade("week1")), "a 12");
    course.download("week2", &[("a.py", "game")]);
    course.grade("week2");
    course.save_sheet(&in_the_editor);
    assert_eq!(grades(&course.grade("week2")), "a open");

    course.save_sheet(course.sheet() + "a,total,12,By hand\n");
    assert_eq!(grades(&course.grade("week2")), "a 12", "it may be given again on purpose");
}

#[test]
fn a_spreadsheet_that_was_open_all_along_loses_nothing_of_the_page() {
    let course = course();
    let opened = course.sheet();
    course.decide("a", "design", "7", "");
    course.save_sheet(opened.replace("b,design,,", "b,design,1,"));
    assert_eq!(grades(&course.publish()), "a 37, b 11");
}

#[rstest]
#[case("a,design,2,\"Good\nb,design,3,\"Bad")]
#[case("a,design,2,\"Good\nb,design,3,A board of 5\"")]
#[case("a,design,2,\"Good\nb,design,3,")]
fn open_quotes_are_an_error_with_their_line(#[case] rows: &str) {
    let course = course();
    course.save_sheet(format!("student,check,decision,comment\n{rows}\n"));
    let refusal = course.refusal("week1");
    assert!(refusal.contains("decisions.csv:2: a quotation mark is never closed"), "{refusal}");
}

#[test]
fn a_mistake_in_the_sheet_stops_neither_marking_nor_the_outputs() {
    let course = course();
    let wrong = course.sheet().replace("b,design,,", "b,design,99,");
    course.save_sheet(&wrong);
    let report = course.decide("a", "design", "7", "");
    assert_warns(&report, "decisions.csv:3: `design` cannot have 99 points");
    assert_eq!((grades(&report), course.sheet()), ("a 37, b open".into(), wrong.clone()));
    course.save_sheet(wrong.replace("99", "9"));
    assert_eq!(grades(&course.publish()), "a 37, b 19");
}

#[test]
fn a_row_that_is_added_overrules_the_decision_that_the_sheet_shows() {
    let course = course();
    course.decide("a", "design", "7", "");
    course.decide("a", "adjust", "-1", "");
    course.save_sheet(course.sheet() + "a,design,9,");
    assert_eq!(grades(&course.grade("week1")), "a 38, b open");
    course.save_sheet(course.sheet() + "a,adjust,2,\n");
    assert!(course.refusal("week1").contains("give their sum there"));
}

#[test]
fn a_row_that_is_copied_to_another_student_counts_for_both() {
    let course = course();
    course.decide("a", "design", "7", "Good");
    let row =
        course.sheet().lines().find(|line| line.starts_with("a,")).unwrap().replacen('a', "b", 1);
    course.save_sheet(course.sheet() + &row + "\n");
    assert_eq!(grades(&course.grade("week1")), "a 37, b 17");
}

#[test]
fn a_spreadsheets_own_way_of_saving_is_no_edit() {
    let course = course();
    course.decide("a", "design", "7.5", "Très bien 猫");
    let saved = course
        .sheet()
        .replace('\u{feff}', "")
        .replace(',', ";")
        .replace(";7.5;", ";7,50;")
        .replace('猫', "?");
    let saved = format!("Marks for week 1;;\r\n;;\r\n{}", saved.replace("student;", "Student;"));
    course.save_sheet(saved.chars().map(|letter| letter as u8).collect::<Vec<u8>>());
    assert_eq!(course.grade("week1").submissions[0].decided("design").comment, "Très bien 猫");
    assert_eq!(course.open().history("a", "design").unwrap().len(), 1);
    assert!(course.sheet().contains("a;design;7,5;Très bien 猫;"));
}
