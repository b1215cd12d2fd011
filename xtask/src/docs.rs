//! `cargo xtask docs`. The typesetter is outside the workspace, so that only this command builds it.

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use xtask::{Programs, root};

const TYPESETTER: &str = "tictactoe-typeset";

/// Build the design write-up and the test plan from docs/
#[derive(clap::Args)]
pub struct Options {
    /// Where to put design.pdf, test-plan.pdf and test-plan.md [default: target/docs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let out = options.out.clone().unwrap_or(root().join("target/docs"));
    let programs = Programs::build(&root().join("xtask/typeset"), &[TYPESETTER])?;
    let mut typesetter = Command::new(programs.path(TYPESETTER)?);
    typesetter.arg("--").arg(root()).arg(out);
    tictactoe_process::os::hand_over(typesetter).context("cannot start the typesetter")
}
