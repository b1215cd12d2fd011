//! Choosing other pieces, and the same piece twice.

use anyhow::Result;

use super::driver::Driver;
use super::endings;
use super::learn::{Learned, learn};
use super::words::lexicon::{INITIALS, NAMES, PIECE_NAMES, PIECES};
use super::words::{Question, Topic};
use crate::interface::{Interface, Opponent, Step};
use crate::observations::{Choice, Clash, Pieces, Setup};
use crate::prose;
use crate::record::SIDES;

pub(super) fn explore(driver: &Driver, main: &Setup) -> Result<Pieces> {
    let pieces = at_likely_questions(driver, &main.interface)?;
    if pieces.choices.is_empty() { at_any_question(driver, main) } else { Ok(pieces) }
}

/// Any question with an answer that gives the first move the other mark, or that names both marks.
fn at_any_question(driver: &Driver, main: &Setup) -> Result<Pieces> {
    let (interface, turn) = (&main.interface, main.first_game().game.turns[0]);
    for (index, step) in interface.way_in.iter().enumerate() {
        let question = Question::read(&step.asked.lines);
        if !matches!(question.topic, Topic::Piece | Topic::Other | Topic::Move)
            || question.offers.len() < 2
            || NAMES.contains(&step.answer.as_str())
        {
            continue;
        }
        for offer in question.offers.iter().filter(|offer| offer.key != step.answer).take(4) {
            let mut typed = interface.answers();
            typed[index].clone_from(&offer.key);
            let run = driver.run(&[typed, interface.lines(turn.cell)].concat())?;
            let boards = run.exchanges.get(turn.reply).map(|reply| interface.boards(reply));
            let mark = boards.into_iter().flatten().rev().find_map(|board| board.get(turn.cell));
            if mark.is_some_and(|side| side != turn.before.turn() || question.topic == Topic::Piece)
            {
                let choice =
                    choose(driver, interface, &[index], std::slice::from_ref(&offer.key), false)?;
                if matches!(&choice.found, Some(Ok(setup)) if setup.interface.opponent == interface.opponent)
                {
                    return Ok(Pieces { choices: vec![choice], clashes: Vec::new() });
                }
            }
        }
    }
    Ok(Pieces::default())
}

fn at_likely_questions(driver: &Driver, interface: &Interface) -> Result<Pieces> {
    let is_likely = |index: &usize| chooses_a_piece(interface, &interface.way_in[*index]);
    let steps: Vec<usize> = (0..interface.way_in.len()).filter(is_likely).take(2).collect();
    let Some(&first) = steps.first() else { return Ok(Pieces::default()) };
    let (mut pieces, step) = (Pieces::default(), &interface.way_in[first]);
    if offered_pieces(step).len() < 2 {
        let unused = if step.answer == INITIALS[0] { PIECES } else { INITIALS };
        pieces.choices.push(choose(driver, interface, &steps, &unused.map(String::from), true)?);
    }
    if !pieces.choices.iter().any(Choice::is_shown) {
        let swapped = [other_piece(interface, step), step.answer.clone()];
        pieces.choices.push(choose(driver, interface, &steps, &swapped, false)?);
    }
    // A number that was the only answer taken is a size or a menu item, whatever words stood near it.
    let is_refused = |choice: &Choice| choice.found.is_none() && choice.way_in.last().waits();
    if prose::is_number(&step.answer) && pieces.choices.iter().all(is_refused) {
        return Ok(Pieces::default());
    }
    if let (&[_, second], Opponent::Human) = (&steps[..], interface.opponent) {
        pieces.clashes = clashes(driver, interface, &step.answer, second)?;
    }
    Ok(pieces)
}

/// The offer for the other piece, or else the other side's mark in the case of the usual answer.
fn other_piece(interface: &Interface, step: &Step) -> String {
    let is_other = |piece: &str| !piece.eq_ignore_ascii_case(&step.answer);
    let mut offered = offered_pieces(step).into_iter();
    if let Some(key) =
        offered.find(|key| is_other(key) && prose::is_number(key) == prose::is_number(&step.answer))
    {
        return key;
    }
    let marks = SIDES.into_iter().rev().filter_map(|side| interface.layout.mark(side));
    let mark = marks.chain(PIECES).find(|mark| is_other(mark)).unwrap_or_default();
    if step.answer.starts_with(char::is_lowercase) { mark.to_lowercase() } else { mark.to_owned() }
}

/// Gives the first player's piece at the second player's question, for as long as that is asked.
fn clashes(
    driver: &Driver,
    interface: &Interface,
    piece: &str,
    second: usize,
) -> Result<Vec<Clash>> {
    let mut clashes = Vec::new();
    for times in 1..=3 {
        let mut typed = interface.answers();
        typed.splice(second..=second, vec![piece.to_owned(); times]);
        typed.extend(Clash::MOVES.iter().flat_map(|&cell| interface.lines(cell)));
        let run = driver.run(&typed)?;
        let reply = (second + times).min(run.exchanges.len() - 1);
        // It may hand out another piece by itself, and go on.
        let next = interface.way_in.get(second + 1).map(|step| step.asked.prompt());
        let goes_on = interface.asks_for_a_move(&run.exchanges[reply])
            || next == Some(run.exchanges[reply].prompt());
        clashes.push(Clash { run, times, reply });
        if goes_on {
            break;
        }
    }
    Ok(clashes)
}

fn chooses_a_piece(interface: &Interface, step: &Step) -> bool {
    let mut marks = SIDES.into_iter().filter_map(|side| interface.layout.mark(side));
    let is_a_mark = marks.any(|mark| mark.eq_ignore_ascii_case(&step.answer));
    let offered = offered_pieces(step);
    match Question::read(&step.asked.lines).topic {
        Topic::Name | Topic::First => false,
        Topic::Mode if offered.len() < 2 => false,
        _ if step.answer.is_empty() || NAMES.contains(&step.answer.as_str()) => false,
        Topic::Piece => {
            is_a_mark || offered.contains(&step.answer) || PIECES.contains(&step.answer.as_str())
        }
        _ => {
            is_a_mark && !prose::is_number(&step.answer)
                || offered.len() > 1 && offered.contains(&step.answer)
        }
    }
}

/// What to type for X and for O, where the question offers them.
fn offered_pieces(step: &Step) -> Vec<String> {
    let mut keys = Vec::new();
    for offer in Question::read(&step.asked.lines).offers {
        if PIECE_NAMES.iter().filter(|names| names.are_in(&offer.words)).count() == 1 {
            keys.push(offer.key);
        }
    }
    keys
}

fn choose(
    driver: &Driver,
    interface: &Interface,
    steps: &[usize],
    pieces: &[String],
    is_free: bool,
) -> Result<Choice> {
    let mut path = interface.answers();
    for (&step, piece) in steps.iter().zip(pieces) {
        path[step].clone_from(piece);
    }
    let way_in = driver.run(&path)?;
    // With the other piece, another copy of the game's code may ask for the move in other words.
    let asks_again =
        interface.way_in.iter().any(|step| way_in.last().prompt() == step.asked.prompt());
    let may_ask_for_a_move = interface.asks_for_a_move(way_in.last())
        || !is_free && way_in.last().waits() && !asks_again;
    let learned = if may_ask_for_a_move {
        learn(driver, &path, &interface.syntax)?
    } else {
        Learned::Nothing
    };
    let found = match learned {
        Learned::Setup(mut setup) => {
            if is_free {
                setup.games.extend(endings::one_win_each(driver, &setup.interface)?);
            }
            Some(Ok(*setup))
        }
        Learned::Obstacle(obstacle) => Some(Err(obstacle)),
        Learned::Nothing | Learned::LargerBoard => None,
    };
    Ok(Choice { step: steps[0], typed: pieces[..steps.len()].to_vec(), is_free, way_in, found })
}
