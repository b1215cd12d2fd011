//! What is known of one program: its way in, its moves, its cells, its announcements.

mod announcements;
mod reading;
mod totals;

use std::ops::Deref;

use tictactoe_core::Player;

use super::record::{Sight, Trial};
pub(super) use announcements::Announcements;
pub(super) use reading::{Opponent, Quirk, QuirkKind, Reading, Step};
pub(super) use totals::{Parting, Totals};

/// A [`Reading`] that a game has borne out. Nothing else can be the ground of a `fail`.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    reading: Reading,
    pub first_game: Trial,
}

impl Dialect {
    /// Confirmed if the game's entries each added the mark that the reading foretold. A faulty
    /// program may go wrong later on, so the first mark of each side is what must hold.
    pub fn confirm(mut reading: Reading, first_game: Trial) -> Option<Self> {
        let turns = &first_game.game.turns;
        let needed = if reading.opponent == Opponent::Human { 2 } else { 1 };
        let is_confirmed = turns.get(..needed)?.iter().all(|turn| turn.sight == Sight::Shown);
        for pair in turns.windows(2).filter(|pair| pair[1].sight == Sight::Shown) {
            reading.learn_move_prompt(&first_game.run.exchanges[pair[0].reply]);
        }
        is_confirmed.then_some(Self { reading, first_game })
    }

    /// Who moved first in that game.
    pub fn starter(&self) -> Player {
        self.first_game.game.first
    }
}

impl Deref for Dialect {
    type Target = Reading;

    fn deref(&self) -> &Reading {
        &self.reading
    }
}
