//! A file or folder at the top of a class.

use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use crate::archive::Format;
use crate::member::Member;
use crate::role::Role;
use tictactoe_common::files;

pub(super) struct Entry {
    pub path: PathBuf,
    pub name: String,
    pub is_a_folder: bool,
    /// Whether it may be a program or hold one, as notes and write-ups do not.
    pub may_be_work: bool,
    /// Why some of it could not be taken out of the class's zip.
    pub problem: Option<String>,
}

/// A file or folder of a class that is in no submission.
#[derive(Clone, Debug)]
pub struct Stray {
    pub name: String,
    /// A clause in lower case, such as "an earlier attempt of student-a".
    pub reason: String,
    /// Whether it may be somebody's work, which then has no grade.
    pub looks_like_a_program: bool,
}

impl Entry {
    pub fn at(path: PathBuf) -> Self {
        let name = &files::name(&path);
        let is_a_folder = path.is_dir();
        let is_an_archive = || Format::of(&Member::on_disk(&path, name.into()).head()).is_some();
        let may_be_work = is_a_folder
            || match Role::of(name.as_ref()) {
                Role::Document | Role::Recording => false,
                Role::Text => {
                    is_an_archive() || tictactoe_assignment::Language::by_contents(&path).is_some()
                }
                _ => !files::stem(name.as_ref()).eq_ignore_ascii_case("readme"),
            };
        Self { path, name: name.nfc().collect(), is_a_folder, may_be_work, problem: None }
    }

    pub fn stray(self, reason: impl Into<String>) -> Stray {
        Stray {
            name: self.name,
            reason: self.problem.unwrap_or(reason.into()),
            looks_like_a_program: self.may_be_work,
        }
    }
}

impl Stray {
    /// For what is known to be no missing work.
    pub(super) fn harmless(self) -> Self {
        Self { looks_like_a_program: false, ..self }
    }
}
