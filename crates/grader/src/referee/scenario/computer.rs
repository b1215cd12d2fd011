//! Project 3's `computer-move` and `first-player`.

use anyhow::Result;
use tictactoe_core::{Cell, Player};

use crate::check::Check;
use crate::referee::findings::Fault;
use crate::referee::play::Plan;
use crate::referee::session::Session;
use crate::referee::steer::{Computer, Goal};
use crate::referee::table::Seating;

/// Enough for every cell to be left free on its own for [`Computer::ENOUGH_TURNS`].
const MOST_GAMES: usize = 9 * Computer::ENOUGH_TURNS / 2;
const GAMES_TO_FORCE_A_CELL: usize = 15;
/// After this many games in a row are given up, more would show nothing.
const MOST_STOPS: usize = 12;

/// Plays until the computer has varied and taken every cell, or had every chance to. The human
/// starts, so that a computer that shuns a cell is never left with only that one.
pub(super) fn sample_moves(session: &mut Session) -> Result<()> {
    let mut stops = 0;
    for _ in 0..MOST_GAMES {
        let (untested, varies) = (session.computer.untested_cell(), session.computer.varies());
        if varies == Some(false) || varies.is_some() && untested.is_none() {
            return judge_sample(session);
        }
        let played =
            session.play(session.plan(untested.map_or(Goal::Finish, Goal::LeaveFree), 0))?;
        stops = if played.game.outcome().is_some() { 0 } else { stops + 1 };
        if stops == MOST_STOPS || played.stopped && session.findings.has_failed(Check::ComputerMove)
        {
            break;
        }
    }
    Ok(())
}

fn judge_sample(session: &mut Session) -> Result<()> {
    session.findings.confirm(Check::ComputerMove);
    let turns = Computer::ENOUGH_TURNS;
    let shunned =
        session.computer.shunned_cell().filter(|_| session.computer.varies() == Some(true));
    let message = match (shunned, session.table.habits.format) {
        (Some(cell), Some(format)) => {
            format!(
                "The computer should be able to choose any free cell, but it never took {}, which was free on {turns} of its turns.",
                format.entry(cell)
            )
        }
        _ if session.computer.varies() == Some(false) => {
            format!(
                "The computer should choose at random, but {turns} times it met a position again and made the same move as before."
            )
        }
        _ => return Ok(()),
    };
    session.report(Fault::new(Check::ComputerMove, message));
    shunned.map_or(Ok(()), |cell| force(session, cell))
}

/// Leaves the computer only the cell that it shuns. A hang there is shorter evidence.
fn force(session: &mut Session, cell: Cell) -> Result<()> {
    for salt in 0..GAMES_TO_FORCE_A_CELL {
        session.table.close();
        let played =
            session.play(starting(Player::Two, session.plan(Goal::LastFree(cell), salt)))?;
        if Goal::LastFree(cell).is_met(played.game) || session.computer.shunned_cell() != Some(cell)
        {
            break;
        }
    }
    Ok(())
}

/// Each choice after each choice.
pub(super) fn choose_who_starts(session: &mut Session) -> Result<()> {
    for first in [Player::Two, Player::One, Player::One, Player::Two, Player::Two] {
        session.play(starting(first, session.plan(Goal::Win(first), 0)))?;
    }
    session.findings.confirm(Check::FirstPlayer);
    Ok(())
}

pub(super) fn starting(first: Player, plan: Plan) -> Plan {
    Plan { seating: Seating { first, ..plan.seating }, ..plan }
}
