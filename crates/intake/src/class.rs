//! A whole class: splitting a download into submissions.

mod entry;
mod extract;
mod gather;
mod kind;
mod listing;
mod names;
mod reports;
mod roster;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::submission::Submission;

pub use entry::Stray;
pub use kind::Kind;
use listing::Listing;
use reports::Reports;
use roster::Roster;

/// The submissions in a folder, or in a download from Canvas, Moodle, Blackboard or Brightspace.
#[derive(Debug)]
pub struct Class {
    roster: Roster,
    /// Holds a download that came zipped.
    _unpacked: Option<TempDir>,
}

impl Class {
    /// Reads a folder or a zip. `reports` is where the results will go, and is no student. It is
    /// an error if they would be mixed with the students' work there.
    pub fn read(path: &Path, reports: Option<&Path>) -> Result<Self> {
        Self::read_as(None, path, reports)
    }

    /// Without a `kind`, the names decide.
    pub fn read_as(kind: Option<Kind>, path: &Path, reports: Option<&Path>) -> Result<Self> {
        let path = path
            .canonicalize()
            .with_context(|| format!("cannot find {}; check the path", path.display()))?;
        let reports = Reports::at(reports)?;
        let (unpacked, listing) = if path.is_dir() {
            (None, Listing::of(&path, false, &reports)?)
        } else {
            let (folder, problems) = extract::extract(&path)
                .with_context(|| format!("cannot use {} as a class", path.display()))?;
            let listing = Listing::of(folder.path(), true, &reports)?.with(problems, folder.path());
            (Some(folder), listing)
        };
        reports.check(&path, &listing.entries)?;
        let mut roster = Roster::of(listing.entries, listing.strays, kind);
        ensure!(!roster.submissions.is_empty(), "{}", nobody_in(&path, kind));
        let private: Vec<PathBuf> =
            [path, std::env::temp_dir()].into_iter().chain(reports.folder).collect();
        roster.submissions.iter_mut().for_each(|it| it.private.clone_from(&private));
        Ok(Self { roster, _unpacked: unpacked })
    }

    /// How many students it has.
    pub fn size(&self) -> usize {
        self.roster.submissions.len()
    }

    pub fn submissions(&self) -> &[Submission] {
        &self.roster.submissions
    }

    pub fn kind(&self) -> Kind {
        self.roster.kind
    }

    /// The files that are in no submission. Those that look like a program come first.
    pub fn ignored(&self) -> &[Stray] {
        &self.roster.strays
    }

    /// Whether its ids are those of a Canvas gradebook, which an anonymous download's are not.
    pub fn is_from_canvas(&self) -> bool {
        self.roster.kind == Kind::Canvas && !self.roster.is_anonymous
    }
}

fn nobody_in(path: &Path, kind: Option<Kind>) -> String {
    let remedy = match kind {
        Some(kind) => format!("no name in it fits {kind}, so try without --kind"),
        None => "give a folder with an entry for each student, or the course's download".into(),
    };
    format!("no submissions in {}; {remedy}", path.display())
}
