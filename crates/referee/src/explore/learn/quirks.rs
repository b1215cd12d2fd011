//! Finding out what is wrong with a cell whose mark did not turn up in its place.

use anyhow::Result;
use tictactoe_core::{Cell, Player};

use super::keys::Keys;
use crate::explore::driver::Driver;
use crate::interface::{Interface, Opponent, Quirk, QuirkKind};
use crate::prose;
use crate::record::{Excerpt, Exchange, Position};

/// A computer may have spoiled a first move, so against one a cell gets this many more seeds.
const SEEDS: u64 = 4;

pub(super) fn find(driver: &Driver, interface: &Interface, keys: &Keys) -> Result<Vec<Quirk>> {
    let typed = |cell: Cell| [interface.answers(), interface.lines(cell)].concat();
    let Some(sound) = Cell::ALL.into_iter().find(|&cell| keys.works(cell)) else {
        return Ok(Vec::new());
    };
    let (usual, mut quirks) = (driver.run(&typed(sound))?, Vec::new());
    'cells: for cell in Cell::ALL {
        if keys.works(cell) && keys.drawn_at[cell.index()] == cell {
            continue;
        }
        let run = driver.run(&typed(cell))?;
        let boards = interface.boards(run.last());
        let marked = boards.iter().find(|board| !board.cells_of(Player::One).is_empty());
        let kind = match marked {
            Some(&board) if board.get(cell) != Some(Player::One) || keys.works(cell) => {
                QuirkKind::Misplaced(board)
            }
            Some(_) => continue,
            None if is_the_computers(interface, cell, run.last(), usual.last()) => continue,
            None if is_taken(interface, run.last(), usual.last()) => QuirkKind::Hidden,
            None => QuirkKind::Refused,
        };
        if interface.opponent == Opponent::Computer && !keys.works(cell) {
            for seed in 1..=SEEDS {
                let boards = interface.boards(driver.start(seed, &typed(cell))?.last());
                if boards.iter().any(|board| board.get(cell) == Some(Player::One)) {
                    continue 'cells;
                }
            }
        }
        quirks.push(Quirk { cell, kind, excerpt: Excerpt::whole(&run) });
    }
    Ok(quirks)
}

/// The cell in which a computer makes its first move is rightly refused.
fn is_the_computers(interface: &Interface, cell: Cell, reply: &Exchange, usual: &Exchange) -> bool {
    let has_opened_there =
        |board: &Position| board.get(cell) == Some(Player::Two) && board.count() % 2 == 1;
    interface.opponent == Opponent::Computer
        && (interface.boards(usual).iter().any(has_opened_there)
            || interface.boards(reply).iter().any(|board| board.get(cell).is_some()))
}

/// Whether a move is followed by the same words as one that works, and the turn passes.
fn is_taken(interface: &Interface, reply: &Exchange, usual: &Exchange) -> bool {
    let answers = |exchange: &Exchange| {
        interface.boards(exchange).into_iter().map(|board| board.cells_of(Player::Two).len()).max()
    };
    reply.waits()
        && prose::shapes(&reply.lines) == prose::shapes(&usual.lines)
        && reply.prompt() == usual.prompt()
        && answers(reply) == answers(usual)
}
