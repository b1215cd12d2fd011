//! Choosing other pieces, and the same piece twice.

use anyhow::Result;
use tictactoe_core::Player;

use super::driver::Driver;
use super::endings;
use super::learn::{Learned, learn};
use crate::dialect::{Dialect, Opponent, Step};
use crate::perceive::lexicon::{INITIALS, NAMES, PIECES};
use crate::perceive::{Question, Topic, prose};
use crate::survey::{Choice, Clash, Entrance, Pieces};

pub(super) fn explore(driver: &Driver, main: &Dialect) -> Result<Pieces> {
    let pieces = by_words(driver, main)?;
    if pieces.choices.is_empty() { by_trying(driver, main) } else { Ok(pieces) }
}

/// Any question with an answer that gives the first move the other mark, or that names both marks.
fn by_trying(driver: &Driver, main: &Dialect) -> Result<Pieces> {
    let turn = main.first_game.game.turns[0];
    for (at, step) in main.way_in.iter().enumerate() {
        let question = Question::read(&step.asked.lines);
        if !matches!(question.topic, Topic::Piece | Topic::Other | Topic::Move)
            || question.offers.len() < 2
            || NAMES.contains(&step.answer.as_str())
        {
            continue;
        }
        for offer in question.offers.iter().filter(|it| it.key != step.answer).take(4) {
            let mut typed = main.answers();
            typed[at].clone_from(&offer.key);
            let run = driver.run(&[typed, main.lines(turn.cell)].concat())?;
            let marks = run.exchanges.get(turn.reply).map(|it| main.layout.boards(&it.lines));
            let mark =
                marks.and_then(|boards| boards.iter().rev().find_map(|it| it.get(turn.cell)));
            if mark.is_some_and(|it| it != turn.before.turn() || question.topic == Topic::Piece) {
                let choice =
                    choose(driver, main, &[at], &[offer.key.clone(), String::new()], false)?;
                if matches!(&choice.found, Some(Ok(it)) if it.dialect.opponent == main.opponent) {
                    return Ok(Pieces { choices: vec![choice], clashes: Vec::new() });
                }
            }
        }
    }
    Ok(Pieces::default())
}

fn by_words(driver: &Driver, main: &Dialect) -> Result<Pieces> {
    let steps: Vec<usize> = (0..main.way_in.len())
        .filter(|&at| chooses_a_piece(main, &main.way_in[at]))
        .take(2)
        .collect();
    let Some(&first) = steps.first() else { return Ok(Pieces::default()) };
    let (mut pieces, step) = (Pieces::default(), &main.way_in[first]);
    let offered = offered_pieces(step);
    if offered.len() < 2 {
        let unused = if step.answer == INITIALS[0] { PIECES } else { INITIALS };
        pieces.choices.push(choose(driver, main, &steps, &unused.map(String::from), true)?);
    }
    if !pieces.choices.iter().any(|choice| choice.is_shown()) {
        let is_a_number = prose::is_number(&step.answer);
        let other = offered.into_iter().find(|it| {
            !it.eq_ignore_ascii_case(&step.answer) && prose::is_number(it) == is_a_number
        });
        let marks =
            [Player::Two, Player::One].into_iter().filter_map(|side| main.layout.mark(side));
        let mark = marks
            .chain(PIECES)
            .find(|it| !it.eq_ignore_ascii_case(&step.answer))
            .unwrap_or_default();
        let is_small = step.answer.starts_with(char::is_lowercase);
        let swapped = [
            other.unwrap_or(if is_small { mark.to_lowercase() } else { mark.to_owned() }),
            step.answer.clone(),
        ];
        pieces.choices.push(choose(driver, main, &steps, &swapped, false)?);
    }
    // A number that was the only answer taken is a size or a menu item, whatever words stood near it.
    if prose::is_number(&step.answer)
        && pieces.choices.iter().all(|it| it.found.is_none() && it.way_in.last().waits())
    {
        return Ok(Pieces::default());
    }
    if let ([_, second], Opponent::Human) = (&steps[..], main.opponent) {
        for times in 1..=3 {
            let mut typed = main.answers();
            typed.splice(*second..=*second, vec![step.answer.clone(); times]);
            typed.extend(Clash::MOVES.iter().flat_map(|&cell| main.lines(cell)));
            let run = driver.run(&typed)?;
            pieces
                .clashes
                .push(Clash { reply: (second + times).min(run.exchanges.len() - 1), run });
        }
    }
    Ok(pieces)
}

fn chooses_a_piece(main: &Dialect, step: &Step) -> bool {
    let is_a_mark = [Player::One, Player::Two].iter().any(|&side| {
        main.layout.mark(side).is_some_and(|it| it.eq_ignore_ascii_case(&step.answer))
    });
    match Question::read(&step.asked.lines).topic {
        Topic::Name | Topic::First => false,
        _ if NAMES.contains(&step.answer.as_str()) => false,
        Topic::Piece => {
            !step.answer.is_empty()
                && (is_a_mark
                    || offered_pieces(step).contains(&step.answer)
                    || PIECES.contains(&step.answer.as_str()))
        }
        _ => {
            is_a_mark && !prose::is_number(&step.answer)
                || offered_pieces(step).len() > 1 && offered_pieces(step).contains(&step.answer)
        }
    }
}

/// What to type for X and for O, where the question offers them.
fn offered_pieces(step: &Step) -> Vec<String> {
    let names_one = |words: &[String]| {
        PIECES.iter().filter(|it| words.contains(&it.to_lowercase())).count() == 1
    };
    let question = Question::read(&step.asked.lines);
    question
        .offers
        .into_iter()
        .filter(|offer| names_one(&offer.words))
        .map(|offer| offer.key)
        .collect()
}

fn choose(
    driver: &Driver,
    main: &Dialect,
    steps: &[usize],
    pieces: &[String; 2],
    is_free: bool,
) -> Result<Choice> {
    let mut path = main.answers();
    steps.iter().zip(pieces).for_each(|(&step, piece)| path[step].clone_from(piece));
    let way_in = driver.run(&path)?;
    let learned = if main.asks_for_a_move(way_in.last()) {
        learn(driver, &path, &main.syntax)?
    } else {
        Learned::Nothing
    };
    let found = match learned {
        Learned::Dialect(dialect) => Some(Ok(Entrance {
            games: endings::one_win_each(driver, &dialect)?,
            dialect: *dialect,
        })),
        Learned::Obstacle(obstacle) => Some(Err(obstacle)),
        Learned::Nothing => None,
    };
    Ok(Choice { typed: pieces[..steps.len()].to_vec(), is_free, way_in, found })
}
