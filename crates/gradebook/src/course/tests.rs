//! Rosters and names. The end-to-end tests hold the import files to the course systems' rules.

use rstest::rstest;
use tictactoe_assignment::Assignment;

use super::*;
use crate::Rubric;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Assignment 9 (9)
    Points Possible,,,,,50.00
\"Kim, A\",101,s501,ak1,S1,
\"Lee, B\",102,s502,bl2,S1,
\"Lee, C\",103,s503,cl3,S1,
\"De La Peña, D\",104,s504,dd4,S1,
\"E, Kim\",105,s505,ke5,S1,
\"Student, Test\",199,,x,S1,
";

fn owner(roster: &Roster, name: &str, id: Option<&str>) -> String {
    let ids = |people: Vec<&Person>| {
        people.iter().map(|person| format!(" {}", person.id)).collect::<String>()
    };
    match roster.identify(&Who { name, id, system: id.map(|_| roster.system()) }) {
        Owner::Person(person) => person.id.clone(),
        Owner::Group(members) => format!("group{}", ids(members)),
        Owner::Unsure(candidates) => format!("unsure{}", ids(candidates)),
        Owner::TestStudent => "test student".into(),
        Owner::Nobody => "nobody".into(),
    }
}

#[rstest]
#[case("TicTacToeKim.117", "101")]
#[case("tictactoe_KIM", "101")]
#[case("TicTacToeDeLaPena", "104")]
#[case("TicTacToeLee.117", "unsure 102 103")]
#[case("TicTacToeAKim", "101")]
#[case("TicTacToeJKim", "unsure 101")]
#[case("TicTacToeZed.117", "nobody")]
#[case("TicTacToe.117", "nobody")]
#[case("kim", "unsure 101 105")]
#[case("b_lee_hw9", "102")]
#[case("cl3", "103")]
#[case("s504.py", "104")]
fn a_name_is_one_students_or_a_question(#[case] name: &str, #[case] expected: &str) {
    assert_eq!(owner(&Roster::parse(CANVAS.as_bytes()).unwrap(), name, None), expected);
}

#[rstest]
#[case::renamed("zeda", "101", "101")]
#[case("kima", "999", "nobody")]
#[case("studenttest", "199", "test student")]
fn canvas_goes_by_the_id(#[case] name: &str, #[case] id: &str, #[case] expected: &str) {
    assert_eq!(owner(&Roster::parse(CANVAS.as_bytes()).unwrap(), name, Some(id)), expected);
}

#[rstest]
#[case("Team 1", "12", "group 10 11")]
#[case::told_apart_by_spelling("Team 1.1", "10", "group 12")]
#[case::spelled_like_neither("Team-11", "10", "unsure 12 13")]
#[case::the_group_is_gone("Team 3", "12", "unsure 12")]
#[case::a_participant("Student C", "12", "12")]
#[case::namesake("Student C (12)", "12", "12")]
#[case::with_the_group_in_front("Team 1-Student A", "10", "10")]
#[case::anonymous("Participant", "11", "11")]
fn moodles_number_counts_only_with_the_name(
    #[values(
        "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (grade)",
        "識別子,氏名,ステータス,グループ,評点,最大評点,評点を変更できます,最終更新日時 (評点)"
    )]
    heading: &str,
    #[case] name: &str,
    #[case] id: &str,
    #[case] expected: &str,
) {
    let mut sheet = format!("{heading}\n");
    for (id, name, group) in
        [(10, "A", "Team_1"), (11, "B", "Team_1"), (12, "C", "Team 1.1"), (13, "D", "Team 11")]
    {
        sheet += &format!("Participant {id},Student {name},Submitted,{group},,50.00,Yes,-\n");
    }
    assert_eq!(owner(&Roster::parse(sheet.as_bytes()).unwrap(), name, Some(id)), expected);
}

#[rstest]
#[case::title(format!("Grades, autumn,,,,\n,,,,,\n{CANVAS}\n,,,,,\n").into_bytes())]
#[case::ids_as_decimals(CANVAS.replace(",104,", ",104.0,").into_bytes())]
#[case::two_exports_joined(CANVAS.repeat(2).into_bytes())]
#[case::lower_case(CANVAS.replacen("Student,ID", "student , id", 1).into_bytes())]
#[case::semicolons(CANVAS.replace(',', ";").replace("; ", ", ").replace("50.00", "50,00").into_bytes())]
#[case::utf_16(format!("\u{feff}{CANVAS}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn a_roster_that_was_saved_again_gives_the_same_import(#[case] bytes: Vec<u8>) {
    let import = |bytes: &[u8]| {
        let grades = [graded("TicTacToeDeLaPena", 46.5)];
        export_for(bytes, "course-points = 'scale'", &grades).files[0].contents.clone().unwrap()
    };
    assert_eq!(import(&bytes), import(CANVAS.as_bytes()));
}

#[rstest]
#[case("name,mail\na,b\n", "1: this is no roster")]
#[case("", "1: this is no roster")]
#[case("ID,Student\n1,a\n1.2E+11,b\n", "3: the ID in this row")]
#[case(
    "Identifier,Grade,Maximum grade\nParticipant 1,,#VALUE!\n",
    "2: the maximum grade is no number"
)]
#[case("ID,Student\n1,a\n1,b\n", "3: the id 1 is on line 2 too")]
fn a_bad_roster_is_refused_with_its_line(#[case] roster: &str, #[case] expected: &str) {
    let error = Roster::parse(roster.as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with(expected), "{error}");
}

fn graded(name: &str, score: f64) -> Grade<'_> {
    Grade { who: Who { name, ..Who::default() }, score: Some(score), ..Grade::default() }
}

fn export_for(roster: &[u8], rubric: &str, grades: &[Grade]) -> Export {
    let rubric = Rubric::parse(Assignment::Assignment9, rubric).unwrap();
    export(&rubric, Some(&Roster::parse(roster).unwrap()), grades, &Given::default()).unwrap()
}

#[test]
fn of_two_submissions_of_one_student_only_a_surer_one_counts() {
    let chosen = Grade { people: Some(vec!["102"]), ..graded("emailed", 3.0) };
    let grades = [graded("ak1", 1.0), graded("TicTacToeKim", 2.0), chosen, graded("bl2", 4.0)];
    let export = export_for(CANVAS.as_bytes(), "title = 'assignment 9'", &grades);
    let import = String::from_utf8(export.files[0].contents.clone().unwrap()).unwrap();
    assert_eq!(import, "Student,ID,Section,Assignment 9 (9)\r\n\"Lee, B\",102,S1,3\r\n");
    assert_eq!(export.notes.len(), 3);
    assert!(export.notes.iter().all(|note| matches!(note, Note::SecondSubmission { .. })));
}

#[rstest]
#[case("Assignment 9: Code (9),Quiz (3)", "Assignment 9: Code")]
#[case("Assignment 9 (9),Assignment 9 (10)", "Assignment 9 (10)")]
fn an_assignment_that_is_not_found_gets_a_title_that_works(
    #[case] columns: &str,
    #[case] likeliest: &str,
) {
    let roster = format!("Student,ID,Section,{columns}\n\"Kim, A\",101,S1,,\n");
    let import = |title: &str| {
        let export =
            export_for(roster.as_bytes(), &format!("title = '{title}'"), &[graded("kim", 1.0)]);
        export.files[0].contents.clone()
    };
    let why =
        Withheld::NoSuchAssignment { title: "Assignment 9".into(), likeliest: likeliest.into() };
    assert_eq!(import("Assignment 9"), Err(why));
    assert!(import(likeliest).is_ok());
}
