//! What one student handed in.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tictactoe_common::refusal::{self, Refusal};
use tictactoe_common::{Digest, files};

use crate::budget::LARGEST_FILE;
use crate::file_type::FileType;
use crate::member::{Data, Member};
use crate::question::Question;

/// The name given to Blackboard's receipt, which is no part of the student's work.
pub(crate) const RECEIPT: &str = "(receipt).txt";

/// One student's files, folders and archives.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// The student's name as the download spells it. It is unique within a class.
    pub name: String,
    /// The student's id, or else their name. It is unique within a class, and stays the same in
    /// later downloads.
    pub key: String,
    /// The student's id in the course system.
    pub id: Option<String>,
    /// Whether the download marks it as late.
    pub late: bool,
    /// When it was handed in, such as `2025-10-10 22:05`, if the download says.
    pub handed_in: Option<String>,
    /// What a person must settle before its grade is final.
    pub questions: Vec<Question>,
    /// Folders with other students' work, which its program must not read.
    pub private: Vec<PathBuf>,
    /// The entries of the class that it consists of.
    pub(crate) parts: Vec<Part>,
    /// Why it cannot be graded, if that is known before it is opened.
    pub(crate) problem: Option<String>,
}

/// One file or folder of a submission.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    /// Where it is.
    pub path: PathBuf,
    /// The name that the student gave it. It is empty for a folder that the course system made.
    pub name: String,
    /// Canvas's attachment id.
    pub upload: Option<u64>,
    /// The date and time of the attempt that it belongs to.
    pub attempt: Option<String>,
    /// Whether it is a document that was handed in before the last attempt.
    pub is_from_an_earlier_attempt: bool,
}

/// A file that a student uploaded to Canvas.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// Canvas's id for the file.
    pub id: u64,
    /// The name that the student gave it.
    pub name: String,
}

impl Submission {
    /// A source file, a project folder, an archive under any extension, or a built program.
    pub fn at(path: &Path) -> Result<Self> {
        let real = path
            .canonicalize()
            .with_context(|| format!("cannot find {}; check the path", path.display()))?;
        let name = files::name(if path.file_name().is_some() { path } else { &real });
        // A copy with a hidden name would be skipped.
        let part = Part::new(real, name.trim_start_matches('.').into());
        Ok(Self { key: name.clone(), name, parts: vec![part], ..Self::default() })
    }

    /// What is in a folder, such as one that [`Submission::copy_to`] has filled. Unlike with
    /// [`Submission::at`], the folder's own name is no part of the files' paths.
    pub fn inside(folder: &Path) -> Result<Self> {
        let mut submission = Self::at(folder)?;
        submission.parts[0].name.clear();
        Ok(submission)
    }

    /// Where its parts are.
    pub fn paths(&self) -> Vec<&Path> {
        self.parts.iter().map(|part| part.path.as_path()).collect()
    }

    /// The upload on Canvas that feedback should be attached to: source if there is any, and of
    /// those the latest.
    pub fn canvas_attachment(&self) -> Option<Attachment> {
        let uploads = self.parts.iter().filter(|part| part.upload.is_some());
        let best = uploads
            .min_by_key(|part| (FileType::of(Path::new(&part.name)), Reverse(part.upload)))?;
        Some(Attachment { id: best.upload?, name: best.name.clone() })
    }

    /// What is in one of its parts, with archives still closed.
    pub(crate) fn members_of(&self, part: &Part) -> Result<Vec<Member>> {
        if part.path.is_symlink() {
            let why = format!("{} is a link, and links are not followed", files::name(&part.path));
            return Err(Refusal(why).into());
        }
        if part.path.is_dir() {
            return Member::all_in(&part.path);
        }
        if !part.path.exists() && self.problem.is_some() {
            // It could not be taken out of the class's archive, and `problem` says why.
            return Ok(Vec::new());
        }
        Ok(vec![Member::on_disk(&part.path, PathBuf::from(&part.name))])
    }

    /// The digest by which version 1 of the record knows this work. Stored decisions refer to it,
    /// so it must never change. [`Submission::contents`] is the one to use for anything else.
    pub fn digest_in_record_1(&self) -> Result<String> {
        let mut digest = Digest::default();
        if let Some(problem) = &self.problem {
            digest.add(problem);
        }
        if let Some(question) = self.questions.iter().find_map(question_in_record_1) {
            digest.add(question);
        }
        let members = match refusal::catch(self.members_in_record_1())? {
            Ok(members) => members,
            Err(Refusal(why)) => {
                digest.add(why);
                Vec::new()
            }
        };
        for member in members {
            digest.add(member.path.to_string_lossy().replace('\\', "/"));
            digest.add(member.size.to_le_bytes());
            if member.size <= LARGEST_FILE || !FileType::of(&member.path).is_media() {
                let copied = member.copy(|chunk| {
                    digest.extend(chunk);
                    Ok(())
                });
                digest.add([u8::from(refusal::catch(copied)?.is_ok())]);
            }
        }
        Ok(digest.finish())
    }

    /// In that version's order: a folder's own files, and then its subfolders from last to first.
    fn members_in_record_1(&self) -> Result<Vec<Member>> {
        let mut all = Vec::new();
        for part in &self.parts {
            if part.name == RECEIPT || part.is_from_an_earlier_attempt {
                continue;
            }
            let mut members = self.members_of(part)?;
            members.retain(|member| !matches!(member.data, Data::Folder));
            members.sort_by_cached_key(|member| {
                let folder = member.path.with_file_name("");
                folder.iter().map(|name| Reverse(name.to_owned())).collect::<Vec<_>>()
            });
            all.extend(members.into_iter().map(|member| part.place(member)));
        }
        Ok(all)
    }
}

impl Part {
    /// A part that the student called `name`.
    pub fn new(path: PathBuf, name: String) -> Self {
        Self { path, name, ..Self::default() }
    }

    /// Gives one of its members the path that it has in the whole submission.
    pub fn place(&self, mut member: Member) -> Member {
        if self.path.is_dir() {
            member.path = Path::new(&self.name).join(&member.path);
        }
        if self.is_from_an_earlier_attempt {
            let date = self.attempt.as_deref().unwrap_or_default().replace(':', ".");
            member.path = Path::new(&format!("earlier attempt {date}")).join(&member.path);
        }
        member
    }
}

/// The sentences are part of the stored digests, so they are not taken from `Display`.
fn question_in_record_1(question: &Question) -> Option<String> {
    match question {
        Question::DifferentCopies { original, copy } => Some(format!(
            "{original} and {copy} differ. Keep the one that counts, or rename one if they are \
             two students' work."
        )),
        Question::LastAttemptHasNoProgram { earlier } => {
            Some(format!("The last attempt holds no program; an earlier one is {earlier}."))
        }
        Question::SharedId { id } => Some(format!(
            "The download gives the id {id} to more than one name, so this grade has no id."
        )),
        _ => None,
    }
}
