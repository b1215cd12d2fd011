//! The command line, which `cargo xtask` hands over to.

mod grade;

use std::path::Path;
use std::process::ExitCode;

use crate::{Interrupted, text};

/// The grader's commands.
#[derive(clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    #[allow(missing_docs, reason = "its options hold the help text")]
    Grade(grade::Options),
}

impl Command {
    /// Runs the command. `checkout` is the workspace that holds the two games.
    pub fn run(self, checkout: &Path) -> ExitCode {
        let result = match self {
            Self::Grade(mut options) => {
                options.checkout = checkout.into();
                grade::run(&options)
            }
        };
        result.unwrap_or_else(|error| {
            note(&format!("error: {error:#}"));
            ExitCode::from(if error.is::<Interrupted>() { 130 } else { 2 })
        })
    }
}

/// Says something on standard error, where it does not mix with a report.
fn note(message: &str) {
    anstream::eprintln!("{}", text::printable(message));
}
