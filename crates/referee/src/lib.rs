//! Judges a tic-tac-toe program by playing it.
//!
//! Give [`referee`] a [`Machine`], which is anything that can start the program and type at it, and
//! it returns a [`Verdict`] on each check that play can judge. It knows nothing of processes.
//!
//! ```
//! use std::time::Duration;
//! use tictactoe_assignment::{Assignment, Status};
//! use tictactoe_referee::{Machine, Reply, State, Terminal, Wording, referee};
//! use tictactoe_transcript::Transcript;
//!
//! /// A program that says hello and ends.
//! struct Hello;
//!
//! impl Machine for Hello {
//!     fn start(&self, _seed: u64, _warm: bool) -> anyhow::Result<Box<dyn Terminal + '_>> {
//!         Ok(Box::new(Hello))
//!     }
//!     fn restarts_warm(&self) -> bool {
//!         false
//!     }
//! }
//!
//! impl Terminal for Hello {
//!     fn type_line(&mut self, _line: &str) {}
//!     fn end_input(&mut self) {}
//!     fn reply(&mut self, _patience: Duration) -> anyhow::Result<Reply> {
//!         Ok(Reply { output: "Hello\n".into(), state: State::Ended, ..Reply::default() })
//!     }
//! }
//!
//! let assignment = Assignment::Assignment9;
//! let wording = Wording::new(assignment, &Transcript::in_use(None, None)?)?;
//! let verdicts = referee(&Hello, assignment, &wording, Duration::from_secs(5))?;
//! assert_eq!(verdicts[0].status, Status::Fail);
//! assert_eq!(
//!     verdicts[0].message.to_string(),
//!     "The program prints \"Hello\" and ends without reading anything."
//! );
//! # anyhow::Ok(())
//! ```
//!
//! # One verdict, from start to end
//!
//! Take a program that lets a player move into a taken cell.
//!
//! 1. **Play** (`explore`). `search` finds the answers that start a game, and `learn` finds how a
//!    move is typed and where the board is drawn. `refusals` then plays one game twice, the second
//!    time with a taken cell typed into it. All runs are kept as `Observations`.
//! 2. **Compare** (`checks`). `refusals` sees that the two games differ, and gives an `Experiment`
//!    that diverges. An experiment may also agree, or not have been tried.
//! 3. **Try to acquit** (`verdicts`). What the program's words mean may excuse the difference or
//!    cast doubt on it, and it must show again from a cold start. The shortest one left is the fault.
//! 4. **Say it** (`messages`). One table turns the fault into a sentence.
//!
//! `docs/referee.md` gives the reasons, and how often the referee is right.

mod checks;
mod evidence;
mod experiment;
mod explore;
mod interface;
mod messages;
mod observations;
mod prose;
mod record;
mod screen;
mod strategy;
mod terminal;
#[cfg(test)]
mod tests;
mod verdicts;

use std::time::Duration;

use anyhow::Result;
use tictactoe_assignment::{Assignment, Verdict};

use explore::{Driver, in_time};
pub use explore::{Play, Wording};
pub use record::{Crash, State};
pub use terminal::{Machine, Reply, Terminal};

/// A verdict on each check of the assignment that play can judge.
///
/// The program has `timeout` of its own time for each reply.
pub fn referee(
    program: &dyn Machine,
    assignment: Assignment,
    wording: &Wording,
    timeout: Duration,
) -> Result<Vec<Verdict>> {
    let judge = |warm| {
        let driver = Driver::new(program, timeout, warm);
        let explored = in_time(explore::explore(&driver, assignment, wording))?;
        verdicts::judge(&driver, assignment, wording, explored.as_ref())
    };
    let judged = judge(true)?;
    if judged.doubts_warm_starts {
        // Warm starts are not true to this program, so nothing that they showed counts.
        return Ok(judge(false)?.verdicts);
    }
    Ok(judged.verdicts)
}

/// A quick look at a program, to tell the game from the others in a submission.
pub fn plays(program: &dyn Machine, assignment: Assignment, timeout: Duration) -> Result<Play> {
    let driver = Driver::new(program, timeout, true);
    Ok(in_time(explore::plays(&driver, assignment))?.unwrap_or(Play::None))
}
