//! The games that each check needs, in an order that lets later ones steer round known faults.

mod computer;
mod endings;
mod entries;
mod learn;
mod one_player;
mod pieces;
mod replay;
mod tally;

use anyhow::Result;

use super::session::Session;
use crate::Assignment;
use crate::check::Check;
#[cfg(test)]
pub(super) use endings::GAMES_PER_GOAL;

pub(super) fn play_all(session: &mut Session) -> Result<()> {
    if !learn::learn(session)? {
        return Ok(());
    }
    let is_project3 = session.assignment() == Assignment::Project3;
    if is_project3 {
        computer::choose_who_starts(session)?;
        computer::sample_moves(session)?;
    }
    endings::reach_every_ending(session)?;
    entries::type_bad_entries(session)?;
    replay::say_yes_and_no(session)?;
    if !is_project3 {
        tally::count_games(session)?;
    }
    if !session.endings.is_empty() {
        session.findings.confirm(Check::Board);
        session.findings.confirm(Check::Dialogue);
    }
    if !is_project3 {
        pieces::choose_pieces(session)?;
        one_player::play_the_computer(session)?;
    }
    Ok(())
}
