//! `cargo xtask`: the commands of a checkout. Each builds only what it needs.
//!
//! `grade` without an assignment replays the transcripts here. `docs` builds the typesetter, and
//! every other command builds the grader and hands over to it.

mod docs;
mod grader;
mod transcripts;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::error::ErrorKind;
use tictactoe_common::{exit, text};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Docs(docs::Options),
    Grade(transcripts::Options),
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {}", text::printable(&format!("{error:#}")));
        exit::of_error(&error)
    })
}

fn run() -> Result<ExitCode> {
    match Task::try_parse() {
        Ok(Task::Docs(options)) => docs::run(&options),
        Ok(Task::Grade(options)) => transcripts::run(&options),
        Err(error) if is_about_docs() || is_a_bad_value(&error) => error.exit(),
        Err(_) => grader::run(env::args_os().skip(1)),
    }
}

fn is_about_docs() -> bool {
    env::args_os().skip(1).find(|word| word != "help").is_some_and(|word| word == "docs")
}

/// The grader would refuse it in the same words, but only after it has been built.
fn is_a_bad_value(error: &clap::Error) -> bool {
    matches!(error.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation)
}
