//! Taking a program through one game.

use anyhow::Result;
use tictactoe_core::{Cell, Game, Player};

use super::driver::{Driver, Live};
use super::follow::{self, Moved};
use super::pilot::Pilot;
use crate::dialect::Reading;
use crate::perceive::{Question, Topic, prose};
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

/// What to type before a move: bad entries, each of some lines, and then the rest of the move.
pub(super) struct Detour {
    pub entries: Vec<Vec<String>>,
    pub then: Vec<String>,
}

/// Gives the detour, if any, for the number of a turn, the game, and the move that is to be made.
pub(super) type Detours<'a> = &'a dyn Fn(usize, Game, Cell) -> Option<Detour>;

pub(super) fn from_the_start(
    driver: &Driver,
    reading: &Reading,
    seed: u64,
    pilot: Pilot,
) -> Result<Trial> {
    let mut seeds = (0..MOST_DEALS).map(|deal| seed + (deal << 32));
    loop {
        let mut live = driver.start(seeds.next().unwrap_or(seed), &reading.answers())?;
        let game = game(&mut live, reading, &pilot, AtTheEnd::MoveAgain)?;
        let is_swapped = game.turns.first().is_some_and(|turn| turn.sight == Sight::Swapped);
        if !is_swapped || seeds.size_hint().0 == 0 {
            return Ok(Trial { run: live.end(), game });
        }
    }
}

pub(super) fn game(
    live: &mut Live,
    reading: &Reading,
    pilot: &Pilot,
    at_the_end: AtTheEnd,
) -> Result<Played> {
    with_detours(live, reading, pilot, at_the_end, &|_, _, _| None)
}

pub(super) fn with_detours(
    live: &mut Live,
    reading: &Reading,
    pilot: &Pilot,
    at_the_end: AtTheEnd,
    detours: Detours,
) -> Result<Played> {
    let start = pilot.starter.map_or_else(|| follow::opening(reading, live.last()), Game::new);
    let first = if Position::of(start).count() == 0 { start.turn() } else { Player::Two };
    let (turns, bad_entries) = Default::default();
    let mut played = Played {
        opening: live.at(),
        start,
        first,
        turns,
        bad_entries,
        finish: Finish::Left,
        last: live.at(),
    };
    played.finish = loop {
        let before = played.end();
        if before.outcome().is_some() {
            break ending(live, reading, &mut played, at_the_end)?;
        }
        if !live.last().waits() {
            break Finish::StopsEarly;
        }
        let Some(cell) = pilot.choose(reading, played.first, before, played.turns.len()) else {
            break Finish::Left;
        };
        let (was_asked, detour) = (
            is_asked_for_a_move(live, reading, &played),
            detours(played.turns.len(), before, cell),
        );
        if let Some(upset) =
            detour.as_ref().map_or(Ok(None), |it| stray(live, reading, &mut played, it))?
        {
            break upset;
        }
        live.send_all(&detour.as_ref().map_or_else(|| reading.lines(cell), |it| it.then.clone()))?;
        let (turn, finish) = Moved {
            reading,
            before,
            cell,
            reply: live.last(),
            at: live.at(),
            knows_the_starter: pilot.starter.is_some(),
        }
        .follow();
        let is_anew = matches!(turn.sight, Sight::Other(board) if follow::is_fresh(board, turn.after) && board.get(cell).is_some());
        if turn.sight != Sight::Shown
            && detour.is_none()
            && !played.turns.is_empty()
            && (!was_asked || is_anew)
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

/// A bare ">" may serve for every question, so then the words above it must be those of earlier turns.
fn is_asked_for_a_move(live: &Live, reading: &Reading, played: &Played) -> bool {
    let last_words = |it: &Exchange| {
        it.lines.iter().rfind(|line| prose::has_words(line)).map(|line| prose::shape(line))
    };
    let mut earlier = (played.opening..live.at()).map(|at| live.exchange(at));
    reading.asks_for_a_move(live.last())
        && (played.turns.len() < 3
            || prose::has_words(live.last().prompt())
            || earlier.any(|it| last_words(it) == last_words(live.last())))
}

/// Types the bad entries, and stops at one that upsets the game.
fn stray(
    live: &mut Live,
    reading: &Reading,
    played: &mut Played,
    detour: &Detour,
) -> Result<Option<Finish>> {
    let game = played.end();
    for (in_a_row, lines) in (1..).zip(&detour.entries) {
        let start = live.at();
        live.send_all(lines)?;
        let lines = lines[..live.at() - start].to_vec();
        played.bad_entries.push(BadEntry { lines, game, in_a_row, reply: live.at() });
        played.last = live.at();
        match reading.sight(&live.last().lines, Position::of(game)) {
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

fn ending(
    live: &mut Live,
    reading: &Reading,
    played: &mut Played,
    at_the_end: AtTheEnd,
) -> Result<Finish> {
    let (asked, end) = (live.last(), Position::of(played.end()));
    let (question, is_a_move_prompt) =
        (Question::read(&asked.lines), reading.asks_for_a_move(asked));
    // A bare ">" or "Your choice:" may serve for every question, so the words above it count too.
    let is_a_question = |it: &Exchange| {
        Question::read(&it.lines).is_about_going_on()
            || it.lines.iter().rev().take(3).any(|line| line.contains('?'))
    };
    let earlier = played.turns.iter().rev().nth(1).map(|turn| live.exchange(turn.reply));
    let is_plain = question.topic == Topic::Move && prose::has_words(asked.prompt());
    let wants_a_move = is_a_move_prompt
        && (is_plain || !is_a_question(asked) || earlier.is_some_and(is_a_question));
    let by_the_prompt = if wants_a_move { Finish::GoesOn } else { Finish::Over };
    match at_the_end {
        _ if !asked.waits() => return Ok(Finish::Over),
        AtTheEnd::Restart => return Ok(Finish::Restarts),
        AtTheEnd::Look => return Ok(by_the_prompt),
        AtTheEnd::MoveAgain if !is_a_move_prompt && question.is_about_going_on() => {
            return Ok(Finish::Over);
        }
        AtTheEnd::MoveAgain => {}
    }
    let unplayable = reading.unplayable_cells();
    let cells =
        played.end().board().empty_cells().chain(Cell::ALL).find(|it| !unplayable.contains(it));
    let cell = cells.unwrap_or(Cell::ALL[0]);
    live.send_all(&reading.lines(cell))?;
    let mut boards = reading.layout.boards(&live.last().lines);
    boards.retain(|board| board.get(cell).is_some());
    let keeps_the_game =
        |board: &Position| board.differences(end).iter().all(|&it| end.get(it).is_none());
    if end.get(cell).is_none()
        && boards.iter().any(keeps_the_game)
        && (is_a_move_prompt || !question.is_about_going_on() && question.offers.len() < 2)
    {
        played.last = live.at();
        return Ok(Finish::GoesOn);
    }
    Ok(if is_a_move_prompt && boards.iter().any(|it| it.count() <= 3) {
        Finish::Restarts
    } else {
        by_the_prompt
    })
}
