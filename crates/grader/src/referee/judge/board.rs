//! The board: whether it is shown, and whether it shows the true position.

use tictactoe_core::Player;

use super::Judge;
use crate::check::Check;
use crate::referee::findings::{Fault, Kind};
use crate::referee::read::{Marks, View};

impl Judge {
    pub(super) fn board(&self, when: &str, view: &View) -> Option<Fault> {
        let wrong = self.last_board(view).filter(|&shown| shown != Marks::of(self.game));
        self.missing_board(when, view).or(wrong.map(|shown| self.misdrawn(when, shown)))
    }

    fn missing_board(&self, when: &str, view: &View) -> Option<Fault> {
        view.grids.is_empty().then(|| {
            let found = if view.has_unread_drawing {
                "the referee could not read the drawing"
            } else {
                "none was"
            };
            let message = format!("{when} the board should be shown, but {found}.");
            Fault::new(Check::Board, message).if_sure(!view.has_unread_drawing)
        })
    }

    fn misdrawn(&self, when: &str, shown: Marks) -> Fault {
        let message = format!(
            "{when} the board should show {}, but it shows {}.",
            self.sketch(),
            self.legend.sketch(shown)
        );
        // A board from just before the last move is late, but says nothing false about a cell.
        let truth = Marks::of(self.game);
        let lacks_the_reply = matches!(shown.differences(truth)[..], [cell]
            if shown.get(cell).is_none() && truth.get(cell) == Some(Player::Two));
        let is_late = Some(shown) == self.shown && self.game.outcome().is_some()
            || self.computer && lacks_the_reply;
        Fault::new(Check::Board, message).of_kind(if is_late {
            Kind::Plain
        } else {
            Kind::Misdrawn
        })
    }

    /// The last board of this game: a program may go straight on to print the next one's.
    pub(super) fn last_board(&self, view: &View) -> Option<Marks> {
        let boards = view.grids.iter().map(|&grid| self.legend.marks(grid));
        let is_this_games = |marks: &Marks| marks.count() > 1 || Marks::of(self.game).count() <= 2;
        boards.clone().rfind(is_this_games).or(boards.clone().next_back())
    }
}
