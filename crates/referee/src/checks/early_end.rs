//! Whose fault it is when a program leaves a game that is not over, or breaks as one ends.

use tictactoe_core::{Outcome, Player};

use super::case::{Case, Seen};
use super::phrases;
use crate::dialect::Opponent;
use crate::perceive::Question;
use crate::record::{Finish, Position, State};
use tictactoe_assignment::Check;

/// No line can stand on a board with fewer marks.
const FIRST_WIN: usize = 5;

/// The check to blame for a game that stops early, and what happened.
pub(super) fn blame(Seen { dialect, said, trial }: Seen) -> Option<(Check, String)> {
    let turn = trial.game.turns.last().filter(|_| trial.game.finish == Finish::StopsEarly)?;
    let (ending, claim, marks) =
        (trial.ending(), said.claim(trial), Position::of(turn.after).count());
    let is_a_win = [Player::One, Player::Two]
        .iter()
        .any(|&side| said.is_announced_as(trial, Outcome::Win(side)));
    let is_over = !ending.waits()
        || Question::read(&ending.lines).is_about_going_on()
        || dialect.asks_for_a_move(ending);
    let is_the_computers_turn = dialect.opponent == Opponent::Computer && turn.answer.is_none();
    let check = if claim.is_a_tie || said.is_announced_as(trial, Outcome::Tie) {
        Check::Tie
    } else if claim.is_a_win || !claim.winners.is_empty() || is_a_win {
        Check::Wins
    } else if !is_over {
        return None;
    } else if ending.state.is_broken() {
        if is_the_computers_turn { Check::ComputerMove } else { Check::Runs }
    } else if marks == 8 || said.is_unlike_a_win(trial) {
        Check::Tie
    } else if marks < FIRST_WIN {
        Check::Runs
    } else {
        Check::Wins
    };
    let (position, entry) =
        (phrases::position(dialect, turn), phrases::typed(&dialect.lines(turn.cell)));
    Some((
        check,
        if ending.state.is_broken() {
            format!("After {entry}, with {marks} marks on the board, the program {}.", ending.state)
        } else {
            format!(
                "After {entry} there is no line{position} and the board is not full, but the game ends, saying {}.",
                phrases::said(&said.news(trial))
            )
        },
    ))
}

/// The games that stop early through a fault of this check, and what happened in each.
pub(super) fn faults<'a>(case: &'a Case, check: Check) -> Vec<(Seen<'a>, String)> {
    case.games()
        .filter_map(|seen| blame(seen).filter(|it| it.0 == check).map(|it| (seen, it.1)))
        .collect()
}

/// Whether a program that broke at the end of a game had dealt with the result by then.
pub(super) fn breaks_afterwards(case: &Case, seen: Seen) -> bool {
    let is_announced = |it: Seen| {
        let claim = it.said.claim(it.trial);
        claim.is_a_tie
            || claim.is_a_win
            || !claim.winners.is_empty()
            || it
                .trial
                .game
                .outcome()
                .is_some_and(|outcome| it.said.is_announced_as(it.trial, outcome))
    };
    // A message that is printed for ever does not end a game, unless every game ends like that.
    let all_break =
        case.games().filter(|it| it.trial.game.outcome().is_some()).all(|it| !it.trial.is_sound());
    seen.trial.ending().state.is_broken()
        && is_announced(seen)
        && (all_break || !matches!(seen.trial.ending().state, State::Hung(_)))
}
