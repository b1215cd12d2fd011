//! Taking a program through one game.

use anyhow::Result;
use tictactoe_core::{Cell, Game, Player};

use super::driver::{Driver, Live};
use super::follow::{self, Moved};
use super::pilot::Pilot;
use super::words::{Question, Topic};
use crate::interface::{Interface, Opponent};
use crate::prose;
use crate::record::{BadEntry, Exchange, Finish, Played, Position, Sight, Trial};

/// A program that deals the marks by chance gets this many starts to deal them as they were learned.
const MOST_DEALS: u64 = 12;

/// How to tell whether the program has seen that a game is over.
#[derive(Clone, Copy)]
pub(super) enum AtTheEnd {
    /// By one more move, which spoils the run for anything else.
    MoveAgain,
    /// By its prompt, for a program that asks before another game.
    Look,
    /// It starts another game by itself, so its prompt says nothing.
    Restart,
}

/// What to type before a move: bad entries, and then the rest of the move.
pub(super) struct Detour {
    /// Each with the cell whose move it spoils.
    pub entries: Vec<(Cell, Vec<String>)>,
    pub then: Vec<String>,
}

/// Gives the detour, if any, for the number of a turn, the game, and the move that is to be made.
pub(super) type Detours<'a> = &'a dyn Fn(usize, Game, Cell) -> Option<Detour>;

pub(super) fn from_the_start(
    driver: &Driver,
    interface: &Interface,
    seed: u64,
    pilot: Pilot,
) -> Result<Trial> {
    let mut seeds = (0..MOST_DEALS).map(|deal| seed + (deal << 32));
    let mut starter_of_another_deal = None;
    loop {
        let mut live = driver.start(seeds.next().unwrap_or(seed), &interface.answers())?;
        let game = game(&mut live, interface, &pilot, AtTheEnd::MoveAgain)?;
        let is_swapped = game.turns.first().is_some_and(|turn| turn.sight == Sight::Swapped);
        if !is_swapped || seeds.size_hint().0 == 0 {
            return Ok(Trial { run: live.end(), game: Played { starter_of_another_deal, ..game } });
        }
        let computer_began =
            follow::opens_with_the_humans_mark(interface, live.exchange(game.opening));
        starter_of_another_deal = Some(if computer_began { Player::Two } else { Player::One });
    }
}

pub(super) fn game(
    live: &mut Live,
    interface: &Interface,
    pilot: &Pilot,
    at_the_end: AtTheEnd,
) -> Result<Played> {
    with_detours(live, interface, pilot, at_the_end, &|_, _, _| None)
}

pub(super) fn with_detours(
    live: &mut Live,
    interface: &Interface,
    pilot: &Pilot,
    at_the_end: AtTheEnd,
    detours: Detours,
) -> Result<Played> {
    let start = pilot.starter.map_or_else(|| follow::opening(interface, live.last()), Game::new);
    let first = if Position::of(start).count() == 0 { start.turn() } else { Player::Two };
    let mut played = Played {
        opening: live.at(),
        start,
        first,
        starter_of_another_deal: None,
        turns: Vec::new(),
        bad_entries: Vec::new(),
        finish: Finish::Left,
        last: live.at(),
    };
    played.finish = loop {
        let before = played.end();
        if before.outcome().is_some() {
            break ending(live, interface, &played, at_the_end)?;
        }
        if !live.last().waits() {
            break Finish::StopsEarly;
        }
        let Some(cell) = pilot.choose(interface, played.first, before, played.turns.len()) else {
            break Finish::Left;
        };
        let was_asked = is_asked_for_a_move(live, interface, &played);
        let detour = detours(played.turns.len(), before, cell);
        match &detour {
            Some(detour) => {
                if let Some(upset) = type_mistakes(live, interface, &mut played, detour)? {
                    break upset;
                }
                live.send_all(&detour.then)?;
            }
            None if interface.opponent == Opponent::Computer
                && Position::of(before).count() == 8 =>
            {
                live.fill_the_board(&interface.lines(cell))?;
            }
            None => live.send_all(&interface.lines(cell))?,
        }
        let knows_the_starter = pilot.starter.is_some();
        let moved =
            Moved { interface, before, cell, reply: live.last(), at: live.at(), knows_the_starter };
        let (mut turn, mut finish) = moved.follow();
        if turn.sight != Sight::Shown
            && played.turns.is_empty()
            && follow::opens_with_the_humans_mark(interface, live.exchange(played.opening))
        {
            (turn.sight, finish) = (Sight::Swapped, Some(Finish::Left));
        }
        let is_in_a_new_game = matches!(turn.sight, Sight::Other(board) if follow::is_fresh(board, turn.after) && board.get(cell).is_some());
        if turn.sight != Sight::Shown
            && detour.is_none()
            && !played.turns.is_empty()
            && (!was_asked || is_in_a_new_game)
        {
            // That was typed at some other question: the program had left the game a move before.
            break Finish::StopsEarly;
        }
        if turn.before != before {
            played.first = Player::Two;
        }
        played.turns.push(turn);
        played.last = live.at();
        if let Some(finish) = finish {
            break finish;
        }
    };
    Ok(played)
}

/// Without sites, a bare ">" may serve for every question, so then the words above it must be those
/// of earlier turns.
fn is_asked_for_a_move(live: &Live, interface: &Interface, played: &Played) -> bool {
    let last_words = |exchange: &Exchange| prose::shapes(&exchange.lines).pop();
    let now = live.last();
    let mut earlier = (played.opening..live.at()).map(|index| live.exchange(index));
    interface.surely_asks_for_a_move(now)
        || interface.asks_for_a_move(now)
            && (played.turns.len() < 3
                || prose::has_words(now.prompt())
                || earlier.any(|asked| last_words(asked) == last_words(now)))
}

/// Types the bad entries, and stops at one that upsets the game.
fn type_mistakes(
    live: &mut Live,
    interface: &Interface,
    played: &mut Played,
    detour: &Detour,
) -> Result<Option<Finish>> {
    let (game, turn) = (played.end(), played.turns.len());
    for (in_a_row, (cell, lines)) in (1..).zip(&detour.entries) {
        let start = live.at();
        live.send_all(lines)?;
        let lines = lines[..live.at() - start].to_vec();
        played.bad_entries.push(BadEntry {
            lines,
            cell: *cell,
            turn,
            game,
            in_a_row,
            reply: live.at(),
        });
        played.last = live.at();
        // The unchanged board may be drawn first, before the other side takes the turn.
        let last_board = interface.boards(live.last()).pop();
        if let Some(board) = last_board.filter(|board| board.adds_to(Position::of(game))) {
            return Ok(Some(Finish::Upset(Some(board))));
        }
        match interface.sight(&live.last().lines, Position::of(game)) {
            // An empty one may be a key, shown to help.
            Sight::Other(board) if board.count() > 0 => {
                return Ok(Some(Finish::Upset(Some(board))));
            }
            _ if !live.last().waits() => return Ok(Some(Finish::Upset(None))),
            _ => {}
        }
    }
    Ok(None)
}

/// Finds out whether the program has seen that the game is over.
fn ending(
    live: &mut Live,
    interface: &Interface,
    played: &Played,
    at_the_end: AtTheEnd,
) -> Result<Finish> {
    let (asked, end) = (live.last().clone(), Position::of(played.end()));
    let (question, is_a_move_prompt) =
        (Question::read(&asked.lines), interface.asks_for_a_move(&asked));
    let wants_a_move = is_a_move_prompt && !is_another_question(live, interface, played);
    let by_the_prompt = if wants_a_move { Finish::GoesOn } else { Finish::Over };
    match at_the_end {
        _ if !asked.waits() => return Ok(Finish::Over),
        AtTheEnd::Restart if is_a_move_prompt => return Ok(Finish::Restarts),
        AtTheEnd::Restart | AtTheEnd::Look => return Ok(by_the_prompt),
        AtTheEnd::MoveAgain if !is_a_move_prompt && question.is_about_going_on() => {
            return Ok(Finish::Over);
        }
        AtTheEnd::MoveAgain => {}
    }
    // A new game may have begun with a move of the computer's, so a second cell is tried if need be.
    let mut cells = Cell::ALL.to_vec();
    cells.retain(|cell| !interface.unplayable_cells().contains(cell));
    let newest = interface.boards(&asked).pop().unwrap_or(end);
    cells.sort_by_key(|&cell| (newest.get(cell).is_some(), end.get(cell).is_some()));
    for cell in cells.into_iter().take(2) {
        live.send_all(&interface.lines(cell))?;
        let mut boards = interface.boards(live.last());
        boards.retain(|board| board.get(cell).is_some());
        let may_be_a_move =
            is_a_move_prompt || !question.is_about_going_on() && question.offers.len() < 2;
        if may_be_a_move && end.get(cell).is_none() && boards.iter().any(|board| board.adds_to(end))
        {
            return Ok(Finish::GoesOn);
        }
        if is_a_move_prompt && boards.iter().any(|board| board.count() <= 3) {
            return Ok(Finish::Restarts);
        }
        if interface.opponent == Opponent::Human || !is_a_move_prompt {
            break;
        }
    }
    Ok(by_the_prompt)
}

/// Whether what looks like a prompt for a move asks something else. A bare ">" or "Your choice:"
/// may serve for every question, so where the site does not tell, the lines above it count too.
fn is_another_question(live: &Live, interface: &Interface, played: &Played) -> bool {
    let asked = live.last();
    let is_a_question = |exchange: &Exchange| {
        Question::read(&exchange.lines).is_about_going_on()
            || exchange.lines.iter().rev().take(3).any(|line| line.contains('?'))
    };
    let earlier = played.turns.iter().rev().nth(1).map(|turn| live.exchange(turn.reply));
    let is_plain =
        Question::read(&asked.lines).topic == Topic::Move && prose::has_words(asked.prompt());
    !interface.surely_asks_for_a_move(asked)
        && !is_plain
        && is_a_question(asked)
        && !earlier.is_some_and(is_a_question)
}
