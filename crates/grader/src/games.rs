//! Building the reference games.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::Assignment;

/// Up-to-date binaries of both reference games.
#[derive(Debug)]
pub struct Games([PathBuf; 2]);

impl Games {
    /// Builds the games of the workspace at `root`. Cargo says where they are, so no guess about
    /// the target folder can find a stale binary.
    pub fn build(root: &Path) -> Result<Self> {
        let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["build", "--quiet", "--message-format=json-render-diagnostics"])
            .arg("--manifest-path")
            .arg(root.join("Cargo.toml"))
            .args(Assignment::ALL.map(|assignment| format!("--package={}", assignment.game())))
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo to build the games; check that it is on the PATH")?;
        ensure!(output.status.success(), "the games do not build; fix the errors above");
        let messages: Vec<serde_json::Value> = serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .collect::<Result<_, _>>()?;
        let [project3, assignment9] = Assignment::ALL.map(|assignment| {
            let built = messages.iter().filter(|it| it["target"]["name"] == assignment.game());
            let path = built.filter_map(|it| it["executable"].as_str()).next_back();
            path.map(PathBuf::from).with_context(|| format!("cargo built no {}", assignment.game()))
        });
        Ok(Self([project3?, assignment9?]))
    }

    /// Where an assignment's game is.
    pub fn path(&self, assignment: Assignment) -> &Path {
        &self.0[assignment as usize]
    }
}
