//! One game within a run: the truth, beside what the program showed.
//!
//! `Player::One` is the side of the first move that was learned: against a computer, the human.

use std::rc::Rc;

use tictactoe_assignment::Check;
use tictactoe_core::{Cell, Game, Outcome, Player};

use super::position::Position;
use super::run::{Excerpt, Exchange, Run};

pub(crate) const SIDES: [Player; 2] = [Player::One, Player::Two];

/// A win for each side, and a tie. Counts and announcements are kept in this order.
pub(crate) const OUTCOMES: [Outcome; 3] =
    [Outcome::Win(Player::One), Outcome::Win(Player::Two), Outcome::Tie];

/// A game, with the run that it was played in.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub run: Rc<Run>,
    pub game: Played,
}

/// The numbers are those of exchanges in the run.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// Where the first move is asked for.
    pub opening: usize,
    /// The position then: empty, or with the computer's first move.
    pub start: Game,
    pub first: Player,
    /// Who began in a start that was given up before this one, since it dealt the marks otherwise.
    pub starter_of_another_deal: Option<Player>,
    pub turns: Vec<Turn>,
    pub bad_entries: Vec<BadEntry>,
    pub finish: Finish,
    /// The exchange that shows the finish.
    pub last: usize,
}

/// A move of the referee's, and the computer's answer to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub before: Game,
    pub cell: Cell,
    pub answer: Option<Cell>,
    pub after: Game,
    pub reply: usize,
    pub sight: Sight,
}

/// How a reply shows the position that it should.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Shown,
    /// The nearest board is this one.
    Other(Position),
    Absent,
    /// Against a computer, the marks are dealt otherwise than when they were learned.
    Swapped,
    /// There is a drawing, but not one that was learned.
    Unread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    /// The game is over, and the program left it.
    Over,
    /// The game is over, and the program began another without asking.
    Restarts,
    /// The game is over, but the program asks for a move.
    GoesOn,
    /// The human has won, but the computer still moves, which gives this board.
    MovesAfterTheEnd(Position),
    /// The program left a game that is not over.
    StopsEarly,
    /// The board shows another position, so there is no game to go on with.
    Strayed,
    /// The computer made no move.
    Unanswered,
    /// A bad entry stopped the program, or changed the board to this.
    Upset(Option<Position>),
    /// The referee could not follow the game, or had no move left to make.
    Left,
}

/// Something that a program must refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// A cell that the mover holds, or that the other side does.
    Taken {
        by_mover: bool,
    },
    /// This text in place of one part of a move.
    OffBoard {
        part: usize,
        text: String,
    },
    Garbled {
        part: usize,
        text: String,
    },
    /// This text in place of a whole move.
    Stray(String),
    /// The first part of a move alone.
    Half,
}

impl Mistake {
    /// The check that demands its refusal.
    pub fn check(&self) -> Check {
        match self {
            Self::Taken { .. } => Check::Occupied,
            Self::OffBoard { .. } => Check::OffBoard,
            Self::Garbled { .. } | Self::Stray(_) | Self::Half => Check::BadInput,
        }
    }
}

/// A mistake as it was typed.
#[derive(Clone, Debug)]
pub(crate) struct BadEntry {
    pub lines: Vec<String>,
    /// The cell whose move was spoiled to make it.
    pub cell: Cell,
    /// How many moves the referee had made before it.
    pub turn: usize,
    pub game: Game,
    /// 1 for the first of several in a row.
    pub in_a_row: usize,
    pub reply: usize,
}

impl Played {
    /// The true game after the last turn.
    pub fn end(&self) -> Game {
        self.turns.last().map_or(self.start, |turn| turn.after)
    }

    /// The outcome, if the program saw too that the game was over.
    pub fn outcome(&self) -> Option<Outcome> {
        if matches!(self.finish, Finish::Over | Finish::Restarts) {
            self.end().outcome()
        } else {
            None
        }
    }

    /// The side that has a line, whether or not the program saw it.
    pub fn winner(&self) -> Option<Player> {
        match self.end().outcome() {
            Some(Outcome::Win(side)) => Some(side),
            _ => None,
        }
    }

    /// Whether the game is over, and the program or its computer plays on.
    pub fn goes_on(&self) -> bool {
        matches!(self.finish, Finish::GoesOn | Finish::MovesAfterTheEnd(_))
    }

    /// Who moved first, if the board after the referee's first move bore that out.
    pub fn seen_starter(&self) -> Option<Player> {
        let is_known = self.first == Player::Two || self.turns.first()?.sight == Sight::Shown;
        is_known.then_some(self.first)
    }

    /// Whether the computer began, and no board that could be read showed its move.
    pub fn starts_unseen(&self) -> bool {
        self.turns
            .first()
            .is_some_and(|turn| turn.before != self.start && Position::of(turn.before).count() == 1)
    }

    pub fn marks(&self) -> usize {
        Position::of(self.end()).count()
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.turns.iter().map(|turn| turn.cell).collect()
    }

    /// Whether the computer's last move was never shown, and is known only from the rules.
    pub fn ends_unseen(&self) -> bool {
        self.turns.last().is_some_and(|turn| turn.answer.is_some() && turn.sight != Sight::Shown)
    }
}

impl Trial {
    /// The reply to the last move.
    pub fn ending(&self) -> &Exchange {
        &self.run.exchanges[self.game.turns.last().map_or(self.game.opening, |turn| turn.reply)]
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::until(&self.run, self.game.last)
    }

    /// Up to the first move, which shows who began.
    pub fn beginning(&self) -> Excerpt {
        let first = self.game.turns.first();
        Excerpt::until(&self.run, first.map_or(self.game.opening, |turn| turn.reply))
    }

    /// Whether the game ended as it should, with the program unharmed.
    pub fn is_sound(&self) -> bool {
        self.game.outcome().is_some() && !self.ending().state.is_broken()
    }
}
