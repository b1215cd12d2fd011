//! A later run plays only what has changed, and takes nothing away.

use std::fs;

use tictactoe_tests::root;

use super::{BROKEN, Course, EMPTY, contents};

#[test]
fn only_what_has_changed_is_played_again() {
    let Some(course) = Course::with(&[("a.py", BROKEN), ("b.py", BROKEN)]) else { return };
    course.grade("").says("Played 2 of 2");
    let before = contents(&course.path("out"));
    course.grade("--jobs 1").says("Played 0 of 2");
    assert!(contents(&course.path("out")) == before);

    course.put("rubric.toml", "[points]\nruns = 7");
    course.decide("a,runs,pass,");
    course
        .grade("--rubric rubric.toml")
        .says("Played 0 of 2")
        .says("a: from 0 to 7, because of a decision and another rubric");
    assert_eq!(course.grades(), "a 7, b 0");

    course.put("class/b.py", EMPTY);
    course.grade("").says("Played 1 of 2");
    assert_eq!(course.read("out/unpacked/b/b.py"), EMPTY);
    assert_eq!(course.read("out/kept/1/unpacked/b/b.py"), BROKEN);

    let example = crate::read(root().join("tests/transcripts/assignment9/example.txt"));
    for options in ["--afresh", "--timeout 4"] {
        course.grade(options).says("Played 2 of 2");
    }
    course.put("runs/assignment9/example.txt", example.replace("character", "letter"));
    course.grade("--transcripts runs").says("Played 2 of 2");
    assert_eq!(course.grades(), "a 7, b open");
}

#[test]
#[cfg(unix)]
fn work_that_needs_more_than_this_machine_has_is_played_when_a_tool_is_new() {
    let files = [("a.py", "import a_library_that_is_not_here\ninput()"), ("b.py", BROKEN)];
    let Some(course) = Course::with(&files) else { return };
    course.grade("");
    course.grade("").says("Played 0 of 2").says("what was lacking for a, add --afresh");
    fs::create_dir(course.path("new")).unwrap();
    fs::copy(tictactoe_tests::program("project3-cli"), course.path("new/javac")).unwrap();
    let path = format!("{}:{}", course.path("new").display(), std::env::var("PATH").unwrap());
    let mut command = course.command("assignment9 --class class --out out");
    command.env("PATH", path);
    crate::run(&mut command.into()).says("Played 1 of 2");
}

#[test]
fn a_run_that_fails_keeps_the_earlier_results() {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.grade("");
    course.put("class/b.py", BROKEN);
    let mut without_python = course.command("assignment9 --class class --out out --timeout 4");
    assert_eq!(without_python.env("PATH", "").output().unwrap().status.code(), Some(2));
    assert_eq!(course.grades(), "a 0, b open");
    assert!(course.read("out/results.json").contains("a has the result of an earlier run"));
    course.grade("--timeout default").says("Played 1 of 2");
    assert_eq!(course.grades(), "a 0, b 0");
    assert!(!course.read("out/results.json").contains("earlier run"));
}

#[test]
fn one_student_is_graded_into_the_class() {
    let files = [
        ("a_101_5001_game.py", BROKEN),
        ("a_101_5002_notes.txt", "Hi"),
        ("b_102_5003_game.py", EMPTY),
    ];
    let Some(course) = Course::with(&files) else { return };
    course.put("rubric.toml", "[points]\nruns = 7");
    course.decide("101,runs,pass,");
    course.grade("--rubric rubric.toml");
    let alone = course.run("assignment9 class/a_101_5001_game.py --out out --format json");
    assert_eq!((alone.students().len(), course.grades().as_str()), (1, "a 7, b open"));

    course.put("mail/b.py", BROKEN);
    course.put("mail/c.py", BROKEN);
    course.run("assignment9 mail/b.py --out out");
    course.run("assignment9 mail/c.py --out out").says("added as a student");
    course.grade("--rubric rubric.toml").says("Played 0 of 2").says("b has the result of");
    assert_eq!(course.grades(), "a 7, b 0, c.py 0");
    assert_eq!(
        course.read("out/canvas.csv").lines().skip(1).collect::<Vec<_>>(),
        ["a,101,,7", "b,102,,0"]
    );

    course.put("class/b_102_5004_game-1.py", "\n");
    course.grade("--rubric rubric.toml").says("Played 1 of 2");
    assert_eq!(course.grades(), "a 7, b open, c.py 0");
}

#[test]
fn single_files_of_one_name_are_different_students_until_a_class_says_whose() {
    let Some(course) = Course::with(&[("a/game.py", BROKEN), ("b/game.py", EMPTY)]) else { return };
    for student in ["a", "b", "a"] {
        course.run(&format!("assignment9 class/{student}/game.py --out out"));
    }
    assert_eq!(course.grades(), "game.py 0, game.py (2) open");
    course.grade("");
    assert_eq!(course.grades(), "a 0, b open");
}

#[test]
fn a_page_never_passes_to_another_student() {
    let Some(course) = Course::with(&[("猫.py", BROKEN), ("zoe.py", BROKEN)]) else { return };
    let pages = |names: [&str; 2]| names.map(|name| course.student(name)["page"].to_string());
    course.grade("");
    let first = pages(["猫", "zoe"]);
    fs::remove_dir_all(course.path("class")).unwrap();
    course.put("class/犬.py", EMPTY);
    course.grade("").says("kept from an earlier run");
    assert_eq!(
        (pages(["猫", "zoe"]), course.grades().as_str()),
        (first.clone(), "zoe 0, 犬 open, 猫 0")
    );

    fs::remove_file(course.path("out/record/students/zoe.json")).unwrap();
    course.put("class/Zoë.py", EMPTY);
    course.grade("");
    assert_eq!(course.grades(), "Zoë open, 犬 open, 猫 0");
    assert!(pages(["Zoë", "犬"]).iter().all(|page| !first.contains(page)));
}

#[test]
fn reading_the_class_as_another_kind_adds_no_student() {
    let Some(course) = Course::with(&[("a_101_5001_game.py", BROKEN)]) else { return };
    course.grade("").says("Read as a Canvas download");
    course.grade("--kind plain").says("Read as a plain folder").says("moved to kept");
    assert_eq!(course.grades(), "a_101_5001_game 0");
    assert!(!course.path("out/canvas.csv").exists());
}

#[test]
fn a_new_name_for_an_id_is_pointed_out() {
    let Some(course) = Course::with(&[("a_101_5001_game.py", BROKEN)]) else { return };
    course.put("rubric.toml", "[points]\nruns = 5");
    course.decide("101,runs,pass,");
    course.grade("--rubric rubric.toml");
    let [old, new] = ["a", "b"].map(|name| course.path(&format!("class/{name}_101_5001_game.py")));
    fs::rename(old, new).unwrap();
    course.grade("").says("b has the id that a had").says("Played 0 of 1");
    assert_eq!(course.grades(), "b 5");
}

#[test]
fn another_assignment_is_refused() {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.grade("");
    let before = contents(&course.path("out"));
    course.run("project3 --class class --out out").is_refused_with("is the record of Assignment 9");
    assert!(contents(&course.path("out")) == before);
}
