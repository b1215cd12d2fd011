//! The exit codes of every command. Scripts rely on them.

use std::process::ExitCode;

use crate::{Interrupted, text};

const ALL_PASSED: u8 = 0;
const FAILED_OR_OPEN: u8 = 1;
const COULD_NOT_FINISH: u8 = 2;
const INTERRUPTED: u8 = 130;

/// For a command that did its job: 0 if all passed, and 1 if something failed or needs a review.
pub fn of_result(all_passed: bool) -> ExitCode {
    ExitCode::from(if all_passed { ALL_PASSED } else { FAILED_OR_OPEN })
}

/// For a command that the user left with Ctrl-C, as it invited them to.
pub fn stopped() -> ExitCode {
    ExitCode::from(INTERRUPTED)
}

/// Ends a command. An error is printed, and gives 130 after Ctrl-C and otherwise 2.
pub fn with(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        eprintln!("error: {}", text::printable(&format!("{error:#}")));
        ExitCode::from(if error.is::<Interrupted>() { INTERRUPTED } else { COULD_NOT_FINISH })
    })
}
