//! Every check against a model game, with no process.

mod model;

use std::path::Path;

use rstest::rstest;

use super::*;
use model::{Flaw, Model};
use tictactoe_assignment::Assignment::{Assignment9, Project3};
use tictactoe_assignment::{Check, Status};
use tictactoe_transcript::Transcript;

fn verdicts(assignment: Assignment, flaw: Flaw, is_guessed: bool) -> Vec<Verdict> {
    let transcripts = Transcript::read_all(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/transcripts"),
    );
    let wording = Wording::new(assignment, &transcripts.unwrap()).unwrap();
    let model = Model { flaw, has_a_computer: assignment == Project3, is_guessed };
    let mut verdicts = referee(&model, assignment, &wording, Duration::from_secs(5)).unwrap();
    // The model has words of its own.
    verdicts.retain(|it| it.check != Check::Dialogue);
    verdicts
}

fn having(status: Status, verdicts: &[Verdict]) -> Vec<Check> {
    verdicts.iter().filter(|it| it.status == status).map(|it| it.check).collect()
}

#[rstest]
fn a_correct_game_leaves_nothing_open(#[values(Project3, Assignment9)] assignment: Assignment) {
    let verdicts = verdicts(assignment, Flaw::None, false);
    assert!(
        verdicts.iter().all(|it| it.status == Status::Pass
            || it.check == Check::OnePlayer && it.status == Status::Skip),
        "{verdicts:#?}"
    );
}

#[rstest]
#[case(Assignment9, Flaw::HangsInMidGame, &[Check::Runs])]
#[case(Assignment9, Flaw::NoLastBoard, &[Check::Board])]
#[case(Project3, Flaw::NoLastBoard, &[Check::Board])]
#[case(Assignment9, Flaw::MissesAColumn, &[Check::Wins])]
#[case(Project3, Flaw::MissesAColumn, &[Check::Wins])]
#[case(Assignment9, Flaw::SilentTie, &[Check::Tie, Check::Tally])]
#[case(Assignment9, Flaw::Overwrites, &[Check::Occupied])]
#[case(Project3, Flaw::TakesTen, &[Check::OffBoard])]
#[case(Assignment9, Flaw::AnEmptyLineCostsTheTurn, &[Check::BadInput])]
#[case(Assignment9, Flaw::KeepsTheBoard, &[Check::Replay])]
#[case(Assignment9, Flaw::AllowsOnePieceTwice, &[Check::Pieces])]
#[case(Assignment9, Flaw::ForgetsTies, &[Check::Tally])]
#[case(Project3, Flaw::HumanAlwaysStarts, &[Check::FirstPlayer])]
#[case(Project3, Flaw::ComputerTakesTheFirstFreeCell, &[Check::ComputerMove])]
#[case(Project3, Flaw::ComputerSometimesPasses, &[Check::ComputerMove])]
fn a_flaw_fails_its_own_check_on_what_the_screen_shows(
    #[case] assignment: Assignment,
    #[case] flaw: Flaw,
    #[case] failed: &[Check],
) {
    let found = verdicts(assignment, flaw, false);
    assert_eq!(having(Status::Fail, &found), failed, "{found:#?}");
    for verdict in found.iter().filter(|it| it.status == Status::Fail) {
        for position in verdict
            .message
            .to_string()
            .split(['[', ']'])
            .filter(|it| it.len() == 11 && it.contains('/'))
        {
            assert!(
                verdict.evidence.dialogue.to_string().contains(&position.replace('/', "\n")),
                "{verdict:#?}"
            );
        }
    }
    assert_eq!(format!("{found:?}"), format!("{:?}", verdicts(assignment, flaw, false)));
}

#[test]
fn a_fault_that_only_warm_starts_show_does_not_count() {
    let found = verdicts(Assignment9, Flaw::OverwritesAfterAWarmStart, false);
    assert_eq!([having(Status::Fail, &found), having(Status::Review, &found)], [[], []]);
}

#[test]
fn a_guessed_wait_causes_no_fail() {
    let found = verdicts(Assignment9, Flaw::Overwrites, true);
    assert_eq!(
        [having(Status::Fail, &found), having(Status::Review, &found)],
        [vec![], vec![Check::Occupied]]
    );
}

#[test]
fn what_the_machine_lacks_is_named_and_not_blamed() {
    let found = verdicts(Assignment9, Flaw::NeedsALibraryToWin, false);
    let wins = found.iter().find(|it| it.check == Check::Wins).unwrap();
    assert_eq!(
        (wins.status, wins.message.to_string().as_str()),
        (Status::Review, "It needs a fanfare, which this machine lacks.")
    );
    assert_eq!(having(Status::Fail, &found), []);
}
