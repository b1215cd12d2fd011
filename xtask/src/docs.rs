//! `cargo xtask docs`. The typesetter is a package of its own, so that only this command builds it.

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};

/// A build that takes longer than this has more to do than check that it is up to date.
const QUICK_BUILD: Duration = Duration::from_secs(3);

/// Build the design write-up and the test plan from docs/
#[derive(clap::Args)]
pub struct Options {
    /// Where to put design.pdf, test-plan.pdf and test-plan.md [default: target/docs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    build()?;
    let out = options.out.clone().unwrap_or(crate::root().join("target/docs"));
    let status = cargo("run").arg("--").arg(crate::root()).arg(out).status()?;
    Ok(ExitCode::from(match status.code() {
        Some(0) => 0,
        Some(1) => 1,
        _ => 2,
    }))
}

fn build() -> Result<()> {
    let (building, done) = mpsc::channel::<()>();
    thread::spawn(move || {
        if done.recv_timeout(QUICK_BUILD) == Err(RecvTimeoutError::Timeout) {
            crate::note("Compiling the typesetter. The first time, this takes a few minutes.");
        }
    });
    let status =
        cargo("build").status().context("cannot run cargo; check that it is on the PATH")?;
    drop(building);
    ensure!(status.success(), "the typesetter does not build; fix the errors above");
    Ok(())
}

fn cargo(task: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command
        .args([task, "--quiet", "--package=tictactoe-typeset", "--manifest-path"])
        .arg(crate::root().join("Cargo.toml"));
    command
}
