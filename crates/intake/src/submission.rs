//! What one student handed in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::allowance::LARGEST_FILE;
use super::member::{Content, Member};
use super::role::Role;
use tictactoe_common::Digest;
use tictactoe_common::files;
use tictactoe_common::refusal::{self, Refusal};

/// The name of a part that the course's system wrote, and that no program needs.
pub(super) const RECEIPT: &str = "(receipt).txt";

/// One student's files, folders and archives.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub name: String,
    /// Different for each student of a class, and the same wherever the class is kept.
    pub key: String,
    /// The student's id in the course's system.
    pub id: Option<String>,
    pub late: bool,
    /// When it was handed in, such as `2025-10-10 22:05`, if the download says.
    pub handed_in: Option<String>,
    /// Where each thing is, and the name that the student gave it. A folder that the course's
    /// system made has none.
    pub parts: Vec<(PathBuf, String)>,
    /// Why it cannot be graded, if that is known before it is opened.
    pub problem: Option<String>,
    /// A sentence that asks a person whether these are the right files.
    pub doubt: Option<String>,
    /// Other students' work, which its program must not read.
    pub private: Vec<PathBuf>,
}

impl Submission {
    /// A source file, a project folder, an archive under any extension, or a built program.
    pub fn at(path: &Path) -> Result<Self> {
        let real = path
            .canonicalize()
            .with_context(|| format!("cannot find {}; check the path", path.display()))?;
        let name = files::name(if path.file_name().is_some() { path } else { &real });
        // The copy of a hidden file or folder must not be hidden.
        let parts = vec![(real, name.trim_start_matches('.').into())];
        Ok(Self { key: name.clone(), name, parts, ..Self::default() })
    }

    /// A hash of what was handed in, apart from bulk.
    pub fn digest(&self) -> Result<String> {
        let mut digest = Digest::default();
        self.problem.iter().chain(&self.doubt).for_each(|remark| digest.add(remark));
        let members = refusal::catch(self.members(false))?.unwrap_or_else(|Refusal(why)| {
            digest.add(why);
            Vec::new()
        });
        for member in members.iter().filter(|it| !matches!(it.content, Content::Folder)) {
            digest.add(member.path.to_string_lossy().replace('\\', "/"));
            digest.add(member.size.to_le_bytes());
            if member.size <= LARGEST_FILE || !Role::of(&member.path).is_media() {
                let poured = member.pour(|piece| {
                    digest.extend(piece);
                    Ok(())
                });
                digest.add([u8::from(refusal::catch(poured)?.is_ok())]);
            }
        }
        Ok(digest.finish())
    }

    /// All that its parts hold, with archives still closed.
    pub(super) fn members(&self, with_receipts: bool) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        for (path, name) in self.parts.iter().filter(|(_, name)| with_receipts || name != RECEIPT) {
            if path.is_symlink() {
                let why = format!("{} is a link, and links are not followed", files::name(path));
                return Err(Refusal(why).into());
            } else if path.is_dir() {
                let within = |it: Member| Member { path: Path::new(name).join(it.path), ..it };
                members.extend(Member::all_in(path)?.into_iter().map(within));
            } else if path.exists() || self.problem.is_none() {
                members.push(Member::on_disk(path, name.into()));
            }
        }
        Ok(members)
    }
}
