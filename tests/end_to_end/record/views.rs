//! What the terminal, the JSON and Gradescope say, and to whom.

use serde_json::{Value, json};

use super::{BROKEN, Course, EMPTY, check};
use crate::python;

#[test]
fn the_same_program_is_pointed_out_to_the_instructor_alone() {
    let renamed = format!("# Mine\n{}", python().replace("def main(", "def  main( "));
    let files = [
        ("first.py", &*python()),
        ("copycat.py", &renamed),
        ("third.py", BROKEN),
        ("y.py", EMPTY),
        ("z.py", EMPTY),
    ];
    let Some(course) = Course::with(&files) else { return };
    course.grade("").says("(this costs no points)\n  copycat, first\n");
    let same_as: Vec<Value> =
        course.students().iter().map(|student| student["same_as"].clone()).collect();
    assert_eq!(json!(same_as), json!([["first"], ["copycat"], [], [], []]));
    assert_eq!(course.student("first")["score"], course.student("copycat")["score"]);
    assert_eq!(course.read("out/unpacked/copycat/copycat.py"), renamed);

    let [text, gradescope] = ["text", "gradescope"].map(|format| {
        course.run(&format!("assignment9 class/first.py --out out --format {format}")).out
    });
    let theirs = [course.read("out/students/first.html"), text, gradescope];
    assert!(theirs.iter().all(|output| !output.contains("copycat")));
}

#[test]
fn a_program_that_is_nobodys_comes_first() {
    let files = [
        ("Student A_7_assignsubmission_file/game.py", EMPTY),
        ("Student B_8_assignsubmission_file/game.py", EMPTY),
        ("a-note.txt", "Hi"),
        ("emailed.py", BROKEN),
    ];
    let Some(course) = Course::with(&files) else { return };
    let run = course.grade("");
    assert!(
        run.out
            .starts_with("Not graded: this looks like a program, and is nobody's\n  emailed.py: ")
    );
    run.says("Read as a Moodle download");
    let report: Value = serde_json::from_str(&course.read("out/results.json")).unwrap();
    assert_eq!(report["ignored"], json!(["emailed.py", "a-note.txt"]));
}

#[test]
fn a_review_that_cannot_change_the_score_holds_up_no_grade() {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.grade("");
    assert_eq!(check(&course.student("a"), "required-functions")["status"], "review");
    assert_eq!(course.grades(), "a 0");
    course.decide("a,whole-program,20,");
    course.grade("");
    assert_eq!(course.grades(), "a 20");
}

#[test]
fn extra_credit_that_is_not_earned_is_no_failure() {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.put("rubric.toml", "[points]\nwins = 5\n[extra-credit]\nruns = 5");
    assert!(!course.grade("--rubric rubric.toml").out.contains("runs"));
    assert!(course.run("assignment9 class/a.py --rubric rubric.toml").out.starts_with("unearned"));
    assert_eq!(check(&course.student("a"), "runs")["status"], "fail");
}

#[test]
fn gradescope_shows_no_review_as_passed() {
    let Some(course) = Course::with(&[("a.py", EMPTY)]) else { return };
    let run = course.run("assignment9 class/a.py --format gradescope");
    let results: Value = serde_json::from_str(&run.out).unwrap();
    let tests = results["tests"].as_array().unwrap();
    assert!(tests.len() == 16 && tests.iter().all(|test| test["status"] == "failed"));
    run.says("runs: needs review (5 points undecided)")
        .says("0 of 50 so far; it can end between 0 and 70");
}
