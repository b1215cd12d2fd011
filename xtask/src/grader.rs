//! Handing a command over to the grader.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use xtask::{Programs, root};

const GRADER: &str = "tictactoe-grader";

pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<ExitCode> {
    let programs = Programs::build(root(), &[GRADER])?;
    let mut grader = Command::new(programs.path(GRADER)?);
    grader.args(arguments).env("TICTACTOE_CHECKOUT", root());
    tictactoe_process::os::hand_over(grader).context("cannot start the grader")
}
