//! `first-player`: the user is asked who moves first, and obeyed, in every game.

use tictactoe_core::Player;

use super::finding::Finding;
use super::phrases::{self, quoted};
use crate::dialect::{Dialect, Opponent};
use crate::perceive::{Question, Topic, lexicon};
use crate::record::{Excerpt, Trial};
use crate::survey::{Branch, Entrance, Obstacle, Survey};

pub(super) fn check(survey: &Survey) -> Finding {
    let main = survey.dialect();
    if main.opponent == Opponent::Human {
        return Finding::read(
            main,
            start(&main.first_game),
            "There is no game against the computer: the user is asked for both sides' moves."
                .to_owned(),
        );
    }
    let Some(branches) = &survey.branches else { return Finding::Hidden };
    let Some((branch, other)) = branches.last().zip(survey.entrances.get(1)) else {
        return no_choice(survey, branches);
    };
    let question = Question::read(&main.way_in[branch.step].asked.lines);
    if question.topic != Topic::First && !question.offers_with(lexicon::EASY).is_empty() {
        let message = "The user is never asked who should move first: that follows from the level.";
        return Finding::read(main, start(&main.first_game), message.to_owned());
    }
    for Entrance { dialect, games } in &survey.entrances {
        let answer = &dialect.way_in[branch.step].answer;
        let offer = question
            .offers
            .iter()
            .find(|offer| offer.key == *answer)
            .filter(|it| question.topic == Topic::First && it.words.len() > 1);
        let meant = offer
            .and_then(|it| question.favours_the_computer(it))
            .map(|it| if it { Player::Two } else { Player::One });
        if let Some(trial) = games.iter().find(|it| {
            !it.game.turns.is_empty() && it.game.first != meant.unwrap_or(dialect.starter())
        }) {
            let message = format!(
                "After the answer {} to {}, {} moves first, which is not what was chosen.",
                quoted(answer),
                quoted(main.way_in[branch.step].asked.prompt()),
                phrases::side(dialect, trial.game.first)
            );
            return Finding::read(dialect, start(trial), message);
        }
    }
    let is_of_the_sides = question.topic != Topic::First;
    later_games(survey, branch, &other.dialect)
        .filter(|_| !is_of_the_sides)
        .unwrap_or(Finding::HOLDS)
}

/// Up to the first move, which shows who began.
fn start(trial: &Trial) -> Excerpt {
    Excerpt::until(
        &trial.run,
        trial.game.turns.first().map_or(trial.game.opening, |turn| turn.reply),
    )
}

fn no_choice(survey: &Survey, branches: &[Branch]) -> Finding {
    let main = survey.dialect();
    let varies = survey.games().any(|it| it.game.first != main.starter());
    let who = if varies {
        "chance decides who".to_owned()
    } else {
        format!("{} always", phrases::side(main, main.starter()))
    };
    let Some(step) =
        main.way_in.iter().position(|it| Question::read(&it.asked.lines).topic == Topic::First)
    else {
        return Finding::read(
            main,
            start(&main.first_game),
            format!("The user is never asked who should move first: {who} starts."),
        );
    };
    let (asked, tried) =
        (quoted(main.way_in[step].asked.prompt()), branches.iter().filter(|it| it.step == step));
    let broken = tried.clone().find_map(|it| {
        Some((it, it.found.as_ref().err().filter(|it| !matches!(it, Obstacle::Unknown(_)))?))
    });
    match (broken, tried.clone().find_map(|it| Some((it, it.found.as_ref().ok()?)))) {
        (Some((branch, obstacle)), _) if obstacle.excerpt().end().state.is_broken() => {
            Finding::obstacle(
                obstacle,
                format!(
                    "After the answer {} to {asked} the program {}.",
                    quoted(&branch.answer),
                    obstacle.excerpt().end().state
                ),
            )
        }
        (_, Some((branch, dialect)))
            if tried.clone().all(|it| !matches!(it.found, Err(Obstacle::Unknown(_)))) =>
        {
            let answers =
                format!("{} or {}", quoted(&main.way_in[step].answer), quoted(&branch.answer));
            Finding::read(
                dialect,
                start(&dialect.first_game),
                format!("Whether the answer to {asked} is {answers}, {who} starts."),
            )
        }
        _ => Finding::Doubt(
            format!("The referee found no answer to {asked} that lets the other side start."),
            Some(start(&main.first_game)),
        ),
    }
}

fn later_games(survey: &Survey, branch: &Branch, other: &Dialect) -> Option<Finding> {
    let asked = other.way_in[branch.step].asked.prompt();
    let series = survey.replay.as_ref()?.series.first()?;
    series.games.windows(2).zip(2..).find_map(|(pair, nth)| {
        let [(_, before), (entrance, trial)] = pair else { return None };
        let dialect = &survey.entrances[*entrance].dialect;
        let is_asked = trial.run.exchanges[before.game.last..=trial.game.opening]
            .iter()
            .any(|it| it.prompt() == asked || Question::read(&it.lines).topic == Topic::First);
        let message = if !is_asked {
            format!(
                "Game {nth} begins without asking who should move first; only the first game asks."
            )
        } else if trial.is_sound() && trial.game.first != dialect.starter() {
            let side = phrases::side(dialect, trial.game.first);
            format!("In game {nth}, {side} moves first, which is not what was chosen.")
        } else {
            return None;
        };
        Some(Finding::read(dialect, start(trial), message))
    })
}
