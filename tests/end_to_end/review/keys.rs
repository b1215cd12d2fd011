//! Marking by keyboard: whatever is typed, only what was meant is saved, and on the item it was for.
//!
//! The keys of each line come far faster than the server answers.

use super::{Course, PDF, PYTHON_2, SAVED, Server, type_and_wait};
use crate::browser::{ALT, Browser, DOWN, ENTER, ESC, TAB, UP};
use crate::{python, read};

#[test]
fn keys_save_only_what_was_meant() {
    let Some(browser) = Browser::start() else { return };
    let course = Course::of(&[
        ("a_1_11_game.py", &python()),
        ("a_1_12_design.pdf", PDF),
        ("b_2_21_game.py", PYTHON_2),
    ]);
    let server = course.review();
    browser.go(&server.address);
    browser.press(&format!("{ENTER}"));
    browser.expect("one('h1').innerText == 'A, Stüdent' && document.activeElement.id == 'design'");

    a_pdf_that_takes_the_focus_saves_nothing(&browser, &server);
    a_comment_typed_at_once_is_a_comment(&browser, &server);
    undo_takes_the_comment_back_too(&browser, &server);
    refused_points_are_typed_again_on_the_same_item(&browser, &server);
    a_number_as_a_comment_can_be_read_back(&browser, &server, &course);
    a_newer_comment_is_replaced_only_on_request(&browser, &server);
    no_key_is_lost_on_the_way_to_the_next_student(&browser, &server);
    an_earlier_comment_is_used_again(&browser, &server);
    one_item_is_marked_student_after_student(&browser, &server);
    a_click_elsewhere_saves_what_was_typed_and_still_counts(&browser, &server);

    let before = server.said("a");
    drop(server);
    type_and_wait(&browser, &format!("{ALT}t5{ENTER}"), "Not saved: total");
    browser.expect("one('#total .error').innerText.includes('the review has stopped')");
    assert_eq!(course.review().said("a"), before);
    browser.press(&format!("{ESC}"));
}

fn a_pdf_that_takes_the_focus_saves_nothing(browser: &Browser, server: &Server) {
    browser.expect("one('iframe').checkVisibility() && box('iframe').left >= box('#design').right");
    browser.press("1");
    // The viewer of a broken PDF does this.
    browser.value("one('iframe').focus()");
    browser.expect("document.activeElement == one('#design [name=points]')");
    type_and_wait(browser, &format!("{ESC}"), "");
    assert_eq!(server.said("a"), [""; 0]);
}

fn a_comment_typed_at_once_is_a_comment(browser: &Browser, server: &Server) {
    type_and_wait(browser, &format!("fix up the \"plan\", é{ENTER}"), SAVED);
    assert_eq!(server.said("a"), ["design: - fix up the \"plan\", é"]);
}

fn undo_takes_the_comment_back_too(browser: &Browser, server: &Server) {
    type_and_wait(browser, &format!("{UP}{ALT}f"), SAVED);
    assert_eq!(server.said("a"), ["design: fail fix up the \"plan\", é"]);
    browser.expect("/^Decided by marker-a, 2/.test(one('#design .signature').innerText)");
    type_and_wait(browser, &format!("{ALT}u"), SAVED);
    assert_eq!(server.said("a"), [""; 0]);
    assert!(!read(server.folder.join("students/a.html")).contains("fix up"));
    browser.expect("one('#design summary').innerText == 'History (3)'");
}

fn refused_points_are_typed_again_on_the_same_item(browser: &Browser, server: &Server) {
    type_and_wait(browser, &format!("31{ENTER}{ENTER}{ALT}n"), "Not saved: design");
    browser.expect("document.activeElement == one('#design [name=points]')");
    type_and_wait(browser, &format!("99{ENTER}17,5{ENTER}"), SAVED);
    assert_eq!(server.said("a"), ["design: 17.5"]);
}

fn a_number_as_a_comment_can_be_read_back(browser: &Browser, server: &Server, course: &Course) {
    type_and_wait(browser, &format!("8{TAB}25{ENTER}"), SAVED);
    assert_eq!(server.grade("a"), Some(65.5));
    course.hand_in(&[]);
    assert_eq!(server.said("a"), ["design: 17.5", "testing: 8 25"]);
}

fn a_newer_comment_is_replaced_only_on_request(browser: &Browser, server: &Server) {
    server.show(browser, "students/a.html#design");
    server.save("a", "item=design&comment=From+another+tab");
    type_and_wait(browser, &format!("Mine{ENTER}{ENTER}"), "Not saved: design");
    browser.expect("one('#design .error').innerText.includes('From another tab')");
    type_and_wait(browser, &format!("{ESC}"), "");
    browser.expect("one('#design textarea').value == 'From another tab'");
    assert_eq!(server.said("a")[0], "design: 17.5 From another tab");

    server.save("a", "item=design&comment=No+chart.");
    type_and_wait(browser, &format!("20{ENTER}"), "Not saved: design");
    type_and_wait(browser, &format!("{ALT}r"), SAVED);
    assert_eq!(server.said("a")[0], "design: 20 No chart.");
}

fn no_key_is_lost_on_the_way_to_the_next_student(browser: &Browser, server: &Server) {
    // What is typed after the last open item belongs to none.
    type_and_wait(browser, &format!("{ENTER}9 x{ENTER}18{ENTER}"), SAVED);
    browser.expect("one('h1').innerText == 'B, Student' && location.pathname.endsWith('/b.html')");
    assert_eq!(server.grade("a"), Some(68.0));
    assert_eq!(server.result("b")["score"], 18.0);
}

fn an_earlier_comment_is_used_again(browser: &Browser, server: &Server) {
    type_and_wait(browser, &format!("cha{DOWN}{ENTER}{ENTER}"), SAVED);
    assert_eq!(server.said("b"), ["design: 20 No chart."]);
}

fn a_click_elsewhere_saves_what_was_typed_and_still_counts(browser: &Browser, server: &Server) {
    server.show(browser, "students/b.html#design");
    browser.press("23");
    browser.click("#testing [value=pass]");
    browser.expect("one('header .badge').innerText.includes('final')");
    type_and_wait(browser, "", SAVED);
    assert_eq!(server.said("b"), ["design: 23 No chart.", "testing: pass"]);
}

fn one_item_is_marked_student_after_student(browser: &Browser, server: &Server) {
    server.show(browser, "students/a.html#design");
    type_and_wait(browser, &format!("21{ALT}{ENTER}22{ENTER}"), SAVED);
    assert_eq!(server.said("a")[0], "design: 21 No chart.");
    assert_eq!(server.said("b"), ["design: 22 No chart."]);
}
