//! Giving other answers to the opening questions, to see what each one decides.

use anyhow::Result;
use tictactoe_core::Player;

use super::answers::Hints;
use super::driver::Driver;
use super::pilot::Pilot;
use super::words::lexicon::{
    ASIDE, COMPUTER, NAMES, PIECES, QUIT, TOTALS, USUAL_OTHERS, USUAL_STARTERS,
};
use super::words::{Question, Topic};
use super::{endings, known, play, search, tidy};
use crate::interface::{Opponent, Step};
use crate::observations::{Branch, Branches, Obstacle, ObstacleKind, Setup, Stage};
use crate::prose;
use crate::record::{Excerpt, Finish, Likeness, Prompt, Trial};
use crate::strategy::Goal;

/// The starts that the search for a game may take after another answer.
const STARTS: usize = 70;
const MOST_BRANCHES: usize = 16;
/// The share of a program's remaining time after which no further branch is begun.
const SHARE: f64 = 0.2;
/// An answer decides who starts if the same side does under this many more seeds.
const SEEDS: u64 = 4;

/// What another way in should change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    /// To the opponent that the hints want.
    Opponent,
    /// To a game that this side always starts.
    Starter(Player),
    /// To a program that asks before it starts another game.
    Asking,
    /// To a computer whose moves vary.
    Dice,
    /// To the same game with the other piece, or with the other person starting.
    Sides,
}

/// Another answer that is worth trying.
struct Candidate {
    /// The lowest is tried first.
    rank: usize,
    /// Its place among the answers to one question. Questions of one rank take turns.
    nth: usize,
    step: usize,
    answer: String,
    is_promised: bool,
}

/// A setup for each side that the user can choose to start; or else the usual one alone.
pub(super) fn starters(
    driver: &Driver,
    hints: Hints,
    main: &Setup,
) -> Result<(Branches, Vec<Setup>)> {
    let mut first = main.clone();
    if !has_one_starter(driver, main)? {
        // The usual answer may be the one that leaves it to chance.
        match explore(driver, hints, main, Change::Starter(Player::One))? {
            (_, Some(found)) => first = found,
            (branches, None) => return Ok((branches, vec![first])),
        }
    }
    let (branches, other) =
        explore(driver, hints, &first, Change::Starter(first.starter().other()))?;
    Ok((branches, [first].into_iter().chain(other).collect()))
}

/// Tries other answers, the likeliest first. Gives those tried, and the setup that has the change.
pub(super) fn explore(
    driver: &Driver,
    hints: Hints,
    main: &Setup,
    change: Change,
) -> Result<(Branches, Option<Setup>)> {
    let hints = Hints { known: Some(&main.interface), ..hints };
    let question = |step: usize| Question::read(&main.interface.way_in[step].asked.lines);
    let mut steps = 0..main.interface.way_in.len();
    let mut branches = Branches {
        step: steps.find(|&step| question(step).topic == Topic::First),
        ..Branches::default()
    };
    let limit = driver.allowance(SHARE);
    for Candidate { step, answer, is_promised, .. } in candidates(hints, main, change) {
        let Some(found) = follow(driver, hints, main, change, step, &answer)? else { continue };
        let changed = match &found {
            Ok(setup) if change.is_made(driver, main, setup)? => Some(setup.clone()),
            _ => None,
        };
        branches.tried.push(Branch { step, answer, is_promised, found });
        if changed.is_some() {
            branches.step = Some(step);
            branches.is_incidental = question(step).is_a_coin_or_a_level();
            return Ok((branches, changed));
        }
        let is_late = driver.share_spent() > limit && change != Change::Opponent;
        if branches.tried.len() == MOST_BRANCHES || is_late {
            break;
        }
    }
    // The usual answer may itself be the one that promises a computer.
    for (index, step) in main.interface.way_in.iter().enumerate() {
        if change == Change::Opponent && is_promised(&question(index), step, &step.answer, change) {
            let (answer, found) = (step.answer.clone(), Ok(main.clone()));
            branches.tried.push(Branch { step: index, answer, is_promised: true, found });
        }
    }
    Ok((branches, None))
}

/// Where another answer at one step leads, unless the program refuses it.
fn follow(
    driver: &Driver,
    hints: Hints,
    main: &Setup,
    change: Change,
    step: usize,
    answer: &str,
) -> Result<Option<Result<Setup, Obstacle>>> {
    let mut answers = main.interface.answers();
    if tidy::is_refused(driver, &answers[..step], answer, &answers[step])? {
        return Ok(None);
    }
    answers[step] = answer.to_owned();
    if let Some(same) = same_game(driver, main, &answers)? {
        return Ok(Some(Ok(same)));
    }
    if matches!(change, Change::Starter(_) | Change::Sides)
        && main.interface.opponent == Opponent::Computer
        && let Some(setup) = known::setup(driver, &main.interface, &answers, Opponent::Computer)?
    {
        return Ok(Some(Ok(setup)));
    }
    let found = search::way_in(driver, hints, &answers[..=step], STARTS)?;
    let Ok(setup) = &found else { return Ok(Some(found)) };
    // A way that comes back to the same question owes its game to the later answer.
    let asked = Prompt::of(&main.interface.way_in[step].asked);
    let is_the_question =
        |later: &Step| Prompt::of(&later.asked).likeness(&asked) == Likeness::SameSiteAndText;
    Ok(Some(match setup.interface.way_in[step + 1..].iter().position(is_the_question) {
        Some(0) if !prose::has_a_grid(&setup.interface.way_in[step + 1].asked.lines) => {
            return Ok(None);
        }
        Some(distance) => Err(Obstacle {
            kind: ObstacleKind::Unfinished(Stage::Questions),
            excerpt: Excerpt::until(&setup.first_game().run, step + 1 + distance),
        }),
        None => found,
    }))
}

/// The usual setup with other answers, if they leave its first game as it was, word for word.
fn same_game(driver: &Driver, main: &Setup, answers: &[String]) -> Result<Option<Setup>> {
    let usual = main.first_game();
    let mut typed = usual.excerpt().typed();
    typed[..answers.len()].clone_from_slice(answers);
    let run = driver.start(usual.run.seed, &typed)?.end();
    let replies = usual.excerpt().exchanges().to_vec();
    if run.exchanges.len() != replies.len()
        || run.exchanges.iter().zip(&replies).any(|(one, other)| one.lines != other.lines)
    {
        return Ok(None);
    }
    let mut interface = main.interface.clone();
    for (step, answer) in interface.way_in.iter_mut().zip(answers) {
        step.answer.clone_from(answer);
    }
    Ok(Some(Setup { interface, games: vec![Trial { run, game: usual.game.clone() }] }))
}

fn has_one_starter(driver: &Driver, setup: &Setup) -> Result<bool> {
    for seed in 1..=SEEDS {
        let pilot = Pilot { most_moves: Some(1), ..Pilot::to(&[Goal::Finish]) };
        if play::from_the_start(driver, &setup.interface, seed, pilot)?.game.seen_starter()
            == Some(setup.starter().other())
        {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Change {
    fn is_made(self, driver: &Driver, main: &Setup, found: &Setup) -> Result<bool> {
        let has_the_same_opponent = found.interface.opponent == main.interface.opponent;
        Ok(match self {
            Self::Opponent => !has_the_same_opponent,
            _ if !has_the_same_opponent => false,
            Self::Starter(side) => found.starter() == side && has_one_starter(driver, found)?,
            Self::Dice => endings::rolls_dice(driver, found)?,
            Self::Asking => {
                found.first_game().game.finish == Finish::Over
                    && found.first_game().ending().waits()
            }
            Self::Sides => true,
        })
    }

    /// How soon a question is worth another answer, if at all.
    fn rank(self, step: &Step, question: &Question, opponent: Opponent) -> Option<usize> {
        let has_a_choice = question.offers.len() > 1;
        match (question.topic, self) {
            // "Name of player 2, or c for the computer" is more than a question for a name.
            (Topic::Name | Topic::Other, _)
                if NAMES.contains(&step.answer.as_str())
                    && question.offers.iter().all(|offer| prose::is_number(&offer.key)) =>
            {
                None
            }
            (Topic::Piece, Self::Sides) if has_a_choice || opponent == Opponent::Computer => {
                Some(0)
            }
            (Topic::First, Self::Sides) if has_a_choice && opponent == Opponent::Human => Some(0),
            (_, Self::Sides) | (Topic::Size, _) | (Topic::First, Self::Dice | Self::Asking) => None,
            (Topic::First, Self::Starter(_)) => Some(0),
            (Topic::Mode, _) => Some(1),
            (Topic::Piece, Self::Opponent | Self::Dice | Self::Asking)
                if question.offers.len() < 3 =>
            {
                None
            }
            _ => Some(2),
        }
    }
}

fn candidates(hints: Hints, main: &Setup, change: Change) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (index, step) in main.interface.way_in.iter().enumerate() {
        let question = Question::read(&step.asked.lines);
        let Some(rank) = change.rank(step, &question, main.interface.opponent) else { continue };
        let mut answers = offered_answers(&question, hints);
        if change != Change::Sides || question.offers.len() < 2 {
            answers.extend(obvious_answers(step, &question));
        }
        if change == Change::Sides {
            // What a program makes of any other answer is not for the checks of a plain game.
            answers.retain(|answer| names_a_side(&question, answer));
        }
        let mut tried = vec![step.answer.clone()];
        for answer in answers {
            if tried.contains(&answer) {
                continue;
            }
            tried.push(answer.clone());
            let is_promised = is_promised(&question, step, &answer, change);
            let is_offered = question.offers.iter().any(|offer| offer.key == answer);
            let rank = if is_offered { rank } else { rank + 3 };
            candidates.push(Candidate { rank, nth: tried.len(), step: index, answer, is_promised });
        }
    }
    // The same answer in another case most likely does the same.
    let is_another_case = |candidate: &Candidate| {
        candidate.answer.eq_ignore_ascii_case(&main.interface.way_in[candidate.step].answer)
    };
    candidates.retain(|candidate| !is_another_case(candidate));
    candidates.sort_by_key(|candidate| (candidate.rank, candidate.nth));
    candidates
}

fn offered_answers(question: &Question, hints: Hints) -> Vec<String> {
    let mut offers = question.ways_in(hints.wanted == Opponent::Computer);
    offers.retain(|offer| ![QUIT, ASIDE, TOTALS].iter().any(|list| list.are_in(&offer.words)));
    offers.sort_by_key(|offer| question.favours_the_computer(offer).is_none());
    offers.iter().take(5).map(|offer| offer.key.clone()).collect()
}

fn names_a_side(question: &Question, answer: &str) -> bool {
    let is_a_piece = |word: &str| PIECES.iter().any(|piece| piece.eq_ignore_ascii_case(word));
    let offer = question.offers.iter().find(|offer| offer.key == answer);
    is_a_piece(answer)
        || offer.is_some_and(|offer| offer.words.iter().any(|word| is_a_piece(word)))
        || offer.is_some() && question.topic == Topic::First && question.offers.len() == 2
}

/// A question that offers only yes also has a no.
fn obvious_answers(step: &Step, question: &Question) -> Vec<String> {
    let is_usual = |answer: &str| answer.eq_ignore_ascii_case(&step.answer);
    let other_offers = question.offers.iter().filter(|offer| !is_usual(&offer.key)).count();
    let mut answers = Vec::new();
    if other_offers == 0 || question.topic == Topic::First {
        for (_, other) in USUAL_OTHERS.iter().filter(|(usual, _)| is_usual(usual)) {
            let is_capital = step.answer.chars().all(char::is_uppercase);
            answers.push(if is_capital { other.to_uppercase() } else { (*other).to_owned() });
        }
    }
    if question.topic == Topic::First {
        answers.extend(USUAL_STARTERS.list());
    }
    answers
}

fn is_promised(question: &Question, step: &Step, answer: &str, change: Change) -> bool {
    let Some(offer) = question.offers.iter().find(|offer| offer.key == answer) else {
        return false;
    };
    match change {
        Change::Opponent => {
            // The 9 of "cells 1-9" is no item of a menu, whatever words stand near it.
            question.topic != Topic::First
                && !["8", "9"].contains(&answer)
                && question.favours_the_computer(offer).unwrap_or(COMPUTER.are_in(&offer.words))
        }
        Change::Starter(_) => {
            let usual = question.offers.iter().find(|offer| offer.key == step.answer);
            let side = question.favours_the_computer(offer);
            question.offers.len() == 2
                || side.is_some()
                    && side != usual.and_then(|usual| question.favours_the_computer(usual))
        }
        Change::Asking | Change::Dice | Change::Sides => false,
    }
}
