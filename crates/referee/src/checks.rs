//! One pure function for each check, from a [`Survey`] to a [`Finding`].

mod board;
mod case;
mod computer_move;
mod dialogue;
mod early_end;
mod finding;
mod first_player;
mod obstacle;
mod one_player;
mod phrases;
mod pieces;
mod refusals;
mod replay;
mod runs;
mod tally;
mod tie;
mod wins;

use super::survey::{Obstacle, Survey};
use super::wording::Wording;
use case::Case;
pub(super) use finding::Finding;
use tictactoe_assignment::Assignment;
use tictactoe_assignment::Check;

/// The checks that need play, in the order of the reports.
pub(super) fn played(assignment: Assignment) -> impl Iterator<Item = Check> {
    Check::all(assignment).into_iter().filter(|check| !check.reads_source())
}

pub(super) fn judge(
    assignment: Assignment,
    wording: &Wording,
    explored: &Result<Survey, Obstacle>,
) -> Vec<(Check, Finding)> {
    let played = played(assignment);
    let survey = match explored {
        Ok(survey) => survey,
        Err(obstacle) => {
            let (blamed, finding) = obstacle::check(assignment, obstacle);
            return played
                .map(|check| {
                    (check, if check == blamed { finding.clone() } else { Finding::Hidden })
                })
                .collect();
        }
    };
    let case = Case::new(survey);
    let mut findings: Vec<(Check, Finding)> =
        played.map(|check| (check, find(&case, check))).collect();
    // Wording comes last, so that no fault of another check costs it too.
    let failed: Vec<Check> =
        findings.iter().filter(|(_, it)| matches!(it, Finding::Fails(_))).map(|it| it.0).collect();
    for (_, finding) in findings.iter_mut().filter(|(check, _)| *check == Check::Dialogue) {
        *finding = dialogue::check(survey, wording, &failed);
    }
    findings
}

fn find(case: &Case, check: Check) -> Finding {
    match check {
        Check::Runs => runs::check(case),
        Check::Board => board::check(case),
        Check::Wins => wins::check(case),
        Check::Tie => tie::check(case),
        Check::Occupied | Check::OffBoard | Check::BadInput => refusals::check(case.survey, check),
        Check::Replay => replay::check(case.survey),
        Check::FirstPlayer => first_player::check(case.survey),
        Check::ComputerMove => computer_move::check(case),
        Check::Pieces => pieces::check(case),
        Check::Tally => tally::check(case),
        Check::OnePlayer => one_player::check(case),
        _ => Finding::Hidden,
    }
}
