//! When no way in was found: experiments that tell a broken program from an unknown one.

use std::rc::Rc;

use anyhow::Result;

use super::answers::Hints;
use super::driver::Driver;
use super::learn::are_alike;
use super::words::lexicon::{NAMES, USUAL_SIZES};
use super::words::{Claim, Question, Topic};
use crate::interface::{Opponent, Syntax};
use crate::observations::{Names, Obstacle, ObstacleKind, Stage};
use crate::prose;
use crate::record::{Excerpt, Exchange, Mistake, Prompt, Run, State};

const MOST_WORDS_OF_A_RESULT: usize = 6;
/// A move in one of the first few syntaxes is what the screen asks for. Any other is a guess.
const LIKELY_SYNTAXES: usize = 6;

/// `trail` holds the likeliest answers from the start, one more in each.
pub(super) fn find(driver: &Driver, hints: Hints, trail: &[Vec<String>]) -> Result<Obstacle> {
    let mut likeliest = None;
    for path in trail {
        let run = driver.run(path)?;
        let is_a_sample_ending =
            hints.wording.is_some_and(|wording| wording.has_ending(run.last()));
        if is_a_sample_ending && let Some(kind) = early_result(run.last(), 0) {
            return Ok(Obstacle { kind, excerpt: Excerpt::whole(&run) });
        }
        for syntax in hints.syntaxes(&run).into_iter().take(8) {
            if let Some(excerpt) = unshown_move(driver, path, &syntax.what)? {
                return Ok(Obstacle { kind: ObstacleKind::MoveNotShown, excerpt });
            }
        }
        if let Some(last_try) = dead_end(driver, hints, path, &run) {
            return Ok(stopped(&last_try));
        }
        let asks_for_a_move = Question::read(&run.last().lines).topic == Topic::Move;
        if likeliest.is_none() && (asks_for_a_move || trail.last() == Some(path)) {
            likeliest = Some(run);
        }
    }
    let run = likeliest.expect("a trail holds at least the start");
    Ok(Obstacle { kind: ObstacleKind::Unknown, excerpt: Excerpt::whole(&run) })
}

/// How far a run got that has stopped before any move was seen on a board.
pub(super) fn stopped(run: &Rc<Run>) -> Obstacle {
    let end = run.last();
    let asked = run.exchanges.iter().rev().nth(1).map(|asked| Question::read(&asked.lines));
    let has_a_board = prose::has_a_grid(&end.lines);
    let stage = match asked {
        Some(question) if question.topic == Topic::Move => Stage::MoveAskedFor,
        _ if has_a_board => Stage::Board,
        None => Stage::Start,
        Some(question)
            if question.offers_to_go_on().iter().any(|offer| offer.key == end.typed()) =>
        {
            Stage::Yes
        }
        Some(_) => Stage::Questions,
    };
    let kind = match early_result(end, 0) {
        _ if end.state.is_broken() => ObstacleKind::Breaks,
        Some(kind) if stage == Stage::Board => kind,
        // Without a board, a longer line is more likely to be a part of the rules.
        Some(kind @ ObstacleKind::EarlyResult { line, .. })
            if end.lines[line].trim() == end.prompt()
                && prose::words(end.prompt()).len() <= MOST_WORDS_OF_A_RESULT =>
        {
            kind
        }
        _ => ObstacleKind::Unfinished(stage),
    };
    Obstacle { kind, excerpt: Excerpt::whole(run) }
}

/// The kind of result that a reply gives, where the game is known to have stopped at it.
pub(super) fn early_result(reply: &Exchange, moves: usize) -> Option<ObstacleKind> {
    let names = Names([vec!["x".into(), "player1".into()], vec!["o".into(), "player2".into()]]);
    for (line, text) in reply.lines.iter().enumerate().rev() {
        let claim = Claim::of(std::slice::from_ref(text), &names, Opponent::Computer);
        let is_a_win = !claim.winners.is_empty() || moves > 0 && claim.is_a_win;
        if is_a_win || claim.is_a_tie {
            return Some(ObstacleKind::EarlyResult { moves, line, is_a_tie: !is_a_win });
        }
    }
    let question = Question::read(&reply.lines);
    let line = reply.lines.iter().position(|text| prose::has_words(text))?;
    let offers_another = moves > 0
        && reply.waits()
        && question.topic != Topic::Move
        && question.asks_to_play_again();
    offers_another.then_some(ObstacleKind::EarlyResult { moves, line, is_a_tie: false })
}

/// A fault counts for nothing if the way to it may be the referee's own mistake: a crash on an answer
/// that was never offered, a move typed at an opening question that has come again, or a number
/// that may have set up another game than three in a row.
pub(super) fn unless_misled(obstacle: Obstacle, answers: usize) -> Obstacle {
    let exchanges = obstacle.excerpt.exchanges();
    let is_a_guess = |pair: &[Exchange]| {
        let (offers, answer) = (Question::read(&pair[0].lines).offers, pair[1].typed());
        !NAMES.contains(&answer) && offers.iter().all(|offer| offer.key != answer)
    };
    let may_be_from_input =
        matches!(&obstacle.excerpt.end().state, State::Crashed(crash) if crash.may_be_from_input);
    let (opening, game) = exchanges.split_at(answers.min(exchanges.len() - 1));
    let asks_again = |reply: &Exchange| {
        reply.prompt() != game[0].prompt()
            && opening.iter().any(|asked| asked.prompt() == reply.prompt())
    };
    let may_change_the_rules = |pair: &[Exchange]| {
        let (question, answer) = (Question::read(&pair[0].lines), pair[1].typed());
        question.topic == Topic::Size
            && question.offers.is_empty()
            && !USUAL_SIZES.contains(&answer)
    };
    if may_be_from_input && exchanges.windows(2).take(answers).any(is_a_guess)
        || exchanges.windows(2).take(answers).any(may_change_the_rules)
        || game[..game.len() - 1].iter().any(asks_again)
    {
        Obstacle { kind: ObstacleKind::Unknown, ..obstacle }
    } else {
        obstacle
    }
}

/// Every first move gets the same screen, and yet the program shows that it has taken them.
fn unshown_move(driver: &Driver, path: &[String], syntax: &Syntax) -> Result<Option<Excerpt>> {
    let play = |keys: &[usize]| {
        let moves = keys.iter().flat_map(|&key| syntax.lines(key));
        driver.run(&path.iter().cloned().chain(moves).collect::<Vec<_>>())
    };
    for key in [5, 0, 8, 2] {
        if !are_alike(driver, path, syntax, [4, key])? {
            return Ok(None);
        }
    }
    let (asked, moved) = (driver.run(path)?, play(&[4])?);
    let is_another_question =
        Prompt::of(moved.last()).shares_only_a_helper_with(&Prompt::of(asked.last()));
    if !moved.last().waits() || moved.last().prompt().is_empty() || is_another_question {
        return Ok(None);
    }
    let notices_a_line = prose::shapes(&play(&[0, 3, 1, 4, 2])?.last().lines)
        != prose::shapes(&play(&[0, 3, 1, 4, 8])?.last().lines);
    let usual = prose::shapes(&asked.last().lines);
    let complains = |run: &Run| {
        !run.last().waits()
            || prose::shapes(&run.last().lines).iter().any(|shape| !usual.contains(shape))
    };
    let far = syntax.off_board().pop().unwrap_or(Mistake::Half);
    let off_board = driver.run(&[path, &syntax.spoil(4, &far)].concat())?;
    let knows_its_range =
        !complains(&moved) && complains(&off_board) && prose::has_a_grid(&moved.last().lines);
    Ok((notices_a_line || knows_its_range).then(|| Excerpt::whole(&moved)))
}

/// A run that shows that nothing typed at a prompt leads on, where the fault is not in the typing.
fn dead_end(driver: &Driver, hints: Hints, path: &[String], run: &Run) -> Option<Rc<Run>> {
    let (mut tries, question) = (driver.runs_after(path), Question::read(&run.last().lines));
    // The plainest answer shows a fault best.
    let plainest = hints.answers(run.last(), path).into_iter().next().map(|answer| answer.what);
    tries.sort_by_key(|tried| (tried.exchanges.len(), tried.last().typed != plainest));
    let is_a_bug = |tried: &Run| match &tried.last().state {
        State::Crashed(crash) => !crash.may_be_from_input,
        State::Lacking(_) => true,
        _ => false,
    };
    let leads_on = |tried: &Rc<Run>| {
        tried.last().waits() && ![run.last().prompt(), ""].contains(&tried.last().prompt())
    };
    let none_leads_on = !tries.iter().any(leads_on);
    let all_hang = tries.iter().all(|tried| matches!(tried.last().state, State::Hung(_)));
    // What the question offers or plainly asks for is no guess of the referee's.
    let mut expected: Vec<String> = match question.topic {
        Topic::Piece | Topic::Name | Topic::First | Topic::Mode => {
            hints.answers(run.last(), path).into_iter().take(1).map(|answer| answer.what).collect()
        }
        Topic::Move => hints
            .syntaxes(run)
            .iter()
            .take(LIKELY_SYNTAXES)
            .map(|syntax| syntax.what.lines(4)[0].clone())
            .collect(),
        _ => question.offers_to_go_on().iter().map(|offer| offer.key.clone()).collect(),
    };
    let all_end = tries.iter().all(|tried| tried.last().state == State::Ended);
    if question.topic == Topic::Other
        && all_end
        && tries.iter().all(|tried| prose::has_a_grid(&tried.last().lines))
    {
        expected.extend(tries.first().map(|tried| tried.last().typed().to_owned()));
    }
    let is_offered = |answer: &str| question.offers.iter().any(|offer| offer.key == answer);
    let may_want_a_move = question.topic == Topic::Move || prose::has_a_grid(&run.last().lines);
    let stops_on = |answer: &String| {
        tries.iter().find(|tried| {
            let end = tried.last();
            tried.exchanges.len() == path.len() + 2
                && end.typed() == answer
                && (end.state == State::Ended
                    && (question.topic != Topic::Move
                        || all_end
                        || is_a_handout_prompt(hints, run))
                    || !end.waits() && is_offered(answer) && !may_want_a_move)
        })
    };
    let syntaxes = hints.syntaxes(run);
    let is_a_likely_move = |tried: &Rc<Run>| {
        let typed = &Excerpt::whole(tried).typed()[path.len()..];
        let mut likely = syntaxes.iter().take(LIKELY_SYNTAXES);
        likely.any(|syntax| (0..9).any(|key| syntax.what.lines(key).starts_with(typed)))
    };
    let bug = tries.iter().find(|tried| {
        let is_fair =
            if question.topic == Topic::Move { is_a_likely_move(tried) } else { none_leads_on };
        is_a_bug(tried) && is_fair || all_hang
    });
    if bug.is_some() || !none_leads_on {
        return bug.cloned();
    }
    expected.iter().find_map(stops_on).cloned()
}

fn is_a_handout_prompt(hints: Hints, run: &Run) -> bool {
    hints.wording.is_some_and(|wording| wording.syntax_at(run.last().prompt()).is_some())
}
