//! The command line of `tictactoe-grader`, which `cargo xtask` hands over to.

mod grade;
mod kit;
mod play;
mod review;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::{Interrupted, text};

const INSTALLED: &str = "tictactoe-grader";
const IN_A_CHECKOUT: &str = "cargo xtask";

/// Grades first-year tic-tac-toe programs by playing them
#[derive(clap::Parser)]
#[command(name = INSTALLED, version)]
enum Command {
    Grade(grade::Options),
    Play(play::Options),
    Review(review::Options),
    Kit(kit::Options),
}

/// Runs the command that this process was started with.
///
/// `checkout` is the workspace that holds the two games and their transcripts. Without one, the
/// handouts' built-in sample runs set the wording.
pub fn main(checkout: Option<&Path>) -> ExitCode {
    let parser = if checkout.is_some() { as_xtask(Command::command()) } else { Command::command() };
    let command = Command::from_arg_matches(&parser.get_matches());
    let result = match command.unwrap_or_else(|error| error.exit()) {
        Command::Grade(mut options) => {
            options.checkout = checkout.map(Path::to_owned);
            grade::run(&options)
        }
        Command::Play(options) => play::run(options, checkout),
        Command::Review(options) => review::run(&options),
        Command::Kit(options) => kit::run(&options, checkout),
    };
    result.unwrap_or_else(|error| {
        note(&format!("error: {error:#}"));
        ExitCode::from(if error.is::<Interrupted>() { 130 } else { 2 })
    })
}

/// Help in the words that are typed in a checkout. It lists `docs`, which xtask runs itself.
fn as_xtask(parser: clap::Command) -> clap::Command {
    let reword = |command: clap::Command| match command.get_after_help().map(ToString::to_string) {
        Some(help) => command.after_help(help.replace(INSTALLED, IN_A_CHECKOUT)),
        None => command,
    };
    let docs = clap::Command::new("docs").about("Build the design write-up and the test plan");
    parser.bin_name(IN_A_CHECKOUT).mut_subcommands(reword).subcommand(docs)
}

/// Says something on standard error, where it does not mix with a report.
fn note(message: &str) {
    anstream::eprintln!("{}", text::printable(message));
}
