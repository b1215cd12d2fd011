//! The `dialogue` check: comparing what a program says with the expected transcripts.
//!
//! A student's computer moves at random, so no transcript fits a whole game. Instead, each answer
//! is compared with what the transcripts say at the same kind of moment.

mod expected;
mod speech;

use std::collections::HashMap;

use tictactoe_core::{Cell, Game, Outcome, Player};

use super::ask::{Ask, Format, Wish};
use super::findings::{Fault, Kind};
use super::read::{Legend, Next};
use super::table::Exchange;
use crate::Assignment;
use crate::check::Check;
use speech::Speech;

/// What an answer of the program is an answer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Moment {
    Start,
    Yes,
    No,
    First,
    Piece,
    /// The number of players, a question that the handout leaves optional.
    Players,
    /// An entry that changed nothing.
    Unmoved,
    /// A move. Between two people the outcome is as if Player 1 had made it, and `swapped` says
    /// whether it was really Player 2.
    Move {
        outcome: Option<Outcome>,
        replied: bool,
        swapped: bool,
    },
}

/// What the transcripts say at each moment, and how they type their moves.
#[derive(Debug)]
pub(crate) struct Wording {
    legend: Legend,
    expected: HashMap<Moment, Vec<Speech>>,
    /// Moves of the first transcript that has any: the lines typed since the last, and the cell.
    moves: Vec<(Vec<String>, Cell)>,
}

impl Moment {
    pub fn after(wish: Wish) -> Option<Self> {
        match wish {
            Wish::Start | Wish::Again => Some(Self::Yes),
            Wish::Quit => Some(Self::No),
            Wish::First(_) => Some(Self::First),
            Wish::Piece(_) => Some(Self::Piece),
            Wish::Players { .. } => Some(Self::Players),
            _ => None,
        }
    }

    pub fn of_move(game: Game, replied: bool, computer: bool) -> Self {
        Self::moved(game.outcome(), replied, !computer && game.turn() == Player::One)
    }

    fn moved(outcome: Option<Outcome>, replied: bool, swapped: bool) -> Self {
        let unswap = |outcome| {
            if swapped && outcome != Outcome::Tie { Outcome::Win(Player::One) } else { outcome }
        };
        Self::Move { outcome: outcome.map(unswap), replied, swapped }
    }

    /// The moment as if Player 1 had moved, and whether that swaps the players.
    fn unswapped(self) -> (Self, bool) {
        match self {
            Self::Move { outcome, replied, swapped } => {
                (Self::Move { outcome, replied, swapped: false }, swapped)
            }
            other => (other, false),
        }
    }
}

/// Each exchange whose wording counts. The question about players is as if never asked.
fn moments(exchanges: &[Exchange], start: usize) -> impl Iterator<Item = (usize, Moment)> {
    let asks_for_players = |at: usize| exchanges[at].next == Next::Asks(Ask::Players);
    (start..exchanges.len()).filter(move |&at| !asks_for_players(at)).filter_map(move |at| {
        let asked_at = (0..=at).rfind(|&it| exchanges[it].moment != Some(Moment::Players))?;
        Some((at, exchanges[asked_at].moment?))
    })
}

impl Wording {
    /// How the exchanges from `start` on differ, each with the length of the log that shows it.
    pub(super) fn differences(&self, exchanges: &[Exchange], start: usize) -> Vec<(usize, Fault)> {
        let difference = |(at, moment)| Some((at + 1, self.difference(&exchanges[at], moment)?));
        moments(exchanges, start).filter_map(difference).collect()
    }

    fn difference(&self, exchange: &Exchange, moment: Moment) -> Option<Fault> {
        let (moment, swapped) = moment.unswapped();
        let (expected, said) =
            (self.expected.get(&moment)?, Speech::of(&exchange.screen, moment, &self.legend));
        let expected: Vec<Speech> =
            expected.iter().map(|it| it.recast(self.legend.pieces, swapped)).collect();
        if expected.iter().any(|speech| speech.matches(&said)) {
            return None;
        }
        let closest = expected.iter().max_by_key(|speech| speech.agreement(&said))?;
        let kind = if expected.iter().any(|speech| speech.has_the_words_of(&said)) {
            Kind::Unless(Check::Board)
        } else if moment == Moment::No && self.legend.assignment == Assignment::Assignment9 {
            Kind::Unless(Check::Tally)
        } else {
            Kind::Plain
        };
        let when = exchange
            .typed
            .as_ref()
            .map_or("At the start".to_owned(), |typed| format!("After \"{typed}\""));
        Some(
            Fault::new(Check::Dialogue, format!("{when} {}.", closest.contrast(&said)))
                .of_kind(kind),
        )
    }

    /// How a program's way of taking a move, or its marks, differ from the transcripts'.
    pub(super) fn format_difference(&self, format: Format, legend: &Legend) -> Option<Fault> {
        let differs =
            |(typed, cell): &&(Vec<String>, Cell)| !typed.ends_with(&format.entry(*cell).lines);
        if let Some((typed, cell)) = self.moves.iter().find(differs) {
            let (row, column) = (
                ["top", "middle", "bottom"][cell.row()],
                ["left", "middle", "right"][cell.column()],
            );
            let (typed, entry) = (typed.last()?, format.entry(*cell));
            let message = format!(
                "The cell in the {row} row and {column} column should be typed as \"{typed}\", but the program needs {entry}."
            );
            return Some(Fault::new(
                if format.is_transposed() { Check::Board } else { Check::Dialogue },
                message,
            ));
        }
        let ([human, computer], usual) =
            (legend.pieces.map(|it| it.to_ascii_uppercase()), self.legend.pieces);
        (legend.assignment == Assignment::Project3 && [human, computer] != usual).then(|| {
            let message = format!(
                "The human should be O and the computer X, but they are {human} and {computer}."
            );
            Fault::new(Check::Dialogue, message)
        })
    }
}
