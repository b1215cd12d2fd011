//! A move on a free cell, which the program must accept.

use tictactoe_core::{Cell, Game};

use super::{Judge, Ruling};
use crate::check::Check;
use crate::referee::ask::{Ask, complains};
use crate::referee::findings::Fault;
use crate::referee::read::{Marks, Next, View, Words};

impl Judge {
    /// Judges the answer to a move on the free `cell`.
    pub fn after_move(&mut self, cell: Cell, view: &View) -> Ruling {
        let (mut ruling, after) = (Ruling::default(), format!("After {}", self.format.entry(cell)));
        if self.was_refused(view) {
            let says_taken =
                Words::new(&view.lines.join(" ")).has("taken|occupied|already|filled|used");
            let is_about_range = !says_taken || Marks::of(self.game).count() == 0;
            let message = format!(
                "{after}, a free cell of {}, the move should be made, but it was refused.",
                self.sketch()
            );
            ruling.refused = is_about_range.then_some(cell);
            ruling.stop(Fault::new(
                if is_about_range { Check::OffBoard } else { Check::Occupied },
                message,
            ));
            return self.hedge(ruling);
        }
        self.play(cell, view);
        if self.computer && self.game.outcome().is_none() {
            self.follow_the_computer(&after, view, &mut ruling);
        } else if self.computer
            && let Some(fault) = self.late_move(&after, view)
        {
            ruling.stop(fault);
        }
        if !ruling.stops {
            self.result(&after, view, &mut ruling);
        }
        if !ruling.stops || ruling.faults.iter().all(|fault| fault.check == Check::Replay) {
            ruling.faults.extend(self.board(&after, view));
        }
        self.follow(view);
        self.hedge(ruling)
    }

    fn play(&mut self, cell: Cell, view: &View) {
        let landed = view.marks(&self.legend).and_then(|shown| shown.get(cell));
        if let Some(starter) =
            landed.filter(|_| !self.computer && Marks::of(self.game).count() == 0)
        {
            self.game = Game::new(starter);
        }
        self.knows_the_starter = true;
        self.game.play(cell).expect("the referee plays only free cells");
        if let Some(&grid) = view.grids.last() {
            self.legend.adopt_second_piece(grid);
        }
    }

    fn was_refused(&self, view: &View) -> bool {
        let shown = view.marks(&self.legend);
        let is_unchanged = shown.is_none_or(|shown| shown == Marks::of(self.game));
        if !is_unchanged
            || !matches!(view.next, Next::Asks(Ask::Move | Ask::Unknown))
            || view.has_unread_drawing
        {
            return false;
        }
        let mover = Some(self.game.turn());
        let asks_the_same_side =
            self.side_asked(&self.question) == mover && self.side_asked(&view.question) == mover;
        if self.computer {
            return self.announced(view).is_none()
                && (!self.misdraws || self.news(view).into_iter().any(complains));
        }
        asks_the_same_side || self.news(view).into_iter().any(complains)
    }
}
