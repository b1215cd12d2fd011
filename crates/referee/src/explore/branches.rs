//! Giving other answers to the opening questions, to see what each one decides.

use anyhow::Result;

use super::answers::Hints;
use super::driver::Driver;
use super::{endings, search};
use crate::dialect::{Dialect, Opponent, Step};
use crate::perceive::lexicon::{ASIDE, NAMES, QUIT, TOTALS, USUAL_OTHERS, USUAL_STARTERS};
use crate::perceive::{Question, Topic};
use crate::survey::Branch;

const STARTS: usize = 70;
const MOST_BRANCHES: usize = 8;
/// The share of a program's remaining time after which no further branch is begun.
const SHARE: f64 = 0.1;

/// What another way in should change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quest {
    /// To the opponent that the hints want.
    Opponent,
    Starter,
    /// To a computer whose moves vary.
    Dice,
}

impl Quest {
    fn is_met(self, driver: &Driver, main: &Dialect, found: &Dialect) -> Result<bool> {
        Ok(match self {
            Self::Opponent => found.opponent != main.opponent,
            _ if found.opponent != main.opponent => false,
            Self::Starter => found.starter() != main.starter(),
            Self::Dice => endings::rolls_dice(driver, found)?,
        })
    }

    /// How soon a question is worth another answer, if at all.
    fn rank(self, step: &Step, question: &Question) -> Option<usize> {
        match (question.topic, self) {
            _ if NAMES.contains(&step.answer.as_str()) => None,
            (Topic::Size, _) | (Topic::First, Self::Dice) => None,
            (Topic::First, Self::Starter) => Some(0),
            (Topic::Mode, _) => Some(1),
            (Topic::Piece, Self::Opponent | Self::Dice) if question.offers.len() < 3 => None,
            _ => Some(2),
        }
    }
}

/// Tries them, the likeliest first. Gives those tried, and the game that ended the quest.
pub(super) fn explore(
    driver: &Driver,
    hints: Hints,
    main: &Dialect,
    quest: Quest,
) -> Result<(Vec<Branch>, Option<Dialect>)> {
    let hints = Hints { known: Some(main), ..hints };
    let mut tries: Vec<(usize, usize, String)> = Vec::new();
    for (at, step) in main.way_in.iter().enumerate() {
        let question = Question::read(&step.asked.lines);
        if let Some(rank) = quest.rank(step, &question) {
            tries.extend(
                other_answers(step, &question, hints).into_iter().map(|answer| (rank, at, answer)),
            );
        }
    }
    tries.sort_by_key(|&(rank, ..)| rank);
    let (mut branches, limit) = (Vec::new(), driver.allowance(SHARE));
    for (_, step, answer) in tries {
        let prefix = [&main.answers()[..step], std::slice::from_ref(&answer)].concat();
        let (asked, usual) =
            (&main.first_game.run.exchanges[step], &main.first_game.run.exchanges[step + 1]);
        let run = driver.run(&prefix)?;
        if run.last().asks_again(asked) && !usual.asks_again(asked) {
            continue;
        }
        let found = search::way_in(driver, hints, &prefix, STARTS)?;
        branches.push(Branch { step, answer, found: found.clone() });
        if let Ok(found) = found
            && quest.is_met(driver, main, &found)?
        {
            return Ok((branches, Some(found)));
        }
        if branches.len() == MOST_BRANCHES
            || driver.share_spent() > limit && quest != Quest::Opponent
        {
            break;
        }
    }
    Ok((branches, None))
}

fn other_answers(step: &Step, question: &Question, hints: Hints) -> Vec<String> {
    let mut offers = question.ways_in(hints.wanted == Opponent::Computer);
    offers.retain(|offer| ![QUIT, ASIDE, TOTALS].iter().any(|list| list.are_in(&offer.words)));
    offers.sort_by_key(|offer| question.favours_the_computer(offer).is_none());
    let mut answers: Vec<String> = offers.iter().take(5).map(|offer| offer.key.clone()).collect();
    if answers.len() < 2 {
        answers
            .extend(USUAL_OTHERS.iter().filter(|it| it.0 == step.answer).map(|it| it.1.to_owned()));
        answers
            .extend(USUAL_STARTERS.list().into_iter().filter(|_| question.topic == Topic::First));
    }
    answers.retain(|answer| *answer != step.answer);
    answers
}
