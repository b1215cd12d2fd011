//! `cargo xtask`: the commands of a checkout. Each builds only what it needs.
//!
//! `grade` without an assignment replays the transcripts here. `docs` and `dist` each build a
//! program of their own and hand over to it, and every other command is the grader's.

mod transcripts;

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Parser;
use clap::error::ErrorKind;
use tictactoe_common::exit;
use xtask::{GRADER, Programs, root};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the design write-up and the test plan from docs/
    Docs {
        /// Where to put design.pdf, test-plan.pdf and test-plan.md [default: target/docs]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Build a zip with the grader in it, for students who use this kind of system
    Dist {
        /// Where to put the zip [default: target/dist]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    Grade(transcripts::Options),
}

fn main() -> ExitCode {
    exit::with(run())
}

fn run() -> Result<ExitCode> {
    match Task::try_parse() {
        Ok(Task::Docs { out }) => {
            let mut documents = build("tictactoe-documents")?;
            documents.arg("--").arg(root()).arg(out.unwrap_or(root().join("target/docs")));
            hand_over(documents)
        }
        Ok(Task::Dist { out }) => {
            let mut dist = build("tictactoe-dist")?;
            dist.arg("--").arg(out.unwrap_or(root().join("target/dist")));
            hand_over(dist)
        }
        Ok(Task::Grade(options)) => transcripts::run(&options),
        Err(error) if is_about_docs_or_dist() || is_a_bad_value(&error) => error.exit(),
        Err(_) => {
            let mut grader = build(GRADER)?;
            grader.args(env::args_os().skip(1)).env("TICTACTOE_CHECKOUT", root());
            hand_over(grader)
        }
    }
}

/// Brings one of the workspace's programs up to date, and gives the command that runs it.
fn build(name: &str) -> Result<Command> {
    Ok(Command::new(Programs::build(root(), &[name])?.path(name)?))
}

fn hand_over(command: Command) -> Result<ExitCode> {
    let program = PathBuf::from(command.get_program());
    tictactoe_process::os::hand_over(command)
        .with_context(|| format!("cannot start {}", program.display()))
}

fn is_about_docs_or_dist() -> bool {
    let command = env::args_os().skip(1).find(|word| word != "help");
    command.is_some_and(|command| command == "docs" || command == "dist")
}

/// The grader would refuse it in the same words, but only after it has been built.
fn is_a_bad_value(error: &clap::Error) -> bool {
    matches!(error.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation)
}
