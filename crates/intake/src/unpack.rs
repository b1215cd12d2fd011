//! Copying a submission into a folder, with its archives opened and without bulk.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::allowance::Allowance;
use super::archive::{self, Format};
use super::member::{self, Content, Member, NO_ROOM};
use super::role::Role;
use super::submission::Submission;
use tictactoe_common::refusal::{self, Refusal};
use tictactoe_common::{files, interrupt};

const DEEPEST_NESTING: usize = 4;
/// Zips that are used as they are.
const SEALED: [&str; 4] = ["jar", "pages", "key", "numbers"];
/// What every office document holds, which is a zip too.
const OFFICE_MARKS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

/// A file that is no source that the grader can build.
#[derive(Debug)]
pub struct Unread {
    /// A clause that names it.
    pub why: String,
    pub suspicion: Suspicion,
}

/// How likely a file is to be the program that the student meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    None,
    /// Tools leave such files too.
    Slight,
    Strong,
}

struct Unpacker {
    with_documents: bool,
    source: Allowance,
    others: Allowance,
    archives: Allowance,
    unread: Vec<Unread>,
}

impl Submission {
    /// Copies what its program may need into a new folder. It may end in a [`Refusal`].
    pub fn unpack(&self, folder: &Path) -> Result<Vec<Unread>> {
        Unpacker::run(self, folder, false)
    }

    /// Copies it for a person to read, documents and all, into a new or empty folder. Of a
    /// submission that is refused, it copies what it can.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        refusal::catch(Unpacker::run(self, folder, true)).map(drop)
    }
}

impl Unpacker {
    fn run(submission: &Submission, into: &Path, with_documents: bool) -> Result<Vec<Unread>> {
        fs::create_dir_all(into).context(NO_ROOM)?;
        let mut unpacker = Self {
            with_documents,
            source: Allowance::for_files(),
            others: Allowance::for_files(),
            archives: Allowance::for_archives(),
            unread: Vec::new(),
        };
        unpacker.copy_all(submission.members(with_documents)?, into, 0)?;
        submission.problem.clone().map_or(Ok(unpacker.unread), |why| Err(Refusal(why).into()))
    }

    fn copy_all(&mut self, mut members: Vec<Member>, into: &Path, depth: usize) -> Result<()> {
        members.sort_by_cached_key(|it| (Role::of(&it.path), it.path.iter().count(), it.size));
        let mut refused = None;
        for member in members {
            interrupt::check()?;
            let path = into.join(&member.path);
            match &member.content {
                Content::Refused(why) => refused = refused.or(Some(Refusal(why.clone()))),
                Content::Folder if self.others.take(1, 0).is_ok() => {
                    drop(refusal::catch(member.create(&path))?);
                }
                _ if member.is_a_file() => self.open_or_copy(&member, path, depth)?,
                _ => {}
            }
        }
        refused.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// An archive becomes a folder of the same name.
    fn open_or_copy(&mut self, file: &Member, path: PathBuf, depth: usize) -> Result<()> {
        let is_sealed = SEALED.contains(&files::extension(&path).as_str());
        let Some(format) = Format::of(&file.head()).filter(|_| !is_sealed) else {
            return self.copy(file, &path, Role::of(&path));
        };
        if depth >= DEEPEST_NESTING {
            let why = format!("its archives are nested more than {DEEPEST_NESTING} deep");
            return Err(Refusal(why).into());
        }
        let is_a_mark = |it: &Member| OFFICE_MARKS.iter().any(|mark| it.path == Path::new(mark));
        match refusal::catch(archive::list(file, format, &mut self.archives))? {
            Ok(members) if members.iter().any(is_a_mark) => self.copy(file, &path, Role::Document),
            Ok(members) => self.copy_all(members, &member::unused(&path), depth + 1),
            Err(Refusal(why)) => {
                self.unread.push(Unread { why, suspicion: Suspicion::Strong });
                self.write(file, &path, Role::Archive).map(drop)
            }
        }
    }

    fn copy(&mut self, file: &Member, path: &Path, role: Role) -> Result<()> {
        let name = files::name(path);
        let (why, suspicion) = match (role, self.write(file, path, role)?) {
            (Role::Source | Role::Archive, Err(Refusal(why))) => (why, Suspicion::Strong),
            (Role::Archive, Ok(())) => {
                (format!("{name} is a corrupt archive, or none at all"), Suspicion::Strong)
            }
            (Role::Notebook, _) => {
                (format!("{name} is a notebook; save it as a .py file"), Suspicion::Strong)
            }
            (Role::OtherProgram, _) => {
                (format!("{name} can be started only with --run"), Suspicion::Slight)
            }
            (Role::Document | Role::Recording, _) => {
                (format!("{name} is no program"), Suspicion::None)
            }
            (_, Err(Refusal(why))) => (why, Suspicion::None),
            (_, Ok(())) => return Ok(()),
        };
        self.unread.push(Unread { why, suspicion });
        Ok(())
    }

    /// Only source that does not fit refuses the submission. The inner refusal is of this file.
    fn write(&mut self, file: &Member, path: &Path, role: Role) -> Result<Result<(), Refusal>> {
        if !self.with_documents && matches!(role, Role::Document | Role::Archive) {
            return Ok(Ok(()));
        }
        if role == Role::Source {
            self.source.take(1, file.size)?;
        } else if self.others.take(1, file.size).is_err() {
            return Ok(Err(Refusal(format!("{} is too large to copy", files::name(path)))));
        }
        let path = member::unused(path);
        let written = file.create(&path).and_then(|copy| {
            copy.map_or(Ok(()), |mut copy| file.pour(|piece| copy.write_all(piece)))
        });
        // Half a source file would be blamed for not compiling.
        Ok(refusal::catch(written)?.inspect_err(|_| drop(fs::remove_file(&path))))
    }
}
