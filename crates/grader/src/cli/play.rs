//! `play`: a person plays a submission by hand.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use crate::Grader;
use crate::examine::Examiner;
use tictactoe_assignment::Assignment;
use tictactoe_intake::Submission;
use tictactoe_referee::Wording;
use tictactoe_transcript::Transcript;

/// How long each of several programs in a submission gets to show that it is the game.
const TIMEOUT: Duration = Duration::from_secs(5);

/// Play a submission by hand, contained as in grading
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tictactoe-grader play project3 TicTacToe.java
  tictactoe-grader play assignment9 submission.zip

Ctrl-C stops the program. Exit codes: 0 it ended well, 1 it ended with an error, 2 it could not be \
started.")]
pub struct Options {
    /// project3 or assignment9
    assignment: Assignment,

    /// One submission: a source file, a folder or a zip
    path: PathBuf,

    /// Start the program with this shell command, in a copy of its folder
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
}

pub fn run(options: Options, checkout: Option<&Path>) -> Result<ExitCode> {
    ctrlc::set_handler(tictactoe_common::interrupt::interrupt)?;
    let Options { assignment, path, run: command } = options;
    let submission = Submission::at(&path)?;
    let wording = Wording::new(assignment, &Transcript::in_use(None, checkout)?)?;
    let examiner =
        Examiner { assignment, wording, timeout: TIMEOUT, command, longest_function: 15 };
    if let Some(shortfall) = Grader::shortfall() {
        super::note(&format!("warning: {shortfall}"));
    }
    let status = examiner.with_program(&submission, |program, file| {
        super::note(&format!("Playing {}. Ctrl-C stops it.", file.unwrap_or(&submission.name)));
        program.attach()
    })?;
    if !status.success() {
        super::note(&format!("The program ended with an error ({status})."));
    }
    Ok(tictactoe_common::exit::of_result(status.success()))
}
