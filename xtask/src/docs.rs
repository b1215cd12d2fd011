//! `cargo xtask docs`. The typesetter is a package of its own, so that only this command builds it.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const TYPESETTER: &str = "tictactoe-typeset";
/// A build that takes longer than this has more to do than check that it is up to date.
const QUICK_BUILD: Duration = Duration::from_secs(3);

/// Build the design write-up and the test plan from docs/
#[derive(clap::Args)]
pub struct Options {
    /// Where to put design.pdf, test-plan.pdf and test-plan.md [default: target/docs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options, root: &Path) -> Result<ExitCode> {
    let out = options.out.clone().unwrap_or(root.join("target/docs"));
    let status = Command::new(build(root)?).arg("--").arg(root).arg(out).status()?;
    Ok(ExitCode::from(match status.code() {
        Some(0) => 0,
        Some(1) => 1,
        _ => 2,
    }))
}

/// Builds the typesetter as `cargo test --workspace` does, so that the two share one build.
///
/// Cargo joins the features of every selected package, and of their dev-dependencies if any test
/// or example is asked for. With other features anywhere below it, Typst is compiled again.
/// `--examples` brings in the dev-dependencies' features and builds nothing, since there are none.
fn build(root: &Path) -> Result<PathBuf> {
    let (building, done) = mpsc::channel::<()>();
    thread::spawn(move || {
        if done.recv_timeout(QUICK_BUILD) == Err(RecvTimeoutError::Timeout) {
            eprintln!("Compiling the typesetter. The first time, this takes a few minutes.");
        }
    });
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--workspace", "--examples", "--bin", TYPESETTER])
        .args(["--quiet", "--message-format=json-render-diagnostics", "--manifest-path"])
        .arg(root.join("Cargo.toml"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo; check that it is on the PATH")?;
    drop(building);
    ensure!(output.status.success(), "the typesetter does not build; fix the errors above");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut built = messages.map_while(Result::ok).filter(|it| it["target"]["name"] == TYPESETTER);
    let path = built.find_map(|it| it["executable"].as_str().map(PathBuf::from));
    path.context("cargo built no typesetter")
}
