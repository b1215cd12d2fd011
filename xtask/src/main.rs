//! The workspace's own commands: `cargo xtask grade` and `cargo xtask docs`.

mod docs;
mod grade;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use tictactoe_grader::{Interrupted, text};

/// Tools for the two tic-tac-toe assignments.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Grade(grade::Options),
    Docs(docs::Options),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Grade(options) => grade::run(&options),
        Task::Docs(options) => docs::run(&options),
    };
    result.unwrap_or_else(|error| {
        note(&format!("error: {error:#}"));
        ExitCode::from(if error.is::<Interrupted>() { 130 } else { 2 })
    })
}

/// Says something on standard error, where it does not mix with a report.
fn note(message: &str) {
    anstream::eprintln!("{}", text::printable(message));
}

/// The root of the workspace, whichever folder the command runs in.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
