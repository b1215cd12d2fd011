//! Keeping the folder of `--out` apart from the class, so that it adds and hides no student.

use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail};

use super::entry::Entry;
use tictactoe_common::files;

/// Only the grader writes this.
const RECORD: &str = "record/lock";
/// What a folder of reports holds that could be taken for work.
const OWN: [&str; 5] = ["record", "students", "unpacked", "kept", "feedback.zip"];

pub(super) struct Reports {
    /// Its real path, though it may not exist yet.
    pub folder: Option<PathBuf>,
}

impl Reports {
    pub fn at(folder: Option<&Path>) -> Result<Self> {
        Ok(Self { folder: folder.map(path::absolute).transpose()?.map(|it| resolve(&it)) })
    }

    /// Whether an entry is only the folder of reports, or the way to it.
    pub fn is_only(&self, entry: &Path) -> bool {
        let entry = resolve(entry);
        let Some(folder) = self.folder.as_ref().filter(|it| it.starts_with(&entry)) else {
            return false;
        };
        let Ok(inside) = files::entries(&entry) else { return false };
        if *folder == entry {
            return is_a_folder_of_reports(&entry)
                || !inside.into_iter().any(|it| Entry::at(it).may_be_work);
        }
        !inside.is_empty() && inside.iter().all(|it| self.is_only(it))
    }

    /// `entries` are what may be students' work.
    pub fn check(&self, class: &Path, entries: &[Entry]) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let holds = |entry: &&Entry| entry.path.parent() == Some(folder);
        let place = if class == folder || entries.iter().any(|it| holds(&it)) {
            "the class's own folder".to_owned()
        } else if let Some(entry) = entries.iter().find(|it| folder.starts_with(resolve(&it.path)))
        {
            format!("in {}, which may be a student's work", entry.name)
        } else if OWN.iter().any(|own| class.starts_with(folder.join(own))) {
            "a folder that the class would be overwritten in".to_owned()
        } else {
            return Ok(());
        };
        bail!("--out {} is {place}; give a new folder for the reports", folder.display())
    }
}

/// A student may hand in their own reports too, but then their work lies beside them.
pub(super) fn is_a_folder_of_reports(folder: &Path) -> bool {
    let has = |name| folder.join(name).is_file();
    let is_work =
        |path: PathBuf| !OWN.contains(&files::name(&path).as_str()) && Entry::at(path).may_be_work;
    (has(RECORD) || has("gradebook.csv") && has("results.json"))
        && files::entries(folder).is_ok_and(|inside| !inside.into_iter().any(is_work))
}

/// Follows the links in as much of an absolute path as exists.
fn resolve(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut real, part| {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        real.canonicalize().unwrap_or(real)
    })
}
