//! What one student handed in, and making a scratch copy of it.

pub(crate) mod archive;
mod unpack;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
pub(crate) use unpack::{is_document, unpack};

/// One student's files, folders and archives.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub(crate) name: String,
    /// The student's id in Canvas or Moodle.
    pub(crate) id: Option<String>,
    pub(crate) late: bool,
    /// Where each thing is, and the name that the student gave it.
    pub(crate) parts: Vec<(PathBuf, String)>,
    /// Why it cannot be graded, if that is known before it is opened.
    pub(crate) problem: Option<String>,
    /// Other students' work, which its program must not read.
    pub(crate) private: Vec<PathBuf>,
}

impl Submission {
    /// A source file, a project folder, a zip under any extension, or a built program.
    pub fn at(path: &Path) -> Result<Self> {
        let real = path
            .canonicalize()
            .with_context(|| format!("cannot find {}; check the path", path.display()))?;
        let file = files::name(if path.file_name().is_some() { path } else { &real });
        Ok(Self { name: file.clone(), parts: vec![(real, file)], ..Self::default() })
    }
}
