//! `replay`: yes starts a game with nothing left over, and no ends the run.

use tictactoe_core::Outcome;

use super::finding::Finding;
use super::phrases::{self, quoted};
use crate::dialect::Dialect;
use crate::perceive::lexicon::{NO, YES};
use crate::perceive::{Offer, Question};
use crate::record::{Excerpt, Exchange, Finish, Sight, State, Trial};
use crate::survey::{Attempt, Replay, Survey};

pub(super) fn check(survey: &Survey) -> Finding {
    let dialect = survey.dialect();
    if let Some(trial) = survey.endless_game() {
        let message = "No game ever ends, even on a full board, so another is never offered.";
        return Finding::read(dialect, trial.excerpt(), message.to_owned());
    }
    if let Some(finding) = no_offer(survey) {
        return finding;
    }
    let Some(replay) = survey.replay.as_ref().filter(|it| !it.yes.is_empty()) else {
        return Finding::Hidden;
    };
    let question = Question::read(&replay.yes[0].before.ending().lines);
    let found = yes(dialect, replay, &question)
        .or_else(|| no(dialect, replay, &question))
        .or_else(|| later_games(survey, replay));
    found.unwrap_or(Finding::HOLDS)
}

fn no_offer(survey: &Survey) -> Option<Finding> {
    let sound: Vec<&Trial> = survey.games().filter(|it| it.is_sound()).collect();
    let ended: Vec<&Trial> =
        sound.iter().copied().filter(|it| it.ending().state == State::Ended).collect();
    let trial = ended.iter().min_by_key(|it| it.game.turns.len())?;
    let kind = if trial.game.outcome() == Some(Outcome::Tie) { "a tie" } else { "a win" };
    let asked = trial.ending().lines.iter().rev().take(8).find(|line| {
        line.contains(['?', '/']) && Question::read(std::slice::from_ref(line)).is_about_going_on()
    });
    let what = match asked {
        Some(line) => format!(
            "asks {} and ends without waiting for the answer (in Java, nextLine() after nextInt() reads the rest of the old line)",
            quoted(line)
        ),
        None => "ends without offering another game".to_owned(),
    };
    let message = format!(
        "After {kind} the program {what}. This happened in {}.",
        phrases::share(ended.len(), sound.len(), "finished game")
    );
    Some(Finding::read(survey.dialect(), trial.excerpt(), message))
}

fn answer(attempt: &Attempt) -> String {
    phrases::typed(&Vec::from_iter(attempt.answer.clone()))
}

/// The attempt with an answer that the prompt plainly offers, if none such is the one that worked.
fn spurned<'a>(
    attempts: &'a [Attempt],
    meant: &[&Offer],
    opposite: &[&Offer],
) -> Option<&'a Attempt> {
    let works = attempts.last()?.answer.as_deref()?;
    if meant.iter().chain(opposite).any(|offer| {
        offer.key == works
            || offer.words.iter().any(|it| it.len() > 1 && it == works && offer.key.len() == 1)
    }) {
        return None;
    }
    let is_plain = |offer: &&&Offer| {
        let key = offer.key.to_lowercase();
        offer.is_marked || key == works.to_lowercase() || YES.has(&key) || NO.has(&key)
    };
    let offer = meant.iter().find(is_plain)?;
    attempts.iter().find(|it| it.answer.as_ref() == Some(&offer.key))
}

fn yes(dialect: &Dialect, replay: &Replay, question: &Question) -> Option<Finding> {
    let fail =
        |attempt: &Attempt, message| Some(Finding::read(dialect, attempt.excerpt(), message));
    let (first, last) = (replay.yes.first()?, replay.yes.last()?);
    if last.starts_afresh() {
        let attempt =
            spurned(&replay.yes, &question.offers_to_go_on(), &question.offers_to_quit())?;
        return fail(
            attempt,
            format!(
                "The prompt offers {} for another game, but that starts none; only {} does.",
                answer(attempt),
                answer(last)
            ),
        );
    }
    for attempt in &replay.yes {
        let run = &attempt.before.run;
        let opening = attempt
            .after
            .as_ref()
            .filter(|_| attempt.answer.is_some())
            .map(|it| &run.exchanges[it.opening]);
        let last_board = |it: &Exchange| dialect.layout.boards(&it.lines).pop();
        let old = opening
            .into_iter()
            .chain([run.last()])
            .filter_map(last_board)
            .find(|it| it.count() > 3);
        if let Some(board) =
            old.filter(|_| attempt.before.run.exchanges.len() > attempt.before.game.last + 1)
        {
            let after = if attempt.answer.is_some() {
                format!("After {}", answer(attempt))
            } else {
                "In the next game".to_owned()
            };
            return fail(
                attempt,
                format!(
                    "{after} the board should be empty, but the last game's marks are still on it: {}.",
                    dialect.draw(board)
                ),
            );
        }
    }
    let (asked, end) = (first.before.ending(), first.before.run.last());
    let is_refused = end.prompt() == asked.prompt();
    let never_leads_on = replay
        .yes
        .iter()
        .all(|it| !it.before.run.last().waits() || it.before.run.last().prompt() == asked.prompt());
    match first.after.as_ref().and_then(|game| game.turns.first()).map(|turn| turn.sight) {
        Some(Sight::Other(board)) => fail(
            first,
            format!(
                "After {} the first move of the new game gives {}.",
                answer(first),
                dialect.draw(board)
            ),
        ),
        _ if never_leads_on && !question.is_about_going_on() && !is_refused => fail(
            first,
            format!(
                "No other game is offered: after a game the program says {}, and ends whatever is typed.",
                quoted(asked.prompt())
            ),
        ),
        _ if !end.waits() || is_refused && never_leads_on => {
            let what = if end.waits() { "asks again".to_owned() } else { end.state.to_string() };
            let hint = if never_leads_on {
                " No other answer starts one either; in Java, compare strings with equals and not ==."
            } else {
                ""
            };
            fail(
                first,
                format!(
                    "{} at {} should start another game, but the program {what}.{hint}",
                    answer(first),
                    quoted(asked.prompt())
                ),
            )
        }
        _ => Some(Finding::Doubt(
            format!("The referee found no way from {} into another game.", quoted(asked.prompt())),
            Some(first.excerpt()),
        )),
    }
}

fn no(dialect: &Dialect, replay: &Replay, question: &Question) -> Option<Finding> {
    let fail = |excerpt, message| Some(Finding::read(dialect, excerpt, message));
    let before = &replay.yes[0].before;
    let Some((first, last)) = replay.no.first().zip(replay.no.last()) else {
        return fail(
            before.excerpt(),
            "After a game the program starts another without asking, and offers no way to stop."
                .to_owned(),
        );
    };
    if last.before.run.last().waits() {
        let message = format!(
            "{} at {} should end the run, but the program goes on, as it does after each other answer tried.",
            answer(first),
            quoted(before.ending().prompt())
        );
        return if question.is_about_going_on() {
            fail(first.excerpt(), message)
        } else {
            Some(Finding::Doubt(message, Some(first.excerpt())))
        };
    }
    let attempt = spurned(&replay.no, &question.offers_to_quit(), &question.offers_to_go_on())?;
    fail(
        attempt.excerpt(),
        format!(
            "The prompt offers {} for stopping, but the program goes on; only {} stops it.",
            answer(attempt),
            answer(last)
        ),
    )
}

fn later_games(survey: &Survey, replay: &Replay) -> Option<Finding> {
    replay.series.iter().find_map(|series| {
        let (entrance, trial) = series.games.last()?;
        let (dialect, nth, game) = (&survey.entrances[*entrance].dialect, series.games.len(), &trial.game);
        let fail = |excerpt, message| Some(Finding::read(dialect, excerpt, message));
        let end = trial.run.last();
        if series.is_whole {
            let message = format!("After {nth} games, the answer that stops the program after one game does not: it goes on to {}.", quoted(end.prompt()));
            return if end.waits() { fail(Excerpt::whole(&trial.run), message) } else { None };
        }
        let what = match (game.finish, game.turns.last().map(|turn| turn.sight)) {
            _ if survey.explains(game) && !trial.is_sound() || game.finish == Finish::Left => return None,
            _ if trial.is_sound() && end.waits() => return None,
            _ if trial.is_sound() => {
                let message = format!("After game {nth} of one run, another should begin, but the program {}.", end.state);
                return fail(Excerpt::whole(&trial.run), message);
            }
            _ if end.state.is_broken() => format!("the program {}", end.state),
            (Finish::Strayed, Some(Sight::Other(board))) => format!("the board shows {}, which is not the position of that game", dialect.draw(board)),
            (Finish::GoesOn, _) => "the game goes on when it is over".to_owned(),
            (Finish::Unanswered, _) => "the computer misses a turn".to_owned(),
            _ => "the game ends before it is over".to_owned(),
        };
        let message = format!("In game {nth} of one run {what}. A first game does not go wrong like that, so something is left over from the games before.");
        fail(trial.excerpt(), message).filter(|_| nth > 1)
    })
}
