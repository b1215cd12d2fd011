//! The start of a game, and the end of a run.

use tictactoe_core::{Cell, Game, Player};

use super::{Judge, Ruling};
use crate::Assignment;
use crate::check::Check;
use crate::referee::ask::{Ask, Wish};
use crate::referee::findings::{Fault, Kind};
use crate::referee::read::{Marks, Next, View};
use crate::referee::table::{Answered, Opening};

/// Errors that say what this machine lacks, and nothing about the program.
const MISSING_HERE: [&str; 6] = [
    "ModuleNotFoundError",
    "ImportError",
    "TclError",
    "HeadlessException",
    "PermissionError",
    "exit status: 12",
];

/// Why the questions led to no game, if they did not.
pub(in crate::referee) fn stall(opening: &Opening) -> Option<Fault> {
    if opening.has_begun {
        return None;
    }
    let next = &opening.view.next;
    let again = opening.find(|wish| wish == Wish::Again);
    let Some(last) = opening.answered.last() else {
        let is_ours = matches!(next, Next::Crashed(error) if MISSING_HERE.iter().any(|it| error.contains(it)));
        let message = format!("The program should start and ask a question, but it {next}.");
        let is_sure = !is_ours && (next.has_broken_down() || opening.view.lines.is_empty());
        return Some(Fault::new(Check::Runs, message).if_sure(is_sure));
    };
    let check = match (next, last.wish) {
        (Next::Crashed(_) | Next::Stuck(_), Wish::First(Player::Two)) => Check::ComputerMove,
        (Next::Ended, Wish::Start) => Check::Replay,
        _ if again.is_some() => Check::Replay,
        _ => Check::Runs,
    };
    let is_plain = last.offered || matches!(last.wish, Wish::Piece(_));
    let is_sure = match next {
        Next::Asks(ask) => *ask == Ask::Play && again.is_some_and(|again| again.offered),
        _ => is_plain && opening.was_understood(),
    };
    let message =
        format!("After \"{}\" a new game should start, but the program {next}.", last.text);
    Some(Fault::new(check, message).if_sure(is_sure))
}

/// What is wrong with the answer to "no", if anything.
pub(in crate::referee) fn farewell(quit: &Opening) -> Option<Fault> {
    let (next, first) = (&quit.view.next, quit.answered.first()?);
    let message = format!("After \"{}\" the program should end, but it {next}.", first.text);
    match next {
        Next::Ended => None,
        Next::Asks(ask) => {
            Some(Fault::new(Check::Replay, message).if_sure(first.offered && *ask != Ask::Unknown))
        }
        _ => Some(Fault::new(Check::Runs, message).if_sure(first.offered)),
    }
}

impl Judge {
    /// `previous` is how the last game of this run ended.
    pub fn opening(&mut self, opening: &Opening, previous: Option<Game>) -> Ruling {
        let (mut ruling, view) = (Ruling::default(), &opening.view);
        let choice = opening.find(|wish| matches!(wish, Wish::First(_)));
        if let Some(fault) = previous
            .and_then(|previous| self.leftovers(view, previous, choice))
            .or_else(|| stall(opening))
        {
            ruling.stop(fault);
            return ruling;
        }
        let shown = view.marks(&self.legend);
        if self.computer {
            let has_moved = self.announced(view).is_some()
                || shown.is_some_and(|it| it.0.contains(&Some(Player::Two)));
            let starter = if has_moved { Player::Two } else { Player::One };
            ruling.faults.extend(self.disobedience(opening, choice, starter, shown.is_some()));
            self.game = Game::new(starter);
            if has_moved {
                self.follow_the_computer("At the start", view, &mut ruling);
            }
        } else if let Some(starter) = self.side_asked(&view.question) {
            (self.game, self.knows_the_starter) = (Game::new(starter), true);
        }
        if !ruling.stops {
            ruling.faults.extend(self.board("Before the first move", view));
        }
        self.follow(view);
        ruling
    }

    /// Marks of the last game that are still on the board.
    fn leftovers(&self, view: &View, previous: Game, choice: Option<&Answered>) -> Option<Fault> {
        let (shown, announced) = (view.marks(&self.legend)?, self.announced(view));
        let human_starts = choice.is_some_and(|it| it.wish == Wish::First(Player::One));
        let may_be_a_move = |cell: Cell| match &announced {
            Some(cells) => cells.contains(&cell) || shown.count() == 1,
            None => shown.count() == 1 && !human_starts,
        };
        let is_old = |&cell: &Cell| {
            shown.get(cell).is_some() && shown.get(cell) == Marks::of(previous).get(cell)
        };
        let is_the_computers =
            |cell| self.computer && shown.get(cell) == Some(Player::Two) && may_be_a_move(cell);
        let message = || {
            let sketch = self.legend.sketch(shown);
            format!(
                "A new game should start on an empty board, but marks of the last one are still there: {sketch}."
            )
        };
        let mut old = Cell::ALL.into_iter().filter(is_old);
        old.any(|cell| !is_the_computers(cell))
            .then(|| Fault::new(Check::Replay, message()).of_kind(Kind::ReadFromBoard))
    }

    fn disobedience(
        &self,
        opening: &Opening,
        choice: Option<&Answered>,
        starter: Player,
        saw_a_board: bool,
    ) -> Option<Fault> {
        if self.legend.assignment != Assignment::Project3 {
            return None;
        }
        let Some(choice) = choice else {
            let message =
                "Before every game the program should ask who moves first, but it did not.";
            return Some(Fault::new(Check::FirstPlayer, message).if_sure(opening.was_understood()));
        };
        (choice.wish != Wish::First(starter)).then(|| {
            let (wanted, actual) = (self.name(starter.other()), self.name(starter));
            let message =
                format!("After \"{}\" {wanted} should move first, but {actual} did.", choice.text);
            let kind = if self.announced(&opening.view).is_some() {
                Kind::Plain
            } else {
                Kind::ReadFromBoard
            };
            Fault::new(Check::FirstPlayer, message)
                .of_kind(kind)
                .if_sure(choice.offered && (saw_a_board || kind == Kind::Plain))
        })
    }
}
