//! Working out from a reply what a move has done.

use tictactoe_core::{Cell, Game, Outcome, Player};

use super::words::Claim;
use crate::interface::{Interface, Opponent};
use crate::observations::Names;
use crate::record::{Exchange, Finish, Position, SIDES, Sight, Turn};

/// A move of the referee's, and the reply to it.
pub(super) struct Moved<'a> {
    pub interface: &'a Interface,
    pub before: Game,
    pub cell: Cell,
    pub reply: &'a Exchange,
    /// The number of that exchange.
    pub at: usize,
    pub knows_the_starter: bool,
}

/// The position at the first prompt for a move.
pub(super) fn opening(interface: &Interface, asked: &Exchange) -> Game {
    if interface.opponent == Opponent::Human {
        return Game::new(Player::One);
    }
    let boards = interface.layout.boards(&asked.lines);
    let opening_of = |board: Position| {
        let mut openings = Game::new(Player::Two).moves().map(|(_, game)| game);
        openings.find(|&game| Position::of(game) == board)
    };
    boards.into_iter().rev().find_map(opening_of).unwrap_or(Game::new(Player::One))
}

/// Whether the computer has begun with the mark that was the human's when the program was learned.
pub(super) fn opens_with_the_humans_mark(interface: &Interface, asked: &Exchange) -> bool {
    let is_it = |board: Position| board.count() == 1 && board.cells_of(Player::Two).is_empty();
    interface.opponent == Opponent::Computer && interface.boards(asked).pop().is_some_and(is_it)
}

/// Whether a board is that of a game that has only just begun, where the true one is well on.
pub(super) fn is_fresh(board: Position, truth: Game) -> bool {
    board.count() <= 2 && Position::of(truth).count() >= board.count() + 3
}

impl Moved<'_> {
    /// The turn, and the finish if the game cannot go on. A game that is over gives none.
    pub fn follow(&self) -> (Turn, Option<Finish>) {
        let (turn, finish) = match self.interface.opponent {
            Opponent::Human => self.between_people(),
            Opponent::Computer => self.against_the_computer(),
        };
        self.with_an_unasked_last_move(turn).map_or((turn, finish), |turn| (turn, None))
    }

    /// Some programs make the ninth move for the player, who has no choice left.
    fn with_an_unasked_last_move(&self, turn: Turn) -> Option<Turn> {
        let [(_, after)] = turn.after.moves().collect::<Vec<_>>()[..] else { return None };
        let is_shown =
            self.interface.layout.boards(&self.reply.lines).contains(&Position::of(after));
        (is_shown && !self.interface.asks_for_a_move(self.reply)).then_some(Turn {
            after,
            sight: Sight::Shown,
            ..turn
        })
    }

    fn turn(&self, before: Game, answer: Option<Cell>) -> Turn {
        let mut after = before;
        [self.cell].into_iter().chain(answer).for_each(|cell| _ = after.play(cell));
        let sight = self.interface.sight(&self.reply.lines, Position::of(after));
        Turn { before, cell: self.cell, answer, after, reply: self.at, sight }
    }

    fn is_the_first_move(&self) -> bool {
        Position::of(self.before).count() == 0
    }

    fn between_people(&self) -> (Turn, Option<Finish>) {
        let mut turn = self.turn(self.before, None);
        if self.is_the_first_move() && !self.knows_the_starter {
            let other = self.turn(Game::new(self.before.turn().other()), None);
            // One mark alone is easily found by a rough reading, so an exact one counts for more.
            let boards = self.interface.boards(self.reply);
            let merit = |turn: &Turn| {
                (boards.contains(&Position::of(turn.after)), turn.sight == Sight::Shown)
            };
            turn = if merit(&other) > merit(&turn) { other } else { turn };
        }
        let finish = match turn.sight {
            _ if turn.after.outcome().is_some() => None,
            _ if !self.reply.waits() => Some(Finish::StopsEarly),
            Sight::Other(board) if is_fresh(board, turn.after) => Some(Finish::StopsEarly),
            Sight::Other(_) => Some(Finish::Strayed),
            _ => None,
        };
        (turn, finish)
    }

    fn against_the_computer(&self) -> (Turn, Option<Finish>) {
        let boards = self.interface.layout.boards(&self.reply.lines);
        let alone = self.turn(self.before, None);
        let mine = Position::of(alone.after);
        if alone.after.outcome().is_some() {
            let is_answered = |board: &&Position| matches!(board.differences(mine)[..], [cell] if board.get(cell) == Some(Player::Two));
            return (alone, boards.iter().find(is_answered).copied().map(Finish::MovesAfterTheEnd));
        }
        if let Some(turn) = self.answered(&boards) {
            let has_stopped = turn.after.outcome().is_none() && !self.reply.waits();
            return (turn, has_stopped.then_some(Finish::StopsEarly));
        }
        let is_swapped = |board: &Position| {
            board.get(self.cell) == Some(Player::Two)
                && !board.cells_of(Player::One).is_empty()
                && board.cells_of(Player::Two).len() == 1
        };
        let has_other_marks = boards.iter().any(is_swapped)
            || self.interface.layout.has_a_strange_mark(&self.reply.lines);
        if self.is_the_first_move() && has_other_marks {
            return (Turn { sight: Sight::Swapped, ..alone }, Some(Finish::Left));
        }
        // A rough reading finds the answer, but cannot say in which cell it is.
        if alone
            .after
            .moves()
            .any(|(answer, _)| self.turn(self.before, Some(answer)).sight == Sight::Shown)
        {
            return (Turn { sight: Sight::Unread, ..alone }, Some(Finish::Left));
        }
        let is_silent = self.reply.waits() && self.reply.prompt().is_empty();
        if is_silent && !self.interface.asks_for_a_move(self.reply) {
            return (alone, Some(Finish::Unanswered));
        }
        let has_left = !self.interface.asks_for_a_move(self.reply)
            || boards.last().is_some_and(|&board| is_fresh(board, alone.after));
        let is_own = |board: &&Position| {
            **board != mine
                && **board != Position::of(self.before)
                && board.count() > 0
                && !is_fresh(**board, alone.after)
        };
        match (boards.iter().rfind(is_own), has_left) {
            // The computer had begun unseen, in the very cell that was typed.
            (Some(board), _)
                if self.is_the_first_move()
                    && board.cells_of(Player::Two) == [self.cell]
                    && board.count() == 1 =>
            {
                (alone, Some(Finish::Left))
            }
            (Some(&board), _) => {
                (Turn { sight: Sight::Other(board), ..alone }, Some(Finish::Strayed))
            }
            (None, true) if self.reply.state.is_broken() => (alone, Some(Finish::StopsEarly)),
            // The move may have been refused at another prompt, because the computer had begun there.
            (None, true)
                if self.is_the_first_move() && self.reply.waits() && !boards.contains(&mine) =>
            {
                (alone, Some(Finish::Left))
            }
            (None, true) => match self.last_move(alone.after) {
                Some(answer) => (self.turn(self.before, Some(answer)), None),
                None => (alone, Some(Finish::StopsEarly)),
            },
            (None, false) if boards.contains(&mine) => (alone, Some(Finish::Unanswered)),
            (None, false) => (alone, Some(Finish::Left)),
        }
    }

    /// The turn with the computer's answer, if a board shows one.
    fn answered(&self, boards: &[Position]) -> Option<Turn> {
        let mut befores = vec![self.before];
        if self.is_the_first_move() {
            // The computer may have begun without showing its move.
            befores.extend(Game::new(Player::Two).moves().map(|(_, game)| game));
        }
        boards.iter().rev().find_map(|&board| {
            befores.iter().find_map(|&before| {
                let (_, mine) = before.moves().find(|&(cell, _)| cell == self.cell)?;
                let (answer, _) = mine.moves().find(|&(_, after)| Position::of(after) == board)?;
                Some(self.turn(before, Some(answer)))
            })
        })
    }

    /// A move with which the computer could have ended the game, unless the program seems to give
    /// another result. Then it is likelier to have ended the game too early.
    fn last_move(&self, game: Game) -> Option<Cell> {
        let ending = |outcome| game.moves().find(|(_, after)| after.outcome() == Some(outcome));
        let marks = SIDES
            .map(|side| Vec::from_iter(self.interface.layout.mark(side).map(str::to_lowercase)));
        let claim = Claim::of(&self.reply.lines, &Names(marks), Opponent::Computer);
        let shows_no_answer = self.interface.boards(self.reply).contains(&Position::of(game));
        let found = match (&claim.winners[..], claim.is_a_tie && shows_no_answer) {
            ([Player::One], _) => None,
            ([], true) if game.moves().count() > 1 => None,
            _ => ending(Outcome::Win(Player::Two)).or(ending(Outcome::Tie)),
        };
        found.map(|(cell, _)| cell)
    }
}
