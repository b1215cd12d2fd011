//! From a download and a roster to what the import files do to the course.

mod systems;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use rstest::rstest;
use serde_json::Value;
use tempfile::{TempDir, tempdir};
use tictactoe_tests::{lacks, put, root, zip};
use walkdir::WalkDir;

use self::systems::{Canvas, Moodle, unzip};
use crate::{grade, read, run};

/// It gets a final 0 at once, to which a test adds the points that it wants.
const BROKEN: &str = "def main()\n";
/// Its grade stays open.
const EMPTY: &str = "";

const GRADEBOOK: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Assignment 9 (5009)
    Points Possible,,,,,50.00
\"Kim, A\",101,,a,S1,
\"Lee, B\",102,,b,S1,
\"Lee, C\",103,,c,S2,
";

const WORKSHEET: &str = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,\
                         Last modified (grade),Feedback comments
Participant 10,Student de_A,Submitted,,50.00,Yes,-,
Participant 11,Student B,Submitted,,50.00,Yes,-,
Participant 12,Student C,No submission,,50.00,Yes,-,
";
const MOODLE_CLASS: [(&str, &str); 2] = [
    ("Student de A_10_assignsubmission_file/game.py", BROKEN),
    ("Student B_11_assignsubmission_file/game.py", BROKEN),
];

/// A folder with `class` and `roster.csv`, and `out` once they are graded.
struct Course {
    folder: TempDir,
    report: Value,
}

impl Course {
    /// None if the test has to be skipped.
    fn with(files: &[(&str, &str)], roster: &str) -> Option<Self> {
        if lacks("python3") {
            return None;
        }
        let course = Self { folder: tempdir().unwrap(), report: Value::Null };
        for (name, text) in files {
            course.put(&format!("class/{name}"), text);
        }
        course.put("roster.csv", roster);
        Some(course)
    }

    /// A copy of a folder in `tests/courses`.
    fn sample(name: &str) -> Option<Self> {
        let (course, sample) = (Self::with(&[], "")?, root().join("tests/courses").join(name));
        for entry in WalkDir::new(&sample) {
            let path = entry.unwrap().into_path();
            if let Ok(bytes) = fs::read(&path) {
                course.put(path.strip_prefix(&sample).unwrap().to_str().unwrap(), bytes);
            }
        }
        Some(course)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        put(&self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        read(self.path(name))
    }

    fn feedback(&self) -> Vec<u8> {
        fs::read(self.path("out/feedback.zip")).unwrap()
    }

    fn has_import_files(&self) -> bool {
        ["canvas.csv", "moodle.csv", "feedback.zip"]
            .iter()
            .any(|name| self.path("out").join(name).exists())
    }

    /// Grades the class, and returns all that the terminal shows as one line.
    fn grade(&mut self) -> String {
        let mut command = grade("assignment9 --class class --roster roster.csv --out", "out");
        if self.path("rubric.toml").exists() {
            command.args(["--rubric", "rubric.toml"]);
        }
        let run = run(command.current_dir(self.folder.path()));
        assert!(run.code < 2, "{}", run.errors);
        self.report = serde_json::from_str(&self.read("out/results.json")).unwrap();
        format!("{} {}", run.out, run.errors).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Adds rows to `decisions.csv`, in place of earlier ones on the same items, and grades again.
    fn decide(&mut self, rows: &str) -> String {
        if self.report.is_null() {
            self.grade();
        }
        let sheet = self.read("out/decisions.csv");
        let subject = |row: &str| row.split(',').take(2).collect::<Vec<_>>().join(",");
        let mut lines: Vec<String> = sheet.lines().map(str::to_owned).collect();
        for row in rows.lines() {
            match lines.iter_mut().find(|line| subject(line) == subject(row)) {
                Some(line) => {
                    let rest = line.splitn(5, ',').nth(4).unwrap_or_default();
                    *line = format!("{row},{rest}");
                }
                None => lines.push(row.to_owned()),
            }
        }
        self.put("out/decisions.csv", lines.join("\n"));
        self.grade()
    }

    fn missing(&self) -> Vec<&str> {
        self.report["missing"].as_array().unwrap().iter().filter_map(Value::as_str).collect()
    }

    fn canvas_after_import(&self) -> Canvas {
        let mut canvas = Canvas::from_export(&self.read("roster.csv"));
        canvas.import(&self.read("out/canvas.csv"));
        canvas
    }

    fn moodle_after_upload(&self) -> Moodle {
        let mut moodle = Moodle::from_worksheet(&self.read("roster.csv"));
        moodle.upload(&self.read("out/moodle.csv"), false);
        moodle
    }
}

#[track_caller]
fn assert_says(said: &str, words: &str) {
    assert!(said.contains(words), "{said}");
}

fn recipients(files: &BTreeMap<String, Vec<u8>>) -> Vec<&str> {
    files.keys().map(String::as_str).collect()
}

#[rstest]
#[case("scale", "101=92")]
#[case("keep", "101=46")]
fn nothing_is_imported_until_the_rubric_says_what_another_maximum_means(
    #[case] word: &str,
    #[case] grades: &str,
) {
    let Some(mut course) = Course::with(&[("kima_101_5001_game.py", BROKEN)], GRADEBOOK) else {
        return;
    };
    course.decide("101,total,46,");
    assert!(course.has_import_files());

    course.put("roster.csv", GRADEBOOK.replace("50.00", "100.00"));
    let (said, line) = (course.grade(), format!("course-points = \"{word}\""));
    assert_says(&said, "the rubric is out of 50 and the course's assignment is out of 100");
    assert_says(&said, &line);
    assert!(!course.has_import_files());

    course.put("rubric.toml", line);
    course.grade();
    assert_eq!(course.canvas_after_import().grades(), grades);
}

#[test]
fn excuses_and_other_peoples_grades_stay_until_the_instructor_decides() {
    let Some(mut course) = Course::sample("canvas-excused-and-existing-grades") else { return };
    let said = course.grade();
    assert_says(&said, "A, Student is excused");
    assert_says(&said, "B, Student has 48 in the course");
    assert_says(&said, "test student is left out");
    assert!(!course.has_import_files() && course.missing().is_empty());

    course.decide("102,overwrite-grade,pass,");
    assert_eq!(course.canvas_after_import().grades(), "101=EX 102=0 103=EX 104=N/A");
    assert_eq!(recipients(&Canvas::reupload(&course.feedback(), &[("102", "90002")])), ["102"]);
}

#[test]
fn a_grade_that_this_record_gave_is_corrected_and_one_changed_in_canvas_is_not() {
    let class = [("kima_101_5001_game.py", BROKEN), ("leeb_102_5002_game.py", BROKEN)];
    let Some(mut course) = Course::with(&class, GRADEBOOK) else { return };
    course.decide("101,total,40,\n102,total,40,");
    let mut canvas = course.canvas_after_import();
    canvas.set("102", "45.00");
    course.put("roster.csv", canvas.export());
    course.decide("101,total,42.5,\n102,total,42.5,");
    assert_eq!(course.canvas_after_import().grades(), "101=42.5 102=45.00");
}

#[test]
fn the_other_members_of_a_canvas_group_are_not_said_to_have_handed_in_nothing() {
    let Some(mut course) = Course::sample("canvas-group-download") else { return };
    let said = course.grade();
    assert_says(&said, "group assignment, since projectgroup1 has the id of A, Student");
    assert_says(&said, "check that B, Student got a grade");
    assert!(course.missing().is_empty());
    assert_eq!(course.canvas_after_import().grades(), "101=0");
}

#[test]
fn a_student_whom_canvas_renamed_keeps_their_decisions_and_their_grade() {
    let class = [("kima_101_5001_game.py", BROKEN), ("leeb_102_5002_game.py", BROKEN)];
    let Some(mut course) = Course::with(&class, GRADEBOOK) else { return };
    course.decide("101,total,40,");
    let [old, new] =
        ["kima", "parka"].map(|name| course.path(&format!("class/{name}_101_5001_game.py")));
    fs::rename(old, new).unwrap();
    course.grade();
    assert_eq!(course.canvas_after_import().grades(), "101=40 102=0");
    assert_eq!(course.missing(), ["Lee, C"]);
}

#[test]
fn canvas_feedback_opens_under_the_name_of_the_upload_and_waits_for_a_final_grade() {
    let class = [
        ("kim_7_a_101_5001_game.py", BROKEN),
        ("kim_7_a_101_5002_design.pdf", "%PDF"),
        ("leec_103_5004_game.py", EMPTY),
    ];
    let Some(mut course) = Course::with(&class, &GRADEBOOK.replace("Kim, A", "Kim 7, A")) else {
        return;
    };
    course.put("class/leeb_102_5003_work.zip", zip(&[("game.py", BROKEN.as_bytes())]).unwrap());
    course.decide("101,adjust,2,A good design.");
    assert_eq!(course.canvas_after_import().grades(), "101=2 102=0");

    let comments = Canvas::reupload(&course.feedback(), &[("101", "5001"), ("102", "5003")]);
    assert_eq!(recipients(&comments), ["101", "102"]);
    let text = str::from_utf8(&comments["101"]).unwrap();
    assert!(text.contains("A good design.") && text.contains("2 of 50"), "{text}");
    assert!(
        !text.contains(['\x1b']) && !text.contains("<html") && !text.contains("leeb"),
        "{text}"
    );
    let page = course.report["submissions"][1]["page"].as_str().unwrap();
    let page = course.read(&format!("out/{page}")).into_bytes();
    assert_eq!(unzip(&comments["102"]), [("feedback.html".to_owned(), page)]);
}

#[test]
fn a_last_name_is_one_students_or_a_question() {
    let Some(mut course) = Course::with(&[], GRADEBOOK) else { return };
    for name in ["Kim", "Lee"] {
        let work = zip(&[("game.py", BROKEN.as_bytes())]).unwrap();
        course.put(&format!("class/TicTacToe{name}.117"), work);
    }
    course.grade();
    assert_eq!(course.canvas_after_import().grades(), "101=0");
    assert_eq!(course.report["submissions"][1]["final"], false);

    course.decide("TicTacToeLee,whose-work,103,");
    assert_eq!(course.canvas_after_import().grades(), "101=0 103=0");
    assert_eq!(course.missing(), ["Lee, B"]);
}

#[rstest]
#[case("moodle-group-name-with-underscore", "Group", "10=0.00 11=0.00", &["10", "11"])]
#[case("moodle-group-name-with-underscore", "Ryhmä", "10=0.00 11=0.00", &["10", "11"])]
#[case("moodle-student-matched-twice", "Group", "10=0.00 11=0.00 12=0.00", &["10", "11", "12"])]
fn a_moodle_groups_grade_and_feedback_reach_its_members_alone(
    #[case] sample: &str,
    #[case] heading: &str,
    #[case] grades: &str,
    #[case] members: &[&str],
) {
    let Some(mut course) = Course::sample(sample) else { return };
    let mut moodle = Moodle::from_worksheet(&course.read("roster.csv"));
    course.put("roster.csv", course.read("roster.csv").replace("Group", heading));
    course.put("rubric.toml", "course-points = 'scale'");
    course.grade();
    moodle.upload(&course.read("out/moodle.csv"), false);
    assert_eq!(moodle.grades(), grades);

    // The ids of these groups are also those of participants.
    let groups = [("12", "Team_1"), ("13", "Blue"), ("10", "Team_2")];
    let feedback = moodle.upload_feedback(&course.feedback(), &groups);
    assert_eq!(recipients(&feedback), members);
    assert_eq!(feedback["10"], course.read("out/students/team-1.html").into_bytes());
}

#[test]
fn moodle_gets_final_grades_and_their_feedback_and_nothing_else() {
    let class = [MOODLE_CLASS[0], ("Student B_11_assignsubmission_file/game.py", EMPTY)];
    let Some(mut course) = Course::with(&class, WORKSHEET) else { return };
    course.decide("10,adjust,2.5,A < B;-)");
    let moodle = course.moodle_after_upload();
    assert_eq!(moodle.grades(), "10=2.50");
    assert_says(moodle.cell("10", "Feedback comments"), "A &#60; B;<wbr>-)</p>");
    assert_eq!(recipients(&moodle.upload_feedback(&course.feedback(), &[])), ["10"]);
    assert_eq!(course.missing(), ["Student C"]);
}

#[test]
fn a_corrected_grade_arrives_in_moodle_by_the_step_that_is_named() {
    let Some(mut course) = Course::with(&MOODLE_CLASS, WORKSHEET) else { return };
    course.decide("10,total,40,");
    let mut moodle = course.moodle_after_upload();
    moodle.set("12", "Feedback comments", "Come and see me.");

    let said = course.decide("10,total,45,");
    assert_says(&said, "tick \"Allow updating records that have been modified more recently");
    moodle.upload(&course.read("out/moodle.csv"), false);
    assert_eq!(moodle.grades(), "10=40.00 11=0.00");
    moodle.upload(&course.read("out/moodle.csv"), true);
    assert_eq!(moodle.grades(), "10=45.00 11=0.00");
    assert_eq!(moodle.cell("12", "Feedback comments"), "Come and see me.");
}

#[test]
fn a_new_worksheet_keeps_what_was_written_in_moodle_and_loses_a_withdrawn_comment() {
    let Some(mut course) = Course::with(&MOODLE_CLASS, WORKSHEET) else { return };
    course.decide("10,total,40,First thoughts.");
    let mut moodle = course.moodle_after_upload();
    let comments = format!("- Typed in Moodle. {}", moodle.cell("10", "Feedback comments"));
    moodle.set("10", "Feedback comments", &comments);
    moodle.set("11", "Grade", "7.00");
    course.put("roster.csv", moodle.worksheet());

    course.decide("10,total,45,Second thoughts.");
    let moodle = course.moodle_after_upload();
    assert_eq!(moodle.grades(), "10=45.00 11=7.00");
    let comments = moodle.cell("10", "Feedback comments");
    assert!(
        comments.starts_with("<wbr>- Typed in Moodle.<p>") && !comments.contains("First"),
        "{comments}"
    );
    assert_says(comments, "Second thoughts.");
}

#[test]
fn a_grade_above_moodles_maximum_arrives_as_the_maximum_and_a_locked_one_is_named() {
    let worksheet = WORKSHEET.replace("B,Submitted,,50.00,Yes", "B,Submitted,,50.00,No");
    let Some(mut course) = Course::with(&MOODLE_CLASS, &worksheet) else { return };
    let said = course.decide("10,total,60,");
    assert_says(&said, "Student de_A has 60 (10 more)");
    assert_says(&said, "the grade of Student B is locked");
    let moodle = course.moodle_after_upload();
    assert_eq!(moodle.grades(), "10=50.00");
    assert_says(moodle.cell("10", "Feedback comments"), "the other 10 are not in this grade");
}

#[test]
fn a_worksheet_in_another_language_is_filled_in() {
    let heading = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;\
                   Zuletzt geändert (Bewertung);Feedback als Kommentar";
    let worksheet = format!("{heading}\nTeilnehmer/in11;Student B;Abgegeben;;50,00;Ja;-;\n");
    let Some(mut course) = Course::with(&MOODLE_CLASS[1..], &worksheet) else { return };
    course.decide("11,total,2.5,");
    let import = course.read("out/moodle.csv");
    assert!(import.starts_with(&heading.replace(';', ",")), "{import}");
    assert_says(&import, "\r\nTeilnehmer/in11,Student B,Abgegeben,2.5,\"50,00\",Ja,-,<p>");
}

#[test]
fn a_worksheet_with_a_scale_gets_feedback_and_a_reason_for_no_grades() {
    let Some(mut course) = Course::sample("moodle-worksheet-with-a-scale") else { return };
    assert_says(&course.grade(), "graded on a scale, which takes no points");
    assert!(!course.path("out/moodle.csv").exists());
    let moodle = Moodle::from_worksheet(&course.read("roster.csv"));
    assert_eq!(recipients(&moodle.upload_feedback(&course.feedback(), &[])), ["10"]);
}

#[test]
fn a_file_that_is_no_roster_is_refused_before_anything_is_written() {
    let Some(course) = Course::with(&[("a.py", BROKEN)], "name,mail\na,b\n") else { return };
    let mut command = grade("assignment9 --class class --roster roster.csv --out", "out");
    let run = run(command.current_dir(course.folder.path()));
    assert_says(&run.errors, "roster.csv:1: this is no roster");
    assert!(run.code == 2 && !course.path("out").exists());
}

#[rstest]
#[case::a_copy_that_differs(&["jo.py", "jo (1).py"], "jo open")]
#[case::sections(&["Section1/jo.py", "Section1/al.py", "Section2/kim.py"], "al final, jo final, kim final")]
#[case::other_folders(&["Morning/jo.py", "Morning/al.py", "Evening/kim.py", "Evening/lee.py"], "Evening open, Morning open")]
fn a_doubt_about_whose_work_it_is_keeps_the_grade_open_under_any_rubric(
    #[case] names: &[&str],
    #[case] expected: &str,
) {
    let Some(course) = Course::with(&[], "") else { return };
    for name in names {
        course.put(&format!("class/{name}"), format!("{BROKEN}    input('{name}')\n"));
    }
    course.put("rubric.toml", "[points]\nruns = 'off'\nwins = 10");
    let mut command = grade("assignment9 --format json --rubric rubric.toml --class", "class");
    let state = |student: &Value| {
        let state = if student["final"] == true { "final" } else { "open" };
        format!("{} {state}", student["name"].as_str().unwrap())
    };
    let students = run(command.current_dir(course.folder.path())).students();
    assert_eq!(students.iter().map(state).collect::<Vec<_>>().join(", "), expected);
}
