//! Every check against a model game, with no process.

mod model;

use std::path::Path;

use rstest::rstest;

use super::*;
use model::{Flaw, Model};
use tictactoe_assignment::Assignment::{Assignment9, Project3};
use tictactoe_assignment::{Check, Status};
use tictactoe_transcript::Transcript;

const TIMEOUT: Duration = Duration::from_secs(5);

fn verdicts(assignment: Assignment, flaw: Flaw, is_guessed: bool) -> Vec<Verdict> {
    let transcripts = Transcript::read_all(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/transcripts"),
    );
    let wording = Wording::new(assignment, &transcripts.unwrap()).unwrap();
    let model = Model { flaw, has_a_computer: assignment == Project3, is_guessed };
    let mut verdicts = referee(&model, assignment, &wording, TIMEOUT).unwrap();
    // The model has words of its own.
    verdicts.retain(|verdict| verdict.check != Check::Dialogue);
    verdicts
}

fn having(status: Status, verdicts: &[Verdict]) -> Vec<Check> {
    verdicts
        .iter()
        .filter(|verdict| verdict.status == status)
        .map(|verdict| verdict.check)
        .collect()
}

#[rstest]
fn a_correct_game_leaves_nothing_open(#[values(Project3, Assignment9)] assignment: Assignment) {
    let verdicts = verdicts(assignment, Flaw::None, false);
    assert!(
        verdicts.iter().all(|verdict| verdict.status == Status::Pass
            || verdict.check == Check::OnePlayer && verdict.status == Status::Skip),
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
    for verdict in found.iter().filter(|verdict| verdict.status == Status::Fail) {
        for position in verdict
            .message
            .to_string()
            .split(['[', ']'])
            .filter(|part| part.len() == 11 && part.contains('/'))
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
    let wins = found.iter().find(|verdict| verdict.check == Check::Wins).unwrap();
    assert_eq!(
        (wins.status, wins.message.to_string().as_str()),
        (Status::Review, "It needs a fanfare, which this machine lacks.")
    );
    assert_eq!(having(Status::Fail, &found), []);
}

#[rstest]
fn a_slow_program_is_not_blamed(#[values(Project3, Assignment9)] assignment: Assignment) {
    let found = verdicts(assignment, Flaw::IsSlow, false);
    assert_eq!(having(Status::Fail, &found), [], "{found:#?}");
    assert_ne!(having(Status::Review, &found), [], "its time should run out");
}

#[rstest]
fn lines_that_there_was_no_time_for_do_not_pass(
    #[values(Project3, Assignment9)] assignment: Assignment,
) {
    let found = verdicts(assignment, Flaw::IsSlowAndMissesAColumn, false);
    assert!(!having(Status::Pass, &found).contains(&Check::Wins), "{found:#?}");
}

#[test]
fn a_hang_is_waited_out_once() {
    let found = verdicts(Project3, Flaw::SpinsOnAFullBoard, false);
    assert!(having(Status::Fail, &found).contains(&Check::Tie), "{found:#?}");
    let timeouts = model::SPENT.get().div_duration_f64(TIMEOUT);
    assert!((1.0..1.5).contains(&timeouts), "{timeouts}");
}

#[test]
fn a_wrong_count_of_ties_takes_one_game_to_show() {
    let found = verdicts(Assignment9, Flaw::ForgetsTies, false);
    let tally = found.iter().find(|verdict| verdict.check == Check::Tally).unwrap();
    // Two pieces, nine moves and a no.
    assert_eq!((tally.evidence.inputs.len(), tally.evidence.seed), (12, Some(0)), "{tally:#?}");
}
