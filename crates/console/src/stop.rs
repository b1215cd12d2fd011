//! Why a run stops early, and what the shell is told.

use std::io::{self, Write};
use std::process::ExitCode;

use tictactoe_core::IllegalMove;

/// Why play cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// There is nothing more to read.
    #[error("the input ended")]
    EndOfInput,
    /// Reading or printing failed.
    #[error("cannot read or print: {0}; check where input and output are redirected")]
    Io(#[from] io::Error),
    /// The computer's script holds a move that cannot be played.
    #[error(
        "--computer-moves cannot be played: {0}; list cells that are empty when their turn comes"
    )]
    Script(#[from] IllegalMove),
}

/// Runs a dialogue in which the end of input is a normal way to finish.
///
/// - Parameters: `dialogue`, the questions and games to run.
/// - Preconditions: none.
/// - Postconditions: the dialogue has finished or stopped.
/// - Returns: nothing, or any reason for stopping other than the end of input.
/// - Steps: run the dialogue; count the end of input as success; pass on any other ending.
pub fn until_input_ends(dialogue: impl FnOnce() -> Result<(), Stop>) -> Result<(), Stop> {
    match dialogue() {
        Err(Stop::EndOfInput) => Ok(()),
        ending => ending,
    }
}

/// Reports how a run ended.
///
/// - Parameters: `ending`, the result of the run.
/// - Preconditions: none.
/// - Postconditions: a real error is on standard error; a closed pipe is not one.
/// - Returns: exit code 0, or 2 after a real error.
/// - Steps: succeed after a normal end or a closed pipe; otherwise print the error and fail.
pub fn exit_code(ending: Result<(), Stop>) -> ExitCode {
    match ending {
        Ok(()) | Err(Stop::EndOfInput) => ExitCode::SUCCESS,
        Err(Stop::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(stop) => {
            // `eprintln!` would panic if standard error is closed too.
            let _ = writeln!(io::stderr(), "error: {stop}");
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_input_is_forgiven() {
        assert!(until_input_ends(|| Err(Stop::EndOfInput)).is_ok());
        assert!(until_input_ends(|| Err(IllegalMove::GameOver.into())).is_err());
    }
}
