//! `occupied`, `off-board` and `bad-input`: a mistake is refused, and costs nothing.

use super::finding::Finding;
use super::phrases;
use crate::dialect::{Dialect, Opponent, QuirkKind};
use crate::record::{BadEntry, Excerpt, Finish, Mistake, Position, Sight};
use crate::survey::{Refusal, Survey};
use tictactoe_assignment::Check;

pub(super) fn check(survey: &Survey, check: Check) -> Finding {
    let dialect = survey.dialect();
    if let Some(finding) = refused_cell(dialect).filter(|_| check == Check::OffBoard) {
        return finding;
    }
    let tried: Vec<&Refusal> = survey
        .refusals
        .iter()
        .filter(|it| check_of(&it.mistake) == check && !it.trial.game.bad_entries.is_empty())
        .collect();
    let faults: Vec<(&Refusal, usize)> = tried
        .iter()
        .filter_map(|&it| Some((it, it.departure()?)))
        .filter(|&(it, _)| is_its_own(survey, it))
        .collect();
    let Some(&(refusal, at)) = faults.first() else {
        return if tried.is_empty() { Finding::Hidden } else { Finding::HOLDS };
    };
    let entries = &refusal.trial.game.bad_entries;
    let entry = entries.iter().rfind(|entry| entry.reply <= at).unwrap_or(&entries[0]);
    let kind = match (&refusal.mistake, check) {
        (Mistake::Half, _) => "half a position",
        (_, Check::Occupied) => "a taken cell",
        (_, Check::OffBoard) => "off the board",
        _ => "no position",
    };
    let nth = if entry.in_a_row > 1 && entry.reply == at {
        format!(" (bad entry {} in a row)", entry.in_a_row)
    } else {
        String::new()
    };
    let message = format!(
        "Typing {}, which is {kind}, should make the program ask {} again, but {}{nth}. It goes wrong for {} tried.",
        phrases::typed(&entry.lines),
        phrases::side(dialect, entry.game.turn()),
        what_happened(dialect, refusal, entry, at),
        phrases::share(faults.len(), tried.len(), "mistake"),
    );
    Finding::read(dialect, Excerpt::until(&refusal.trial.run, at), message)
}

pub(super) fn check_of(mistake: &Mistake) -> Check {
    match mistake {
        Mistake::Taken { .. } => Check::Occupied,
        Mistake::OffBoard { .. } => Check::OffBoard,
        Mistake::Garbled { .. } | Mistake::Stray(_) | Mistake::Half => Check::BadInput,
    }
}

/// A computer that has gone another way than in the control may have met a fault of its own.
fn is_its_own(survey: &Survey, refusal: &Refusal) -> bool {
    let game = &refusal.trial.game;
    matches!(game.finish, Finish::Upset(_))
        || survey.dialect().opponent == Opponent::Human
        || !survey.explains(game)
}

fn refused_cell(dialect: &Dialect) -> Option<Finding> {
    let refused: Vec<_> =
        dialect.quirks.iter().filter(|it| it.kind == QuirkKind::Refused).collect();
    let quirk = refused.first()?;
    let end = quirk.excerpt.end();
    let what = if end.waits() {
        "the program does not take it".to_owned()
    } else {
        format!("the program {}", end.state)
    };
    let (entry, cell) = (phrases::typed(&dialect.lines(quirk.cell)), phrases::cell(quirk.cell));
    let message = format!(
        "{entry} is {cell}, which is on the board and free, but {what}. This goes for {} of the 9 cells.",
        refused.len()
    );
    Some(Finding::read(dialect, quirk.excerpt.clone(), message))
}

fn what_happened(dialect: &Dialect, refusal: &Refusal, entry: &BadEntry, at: usize) -> String {
    let (game, exchange) = (&refusal.trial.game, &refusal.trial.run.exchanges[at]);
    let (before, mover) = (Position::of(entry.game), entry.game.turn());
    let turn = game.turns.iter().find(|turn| turn.reply == at);
    match (game.finish, turn.map(|turn| (turn, turn.sight))) {
        (Finish::Upset(Some(board)), _) => {
            let is_a_move_of_the_other = matches!(board.differences(before)[..], [cell] if before.get(cell).is_none() && board.get(cell) == Some(mover.other()));
            let what = if is_a_move_of_the_other {
                "the turn passed, and the board shows"
            } else {
                "the board changed to"
            };
            format!("{what} {}", dialect.draw(board))
        }
        (Finish::Upset(None), _) => format!("it {}", exchange.state),
        (_, Some((turn, Sight::Other(board))))
            if board.get(turn.cell) == Some(turn.before.turn().other())
                && turn.after.outcome().is_none() =>
        {
            format!("the turn passed: the next move gives {}", dialect.draw(board))
        }
        _ if exchange.state.is_broken() => format!("afterwards it {}", exchange.state),
        (Finish::StopsEarly, _) => {
            "refusals use up turns: the game then ends before it is over".to_owned()
        }
        (_, Some((_, Sight::Other(board)))) => {
            format!("a later move gives {}", dialect.draw(board))
        }
        (Finish::GoesOn, Some((turn, _))) if turn.after.outcome().is_some() => {
            "the game then does not end when it is over".to_owned()
        }
        _ => "the game does not then go on as it does without the mistake".to_owned(),
    }
}
