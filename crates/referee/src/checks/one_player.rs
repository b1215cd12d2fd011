//! `one-player`: extra credit for a game against a computer that plays legally.

use tictactoe_core::Outcome;

use super::case::{Case, Seen};
use super::finding::Finding;
use super::phrases::{self, quoted};
use super::{computer_move, early_end, obstacle, tie, wins};
use crate::dialect::{Announcements, Opponent};
use crate::perceive::Question;
use crate::perceive::lexicon::COMPUTER;
use crate::record::{Finish, Trial};
use crate::survey::{Branch, Entrance, Obstacle, Survey};

pub(super) fn check(case: &Case) -> Finding {
    let survey = case.survey;
    let only_mode = Some(survey.main()).filter(|it| it.dialect.opponent == Opponent::Computer);
    let Some(Entrance { dialect, games }) = survey.one_player.as_ref().or(only_mode) else {
        return not_found(survey);
    };
    if !survey.dialect().quirks.is_empty() {
        return Finding::Hidden;
    }
    let said = Announcements::learn(dialect, games);
    // What also goes wrong between two people has been paid for already.
    let ends_are_sound = only_mode.is_none()
        && case.games().all(|it| it.trial.is_sound() && ending(case, it).is_none());
    let fault = |seen: Seen| {
        computer_move::illegal_move(seen).or_else(|| ending(case, seen).filter(|_| ends_are_sound))
    };
    let faults: Vec<(&Trial, String)> = games
        .iter()
        .filter_map(|trial| Some((trial, fault(Seen { dialect, said: &said, trial })?)))
        .collect();
    match faults.first() {
        Some((trial, what)) => Finding::read(
            dialect,
            trial.excerpt(),
            format!(
                "{what} This happened in {}.",
                phrases::share(faults.len(), games.len(), "one-player game")
            ),
        ),
        None if games.iter().all(|it| it.game.finish == Finish::Left) => Finding::Hidden,
        None => Finding::HOLDS,
    }
}

fn ending(case: &Case, seen: Seen) -> Option<String> {
    match seen.trial.game.end().outcome() {
        Some(Outcome::Win(side)) => wins::fault(case, seen, side).map(|it| {
            format!("There are three in a row for {}, but {it}.", phrases::side(seen.dialect, side))
        }),
        Some(Outcome::Tie) => tie::fault(case, seen)
            .map(|it| format!("The board is full and there is no line, but {it}.")),
        None => early_end::blame(seen).map(|(_, what)| what),
    }
}

fn not_found(survey: &Survey) -> Finding {
    let Some(branches) = &survey.branches else { return Finding::Hidden };
    let promises_a_computer = |branch: &&Branch| {
        let question = Question::read(&survey.dialect().way_in[branch.step].asked.lines);
        question.offers.iter().any(|offer| {
            offer.key == branch.answer
                && question.favours_the_computer(offer).unwrap_or(COMPUTER.are_in(&offer.words))
        })
    };
    let blocked = branches
        .iter()
        .filter(promises_a_computer)
        .find_map(|it| Some((it, it.found.as_ref().err()?)));
    match blocked {
        Some((_, Obstacle::DeadEnd(excerpt))) if !excerpt.end().state.is_broken() => {
            Finding::NotAttempted("The one-player choice leads to no game.".into())
        }
        Some(_) if !survey.dialect().quirks.is_empty() => Finding::Hidden,
        Some((branch, found)) => Finding::obstacle(
            found,
            format!(
                "With {} for one player: {}",
                quoted(&branch.answer),
                obstacle::describe(found).1
            ),
        ),
        None => Finding::NotAttempted("No game against the computer is offered.".into()),
    }
}
