//! `pieces`: the players choose their characters, and cannot have the same one.

use tictactoe_core::Player;

use super::case::Case;
use super::finding::Finding;
use super::obstacle;
use super::phrases::{self, quoted};
use crate::dialect::Dialect;
use crate::perceive::{Question, lexicon};
use crate::record::{Excerpt, Position, Trial};
use crate::survey::{Choice, Clash, Entrance, Obstacle};

pub(super) fn check(case: &Case) -> Finding {
    let dialect = case.survey.dialect();
    let Some(pieces) = &case.survey.pieces else { return Finding::Hidden };
    let Some(last) = pieces.choices.last() else { return never_asked(dialect) };
    let found = pieces
        .choices
        .iter()
        .find_map(|it| fault(case, it))
        .or_else(|| pieces.clashes.iter().find_map(|it| clash(dialect, it)));
    let was_free = pieces.choices.iter().any(|it| it.is_free && it.found.is_some());
    match (found, &last.found) {
        (Some(finding), _) => finding,
        (None, Some(Ok(entrance)))
            if !last.is_shown() && last.is_free || is_ignored(case, entrance, was_free) =>
        {
            let first = pieces.choices.iter().find(|it| it.found.is_some()).unwrap_or(last);
            let Some(Ok(Entrance { dialect, .. })) = &first.found else { return Finding::Hidden };
            let turn = dialect.first_game.game.turns[0];
            let message = format!(
                "The choice of {} makes no difference: the game goes on as before, and the first move shows {}.",
                first.typed.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(" and "),
                dialect.draw(Position::of(turn.after))
            );
            Finding::read(dialect, Excerpt::until(&dialect.first_game.run, turn.reply), message)
        }
        (None, Some(Ok(_))) => Finding::HOLDS,
        (None, _) => Finding::Doubt(
            "The program asks for a piece, but took no other than the first that was tried.".into(),
            Some(Excerpt::whole(&last.way_in)),
        ),
    }
}

fn never_asked(dialect: &Dialect) -> Finding {
    let trial = &dialect.first_game;
    let excerpt = Excerpt::until(&trial.run, trial.game.opening);
    let has_a_menu_item = dialect.way_in.iter().any(|step| {
        let question = Question::read(&step.asked.lines);
        question.is_a_menu()
            && question.offers.len() > 2
            && !lexicon::NAMES.contains(&step.answer.as_str())
            && !question.offers_with(lexicon::PIECE).is_empty()
    });
    if has_a_menu_item {
        return Finding::Doubt(
            "The pieces may be chosen in a menu that the referee did not follow.".into(),
            Some(excerpt),
        );
    }
    Finding::read(
        dialect,
        excerpt,
        "The game begins without asking the players which characters they want.".to_owned(),
    )
}

fn fault(case: &Case, choice: &Choice) -> Option<Finding> {
    let (main, chosen) = (
        case.survey.dialect(),
        choice.typed.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(" and "),
    );
    match &choice.found {
        None if choice.way_in.last().state.is_broken() => Some(Finding::read(
            main,
            Excerpt::whole(&choice.way_in),
            format!("After the choice of {chosen} the program {}.", choice.way_in.last().state),
        )),
        // A character that was not offered need not work.
        Some(Err(Obstacle::Unknown(_))) | None => None,
        Some(Err(_))
            if choice.is_free
                && case
                    .survey
                    .pieces
                    .iter()
                    .any(|it| it.choices.len() > 1 && it.choices[1].is_shown())
                && choice.typed.len() == 1 =>
        {
            None
        }
        Some(Err(Obstacle::SameMark(excerpt))) => Some(Finding::read(
            main,
            excerpt.clone(),
            format!("After the choice of {chosen}, both sides get the same mark."),
        )),
        Some(Err(other)) => Some(Finding::obstacle(
            other,
            format!("With {chosen} chosen: {}", obstacle::describe(other).1),
        )),
        Some(Ok(Entrance { dialect, games })) => {
            let works_as_usual = |trial: &Trial| {
                case.survey.games().any(|it| it.is_sound() && it.game.cells() == trial.game.cells())
            };
            let is_broken =
                |trial: &&Trial| !trial.is_sound() && trial.game.end().outcome().is_some();
            let all_is_well = case.survey.games().all(Trial::is_sound);
            let trial =
                games.iter().filter(is_broken).find(|it| all_is_well || works_as_usual(it))?;
            let position = phrases::position(dialect, trial.game.turns.last()?);
            Some(Finding::read(
                dialect,
                trial.excerpt(),
                format!(
                    "With {chosen} chosen, three in a row{position} does not end the game, as it does with the usual pieces."
                ),
            ))
        }
    }
}

/// The same game, word for word, although its prompts name the players or it took any character.
fn is_ignored(case: &Case, other: &Entrance, was_free: bool) -> bool {
    let replies = |dialect: &Dialect| {
        dialect.first_game.run.exchanges[1..].iter().map(|it| it.lines.clone()).collect::<Vec<_>>()
    };
    let names_the_players = case.announcements[0].names.0[0].len() > 1;
    (names_the_players || was_free) && replies(case.survey.dialect()) == replies(&other.dialect)
}

fn clash(dialect: &Dialect, Clash { run, reply }: &Clash) -> Option<Finding> {
    let (answered, piece) = (&run.exchanges[*reply], quoted(run.exchanges[*reply].typed()));
    if !answered.waits() {
        let message = format!(
            "When the second player asks for {piece} too, the program should ask again, but it {}.",
            answered.state
        );
        return Some(Finding::read(dialect, Excerpt::until(run, *reply), message));
    }
    let is_shared = |board: &Position| {
        [Player::One, Player::Two]
            .iter()
            .any(|&side| Clash::MOVES.iter().all(|&cell| board.get(cell) == Some(side)))
    };
    let board = dialect.layout.boards(&run.last().lines).into_iter().find(is_shared)?;
    let message = format!(
        "The second player is allowed {piece}, which the first has: after a move each, the board shows {}.",
        dialect.draw(board)
    );
    Some(Finding::read(dialect, Excerpt::whole(run), message))
}
