//! Giving other answers to the opening questions, to see what each one decides.

use anyhow::Result;

use super::answers::Hints;
use super::driver::Driver;
use super::search;
use crate::referee::dialect::{Dialect, Opponent, Step};
use crate::referee::perceive::lexicon::{ASIDE, QUIT, TOTALS, USUAL_STARTERS};
use crate::referee::perceive::{Question, Topic};
use crate::referee::survey::Branch;

const STARTS: usize = 45;
const MOST_BRANCHES: usize = 8;

/// Tries them, the likeliest first, until one leads to a game that `is_wanted`.
pub(super) fn explore(
    driver: &Driver,
    hints: Hints,
    main: &Dialect,
    is_wanted: impl Fn(&Dialect) -> bool,
) -> Result<Vec<Branch>> {
    let hints = Hints { known: Some(main), ..hints };
    let seeks_a_starter = main.opponent == hints.wanted;
    let mut tries: Vec<(usize, usize, String)> = Vec::new();
    for (at, step) in main.way_in.iter().enumerate() {
        let question = Question::read(&step.asked.lines);
        let rank = match question.topic {
            Topic::Name | Topic::Size => continue,
            Topic::First if seeks_a_starter => 0,
            Topic::Mode => 1,
            Topic::Piece if !seeks_a_starter && question.offers.len() < 3 => continue,
            _ => 2,
        };
        tries.extend(
            other_answers(step, &question, hints).into_iter().map(|answer| (rank, at, answer)),
        );
    }
    tries.sort_by_key(|&(rank, ..)| rank);
    let mut branches = Vec::new();
    for (_, step, answer) in tries {
        let prefix = [&main.answers()[..step], std::slice::from_ref(&answer)].concat();
        let (asked, usual) =
            (&main.first_game.run.exchanges[step], &main.first_game.run.exchanges[step + 1]);
        let run = driver.run(&prefix)?;
        if run.last().asks_again(asked) && !usual.asks_again(asked) {
            continue;
        }
        let found = search::way_in(driver, hints, &prefix, STARTS)?;
        let is_done = found.as_ref().is_ok_and(&is_wanted);
        branches.push(Branch { step, answer, found });
        if is_done || branches.len() == MOST_BRANCHES {
            break;
        }
    }
    Ok(branches)
}

fn other_answers(step: &Step, question: &Question, hints: Hints) -> Vec<String> {
    let mut offers = question.ways_in(hints.wanted == Opponent::Computer);
    offers.retain(|offer| ![QUIT, ASIDE, TOTALS].iter().any(|list| list.are_in(&offer.words)));
    offers.sort_by_key(|offer| question.favours_the_computer(offer).is_none());
    let mut answers: Vec<String> = offers.iter().take(5).map(|offer| offer.key.clone()).collect();
    if answers.len() < 2 {
        let opposites = [("1", "2"), ("2", "1"), ("y", "n"), ("yes", "no"), ("X", "O")];
        answers.extend(opposites.iter().filter(|it| it.0 == step.answer).map(|it| it.1.to_owned()));
        answers
            .extend(USUAL_STARTERS.list().into_iter().filter(|_| question.topic == Topic::First));
    }
    answers.retain(|answer| *answer != step.answer);
    answers
}
