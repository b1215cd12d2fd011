//! Judging a program by playing it. `docs/referee.md` explains how it thinks.
//!
//! [`explore`] plays through a [`terminal`] and makes a [`survey`]: a [`record`] of games, read in
//! the [`dialect`] that experiments confirmed. [`checks`] are pure functions of that survey.

mod checks;
mod dialect;
mod evidence;
mod explore;
mod perceive;
mod record;
mod strategy;
mod survey;
mod terminal;
#[cfg(test)]
mod tests;
mod verdicts;
mod wording;

use std::time::Duration;

use anyhow::Result;

use checks::Finding;
pub use explore::Play;
use explore::{Driver, in_time};
pub use record::{Crash, State};
pub use terminal::{Machine, Reply, Terminal};
use tictactoe_assignment::Assignment;
use tictactoe_assignment::{Check, Verdict};
use verdicts::Hindrance;
pub use wording::Wording;

/// A verdict on each behaviour check of the assignment.
pub fn referee(
    program: &dyn Machine,
    assignment: Assignment,
    wording: &Wording,
    timeout: Duration,
) -> Result<Vec<Verdict>> {
    judge(program, assignment, wording, timeout, true)
}

/// A glance at a program, to tell the game from the others in a submission.
pub fn plays(program: &dyn Machine, assignment: Assignment, timeout: Duration) -> Result<Play> {
    Ok(in_time(explore::plays(&Driver::new(program, timeout, true), assignment))?
        .unwrap_or(Play::None))
}

fn judge(
    machine: &dyn Machine,
    assignment: Assignment,
    wording: &Wording,
    timeout: Duration,
    warm: bool,
) -> Result<Vec<Verdict>> {
    let (driver, was_warm) = (Driver::new(machine, timeout, warm), warm && machine.restarts_warm());
    let mut findings: Vec<(Check, Finding)> =
        match in_time(explore::explore(&driver, assignment, wording))? {
            Some(explored) => checks::judge(assignment, wording, &explored),
            None => checks::played(assignment).map(|check| (check, Finding::Hidden)).collect(),
        };
    let cold =
        |excerpt: &_| verdicts::happens_again(&Driver::new(machine, timeout, false), excerpt);
    if verdicts::confirm(&mut findings, cold, was_warm)? && was_warm {
        // Warm starts are not true to this program, so nothing that they showed counts.
        return judge(machine, assignment, wording, timeout, false);
    }
    Ok(verdicts::of(
        &findings,
        &Hindrance { lacking: driver.lacking(), is_out_of_time: driver.share_spent() >= 1.0 },
    ))
}
