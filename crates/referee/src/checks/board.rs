//! `board`: the true position is shown before each move that is asked for, and at the end.

use tictactoe_core::{Outcome, Player};

use super::case::{Case, Seen};
use super::finding::Finding;
use super::phrases;
use crate::dialect::{Dialect, Opponent, QuirkKind};
use crate::perceive::prose;
use crate::record::{Excerpt, Finish, Position, Sight, Turn};

pub(super) fn check(case: &Case) -> Finding {
    if let Some(finding) = misdrawn_cell(case.survey.dialect()) {
        return finding;
    }
    let faults: Vec<(Seen, (usize, String))> = case
        .games()
        .filter_map(|seen| Some((seen, opening(seen).or_else(|| course(case, seen))?)))
        .collect();
    if let Some((seen, (at, what))) = faults.first() {
        let message = format!(
            "{what} The board is missing or wrong in {}.",
            phrases::share(faults.len(), case.games().count(), "game")
        );
        return Finding::read(seen.dialect, Excerpt::until(&seen.trial.run, *at), message);
    }
    let is_unread = |seen: &Seen| {
        seen.trial.is_sound()
            && seen.trial.game.turns.last().is_some_and(|it| it.sight == Sight::Unread)
    };
    match case.games().find(is_unread) {
        Some(seen) => Finding::Doubt(
            "The last board of a game is drawn in a way that the referee cannot read.".into(),
            Some(seen.trial.excerpt()),
        ),
        None => Finding::HOLDS,
    }
}

fn misdrawn_cell(dialect: &Dialect) -> Option<Finding> {
    let quirks: Vec<_> = dialect.quirks.iter().filter(|it| it.kind != QuirkKind::Refused).collect();
    let quirk = quirks.first()?;
    let what = match quirk.kind {
        QuirkKind::Misplaced(board) => {
            format!("the mark is drawn elsewhere: {}", dialect.draw(board))
        }
        _ => "the move is taken and its mark is not shown".to_owned(),
    };
    let (entry, cell) = (phrases::typed(&dialect.lines(quirk.cell)), phrases::cell(quirk.cell));
    let message = format!(
        "Typing {entry} should mark {cell}, but {what}. This goes for {} of the 9 cells.",
        quirks.len()
    );
    Some(Finding::read(dialect, quirk.excerpt.clone(), message))
}

/// A numbered key counts as the empty board, wherever before the first move it stands.
fn opening(Seen { dialect, trial, .. }: Seen) -> Option<(usize, String)> {
    let (game, exchanges) = (&trial.game, &trial.run.exchanges[..=trial.game.opening]);
    let starts_unseen = dialect.opponent == Opponent::Computer
        && game.first == Player::Two
        && Position::of(game.start).count() == 0;
    let has_a_board = exchanges
        .iter()
        .any(|it| prose::has_a_grid(&it.lines) || !dialect.layout.boards(&it.lines).is_empty());
    let what = match (starts_unseen, has_a_board) {
        _ if game.turns.is_empty() => return None,
        (true, _) => "The first move is asked for without showing where the computer has moved.",
        (_, false) => "The first move is asked for before any board is shown.",
        _ => return None,
    };
    Some((game.opening, what.to_owned()))
}

fn course(case: &Case, seen: Seen) -> Option<(usize, String)> {
    let Seen { dialect, trial, .. } = seen;
    let entry = |turn: &Turn| phrases::typed(&dialect.lines(turn.cell));
    let last = trial.game.turns.last()?;
    if trial.game.finish == Finish::Unanswered && never_shows_an_answer(case) {
        return Some((
            last.reply,
            format!(
                "After {} the next move is asked for without showing where the computer has moved.",
                entry(last)
            ),
        ));
    }
    let turn = trial
        .game
        .turns
        .iter()
        .find(|turn| matches!(turn.sight, Sight::Absent | Sight::Other(_)))?;
    let is_another_checks = turn.reply == last.reply
        && match trial.game.finish {
            Finish::Over | Finish::Restarts => {
                trial.ending().state.is_broken()
                    || trial.game.ends_unseen() && !is_always_unseen(case, seen)
            }
            Finish::GoesOn | Finish::Strayed => dialect.opponent == Opponent::Computer,
            Finish::Left => turn.sight != Sight::Absent || !dialect.asks_for_a_move(trial.ending()),
            _ => true,
        };
    let what = match (turn.sight, turn.after.outcome()) {
        _ if is_another_checks => return None,
        (Sight::Other(board), None) => {
            let (mover, cell) =
                (phrases::side(dialect, turn.before.turn()), phrases::cell(turn.cell));
            format!(
                "{} should add one mark, for {mover} in {cell}, but the board then shows {}.",
                entry(turn),
                dialect.draw(board)
            )
        }
        (_, None) => {
            format!("After {} the next move is asked for without showing the board.", entry(turn))
        }
        (_, Some(outcome)) => {
            let kind = if outcome == Outcome::Tie { "in a tie" } else { "with a win" };
            format!(
                "After {} the game ends {kind}, and the final position is not shown.",
                entry(turn)
            )
        }
    };
    Some((turn.reply, what))
}

pub(super) fn never_shows_an_answer(case: &Case) -> bool {
    case.games().all(|seen| seen.trial.game.turns.iter().all(|turn| turn.answer.is_none()))
}

/// A last move that was never shown is only inferred, so one such end proves nothing.
fn is_always_unseen(case: &Case, seen: Seen) -> bool {
    let is_alike = |it: &Seen| {
        it.trial.game.outcome() == seen.trial.game.outcome()
            && it.trial.game.turns.last().is_some_and(|it| it.answer.is_some())
    };
    case.games().filter(is_alike).all(|it| it.trial.game.ends_unseen())
}
