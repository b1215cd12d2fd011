//! What a term brings to the marking pages: common faults, programs that cannot be played, absent
//! students, new work, a second marker, and at last the files for the course.

use std::fs;

use assert_cmd::Command;
use serde_json::json;
use tictactoe_tests::{lacks, put};

use super::{Course, PDF, PYTHON_2, SAVED, Server, type_and_wait, without_a_column};
use crate::browser::{ALT, Browser, ENTER, TAB};
use crate::{grade, python, read, run};

#[test]
fn a_class_is_marked_in_few_decisions_and_handed_back() {
    let Some(browser) = Browser::start() else { return };
    let long_line = format!("# {}END-OF-A-LONG-LINE\n", "word ".repeat(60));
    let course = Course::of(&[
        ("a_1_11_game.py", &(without_a_column() + &long_line)),
        ("b_2_21_game.py", &without_a_column().replace("check_for_winner", "has_won")),
        ("c_LATE_3_31_game.py", PYTHON_2),
    ]);
    let server = course.review();
    students_are_found_by_the_rosters_name(&browser, &server);
    if !lacks("pdftotext") {
        nothing_is_cut_off_on_paper(&browser);
    }
    students_with_one_fault_get_part_points_together(&browser, &server);
    an_unplayed_program_is_one_decision(&browser, &server);
    a_decision_after_a_total_changes_the_grade(&browser, &server);
    someone_who_handed_in_nothing_gets_a_grade(&browser, &server);
    the_page_offers_the_files_for_the_course(&browser, &server);
}

fn students_are_found_by_the_rosters_name(browser: &Browser, server: &Server) {
    server.show(browser, "");
    browser.press(&format!("/student a,{ENTER}"));
    browser.expect("one('h1').innerText == 'A, Stüdent'");
}

fn nothing_is_cut_off_on_paper(browser: &Browser) {
    let text = browser.printed_text();
    let evidence = browser.value("one('#wins .evidence').textContent");
    let moves = |text: &str| text.matches("put your X?").count();
    assert!(moves(&text) >= moves(evidence.as_str().unwrap()) && moves(&text) >= 3, "{text}");
    assert!(text.contains("Model-written sample") && text.contains("END-OF-A-"), "{text}");
}

fn students_with_one_fault_get_part_points_together(browser: &Browser, server: &Server) {
    server.show(browser, "students/a.html#wins");
    browser.press(&format!("{ALT}g"));
    browser.expect("one('h1').innerText == 'wins' && all('[name=student]:checked').length == 2");
    type_and_wait(browser, &format!("21{ENTER}"), "Not saved: group 1");
    type_and_wait(browser, &format!("15{TAB}One column is missing.{ENTER}"), SAVED);
    for student in ["a", "b"] {
        assert_eq!(server.said(student), ["wins: 15 One column is missing."]);
    }
    assert_eq!(server.said("c"), [""; 0]);

    // Only those who are ticked, and only the field that is filled in.
    browser.click("[name=student][value=a]");
    type_and_wait(browser, &format!("16{ENTER}"), SAVED);
    assert_eq!(server.said("a"), ["wins: 15 One column is missing."]);
    assert_eq!(server.said("b"), ["wins: 16 One column is missing."]);
}

fn an_unplayed_program_is_one_decision(browser: &Browser, server: &Server) {
    server.show(browser, "students/c.html");
    assert_eq!(
        browser.value("all('form').map(form => form.id).slice(0, 6)"),
        json!(["whole-program", "design", "testing", "adjust", "total", "runs"])
    );
    browser.expect("one('#whole-program').innerText.includes('Python 2')");
    type_and_wait(browser, &format!("25{TAB}It is Python 2.{ENTER}20{ENTER}10{ENTER}"), SAVED);
    assert_eq!(server.grade("c"), Some(55.0));

    server.show(browser, "items/adjust");
    type_and_wait(browser, &format!("-5{TAB}Late.{ENTER}"), SAVED);
    assert_eq!(server.grade("c"), Some(50.0));
    assert_eq!(server.result("a")["parts"]["adjustment"], 0.0);
    expect_a_page_that_adds_up(browser, server, "c", 50.0);
}

fn a_decision_after_a_total_changes_the_grade(browser: &Browser, server: &Server) {
    server.show(browser, "students/c.html");
    type_and_wait(browser, &format!("{ALT}u{ALT}t61{ENTER}"), SAVED);
    expect_a_page_that_adds_up(browser, server, "c", 61.0);

    server.show(browser, "students/a.html");
    type_and_wait(browser, &format!("{ALT}t60{ENTER}"), SAVED);
    assert_eq!(server.grade("a"), Some(60.0));
    type_and_wait(browser, &format!("{ALT}a-2{ENTER}"), SAVED);
    assert_eq!(server.grade("a"), Some(58.0));
    browser.click("#design [name=points]");
    type_and_wait(browser, &format!("12{ENTER}"), SAVED);
    browser.expect("one('.score').innerText.startsWith('70 of 100')");
    expect_a_page_that_adds_up(browser, server, "a", 70.0);
}

/// The student's own page has one score, a sum that gives it, and no word of what is settled.
#[track_caller]
fn expect_a_page_that_adds_up(browser: &Browser, server: &Server, student: &str, score: f64) {
    server.show(browser, &format!("preview/students/{student}.html"));
    let text = browser.value("document.body.innerText").as_str().unwrap().to_owned();
    assert_eq!(text.matches(" of 100").count(), 1, "{text}");
    assert!(text.contains(&format!("{score} of 100")), "{text}");
    assert!(!text.contains("review") && !text.contains("--run"), "{text}");
    let terms = browser.value("texts('.sum tbody td').map(Number)");
    let terms: Vec<f64> = serde_json::from_value(terms).unwrap();
    assert!(terms.is_empty() || terms.iter().sum::<f64>() == score, "{text}");
}

fn someone_who_handed_in_nothing_gets_a_grade(browser: &Browser, server: &Server) {
    server.show(browser, "");
    browser.click("#absent p a");
    browser.expect("one('h1').innerText == 'D, Student' && document.activeElement.id == 'total'");
    type_and_wait(browser, &format!("0{TAB}Come and see me.{ENTER}"), SAVED);
    browser.press(&format!("{ALT}v"));
    browser.expect("one('.note')?.innerText.endsWith('Come and see me.') && !one('.badge')");
}

fn the_page_offers_the_files_for_the_course(browser: &Browser, server: &Server) {
    server.show(browser, "students/b.html");
    browser.press(&format!("30{ENTER}29{ENTER}{ENTER}"));
    browser.expect("one('main > :first-child').id == 'course'");
    assert_eq!(browser.value("texts('#course .button')"), json!(["canvas.csv", "feedback.zip"]));
    browser.expect("one('#course ol').innerText.includes('Import')");

    // The file holds a decision that was saved a moment ago.
    server.save("b", "item=testing&points=28");
    let file = server.get("canvas.csv");
    assert!(file.headers.contains("attachment"));
    let mut rows: Vec<&str> = file.body.lines().filter_map(|row| row.split("\",").nth(1)).collect();
    rows.sort_unstable();
    assert_eq!(rows, ["1,S,70", "2,S,94", "3,S,61", "4,S,0"]);
    assert!(server.get("feedback.zip").body.starts_with("PK"));
}

#[test]
fn new_work_and_a_second_marker_reopen_only_what_they_touch() {
    let Some(browser) = Browser::start() else { return };
    let course = Course::of(&[("a_1_11_game.py", &without_a_column()), ("a_1_12_design.pdf", PDF)]);
    let server = course.review();
    server.save("a", "item=wins&points=15&comment=One+column");
    server.save("a", "item=tie&comment=Say+who+starts");
    server.save("a", "item=adjust&comment=Nice+work");
    server.save("a", "item=design&points=30");
    server.save("a", "item=testing&points=30");
    assert_eq!(server.grade("a"), Some(95.0));

    a_resubmission_says_what_changed(&browser, &server, &course);
    a_conflict_between_markers_is_settled(&browser, &server, &course);
}

fn a_resubmission_says_what_changed(browser: &Browser, server: &Server, course: &Course) {
    server.show(browser, "students/a.html#wins");
    fs::remove_file(course.path("class/a_1_11_game.py")).unwrap();
    course.hand_in(&[("a_1_13_game.py", &python())]);

    // The page that was left open decides nothing, and shows the new work.
    type_and_wait(browser, &format!("{ALT}f"), "Not saved: wins");
    browser.expect("one('.source').textContent.includes('\"147\"')");
    let note = browser.value("one('#wins .note').innerText");
    for words in ["game.py changed", "now passes", "15 One column", "by marker-a"] {
        assert!(note.as_str().unwrap().contains(words), "{note}");
    }
    assert_eq!(server.grade("a"), None);
    type_and_wait(browser, &format!("{ALT}k"), SAVED);
    assert_eq!(server.grade("a"), Some(95.0));
    type_and_wait(browser, &format!("{ALT}u"), SAVED);
    assert_eq!(server.grade("a"), Some(100.0));
    let page = read(course.path("out/students/a.html"));
    assert!(page.contains("Say who starts") && page.contains("Nice work"), "{page}");
}

fn a_conflict_between_markers_is_settled(browser: &Browser, server: &Server, course: &Course) {
    for entry in walkdir::WalkDir::new(course.path("out")) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let copy = course.path("copy").join(path.strip_prefix(course.path("out")).unwrap());
            put(&copy, fs::read(&path).unwrap()).unwrap();
        }
    }
    course.review_as("marker-b", "copy").save("a", "item=design&points=22&comment=No+chart");
    server.save("a", "item=design&points=26");
    let mut merge = Command::new(tictactoe_tests::grader());
    let merged = run(merge.args(["merge", "out", "copy"]).current_dir(course.0.path()));
    assert!(merged.code < 2, "{}", merged.errors);

    server.show(browser, "");
    browser.expect("one('#changes').innerText.includes('to open')");
    server.show(browser, "students/a.html");
    browser.expect("/26 .*by marker-a/.test(one('#design .note').innerText)");
    browser.expect("/22 No chart by marker-b/.test(one('#design .note').innerText)");
    browser.click("#design [name=keep][value^='22']");
    type_and_wait(browser, "", SAVED);
    assert_eq!(server.said("a")[1], "design: 22 No chart");
    assert_eq!(server.grade("a"), Some(92.0));
}

#[test]
fn a_question_about_whose_work_it_is_can_be_answered() {
    let Some(browser) = Browser::start() else { return };
    let course = Course(tempfile::tempdir().unwrap());
    put(&course.path("class/jo.py"), PYTHON_2).unwrap();
    put(&course.path("class/jo (1).py"), PYTHON_2.repeat(2)).unwrap();
    run(grade("assignment9 --out out --class", "class").current_dir(course.0.path()));
    let server = course.review();
    server.save("jo", "item=total&points=10");
    assert_eq!(server.grade("jo"), None);

    server.show(&browser, "students/jo.html");
    browser.expect("document.activeElement.id == 'whose-work'");
    browser.expect("one('#whose-work').innerText.includes('jo (1).py')");
    browser.click("#whose-work [value=pass]");
    type_and_wait(&browser, "", SAVED);
    assert_eq!(server.grade("jo"), Some(10.0));
}
