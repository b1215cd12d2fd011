//! Finding out what is wrong with a cell whose mark did not turn up in its place.

use anyhow::Result;
use tictactoe_core::{Cell, Player};

use super::keys::Keys;
use crate::dialect::{Opponent, Quirk, QuirkKind, Reading};
use crate::explore::driver::Driver;
use crate::perceive::prose;
use crate::record::{Excerpt, Exchange, Position};

pub(super) fn find(driver: &Driver, reading: &Reading, keys: &Keys) -> Result<Vec<Quirk>> {
    let after = |cell: Cell| driver.run(&[reading.answers(), reading.lines(cell)].concat());
    let Some(sound) = Cell::ALL.into_iter().find(|&cell| keys.works(cell)) else {
        return Ok(Vec::new());
    };
    let (usual, mut quirks) = (after(sound)?, Vec::new());
    for cell in
        Cell::ALL.into_iter().filter(|&it| !keys.works(it) || keys.drawn_at[it.index()] != it)
    {
        let run = after(cell)?;
        let boards = reading.layout.boards(&run.last().lines);
        let marked = boards.iter().find(|board| !board.cells_of(Player::One).is_empty());
        // The cell in which a computer makes its first move is rightly refused.
        let is_the_computers = reading.opponent == Opponent::Computer
            && reading.layout.boards(&usual.last().lines).iter().chain(&boards).any(|it| {
                it.get(cell) == Some(Player::Two) && it.count() % 2 == 1
                    || marked.is_none() && boards.contains(it) && it.get(cell).is_some()
            });
        let kind = match marked {
            Some(&board) if board.get(cell) != Some(Player::One) || keys.works(cell) => {
                QuirkKind::Misplaced(board)
            }
            Some(_) => continue,
            None if is_the_computers => continue,
            None if is_taken(reading, run.last(), usual.last()) => QuirkKind::Hidden,
            None => QuirkKind::Refused,
        };
        quirks.push(Quirk { cell, kind, excerpt: Excerpt::whole(&run) });
    }
    Ok(quirks)
}

/// Whether a move is followed by the same words as one that works, and the turn passes.
fn is_taken(reading: &Reading, reply: &Exchange, usual: &Exchange) -> bool {
    let most = |it: &Exchange| {
        reading
            .layout
            .boards(&it.lines)
            .into_iter()
            .map(|it: Position| it.cells_of(Player::Two).len())
            .max()
    };
    reply.waits()
        && prose::shapes(&reply.lines) == prose::shapes(&usual.lines)
        && reply.prompt() == usual.prompt()
        && most(reply) == most(usual)
}
