//! The workspace's own commands: `cargo xtask grade` and `cargo xtask docs`.

mod docs;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use tictactoe_grader::{cli, text};

/// Tools for the two tic-tac-toe assignments.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    #[command(flatten)]
    Grader(cli::Command),
    Docs(docs::Options),
}

fn main() -> ExitCode {
    match Task::parse() {
        Task::Grader(command) => command.run(root()),
        Task::Docs(options) => docs::run(&options).unwrap_or_else(|error| {
            note(&format!("error: {error:#}"));
            ExitCode::from(2)
        }),
    }
}

/// Says something on standard error, where it does not mix with a report.
fn note(message: &str) {
    eprintln!("{}", text::printable(message));
}

/// The root of the workspace, whichever folder the command runs in.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
