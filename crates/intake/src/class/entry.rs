//! A file or folder at the level of a class where the students are.

use std::path::{Path, PathBuf};

use tictactoe_assignment::Language;
use tictactoe_common::files;
use unicode_normalization::UnicodeNormalization;

use crate::archive::Format;
use crate::file_type::FileType;
use crate::member::Member;

#[derive(Debug)]
pub(super) struct Entry {
    pub path: PathBuf,
    pub name: String,
    pub is_a_folder: bool,
    /// False for notes and write-ups, and true for any folder.
    pub may_be_a_program: bool,
    /// The name of the section's folder that it is in.
    pub section: Option<String>,
    /// Why some of it could not be taken out of the class's archive.
    pub problem: Option<String>,
}

/// A file or folder of a class that is in no submission.
#[derive(Clone, Debug)]
pub struct Stray {
    /// Its name in the class.
    pub name: String,
    /// A clause in lower case, such as "it is an earlier attempt of student-a".
    pub reason: String,
    /// Whether it may be somebody's work, which then has no grade.
    pub looks_like_a_program: bool,
}

impl Entry {
    pub fn at(path: PathBuf) -> Self {
        let is_a_folder = path.is_dir();
        Self {
            name: files::name(&path).nfc().collect(),
            is_a_folder,
            may_be_a_program: is_a_folder || file_may_be_a_program(&path),
            path,
            section: None,
            problem: None,
        }
    }

    /// The entries in a folder. A file, a link or a folder that cannot be read has none.
    pub fn children(&self) -> Vec<Self> {
        if !self.is_a_folder || self.path.is_symlink() {
            return Vec::new();
        }
        files::entries(&self.path).unwrap_or_default().into_iter().map(Self::at).collect()
    }

    /// Lists it as nobody's, and as work that may have been missed if it looks like a program.
    pub fn stray(&self, reason: impl Into<String>) -> Stray {
        Stray {
            name: self.name.clone(),
            reason: self.problem.clone().unwrap_or(reason.into()),
            looks_like_a_program: self.may_be_a_program,
        }
    }

    /// Lists it as nobody's, when it is known that no grade depends on it.
    pub fn harmless_stray(&self, reason: impl Into<String>) -> Stray {
        Stray { looks_like_a_program: false, ..self.stray(reason) }
    }
}

fn file_may_be_a_program(path: &Path) -> bool {
    match FileType::of(path) {
        FileType::Document | FileType::Recording => false,
        FileType::Text => {
            let head = Member::on_disk(path, PathBuf::new()).head();
            Format::of(&head).is_some() || Language::by_contents(path).is_some()
        }
        _ => !files::stem(path).eq_ignore_ascii_case("readme"),
    }
}
