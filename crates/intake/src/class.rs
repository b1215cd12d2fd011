//! Splitting a folder or a download into submissions.

mod entry;
mod extract;
mod listing;
mod names;
mod out_folder;
mod sections;
mod students;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub use self::entry::Stray;
use self::listing::Listing;
pub use self::names::Kind;
use self::out_folder::OutFolder;
pub use self::sections::personal_words;
use self::students::Students;
use crate::submission::Submission;

/// The submissions in a folder, or in a download from Canvas, Moodle, Blackboard or Brightspace.
#[derive(Debug)]
pub struct Class {
    students: Students,
    /// Holds the files of a download that came as an archive.
    _extracted: Option<TempDir>,
}

impl Class {
    /// Reads a folder or an archive, and tells its [`Kind`] from the names in it.
    ///
    /// `out` is the folder that the results will go to. It is not taken for a student, and it is an
    /// error if the results would be mixed with the students' work there.
    pub fn read(path: &Path, out: Option<&Path>) -> Result<Self> {
        Self::read_as(None, path, out)
    }

    /// Like [`Class::read`], but the caller may choose the kind.
    pub fn read_as(kind: Option<Kind>, path: &Path, out: Option<&Path>) -> Result<Self> {
        let path = path
            .canonicalize()
            .with_context(|| format!("cannot find {}; check the path", path.display()))?;
        let out = OutFolder::at(out)?;
        let (extracted, listing) = if path.is_dir() {
            (None, Listing::of(&path, false, &out)?)
        } else {
            let (folder, failures) = extract::extract(&path)
                .with_context(|| format!("cannot use {} as a class", path.display()))?;
            let mut listing = Listing::of(folder.path(), true, &out)?;
            listing.add_failures(failures, folder.path());
            (Some(folder), listing)
        };
        out.check(&path, &listing.entries)?;

        let mut private: Vec<PathBuf> = vec![path.clone(), std::env::temp_dir()];
        private.extend(out.path);
        let students = Students::of(listing, kind, private);
        ensure!(!students.submissions.is_empty(), "{}", no_submissions(&path, kind));
        Ok(Self { students, _extracted: extracted })
    }

    /// One submission for each student, sorted by name.
    pub fn submissions(&self) -> &[Submission] {
        &self.students.submissions
    }

    /// The submission that a file or folder belongs to.
    pub fn submission_at(&self, path: &Path) -> Option<&Submission> {
        let path = path.canonicalize().ok()?;
        let holds = |submission: &&Submission| {
            submission.parts.iter().any(|part| path.starts_with(&part.path))
        };
        self.submissions().iter().find(holds)
    }

    /// Whose way of naming files it was read in.
    pub fn kind(&self) -> Kind {
        self.students.kind
    }

    /// The files that are in no submission. Those that look like a program come first.
    pub fn ignored(&self) -> &[Stray] {
        &self.students.strays
    }

    /// Whether its ids are those of a Canvas gradebook. An anonymous download's are not.
    pub fn is_from_canvas(&self) -> bool {
        self.students.kind == Kind::Canvas && !self.students.is_anonymous
    }

    /// In a plain folder, a document such as `kim.pdf` is ignored unless a program has its name.
    /// This makes a submission of each such document that `is_a_student` recognises by that name.
    pub fn adopt_documents(&mut self, is_a_student: impl Fn(&str) -> bool) {
        self.students.adopt_documents(is_a_student);
    }
}

fn no_submissions(path: &Path, kind: Option<Kind>) -> String {
    let remedy = match kind {
        Some(kind) => format!("no name in it fits {kind}, so try without --kind"),
        None => "give a folder with an entry for each student, or the course's download".into(),
    };
    format!("no submissions in {}; {remedy}", path.display())
}
