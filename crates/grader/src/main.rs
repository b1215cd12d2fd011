//! The `tictactoe-grader` command.
//!
//! It joins the other crates: `intake` finds each student's submission, `program` builds it,
//! `referee` plays it, and `gradebook` keeps and shows the result.

mod batch;
mod cli;
mod examine;
mod grader;
mod record;
mod review;

use std::process::ExitCode;

use grader::Grader;

fn main() -> ExitCode {
    cli::main()
}
