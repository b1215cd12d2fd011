//! A whole class: splitting a download into submissions.

mod kind;
mod names;
mod roster;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::intake::submission::archive::{self, Allowance, Refused};
use crate::{Submission, files};
pub(crate) use kind::Kind;
pub(crate) use roster::Stray;
use roster::{Entry, Roster};

/// The submissions in a folder, or in a Canvas or Moodle download.
#[derive(Debug)]
pub struct Class {
    roster: Roster,
    /// Holds a download that came zipped.
    _unpacked: Option<TempDir>,
}

impl Class {
    /// Reads a folder or a zip. `reports` is where the results will go, and is no student.
    pub fn read(path: &Path, reports: Option<&Path>) -> Result<Self> {
        Self::read_as(None, path, reports)
    }

    /// Without a `kind`, the names decide.
    pub(crate) fn read_as(kind: Option<Kind>, path: &Path, reports: Option<&Path>) -> Result<Self> {
        let path = path
            .canonicalize()
            .with_context(|| format!("cannot find {}; check the path", path.display()))?;
        let unpacked = if path.is_dir() { None } else { Some(tempfile::tempdir()?) };
        let mut entries = match &unpacked {
            Some(folder) => unzip(&path, folder.path())
                .with_context(|| format!("cannot use {} as a class", path.display()))?,
            None => list(&unwrapped(&path, false)?)?,
        };
        let reports = reports.and_then(|folder| folder.canonicalize().ok());
        entries.retain(|entry| Some(&entry.path) != reports.as_ref());
        let mut roster = Roster::of(entries, kind);
        ensure!(
            !roster.submissions.is_empty(),
            "no submissions in {}; give a folder with an entry for each student, or a Canvas or Moodle download",
            path.display()
        );
        let private: Vec<PathBuf> =
            [path, std::env::temp_dir()].into_iter().chain(reports).collect();
        roster
            .submissions
            .iter_mut()
            .for_each(|submission| submission.private.clone_from(&private));
        Ok(Self { roster, _unpacked: unpacked })
    }

    /// How many students it has.
    pub fn size(&self) -> usize {
        self.roster.submissions.len()
    }

    pub(crate) fn submissions(&self) -> &[Submission] {
        &self.roster.submissions
    }

    pub(crate) fn kind(&self) -> Kind {
        self.roster.kind
    }

    /// The files that are in no submission. Those that look like a program come first.
    pub(crate) fn ignored(&self) -> &[Stray] {
        &self.roster.strays
    }

    /// Whether its ids are those of a Canvas gradebook, which an anonymous download's are not.
    pub(crate) fn is_from_canvas(&self) -> bool {
        self.roster.is_from_canvas
    }
}

fn list(folder: &Path) -> Result<Vec<Entry>> {
    Ok(files::entries(folder)?.into_iter().map(|path| Entry { path, problem: None }).collect())
}

/// Passes through a folder that only wraps the class. In a plain folder that could be the one
/// student, so it takes the names of a download inside.
fn unwrapped(folder: &Path, was_zipped: bool) -> Result<PathBuf> {
    let is_downloaded = |path: &PathBuf| names::parse(&files::name(path)).is_some();
    match &files::entries(folder)?[..] {
        [only]
            if only.is_dir()
                && !only.is_symlink()
                && !is_downloaded(only)
                && (was_zipped || files::entries(only)?.iter().any(is_downloaded)) =>
        {
            unwrapped(only, false)
        }
        _ => Ok(folder.to_owned()),
    }
}

fn unzip(path: &Path, into: &Path) -> Result<Vec<Entry>> {
    ensure!(archive::is_zip(path), "it is neither a folder nor a zip");
    let refused = archive::extract(archive::open(path)?, into, &mut Allowance::for_a_class())?;
    let folder = unwrapped(into, true)?;
    let mut entries = list(&folder)?;
    // A refused entry is the problem of the student that it belongs to, and of nobody else.
    for Refused { path, why } in refused {
        let path = into.join(path);
        let inside = path.strip_prefix(&folder).or(path.strip_prefix(into))?;
        let owner = folder.join(inside.iter().next().unwrap_or_default());
        let is_a_student = fs::exists(&owner)?
            || names::parse(&files::name(&owner)).is_some()
            || !why.contains("leaves the archive");
        entries.push(Entry {
            path: if is_a_student { owner } else { PathBuf::new() },
            problem: Some(why),
        });
    }
    Ok(entries)
}
