//! The referee against programs that it has no launcher for, and other transcripts.

use std::time::Duration;

use rstest::rstest;
use tictactoe_grader::Assignment::{self, Assignment9, Project3};
use tictactoe_grader::transcript::Transcript;
use tictactoe_grader::{Games, Grader, Report, Status, Submission};
use tictactoe_tests::{grader, lacks, put, root, sample};

const TIMEOUT: Duration = Duration::from_secs(5);

fn not_passed(report: &Report) -> Vec<String> {
    let marks = report.submissions[0].checks.iter().filter(|mark| mark.status != Status::Pass);
    marks.map(|mark| format!("{} {}", mark.id, mark.status.as_str())).collect()
}

#[rstest]
fn a_reference_game_passes_every_behaviour_check(
    #[values(Project3, Assignment9)] assignment: Assignment,
) {
    let games = Games::build(&root()).unwrap();
    let submission = Submission::at(games.path(assignment)).unwrap();
    let report = grader(assignment, TIMEOUT).unwrap().grade(&submission).unwrap();
    let source_rules: &[&str] = match assignment {
        Project3 => &["methods"],
        Assignment9 => {
            &["required-functions", "no-globals", "function-comments", "short-functions"]
        }
    };
    let expected: Vec<String> = source_rules.iter().map(|id| format!("{id} review")).collect();
    assert_eq!(not_passed(&report), expected, "{}", report.text());
}

#[test]
fn another_language_is_graded_through_a_command() {
    if lacks("cc") {
        return;
    }
    let mut grader = grader(Project3, TIMEOUT).unwrap();
    grader.use_command("[ -x game ] || cc -o game *.c && ./game");
    let report = grader.grade(&Submission::at(&sample("other/project3.c")).unwrap()).unwrap();
    assert_eq!(not_passed(&report), ["dialogue fail", "methods review"], "{}", report.text());
}

/// No word of it is in the lexicon, and nothing on the screen offers the answers.
#[test]
fn an_instructors_own_wording_is_played_and_held_to() {
    if lacks("python3") {
        return;
    }
    let words = [
        ("Cell for {mark} (1-9): ", "Ruutu, {mark}: "),
        ("Victory for {mark}.", "{mark} voitti."),
        ("\"One more? (y/n) \") == \"y\"", "\"Uusi peli? \") == \"joo\""),
        (
            "    marks = \"XO\"\n",
            "    marks = \"XO\"\n    while input(\"Valmis? \") != \"aloita\": pass\n",
        ),
        ("First: {first}, second: {second}, ties: {ties}", "Tulos {first}, {second}, {ties}"),
    ];
    let source = std::fs::read_to_string(sample("plain/pair.py")).unwrap();
    let source = words.iter().fold(source, |source, (old, new)| source.replace(old, new));
    let (mut cells, mut dialogue) =
        ([" "; 9], "+++\ntitle = \"A win\"\n+++\nValmis? <<aloita>>\n".to_owned());
    let board =
        |cells: [&str; 9]| cells.chunks(3).map(|row| row.join(" | ") + "\n").collect::<String>();
    for (cell, mark) in [(0, "X"), (3, "O"), (1, "X"), (4, "O"), (2, "X")] {
        dialogue += &format!("{}Ruutu, {mark}: <<{}>>\n", board(cells), cell + 1);
        cells[cell] = mark;
    }
    dialogue += &format!(
        "{}X voitti.\nUusi peli? <<joo>>\n{}Ruutu, X: <<^D>>\n",
        board(cells),
        board([" "; 9])
    );
    let folder = tempfile::tempdir().unwrap();
    put(&folder.path().join("own/assignment9/win.txt"), dialogue).unwrap();
    let grader = Grader::new(
        Assignment9,
        &Transcript::read_all(&folder.path().join("own")).unwrap(),
        TIMEOUT,
    )
    .unwrap();
    let unpassed = |source: &str| {
        put(&folder.path().join("game.py"), source).unwrap();
        let mut found = not_passed(
            &grader.grade(&Submission::at(&folder.path().join("game.py")).unwrap()).unwrap(),
        );
        found.retain(|it| !it.contains("function") && !it.contains("globals"));
        found
    };
    assert_eq!(unpassed(&source), ["pieces fail", "one-player skip"]);
    assert_eq!(
        unpassed(&source.replace("voitti", "voittaa")),
        ["dialogue fail", "pieces fail", "one-player skip"]
    );
}
