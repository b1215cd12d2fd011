//! The referee against programs that it has no launcher for, and other transcripts.

use std::time::Duration;

use rstest::rstest;
use tictactoe_grader::Assignment::{self, Assignment9, Project3};
use tictactoe_grader::{Games, Report, Status, Submission};
use tictactoe_tests::{grader, lacks, root, sample};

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
