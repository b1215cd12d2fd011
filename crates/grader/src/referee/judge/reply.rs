//! The computer's reply: which move it made, and whether that was legal.

use tictactoe_core::{Cell, Outcome, Player};

use super::{Judge, Ruling};
use crate::Assignment;
use crate::check::Check;
use crate::referee::ask::Ask;
use crate::referee::findings::{Fault, Kind};
use crate::referee::read::{Marks, Next, View, announced_move};

impl Judge {
    /// The cells that the computer's words may mean; none if it names one off the board.
    pub(super) fn announced(&self, view: &View) -> Option<Vec<Cell>> {
        let (_, numbers) = announced_move(&view.lines(), &self.legend)?;
        self.format.announced(&numbers)
    }

    /// Finds the computer's move in the board and in its words, and plays it.
    pub(super) fn follow_the_computer(&mut self, after: &str, view: &View, ruling: &mut Ruling) {
        let (before, shown, said) = (self.game, self.last_board(view), self.announced(view));
        let drawn =
            before.moves().find(|&(_, next)| Some(Marks::of(next)) == shown).map(|(cell, _)| cell);
        let spoken =
            said.iter().flatten().copied().find(|&cell| before.board().get(cell).is_none());
        let fault = |problem: String| {
            let message = format!(
                "{after} the computer should make one move on a free cell of {}, but {problem}.",
                self.sketch()
            );
            Fault::new(Check::ComputerMove, message)
        };
        let cell = match (drawn, spoken) {
            (_, Some(cell)) if self.misdraws => cell,
            (Some(cell), _) => {
                // Assignment 9 takes any legal computer, whatever it says.
                if self.legend.assignment == Assignment::Project3
                    && said.is_some_and(|said| !said.contains(&cell))
                {
                    let problem = format!(
                        "it announced another cell than {}, where its mark appeared",
                        self.format.entry(cell)
                    );
                    ruling.faults.push(fault(problem).of_kind(Kind::ReadFromBoard));
                    self.rests_on_the_board = true;
                }
                cell
            }
            (None, spoken) => {
                let illegal = shown.and_then(|shown| self.illegal_reply(shown));
                match (illegal, spoken.or_else(|| self.implied_by_the_result(view))) {
                    (Some(problem), _) => {
                        return ruling.stop(fault(problem).of_kind(Kind::ReadFromBoard));
                    }
                    (None, Some(cell)) => cell,
                    (None, None) if said.is_some() => {
                        return ruling.stop(fault("it announced a cell that is not free".into()));
                    }
                    (None, None) => return self.without_a_reply(after, view, fault, ruling),
                }
            }
        };
        self.game.play(cell).expect("the cell was checked to be free");
        ruling.reply = Some((before, cell));
    }

    fn illegal_reply(&self, shown: Marks) -> Option<String> {
        let truth = Marks::of(self.game);
        let changed = shown.differences(truth);
        let all_its_own = changed.iter().all(|&cell| shown.get(cell) == Some(Player::Two));
        let what = match changed[..] {
            [cell] if truth.get(cell).is_some() => "it took the human's cell",
            [_, _, ..] => "it made more than one",
            _ => return None,
        };
        all_its_own.then(|| format!("{what}: the board shows {}", self.legend.sketch(shown)))
    }

    /// With no board and no announcement, the result may leave only one move.
    fn implied_by_the_result(&self, view: &View) -> Option<Cell> {
        let claim = self.claim(view);
        let claimed = match claim.winners[..] {
            [Player::Two] => Outcome::Win(Player::Two),
            [] if claim.tie && view.grids.is_empty() => Outcome::Tie,
            _ => return None,
        };
        let mut fitting = self.game.moves().filter(|(_, next)| next.outcome() == Some(claimed));
        fitting.next().filter(|_| fitting.next().is_none()).map(|(cell, _)| cell)
    }

    fn without_a_reply(
        &self,
        after: &str,
        view: &View,
        fault: impl Fn(String) -> Fault,
        ruling: &mut Ruling,
    ) {
        let (shown, claim) = (self.last_board(view), self.claim(view));
        let may_have_won = claim.winners == [Player::Two]
            && self.game.moves().any(|(_, next)| next.outcome().is_some());
        let is_the_boards_fault = shown.map_or(!claim.is_any(), |it| it != Marks::of(self.game));
        if view.next.has_broken_down() && !claim.is_any() {
            ruling.stop(fault(format!("the program {}", view.next)));
        } else if may_have_won || is_the_boards_fault {
            let late = Fault::new(
                Check::Board,
                format!(
                    "{after} the board should be shown with the computer's last move, but it was not."
                ),
            );
            ruling.faults.push(self.board(after, view).unwrap_or(late));
            ruling.stops = true;
        } else if view.next == Next::Asks(Ask::Move) && !claim.is_any() {
            ruling.stop(fault("it made none".into()).of_kind(Kind::ReadFromBoard));
        }
    }

    /// A move by the computer after the human has ended the game.
    pub(super) fn late_move(&self, after: &str, view: &View) -> Option<Fault> {
        let truth = Marks::of(self.game);
        let is_drawn = self.last_board(view).is_some_and(|shown| shown.count() > truth.count());
        let is_announced = self.announced(view).is_some();
        let has_moved = is_announced || is_drawn && !self.misdraws;
        let fault = self.unfinished(after, "the computer moved again").filter(|_| has_moved)?;
        Some(if is_announced { fault } else { fault.of_kind(Kind::ReadFromBoard) })
    }
}
