//! Judging a program by playing it.
//!
//! Four parts do not depend on a running program and are tested alone: [`read`] makes out the
//! screen, [`ask`] understands prompts, [`steer`] chooses moves and [`judge`] says what is wrong.
//! A [`table`] drives the program, [`play`] takes it through one game, and each [`scenario`] plays
//! the games that a check needs.

mod ask;
mod findings;
mod judge;
mod play;
mod read;
mod scenario;
mod session;
mod steer;
mod table;
mod wording;

use std::time::Duration;

use anyhow::Result;

use crate::Assignment;
use crate::check::{Check, Verdict};
use crate::run::program::Program;
use session::Session;
use table::{OutOfTime, Table};
pub(crate) use wording::Wording;

/// A verdict on each behaviour check of the assignment.
pub(crate) fn referee(
    program: &Program,
    assignment: Assignment,
    wording: &Wording,
    timeout: Duration,
) -> Result<Vec<Verdict>> {
    let mut session = Session::new(Table::new(program, assignment, timeout), wording);
    let unfinished = match scenario::play_all(&mut session) {
        Ok(()) => {
            "The referee could not get far enough into a game to try this; see the other checks."
        }
        Err(error) if error.is::<OutOfTime>() => {
            "The program used up its time before the referee could finish trying this."
        }
        Err(error) => return Err(error),
    };
    let checks = Check::all(assignment).into_iter().filter(|check| !check.reads_source());
    Ok(checks.map(|check| session.findings.verdict(check, unfinished)).collect())
}
