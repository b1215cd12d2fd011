//! Visiting each file of a submission, also those inside its archives.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use tictactoe_common::refusal::{self, Refusal};
use tictactoe_common::{files, interrupt};

use crate::archive::{self, Format};
use crate::budget::Budget;
use crate::file_type::FileType;
use crate::member::{self, Data, Member};
use crate::submission::{Part, Submission};

const DEEPEST_NESTING: usize = 4;
/// Extensions of zips that are used as they are.
const NEVER_OPENED: [&str; 4] = ["jar", "pages", "key", "numbers"];
/// An office document is a zip that holds one of these.
const OFFICE_MARKERS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

/// A file or a folder that the walk has reached.
pub(crate) struct Found<'a> {
    pub member: &'a Member,
    /// Its path in the unpacked submission, where an archive is a folder of the same name.
    pub path: PathBuf,
    pub file_type: FileType,
    /// For an archive, why it does not open.
    pub why_closed: Option<String>,
    pub part: &'a Part,
    /// The time of the file on disk that it is, or is packed in.
    pub modified: Option<SystemTime>,
}

/// A member, and the part of the submission that it came from.
struct Pending<'a> {
    member: Member,
    part: &'a Part,
    modified: Option<SystemTime>,
}

struct Walk<F> {
    visit: F,
    archives: Budget,
    taken: HashSet<PathBuf>,
}

/// Calls `visit` for each file and folder, the most important first. It ends in a [`Refusal`] if
/// the submission cannot be graded, after visiting what it can.
pub(crate) fn walk(submission: &Submission, visit: impl FnMut(Found) -> Result<()>) -> Result<()> {
    let mut pending = Vec::new();
    for part in &submission.parts {
        for member in submission.members_of(part)? {
            pending.push(Pending { modified: member.modified, member: part.place(member), part });
        }
    }
    let mut walk = Walk { visit, archives: Budget::for_archives(), taken: HashSet::new() };
    walk.visit_all(pending, Path::new(""), 0)?;
    match &submission.problem {
        Some(why) => Err(Refusal(why.clone()).into()),
        None => Ok(()),
    }
}

impl<F: FnMut(Found) -> Result<()>> Walk<F> {
    fn visit_all(&mut self, mut all: Vec<Pending>, folder: &Path, nesting: usize) -> Result<()> {
        all.sort_by_cached_key(|Pending { member, .. }| {
            (FileType::of(&member.path), member.path.iter().count(), member.size)
        });
        let mut refusal = None;
        for Pending { member, part, modified } in all {
            interrupt::check()?;
            let path = folder.join(&member.path);
            let file_type = FileType::of(&path);
            let mut found =
                Found { member: &member, path, file_type, why_closed: None, part, modified };
            match &member.data {
                Data::Refused(why) => refusal = refusal.or(Some(Refusal(why.clone()))),
                Data::Clutter | Data::Skipped => {}
                Data::Folder => (self.visit)(found)?,
                Data::OnDisk(_) | Data::InZip { .. } | Data::InFile { .. } => {
                    found.path = member::free_path(&found.path, |path| self.taken.contains(path));
                    self.taken.insert(found.path.clone());
                    self.open_or_visit(found, nesting)?;
                }
            }
        }
        refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    fn open_or_visit(&mut self, file: Found, nesting: usize) -> Result<()> {
        if NEVER_OPENED.contains(&files::extension(&file.path).as_str()) {
            return (self.visit)(file);
        }
        let Some(format) = Format::of(&file.member.head()) else { return (self.visit)(file) };
        if nesting >= DEEPEST_NESTING {
            let why = format!("its archives are nested more than {DEEPEST_NESTING} deep");
            return Err(Refusal(why).into());
        }
        match refusal::catch(archive::list(file.member, format, &mut self.archives))? {
            Ok(members) if members.iter().any(marks_an_office_document) => {
                (self.visit)(Found { file_type: FileType::Document, ..file })
            }
            Ok(members) => {
                let pending = |member| Pending { member, part: file.part, modified: file.modified };
                self.visit_all(members.into_iter().map(pending).collect(), &file.path, nesting + 1)
            }
            Err(Refusal(why)) => {
                (self.visit)(Found { file_type: FileType::Archive, why_closed: Some(why), ..file })
            }
        }
    }
}

fn marks_an_office_document(member: &Member) -> bool {
    OFFICE_MARKERS.iter().any(|marker| member.path == Path::new(marker))
}
