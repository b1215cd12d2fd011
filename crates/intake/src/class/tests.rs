mod accounting;

use std::fs;

use rstest::rstest;
use tempfile::TempDir;

use super::*;
use crate::Question;
use tictactoe_common::files;

/// Each file holds its own path, unless other contents are given after ` = `.
fn folder_of(paths: &[impl AsRef<str>]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for path in paths.iter().map(AsRef::as_ref) {
        let (path, contents) = path.split_once(" = ").unwrap_or((path, path));
        fs::create_dir_all(folder.path().join(path).with_file_name("")).unwrap();
        fs::write(folder.path().join(path), contents).unwrap();
    }
    folder
}

/// The kind; each student as `name #id @date: files`, with `?` for a question; each stray after `-`,
/// or after `!` if it looks like a program.
fn summary(class: &Class) -> String {
    let mut lines = vec![class.kind().id().to_owned()];
    for student in class.submissions() {
        let id = student.id.as_ref().map(|id| format!(" #{id}")).unwrap_or_default();
        let date = student.handed_in.as_ref().map(|date| format!(" @{date}")).unwrap_or_default();
        let late = if student.late { " late" } else { "" };
        let questions = "?".repeat(student.questions.len());
        let files: Vec<&str> = student.parts.iter().map(|part| part.name.as_str()).collect();
        let line = format!("{}{id}{date}{late}{questions}: {}", student.name, files.join(", "));
        lines.push(line.trim_end().to_owned());
    }
    for stray in class.ignored() {
        lines.push(format!("{}{}", if stray.looks_like_a_program { "!" } else { "-" }, stray.name));
    }
    lines.join(" | ")
}

fn students(class: &Class) -> String {
    let names: Vec<&str> = class.submissions().iter().map(|student| &*student.name).collect();
    names.join(" ")
}

#[rstest]
#[case(&["a_9_1_game.py", "b_9_2_game.py", "c_9_1_game.py"], "a_9_1_game b_9_2_game c_9_1_game")]
#[case(&["a_2024_10_15.py", "b_2024_10_16.py", "c.py"], "a_2024_10_15 b_2024_10_16 c")]
#[case(&["a_2024_10_15.py", "b_2025_11_16.py"], "a_2024_10_15 b_2025_11_16")]
#[case(&["hw_9_1_a.py", "hw_9_2_b.py"], "hw_9_1_a hw_9_2_b")]
#[case(&["hw_9_2024_a.py", "hw_9_2024_b.py"], "hw_9_2024_a hw_9_2024_b")]
#[case(&["hw.a", "hw.b", "j.doe.py", "k.py", "k.bak", "k.tar.gz"], "hw.a hw.b j.doe k")]
#[case(&["a (1).py", "a (2).py"], "a (1) a (2)")]
#[case(&["a.py", "a (1).py", "a (2).py", "a (3).py"], "a a (1) a (2) a (3)")]
#[case(&["a/x.py", "a/y.py"], "a")]
#[case(&["a.txt = def f(): input()", "b.py", "notes.txt"], "a b")]
fn a_plain_folder_is_not_taken_for_a_download(#[case] paths: &[&str], #[case] expected: &str) {
    let class = Class::read(folder_of(paths).path(), None).unwrap();
    assert_eq!((class.kind(), students(&class).as_str()), (Kind::Plain, expected));
}

#[rstest]
#[case::the_same_twice(&["A.117 = x", "A (1).117 = x"], "plain | A: A (1).117, A.117")]
#[case::two_versions(&["A.117", "A (1).117"], "plain | A?: A (1).117, A.117")]
#[case::leftovers(&["a.py", "a.pdf", "b.pdf", ".c.py", ".git/x", ".DS_Store"], "plain | a: a.pdf, a.py | !.c.py | -.git | -b.pdf")]
#[case::numbered_homework(&["a_1_501_hw-9.py", "a_1_502_hw-8.py"], "canvas | a #1: hw-8.py, hw-9.py")]
#[case::uploaded_again(&["a_1_501_g.py", "a_1_502_g-1.py"], "canvas | a #1: g.py, g (earlier).py")]
#[case::uuid(&["a_1_502_board-0b7e1c52-9d3a-4f6e-8a41-5c2d7e9f0a13.py"], "canvas | a #1: board.py")]
#[case::file_begins_with_a_number(&["a_42_5007_9_game.py"], "canvas | a #42: 9_game.py")]
#[case::or_a_larger_one(&["a_42_5007_6000_g.py", "b_43_5008_g.py"], "canvas | a #42: 6000_g.py | b #43: g.py")]
#[case::name_ends_in_a_number(&["s_7_1234_56789_2016_11_a.py"], "canvas | s_7 #1234: 2016_11_a.py")]
#[case::late(&["de_la_x_LATE_12_34_g_2.py", "b_13_text.html"], "canvas | b #13: text.html | de_la_x #12 late: g_2.py")]
#[case::anonymous(&["LATE_anon_x9Qz_56789_a.py"], "canvas | anon_x9Qz #x9Qz late: a.py")]
#[case::no_way_out(&["a_1234_500_.."], "canvas | a #1234: file..")]
#[case::sections(&["1/a_1_501_g.py", "2/b_2_502_g.py", "c.py"], "canvas | a #1: g.py | b #2: g.py | !c.py")]
#[case::moodle(
    &["A b_C_7_assignsubmission_file/g.py", "Default group_assignsubmission_file_my_1_2_a.py", "a.txt", "emailed.py"],
    "moodle | A b_C #7: | Default group: my_1_2_a.py | !emailed.py | -a.txt"
)]
#[case::one_id_for_two(&["A_7_assignsubmission_file/g.py", "B_7_assignsubmission_file/g.py"], "moodle | A?: | B?:")]
#[case::blackboard(
    &["HW_9_s_a_attempt_2025-10-09-23-59-59_g.py", "HW_9_s_a_attempt_2025-10-10-08-00-00_h.py",
      "HW_9_s_a_attempt_2025-10-10-08-00-00.txt = Name: Student A (s_a)", "HW_9_s_b_attempt_2025-10-01-10-00-00_g.py"],
    "blackboard | s_b #s_b @2025-10-01 10:00: g.py | Student A #s_a @2025-10-10 08:00: (receipt).txt, h.py \
     | -HW_9_s_a_attempt_2025-10-09-23-59-59_g.py"
)]
#[case::no_receipts(
    &["HW_9_a_attempt_2025-10-09-23-59-59_g.py", "HW_9_x_a_attempt_2025-10-09-23-59-59_g.py"],
    "blackboard | a #a @2025-10-09 23:59: g.py | x_a #x_a @2025-10-09 23:59: g.py"
)]
#[case::brightspace(
    &["7-90 - Student A - Oct 10, 2025 1222 AM/g.py", "7-90 - Student A - Oct 10, 2025 905 AM/g.py",
      "8-90 - Student B - Sep 30, 2025 1159 PM - g.py", "8-90 - Student B - 2 October 2025 13_05 - a - b.py", "index.html"],
    "brightspace | Student A #7 @2025-10-10 09:05: | Student B #8 @2025-10-02 13:05: a - b.py \
     | -7-90 - Student A - Oct 10, 2025 1222 AM | -8-90 - Student B - Sep 30, 2025 1159 PM - g.py | -index.html"
)]
#[case::only_the_write_up_came_last(
    &["7-90 - A - Oct 1, 2025 1222 PM/g.py", "7-90 - A - Oct 1, 2025 101 PM/a.pdf"],
    "brightspace | A #7 @2025-10-01 13:01?: | !7-90 - A - Oct 1, 2025 1222 PM"
)]
#[case::unknown_month(
    &["7-90 - A - 1 août 2025 1222 - a.py", "7-90 - A - 2 août 2025 1222 - b.py"],
    "brightspace | A #7: a.py, b.py"
)]
fn each_entry_finds_its_student(#[case] paths: &[&str], #[case] expected: &str) {
    assert_eq!(summary(&Class::read(folder_of(paths).path(), None).unwrap()), expected);
}

#[rstest]
#[case::named_like_sections(
    &["Section1/jo.py", "Section1/al/game.py", "CS117 sec 02/kim.py", "late.py"],
    "plain | al: al | jo: jo.py | kim: kim.py | late: late.py"
)]
#[case::one_name_in_both(
    &["Section1/kim.py", "Section1/jo.py", "Section2/kim.py"],
    "plain | jo: jo.py | kim (Section1)?: kim.py | kim (Section2)?: kim.py"
)]
#[case::named_otherwise(
    &["Morning/jo.py = input()", "Morning/al/a.py = input()", "Evening/TicTacToeKim.117", "Evening/TicTacToeLee.117"],
    "plain | Evening?: Evening | Morning?: Morning"
)]
#[case::a_student_who_names_their_section(
    &["kim-section2/game.py", "kim-section2/minimax.py", "lab9/main.py", "lab9/board.py"],
    "plain | kim-section2: kim-section2 | lab9: lab9"
)]
#[case::students_with_drafts(
    &["jo/jo.py = input()", "jo/tictactoe_old.py = input()", "jo/game_v2.py = input()", "al/game.py"],
    "plain | al: al | jo: jo"
)]
#[case::one_student_with_two_programs(
    &["a/first.py = input()", "a/second.py = input()", "b.py", "c.py"],
    "plain | a: a | b: b.py | c: c.py"
)]
#[case::saved_under_one_name(
    &["a.py", "a (1).py", "a (2).py", "a (3).py", "b.py"],
    "plain | a?: a.py | a (1)?: a (1).py | a (2)?: a (2).py | a (3)?: a (3).py | b: b.py"
)]
#[case::only_designs(&["jo.pdf", "kim.docx", "notes.txt"], "plain | jo: jo.pdf | kim: kim.docx | -notes.txt")]
fn a_plain_folder_gives_its_students_or_a_question(#[case] paths: &[&str], #[case] expected: &str) {
    assert_eq!(summary(&Class::read(folder_of(paths).path(), None).unwrap()), expected);
}

#[test]
fn a_copy_that_differs_is_a_question_that_names_both() {
    let class = Class::read(folder_of(&["jo.py", "jo (1).py"]).path(), None).unwrap();
    let question = Question::DifferentCopies { original: "jo.py".into(), copy: "jo (1).py".into() };
    assert_eq!(class.submissions()[0].questions, [question]);
}

#[test]
fn a_lone_document_goes_to_a_student_who_is_known() {
    let folder = folder_of(&["jo.py", "kim.pdf", "rubric.pdf"]);
    let mut class = Class::read(folder.path(), None).unwrap();
    class.adopt_documents(|name| name == "kim");
    assert_eq!(summary(&class), "plain | jo: jo.py | kim: kim.pdf | -rubric.pdf");
    assert_eq!(class.submission_at(&folder.path().join("kim.pdf")).unwrap().name, "kim");
    assert!(class.submission_at(&folder.path().join("rubric.pdf")).is_none());
}

#[rstest]
#[case(
    Kind::Plain,
    "plain | a_9_501_g: a_9_501_g.py | b_9_502_g: b_9_502_g.py | c_8_503_g: c_8_503_g.py"
)]
#[case(Kind::Canvas, "canvas | a?: g.py | b?: g.py | c #8: g.py")]
#[case(Kind::Moodle, "no name in it fits a Moodle download, so try without --kind")]
fn a_kind_can_be_chosen(#[case] kind: Kind, #[case] ending: &str) {
    let folder = folder_of(&["a_9_501_g.py", "b_9_502_g.py", "c_8_503_g.py"]);
    let class = Class::read_as(Some(kind), folder.path(), None);
    let said = class.map_or_else(|error| error.to_string(), |class| summary(&class));
    assert!(said.ends_with(ending), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn latin_1_names_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let folder = tempfile::tempdir().unwrap();
    for name in [b"M\xfcller.py", b"M\xf6ller.py"] {
        fs::write(folder.path().join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    assert_eq!(students(&Class::read(folder.path(), None).unwrap()), "Möller Müller");
}

#[rstest]
#[case::new("class/new/reports", Ok("a b"))]
#[case::used_before("class/deep/out", Ok("a b"))]
#[case::above(".", Ok("a b"))]
#[case::the_class("class", Err("the class's own folder"))]
#[case::by_a_detour("class/new/..", Err("the class's own folder"))]
#[case::a_student("class/b", Err("in b, which may be a student's work"))]
#[case::in_a_student("class/b/reports", Err("in b, which may be a student's work"))]
fn the_reports_add_and_hide_no_student(#[case] out: &str, #[case] expected: Result<&str, &str>) {
    // One student has handed in reports too, and an earlier run has left its own.
    let mut paths =
        vec!["class/a.py", "class/b/g.py", "class/b/record/lock", "class/older/record/lock"];
    if out.contains("deep") {
        paths.push("class/deep/out/record/lock");
    }
    let folder = folder_of(&paths);
    let class = Class::read(&folder.path().join("class"), Some(&folder.path().join(out)));
    match (class, expected) {
        (Ok(class), Ok(expected)) => assert_eq!(students(&class), expected),
        (Err(error), Err(cause)) => assert!(error.to_string().contains(cause), "{error}"),
        (class, _) => panic!("{class:?}"),
    }
}
