//! The ways to a program's input and output.

use std::time::Duration;
use std::{env, io};

/// How long a read pauses once the output is closed, when the program is about to end.
pub(super) const AFTER_THE_END: Duration = Duration::from_micros(200);

/// What a program's input and output are connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// A pseudo-terminal, or pipes where there is none.
    Terminal,
    /// Pipes, which are quicker than a terminal.
    Pipes,
    /// Only what every system has: pipes that block, and no view of the program.
    Portable,
}

/// Whether to do without `fork`, `/proc` and pseudo-terminals, as on Windows.
pub fn is_portable() -> bool {
    !cfg!(unix) || env::var_os("TICTACTOE_PORTABLE").is_some_and(|value| value == "1")
}

pub trait Wire: Send {
    /// Never blocks. The line has its newline.
    fn type_line(&mut self, line: &[u8]);

    fn end_input(&mut self);

    /// Waits up to `patience` for output, and tells whether any came.
    fn read(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool>;

    /// Whether the program is known to have taken all that was typed.
    fn is_drained(&self) -> bool {
        false
    }

    /// Whether some of the output of a program that has ended may still be on its way.
    fn is_behind(&self) -> bool {
        false
    }
}
