//! `computer-move`: one legal move a turn, the one announced, and any cell by chance.

mod announcement;

use tictactoe_core::Player;

use super::case::{Case, Seen};
use super::finding::Finding;
use super::{board, early_end, phrases};
use crate::dialect::Opponent;
use crate::record::{Finish, Position, Sight};
use crate::strategy::Computer;
use crate::survey;
use tictactoe_assignment::Check;

pub(super) fn check(case: &Case) -> Finding {
    let (survey, dialect) = (case.survey, case.survey.dialect());
    if dialect.opponent == Opponent::Human {
        return Finding::read(
            dialect,
            dialect.first_game.excerpt(),
            "No computer plays: the user is asked for both sides' moves.".to_owned(),
        );
    }
    if board::never_shows_an_answer(case)
        && case.games().all(|it| it.trial.game.finish == Finish::Unanswered)
    {
        return Finding::Hidden;
    }
    let faults: Vec<(Seen, String)> =
        case.games().filter_map(|seen| Some((seen, illegal_move(seen)?))).collect();
    if let Some((seen, what)) = faults.first() {
        let message = format!(
            "{what} This happened in {}.",
            phrases::share(faults.len(), case.games().count(), "game")
        );
        return Finding::read(seen.dialect, seen.trial.excerpt(), message);
    }
    if let Some(finding) = announcement::wrong(dialect, &survey.main().games) {
        return finding;
    }
    let computer = survey::computer(survey.games());
    let fail = |message| Finding::read(dialect, dialect.first_game.excerpt(), message);
    match (computer.varies(), computer.shunned_cell(), computer.untested_cell()) {
        (Some(false), ..) => fail(format!(
            "The computer's moves are not random: at least {} times a position came again, and it made the same move every time.",
            Computer::ENOUGH_REPEATS
        )),
        (Some(true), Some(cell), _) => fail(format!(
            "The computer never takes {}, which was free on at least {} of its turns.",
            phrases::cell(cell),
            Computer::ENOUGH_TURNS
        )),
        (Some(true), None, None) => Finding::HOLDS,
        _ => Finding::Hidden,
    }
}

/// What the computer did wrong in a game.
pub(super) fn illegal_move(seen: Seen) -> Option<String> {
    let Seen { dialect, trial, .. } = seen;
    let turn = trial.game.turns.last()?;
    let entry = phrases::typed(&dialect.lines(turn.cell));
    match (trial.game.finish, turn.sight) {
        (Finish::Unanswered, _) => Some(format!(
            "After {entry} the computer puts down no new mark, and the program waits for the human again."
        )),
        (Finish::Strayed, Sight::Other(board)) => {
            let is_overwritten = Position::of(turn.after)
                .cells_of(Player::One)
                .iter()
                .any(|&it| board.get(it) == Some(Player::Two));
            let what = if is_overwritten {
                "it has taken a cell of the human's"
            } else {
                "that is not one new mark for each side"
            };
            Some(format!(
                "After {entry} and the computer's answer the board shows {}: {what}.",
                dialect.draw(board)
            ))
        }
        _ => early_end::blame(seen)
            .filter(|(check, _)| *check == Check::ComputerMove)
            .map(|(_, what)| format!("It is the computer's turn. {what}")),
    }
}
