//! The command line of `tictactoe-grader`, which `cargo xtask` hands over to.

mod grade;
mod kit;
mod merge;
mod play;
mod review;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use tictactoe_common::{exit, text};

const INSTALLED: &str = "tictactoe-grader";
/// `cargo xtask` puts the workspace's path in this variable. The transcripts there then set the
/// wording, in place of the built-in sample runs.
const CHECKOUT: &str = "TICTACTOE_CHECKOUT";
const IN_A_CHECKOUT: &str = "cargo xtask";

/// Grades first-year tic-tac-toe programs by playing them
#[derive(clap::Parser)]
#[command(name = INSTALLED, version)]
enum Command {
    Grade(grade::Options),
    Play(play::Options),
    Review(review::Options),
    Merge(merge::Options),
    Kit(kit::Options),
}

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    let checkout = env::var_os(CHECKOUT).map(PathBuf::from);
    let checkout = checkout.as_deref();
    let parser = if checkout.is_some() { as_xtask(Command::command()) } else { Command::command() };
    let command = Command::from_arg_matches(&parser.get_matches());
    let result = match command.unwrap_or_else(|error| error.exit()) {
        Command::Grade(mut options) => {
            options.checkout = checkout.map(Path::to_owned);
            grade::use_kit(&mut options);
            grade::run(&options)
        }
        Command::Play(options) => play::run(options, checkout),
        Command::Review(options) => review::run(&options),
        Command::Merge(options) => merge::run(&options),
        Command::Kit(options) => kit::run(&options, checkout),
    };
    exit::with(result)
}

/// Help in the words that are typed in a checkout. It lists the commands that xtask runs itself.
fn as_xtask(parser: clap::Command) -> clap::Command {
    let reword = |command: clap::Command| match command.get_after_help().map(ToString::to_string) {
        Some(help) => command.after_help(help.replace(INSTALLED, IN_A_CHECKOUT)),
        None => command,
    };
    let docs = clap::Command::new("docs").about("Build the design write-up and the test plan");
    let dist = clap::Command::new("dist").about("Build a zip with the grader in it, for students");
    parser.bin_name(IN_A_CHECKOUT).mut_subcommands(reword).subcommands([docs, dist])
}

/// Says something on standard error, where it does not mix with a report.
fn note(message: &str) {
    anstream::eprintln!("{}", text::printable(message));
}
