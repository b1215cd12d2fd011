//! `computer-move`: one legal move a turn, the one announced, and any cell by chance.

use std::collections::BTreeMap;

use tictactoe_core::{Cell, Player};

use super::case::{Case, Seen};
use super::finding::Finding;
use super::{board, early_end, phrases};
use crate::check::Check;
use crate::referee::dialect::{Dialect, Opponent};
use crate::referee::perceive::prose;
use crate::referee::record::{Excerpt, Finish, Position, Sight, Trial, Turn};
use crate::referee::strategy::Computer;
use crate::referee::survey;

/// A line is taken to announce the move if its numbers follow this many different cells.
const CELLS_ANNOUNCED: usize = 5;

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
    if let Some(finding) = wrong_announcement(dialect, &survey.main().games) {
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
            "After {entry} the computer puts down no new mark, and the human is asked again."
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

/// A line whose numbers follow the computer's cell, and are not what one types for that cell.
fn wrong_announcement(dialect: &Dialect, games: &[Trial]) -> Option<Finding> {
    let numbers = |text: &str| -> Vec<usize> {
        let mut numbers: Vec<usize> =
            prose::terms(text).iter().filter_map(|it| it.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    };
    let mut by_shape: BTreeMap<String, Vec<(&Trial, &Turn, Cell, &String)>> = BTreeMap::new();
    for (trial, turn) in
        games.iter().flat_map(|trial| trial.game.turns.iter().map(move |turn| (trial, turn)))
    {
        let Some(cell) = turn.answer.filter(|_| turn.sight == Sight::Shown) else { continue };
        for line in dialect
            .layout
            .outside(&trial.run.exchanges[turn.reply].lines)
            .into_iter()
            .filter(|it| prose::has_words(it))
        {
            by_shape.entry(prose::shape(line)).or_default().push((trial, turn, cell, line));
        }
    }
    by_shape.values().find_map(|lines| {
        let said: BTreeMap<Cell, &String> =
            lines.iter().map(|&(.., cell, line)| (cell, line)).collect();
        let distinct: std::collections::BTreeSet<&String> = said.values().copied().collect();
        let follows = lines.iter().all(|(.., cell, line)| said[cell] == *line)
            && distinct.len() == said.len()
            && lines.len() > said.len() + CELLS_ANNOUNCED;
        let is_wrong = |&&(.., cell, line): &&(&Trial, &Turn, Cell, &String)| {
            let (said, key) = (numbers(line), numbers(&dialect.lines(cell).join(" ")));
            said.len() == key.len() && said != key
        };
        let &(trial, turn, cell, line) =
            lines.iter().find(is_wrong).filter(|_| follows && said.len() >= CELLS_ANNOUNCED)?;
        let message = format!(
            "The computer says {}, but its mark is in {}, which is typed as {}.",
            phrases::quoted(line),
            phrases::cell(cell),
            phrases::typed(&dialect.lines(cell))
        );
        Some(Finding::read(dialect, Excerpt::until(&trial.run, turn.reply), message))
    })
}
