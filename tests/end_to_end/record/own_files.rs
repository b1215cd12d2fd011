//! `--out` never harms the user's own files.

use rstest::rstest;

use super::{BROKEN, Course, contents};

#[rstest]
fn a_folder_with_the_users_own_files_is_refused_first(
    #[values(
        "index.html",
        "gradebook.csv",
        "results.json",
        "canvas.csv",
        "students/a.html",
        "unpacked/a/a.py",
        "record"
    )]
    name: &str,
    #[values("assignment9 --class class", "assignment9 class/a.py")] what: &str,
) {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.put(&format!("out/{name}"), "mine");
    let before = contents(&course.path(""));
    course.run(&format!("{what} --out out")).is_refused_with("that the grader did not write");
    assert!(contents(&course.path("")) == before);
}

#[rstest]
#[case("--class class --out class")]
#[case("--class class --out class/a")]
#[case("--class class --out class/a/reports")]
#[case("class/a --out class/a")]
#[case("class/a --out class/b/../a/reports")]
#[case("--class out/students --out out")]
#[case("--class class --out out --roster out/canvas.csv")]
fn a_place_that_is_to_be_read_is_refused_first(#[case] arguments: &str) {
    let Some(course) = Course::with(&[("a/a.py", BROKEN), ("b/b.py", BROKEN)]) else { return };
    course.put("out/students/c.py", BROKEN);
    course.put("out/canvas.csv", "Student,ID,Section\na,1,\n");
    let before = contents(&course.path(""));
    course.run(&format!("assignment9 {arguments}")).is_refused_with("--out");
    assert!(contents(&course.path("")) == before);
}

#[rstest]
fn a_folder_in_or_around_the_class_adds_no_student(#[values("class/out", ".")] out: &str) {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.put(&format!("{out}/notes.txt"), "mine");
    for _ in 0..2 {
        let run = course.run(&format!("assignment9 --class class --format json --out {out}"));
        assert_eq!(run.students().len(), 1);
    }
    assert_eq!(course.read(&format!("{out}/notes.txt")), "mine");
}

#[test]
fn an_output_that_a_person_has_changed_is_kept() {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.grade("");
    for (count, edit) in [(1, "my marks"), (2, "more marks")] {
        course.put("out/gradebook.csv", edit);
        course.grade("").says("was moved to");
        assert_eq!(course.read(&format!("out/kept/{count}/gradebook.csv")), edit);
    }
    assert!(course.read("out/gradebook.csv").contains("\r\na,"));
}
