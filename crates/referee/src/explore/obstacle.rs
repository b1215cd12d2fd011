//! When no way in was found: experiments that tell a broken program from an unknown one.

use std::rc::Rc;

use anyhow::Result;

use super::answers::Hints;
use super::driver::Driver;
use super::learn::are_alike;
use crate::perceive::lexicon::NAMES;
use crate::perceive::{Question, Syntax, Topic, prose};
use crate::record::{Excerpt, Exchange, Mistake, Run, State};
use crate::survey::Obstacle;

/// `trail` holds the likeliest answers from the start, one more in each.
pub(super) fn find(driver: &Driver, hints: Hints, trail: &[Vec<String>]) -> Result<Obstacle> {
    let mut likeliest = None;
    for path in trail {
        let run = driver.run(path)?;
        for syntax in hints.syntaxes(run.last()).into_iter().take(8) {
            if let Some(excerpt) = unshown_move(driver, path, &syntax.what)? {
                return Ok(Obstacle::MoveNotShown(excerpt));
            }
        }
        if let Some(excerpt) = dead_end(driver, path, &run) {
            return Ok(Obstacle::DeadEnd(excerpt));
        }
        if likeliest.is_none()
            && (Question::read(&run.last().lines).topic == Topic::Move
                || trail.last() == Some(path))
        {
            likeliest = Some(Excerpt::whole(&run));
        }
    }
    Ok(Obstacle::Unknown(
        likeliest.map_or_else(|| driver.run(&[]).map(|run| Excerpt::whole(&run)), Ok)?,
    ))
}

/// A fault counts for nothing if the way to it may be the referee's own mistake: a crash on an answer
/// that was never offered, or a move typed at an opening question that has come again.
pub(super) fn unless_misled(obstacle: Obstacle, answers: usize) -> Obstacle {
    let exchanges = obstacle.excerpt().exchanges();
    let is_a_guess = |pair: &[Exchange]| {
        let (offers, answer) = (Question::read(&pair[0].lines).offers, pair[1].typed());
        !NAMES.contains(&answer) && offers.iter().all(|offer| offer.key != answer)
    };
    let may_be_from_a_guess = matches!(&obstacle.excerpt().end().state, State::Crashed(crash) if crash.may_be_from_input)
        && exchanges.windows(2).take(answers).any(is_a_guess);
    let (opening, game) = exchanges.split_at(answers.min(exchanges.len() - 1));
    let asks_again = |it: &Exchange| {
        it.prompt() != game[0].prompt() && opening.iter().any(|asked| asked.prompt() == it.prompt())
    };
    if may_be_from_a_guess || game[..game.len() - 1].iter().any(asks_again) {
        Obstacle::Unknown(obstacle.excerpt().clone())
    } else {
        obstacle
    }
}

/// Every first move gets the same screen, and yet the program shows that it has taken them.
fn unshown_move(driver: &Driver, path: &[String], syntax: &Syntax) -> Result<Option<Excerpt>> {
    let play = |keys: &[usize]| {
        driver.run(
            &[path.to_vec(), keys.iter().flat_map(|&key| syntax.lines(key)).collect()].concat(),
        )
    };
    for key in [5, 0, 8, 2] {
        if !are_alike(driver, path, syntax, [4, key])? {
            return Ok(None);
        }
    }
    let (asked, moved) = (driver.run(path)?, play(&[4])?);
    if !moved.last().waits() || moved.last().prompt().is_empty() {
        return Ok(None);
    }
    let notices_a_line = prose::shapes(&play(&[0, 3, 1, 4, 2])?.last().lines)
        != prose::shapes(&play(&[0, 3, 1, 4, 8])?.last().lines);
    let complains = |run: &Run| {
        !run.last().waits()
            || prose::shapes(&run.last().lines)
                .iter()
                .any(|it| !prose::shapes(&asked.last().lines).contains(it))
    };
    let far = syntax.off_board().pop().unwrap_or(Mistake::Half);
    let off_board = driver.run(&[path, &syntax.spoil(4, &far)].concat())?;
    let knows_its_range =
        !complains(&moved) && complains(&off_board) && prose::has_a_grid(&moved.last().lines);
    Ok((notices_a_line || knows_its_range).then(|| Excerpt::whole(&moved)))
}

/// Nothing that was typed at a prompt leads on, and the fault is not in the typing.
fn dead_end(driver: &Driver, path: &[String], run: &Run) -> Option<Excerpt> {
    let (tries, question) = (driver.runs_after(path), Question::read(&run.last().lines));
    let is_a_bug = |it: &&Rc<Run>| match &it.last().state {
        State::Crashed(crash) => !crash.may_be_from_input,
        State::Lacking(_) => true,
        _ => false,
    };
    let is_refused = |it: &Rc<Run>| [run.last().prompt(), ""].contains(&it.last().prompt());
    let none_leads_on = tries.iter().all(|it| !it.last().waits() || is_refused(it));
    let ways_on = if question.topic == Topic::Piece {
        question.offers.iter().collect()
    } else {
        question.offers_to_go_on()
    };
    let is_offered = |it: &&Rc<Run>| {
        let answer = it.exchanges.get(path.len() + 1).map(Exchange::typed);
        ways_on.iter().any(|offer| Some(offer.key.as_str()) == answer) && !it.last().waits()
    };
    let all_hang = tries.iter().all(|it| matches!(it.last().state, State::Hung(_)));
    let found = tries.iter().find(|it| {
        is_a_bug(it) && (none_leads_on || question.topic == Topic::Move)
            || none_leads_on && (is_offered(it) || all_hang)
    });
    found.map(Excerpt::whole)
}
