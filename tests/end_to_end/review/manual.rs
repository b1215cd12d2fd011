//! The walk-throughs of docs/grading.md end in the import files that they show.

use std::collections::BTreeSet;
use std::os::unix::fs::symlink;

use assert_cmd::Command;
use tictactoe_tests::{grader, lacks, root};

use super::Course;
use crate::{read, run};

/// What the text says to decide during one `review`: a student's last name, and the form.
type Marking<'a> = &'a [(&'a str, &'a str)];

/// Runs the section's commands, and at each `review` saves the next of `markings`.
fn follow(heading: &str, markings: &[Marking], import_file: &str) {
    let manual = read(root().join("docs/grading.md"));
    let section = manual.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let blocks = |kind| section.split("```").filter_map(move |block| block.strip_prefix(kind));
    let course = Course(tempfile::tempdir().unwrap());
    symlink(root().join("tests"), course.path("tests")).unwrap();
    symlink(grader(), course.path("tictactoe-grader")).unwrap();

    let mut markings = markings.iter();
    for line in blocks("sh\n").collect::<String>().replace("\\\n", "").lines() {
        if let Some(arguments) = line.strip_prefix("tictactoe-grader review ") {
            let (folder, marker) = arguments.split_once(" --marker ").unwrap_or((arguments, "me"));
            let server = course.review_as(marker, folder);
            let class_page = server.get("").body;
            for (name, form) in *markings.next().unwrap() {
                let link = class_page.split_once(&format!(".html\">{name}, Student<")).unwrap().0;
                server.save(link.rsplit('/').next().unwrap(), form);
            }
            assert_eq!(server.get("").status, 200);
        } else {
            let script = format!("PATH=$PWD:$PATH; {line}");
            let run = run(Command::new("sh").args(["-c", &script]).current_dir(course.0.path()));
            assert!(run.code < 2, "{line}: {}", run.errors);
        }
    }
    let written = read(course.path(import_file)).replace(['\r', '\u{feff}'], "");
    let shown: String = blocks("csv\n").collect();
    assert_eq!(BTreeSet::from_iter(written.lines()), BTreeSet::from_iter(shown.lines()));
}

#[test]
fn project_3() {
    if lacks("javac") {
        return;
    }
    let marking = [
        ("B", "item=methods&points=3"),
        ("C", "item=methods&points=3"),
        ("C", "item=adjust&points=-10"),
    ];
    follow("Project 3", &[&marking], "project3/canvas.csv");
}

#[test]
fn assignment_9() {
    if lacks("python3") {
        return;
    }
    let first_marker = [
        ("A", "item=problem-analysis&points=10"),
        ("A", "item=program-design&points=28"),
        ("A", "item=program-testing&points=9"),
        ("B", "item=problem-analysis&points=8"),
        ("B", "item=program-design&points=25"),
        ("B", "item=program-testing&points=7"),
    ];
    let second_marker = [
        ("C", "item=problem-analysis&points=6"),
        ("C", "item=program-design&points=20"),
        ("C", "item=program-testing&points=4"),
        ("D", "item=problem-analysis&points=7"),
        ("D", "item=program-design&points=22"),
        ("D", "item=program-testing&points=6"),
        ("B", "item=program-design&points=27"),
    ];
    let programs = [
        ("B", "item=program-design&keep=25"),
        ("C", "item=whole-program&points=5"),
        ("D", "item=required-functions&decision=fail"),
        ("E", "item=total&points=0"),
    ];
    follow("Assignment 9", &[&first_marker, &second_marker, &programs], "grades/canvas.csv");
}
