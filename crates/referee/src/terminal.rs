//! All that the referee needs of a program.

use std::time::Duration;

use anyhow::Result;

use super::record::State;
use tictactoe_common::site::Site;

/// A program that can be started again and again.
pub trait Machine {
    /// With the same seed and typed lines a program does the same, warm or not.
    fn start(&self, seed: u64, warm: bool) -> Result<Box<dyn Terminal + '_>>;

    /// Whether a warm start is anything other than a cold one.
    fn restarts_warm(&self) -> bool;
}

/// One run of a program. Dropping it ends the run.
pub trait Terminal {
    /// Types a line, and presses Enter.
    fn type_line(&mut self, line: &str);

    /// Closes the input, as Ctrl-D does.
    fn end_input(&mut self);

    /// Waits until the program wants a line or stops, for at most `patience` of its own time.
    fn reply(&mut self, patience: Duration) -> Result<Reply>;

    /// The reply to a move that has left no cell for the computer. One that is seen to roll dice for
    /// a cell all the same may be given up on after half of `patience`.
    fn reply_on_a_full_board(&mut self, patience: Duration) -> Result<Reply> {
        self.reply(patience)
    }
}

/// What a program did after a line was typed, or after it started.
#[derive(Debug, Default)]
pub struct Reply {
    /// As it was printed, escapes and all, but without the trace of a crash.
    pub output: String,
    /// The byte of `output` at which the text from each site begins, in order. A site is `None`
    /// where it is not known, as in every language but Python and Java.
    pub printed: Vec<(usize, Option<Site>)>,
    /// What it is doing now.
    pub state: State,
    /// Where it waits for a line, has crashed or hangs.
    pub site: Option<Site>,
    /// The program's own time.
    pub spent: Duration,
    /// Whether its waiting was guessed from silence.
    pub was_guessed: bool,
}
