//! `cargo xtask`: builds the documents, and hands every other command over to the grader.

mod docs;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use tictactoe_grader::{cli, text};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Docs(docs::Options),
}

fn main() -> ExitCode {
    if env::args_os().skip(1).find(|word| word != "help").is_none_or(|word| word != "docs") {
        return cli::main(Some(root()));
    }
    let Task::Docs(options) = Task::parse();
    docs::run(&options, root()).unwrap_or_else(|error| {
        eprintln!("error: {}", text::printable(&format!("{error:#}")));
        ExitCode::from(2)
    })
}

/// The root of the workspace, whichever folder the command runs in.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
