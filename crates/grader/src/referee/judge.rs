//! Saying what is wrong with an answer, given the true game. Nothing here runs a program.

mod board;
mod legal_move;
mod opening;
mod refusal;
mod reply;
mod result;

use std::collections::HashSet;

use tictactoe_core::{Cell, Game, Player};

use super::ask::Format;
use super::findings::{Fault, Kind};
use super::read::{Claim, Legend, Marks, View};
pub(super) use opening::{farewell, stall};
pub(super) use refusal::BadEntry;

/// Follows one game.
pub(super) struct Judge {
    pub legend: Legend,
    pub game: Game,
    format: Format,
    computer: bool,
    /// Whether the program's boards are known to be wrong, so that its words count for more.
    pub misdraws: bool,
    /// Whether the program has said who starts. If not, the first mark does.
    pub knows_the_starter: bool,
    /// The lines that were printed while the game was on. They announce no result.
    chatter: HashSet<String>,
    /// The question that the program is waiting at, and the last board before it.
    question: Vec<String>,
    shown: Option<Marks>,
    /// Set when the computer's words and the board disagreed, and the board was believed.
    rests_on_the_board: bool,
}

/// What the judge makes of one answer.
#[derive(Debug, Default)]
pub(super) struct Ruling {
    pub faults: Vec<Fault>,
    /// Whether the game cannot be followed any further.
    pub stops: bool,
    /// The position in which the computer moved, and its move.
    pub reply: Option<(Game, Cell)>,
    /// A free cell that the program said is off the board.
    pub refused: Option<Cell>,
}

impl Ruling {
    fn stop(&mut self, fault: Fault) {
        self.faults.push(fault);
        self.stops = true;
    }
}

impl Judge {
    pub fn new(legend: Legend, format: Format, computer: bool) -> Self {
        Self {
            legend,
            game: Game::new(Player::One),
            format,
            computer,
            misdraws: false,
            knows_the_starter: computer,
            chatter: HashSet::new(),
            question: Vec::new(),
            shown: None,
            rests_on_the_board: false,
        }
    }

    /// Takes in an answer after which the game goes on.
    fn follow(&mut self, view: &View) {
        self.chatter.extend(view.lines.iter().cloned());
        self.question.clone_from(&view.question);
        self.shown = view.marks(&self.legend).or(self.shown);
    }

    /// Once the judge has had to choose between the board and the computer's words, what follows
    /// is only as good as the board.
    fn hedge(&self, mut ruling: Ruling) -> Ruling {
        let firm = ruling
            .faults
            .iter_mut()
            .filter(|fault| !matches!(fault.kind, Kind::Doubt | Kind::Misdrawn));
        firm.filter(|_| self.rests_on_the_board).for_each(|fault| fault.kind = Kind::ReadFromBoard);
        ruling
    }

    fn news<'a>(&self, view: &'a View) -> Vec<&'a str> {
        view.lines().into_iter().filter(|line| !self.chatter.contains(*line)).collect()
    }

    fn claim(&self, view: &View) -> Claim {
        let you = if self.computer { Player::One } else { self.game.turn().other() };
        Claim::read(&self.news(view), &self.legend, self.computer, you)
    }

    /// The side that a question is put to.
    fn side_asked(&self, question: &[String]) -> Option<Player> {
        question.iter().rev().take(2).find_map(|line| self.legend.first_side(line, false))
    }

    fn name(&self, player: Player) -> String {
        self.legend.name(player, self.computer)
    }

    fn sketch(&self) -> String {
        self.legend.sketch(Marks::of(self.game))
    }
}

#[cfg(test)]
mod tests;
