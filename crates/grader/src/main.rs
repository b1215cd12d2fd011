//! The `tictactoe-grader` command.
//!
//! It joins the other crates: `intake` finds each student's submission, `program` builds it,
//! `referee` plays it, and `gradebook` keeps and shows the result.

mod cli;
mod examine;
mod pipeline;
mod review;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::main()
}
