//! Keeping the folder of `--out` apart from the class, so that it adds and hides no student.

use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail};
use tictactoe_common::files;

use super::entry::Entry;

/// The names in a folder of results that could be taken for a student's work.
const OUTPUTS: [&str; 5] = ["record", "students", "unpacked", "kept", "feedback.zip"];

/// Where the results will be written.
pub(super) struct OutFolder {
    /// Its real path, though it may not exist yet.
    pub path: Option<PathBuf>,
}

impl OutFolder {
    pub fn at(path: Option<&Path>) -> Result<Self> {
        let absolute = path.map(path::absolute).transpose()?;
        Ok(Self { path: absolute.as_deref().map(resolve) })
    }

    /// Whether an entry is this folder, or a parent of it that holds nothing else.
    pub fn is_all_of(&self, entry: &Path) -> bool {
        let Some(out) = &self.path else { return false };
        let entry = resolve(entry);
        if !out.starts_with(&entry) {
            return false;
        }
        let Ok(inside) = files::entries(&entry) else { return false };
        if *out == entry {
            return holds_only_results(&entry) || !inside.into_iter().any(may_be_a_program);
        }
        !inside.is_empty() && inside.iter().all(|child| self.is_all_of(child))
    }

    /// Fails if writing here would touch the class or any of the students' `entries`.
    pub fn check(&self, class: &Path, entries: &[Entry]) -> Result<()> {
        let Some(out) = &self.path else { return Ok(()) };
        let place = if class == out || entries.iter().any(|entry| entry.path.parent() == Some(out))
        {
            "the class's own folder".to_owned()
        } else if let Some(entry) =
            entries.iter().find(|entry| out.starts_with(resolve(&entry.path)))
        {
            format!("in {}, which may be a student's work", entry.name)
        } else if OUTPUTS.iter().any(|output| class.starts_with(out.join(output))) {
            "a folder that the class would be overwritten in".to_owned()
        } else {
            return Ok(());
        };
        bail!("--out {} is {place}; give a new folder for the reports", out.display())
    }
}

/// A student may hand in their own results too, but then their program lies beside them.
pub(super) fn holds_only_results(folder: &Path) -> bool {
    let has = |name| folder.join(name).is_file();
    let has_results = has("record/lock") || (has("gradebook.csv") && has("results.json"));
    let is_work =
        |path: PathBuf| !OUTPUTS.contains(&files::name(&path).as_str()) && may_be_a_program(path);
    has_results && files::entries(folder).is_ok_and(|inside| !inside.into_iter().any(is_work))
}

fn may_be_a_program(path: PathBuf) -> bool {
    Entry::at(path).may_be_a_program
}

/// Follows the links in as much of an absolute path as exists.
fn resolve(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}
