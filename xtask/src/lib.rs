//! Asks cargo for up-to-date programs of this checkout. The tests and the documents use it too.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tictactoe_assignment::Assignment;

/// The name of the grader's package and program.
pub const GRADER: &str = "tictactoe-grader";

/// A build that takes longer than this has more to do than check that it is up to date.
const QUICK_BUILD: Duration = Duration::from_secs(3);

/// The root of the workspace, whichever folder the command runs in.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// Programs that cargo has just built. Cargo says where each is, so none can be stale.
#[derive(Debug)]
pub struct Programs(BTreeMap<String, PathBuf>);

impl Programs {
    /// Builds both games.
    pub fn games() -> Result<Self> {
        Self::build(root(), &Assignment::ALL.map(Assignment::game))
    }

    /// Builds the named programs of the workspace in `folder`.
    ///
    /// Cargo compiles a library again for each set of features. `--workspace --examples` selects
    /// the same features as `cargo test --workspace`, so that the two share one build.
    pub fn build(folder: &Path, names: &[impl AsRef<str>]) -> Result<Self> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let mut cargo = cargo_build(folder);
        cargo.args(["--workspace", "--examples"]);
        cargo.args(names.iter().map(|name| format!("--bin={name}")));
        Self::run(cargo, &names.join(" and "))
    }

    /// Builds a package's program optimised, and with the C library linked in where the system
    /// allows that, so that it also starts on an older Linux or on a bare Windows.
    pub fn for_release(package: &str) -> Result<Self> {
        let mut cargo = cargo_build(root());
        cargo.args(["--release", "--locked", "--package", package]);
        // With a target named, the flag does not reach macros, which cannot be linked statically.
        cargo.args(["--target", "host-tuple"]).env("RUSTFLAGS", "-C target-feature=+crt-static");
        Self::run(cargo, package)
    }

    fn run(mut cargo: Command, list: &str) -> Result<Self> {
        let notice = format!("Compiling {list}. This is slow only the first time.");
        let (building, finished) = mpsc::channel::<()>();
        thread::spawn(move || {
            if finished.recv_timeout(QUICK_BUILD) == Err(RecvTimeoutError::Timeout) {
                eprintln!("{notice}");
            }
        });
        let output = cargo.stderr(Stdio::inherit()).output();
        drop(building);
        let output = output.context("cannot run cargo; check that it is on the PATH")?;
        ensure!(output.status.success(), "cannot build {list}; fix the errors above");

        let mut paths = BTreeMap::new();
        for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            let message = message?;
            if let Some(name) = message["target"]["name"].as_str()
                && let Some(path) = message["executable"].as_str()
            {
                paths.insert(name.to_owned(), PathBuf::from(path));
            }
        }
        Ok(Self(paths))
    }

    /// Where one of the programs is.
    pub fn path(&self, name: &str) -> Result<&Path> {
        self.0.get(name).map(PathBuf::as_path).with_context(|| format!("cargo built no {name}"))
    }
}

fn cargo_build(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--quiet", "--message-format=json-render-diagnostics"]);
    cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
    cargo
}
