//! From the record to Canvas and Moodle.

use std::io::{Cursor, read_to_string};

use rstest::rstest;

use super::{BROKEN, Course, EMPTY};

const WORKSHEET: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,\
                         Last modified (grade),Feedback comments";
const TRANSLATED: &str = "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann \
                          geändert werden,Zuletzt geändert (Bewertung),Feedback als Kommentar";

#[test]
fn a_canvas_roster_gives_the_column_the_sections_and_who_is_missing() {
    let files = [
        ("a_101_5001_game.py", BROKEN),
        ("b_102_5002_game.py", EMPTY),
        ("x_109_5003_game.py", BROKEN),
    ];
    let Some(course) = Course::with(&files) else { return };
    course.put(
        "roster.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Assignment 8 (8),Assignment 9 (9)\n,,,,,,Manual Posting\n\
         Points Possible,,,,,50,50\n\"A, Student\",101,,,S1,40,\n\"B, Student\",102,,,S1,,33\n\
         \"C, Student\",103,,,S2,,\n\"Student, Test\",104,,,S2,,\n",
    );
    let missing = "Handed in nothing (1)\n  C, Student\n";
    course.run("assignment9 --class class --roster roster.csv").says(missing);
    course.grade("--roster roster.csv").says("x is not in the roster");
    course.grade("").says(missing);
    let import = "Student,ID,Section,Assignment 9 (9)\r\n\"A, Student\",101,S1,0\r\nx,109,,0\r\n";
    assert_eq!(course.read("out/canvas.csv"), import);
}

#[test]
fn a_name_that_fits_two_people_carries_no_grade() {
    let Some(course) = Course::with(&[("student_a.py", BROKEN), ("b-student.py", BROKEN)]) else {
        return;
    };
    course.put(
        "roster.csv",
        "Student,ID,Section\n\"A, Student\",1,\n\"A, Student\",2,\n\"B, Student\",3,\n",
    );
    course.grade("--roster roster.csv").says("student_a is not in the roster");
    assert!(course.read("out/canvas.csv").ends_with("Assignment 9\r\n\"B, Student\",3,,0\r\n"));
}

#[rstest]
#[case(WORKSHEET, "Participant ", "50.00", "2.5")]
#[case(TRANSLATED, "Teilnehmer/in", "\"50,00\"", "\"2,5\"")]
fn moodles_own_worksheet_is_filled_in(
    #[case] heading: &str,
    #[case] word: &str,
    #[case] most: &str,
    #[case] grade: &str,
) {
    let Some(course) = Course::with(&[
        ("Student de_A_201_assignsubmission_file/game.py", BROKEN),
        ("Student B_202_assignsubmission_file/game.py", EMPTY),
        ("Student C_203_assignsubmission_file/game.py", BROKEN),
    ]) else {
        return;
    };
    let sheet = |a: &str, comment: &str, c: &str, total: &str| {
        format!(
            "\u{feff}{heading}\r\n{word}201,Student de_A,Submitted,{a},{most},Yes,-,Mine{comment}\r\n\
             {word}202,Student B,Submitted,7,{most},Yes,-,\r\n\
             {word}203,Student C,Submitted,{c},{most},Yes,-,{total}\r\n\
             {word}204,Student D,No submission,,{most},Yes,-,\r\n"
        )
    };
    course.put("roster.csv", sheet("", "", "", ""));
    course.decide("201,runs,2.5,A < B;-)\n203,total,60,");
    let run = course.grade("--roster roster.csv");
    run.says("Moodle will skip the grade of Student C, 60")
        .says("Handed in nothing (1)\n  Student D");
    let notes = [
        "<p>runs: The instructor decided: 2.5. A &#60; B;<wbr>-)</p>",
        "<p>total: The instructor decided: 60.</p>",
    ];
    assert_eq!(course.read("out/moodle.csv"), sheet(grade, notes[0], "60", notes[1]));

    let bytes = std::fs::read(course.path("out/feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    assert_eq!(zip.len(), 3);
    let page = zip.by_name("Student de A_201_assignsubmission_file/feedback.html").unwrap();
    assert_eq!(read_to_string(page).unwrap(), course.read("out/students/student-de-a.html"));
}

#[test]
fn a_groups_grade_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let Some(course) = Course::with(&[("Team 1_203_assignsubmission_file/game.py", BROKEN)]) else {
        return;
    };
    let sheet = |grade: &str| {
        format!(
            "Identifier,Full name,Status,Group,Grade,Maximum Grade\r\nParticipant 201,A,,Team 1,{grade},50\r\n\
             Participant 202,B,,Team 1,{grade},50\r\nParticipant 203,C,,Team 2,,50\r\n"
        )
    };
    course.put("roster.csv", sheet(""));
    course.grade("--roster roster.csv");
    assert_eq!(course.read("out/moodle.csv"), sheet("0"));
}

#[test]
fn a_file_that_is_no_roster_is_refused_first() {
    let Some(course) = Course::with(&[("a.py", BROKEN)]) else { return };
    course.put("roster.csv", "name,mail\na,b\n");
    course.grade("--roster roster.csv").is_refused_with("roster.csv:1: this is no roster");
    course.put("roster.csv", "ID,Student\n1,a\n1.2E+11,b\n");
    course.grade("--roster roster.csv").is_refused_with("roster.csv:3: the ID in this row");
    assert!(!course.path("out").exists());
}

#[test]
#[cfg(unix)]
fn the_walk_through_in_the_manual_ends_in_its_import_file() {
    use std::os::unix::fs::symlink;

    let Some(course) = Course::with(&[]) else { return };
    let root = tictactoe_tests::root();
    let manual = crate::read(root.join("docs/grading.md"));
    let walk = manual.split("\n## ").find(|part| part.starts_with("From download")).unwrap();
    let blocks =
        |kind| walk.split("```").filter_map(move |it| it.strip_prefix(kind)).collect::<String>();
    symlink(root.join("tests"), course.path("tests")).unwrap();
    symlink(tictactoe_tests::grader(), course.path("tictactoe-grader")).unwrap();
    let script = format!("PATH=$PWD:$PATH\n{}", blocks("sh\n"));
    let mut shell = assert_cmd::Command::new("sh");
    let run = crate::run(shell.args(["-c", &script]).current_dir(course.path("")));
    run.says("Played 0 of 4").says("Handed in nothing (1)\n  E, Student");
    assert_eq!(course.read("grades/canvas.csv").replace('\r', ""), blocks("csv\n"));
}
