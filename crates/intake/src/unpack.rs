//! Copying a submission into a folder, with its archives opened and without clutter.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use tictactoe_common::files;
use tictactoe_common::refusal::{self, Refusal};

use crate::budget::Budget;
use crate::contents::portable;
use crate::file_type::FileType;
use crate::member::{self, NO_ROOM};
use crate::submission::{RECEIPT, Submission};
use crate::walk::{Found, walk};

/// A file of a submission that the grader cannot build.
#[derive(Debug)]
pub struct Unread {
    /// A clause that names the file and gives the reason.
    pub why: String,
    /// How likely it is to be the program.
    pub suspicion: Suspicion,
}

/// How likely a file is to be the program that the student meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    /// It is a document or data.
    None,
    /// It is a program, but tools leave such files too.
    Slight,
    /// It is source, a notebook or an archive.
    Strong,
}

impl Submission {
    /// Copies what its program may need into a new folder, and lists the files that cannot be
    /// built. The error is a [`Refusal`] if the submission is at fault.
    pub fn unpack(&self, folder: &Path) -> Result<Vec<Unread>> {
        let mut copier = Copier::to(folder)?;
        let mut unread = Vec::new();
        walk(self, |found| {
            if found.part.name == RECEIPT || found.part.is_from_an_earlier_attempt {
                return Ok(());
            }
            if !found.member.is_a_file() {
                return copier.make_folder(&found);
            }
            let failure = match found.file_type {
                FileType::Document | FileType::Archive => None,
                _ => copier.copy_file(&found)?.err(),
            };
            unread.extend(why_unread(found, failure));
            Ok(())
        })?;
        Ok(unread)
    }

    /// Copies all of it into a new or empty folder, for a person to read. Of a submission that
    /// cannot be graded, it copies what it can.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        self.copy_some(folder, |_| true)
    }

    /// Copies the files of [`Contents::program`](crate::Contents::program), for a person to read.
    pub fn copy_program_to(&self, folder: &Path) -> Result<()> {
        let program = self.contents()?.program.unwrap_or_default();
        self.copy_some(folder, |found| program.files.contains_key(&portable(&found.path)))
    }

    fn copy_some(&self, folder: &Path, is_wanted: impl Fn(&Found) -> bool) -> Result<()> {
        let mut copier = Copier::to(folder)?;
        let walked = walk(self, |found| {
            if !is_wanted(&found) {
                Ok(())
            } else if found.member.is_a_file() {
                copier.copy_file(&found).map(drop)
            } else {
                copier.make_folder(&found)
            }
        });
        refusal::catch(walked).map(drop)
    }
}

/// `failure` says why the file could not be copied.
fn why_unread(found: Found, failure: Option<Refusal>) -> Option<Unread> {
    let name = files::name(&found.path);
    let (why, suspicion) = match found.file_type {
        FileType::Source => (failure?.0, Suspicion::Strong),
        FileType::Archive => {
            let corrupt = format!("{name} is a corrupt archive, or none at all");
            (found.why_closed.unwrap_or(corrupt), Suspicion::Strong)
        }
        FileType::Notebook => {
            (format!("{name} is a notebook; save it as a .py file"), Suspicion::Strong)
        }
        FileType::OtherProgram => {
            (format!("{name} can be started only with --run"), Suspicion::Slight)
        }
        FileType::Document | FileType::Recording => {
            (format!("{name} is no program"), Suspicion::None)
        }
        FileType::Text | FileType::Unknown => (failure?.0, Suspicion::None),
    };
    Some(Unread { why, suspicion })
}

/// Writes files into a folder until the limits are reached.
struct Copier<'a> {
    folder: &'a Path,
    source: Budget,
    others: Budget,
}

impl<'a> Copier<'a> {
    fn to(folder: &'a Path) -> Result<Self> {
        fs::create_dir_all(folder).context(NO_ROOM)?;
        Ok(Self { folder, source: Budget::for_files(), others: Budget::for_files() })
    }

    /// A program may expect an empty folder to exist. One that cannot be made is left out.
    fn make_folder(&mut self, found: &Found) -> Result<()> {
        if self.others.spend(1, 0).is_ok() {
            let _ = refusal::catch(found.member.create_folder(&self.folder.join(&found.path)))?;
        }
        Ok(())
    }

    /// The inner error concerns this file alone. Too much source refuses the whole submission.
    fn copy_file(&mut self, found: &Found) -> Result<Result<(), Refusal>> {
        let file = found.member;
        if found.file_type == FileType::Source {
            self.source.spend(1, file.size)?;
        } else if self.others.spend(1, file.size).is_err() {
            return Ok(Err(Refusal(format!("{} is too large to copy", files::name(&found.path)))));
        }
        // Two names that differ only in case are one name on some file systems.
        let path = member::free_path(&self.folder.join(&found.path), Path::exists);
        let written =
            file.create_file(&path).and_then(|mut copy| file.copy(|chunk| copy.write_all(chunk)));
        let written = refusal::catch(written)?;
        if written.is_err() {
            // Half a source file would be blamed for not compiling.
            let _ = fs::remove_file(&path);
        }
        Ok(written)
    }
}
