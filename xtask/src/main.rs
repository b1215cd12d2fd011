//! The workspace's own commands: `cargo xtask grade` and `cargo xtask docs`.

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
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Grade(options) => grade::run(&options),
    };
    result.unwrap_or_else(|error| {
        anstream::eprintln!("error: {}", text::printable(&format!("{error:#}")));
        ExitCode::from(if error.is::<Interrupted>() { 130 } else { 2 })
    })
}

/// The root of the workspace, whichever folder the command runs in.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
