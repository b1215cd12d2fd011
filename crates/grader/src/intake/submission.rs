//! What one student handed in, and making a scratch copy of it.

pub(crate) mod archive;
mod unpack;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::digest::Digest;
use crate::files;
pub(crate) use unpack::{is_document, unpack};

/// One student's files, folders and archives.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub(crate) name: String,
    /// Different for each student of a class, and the same whoever else is in it.
    pub(crate) key: String,
    /// The student's id in the course's system.
    pub(crate) id: Option<String>,
    pub(crate) late: bool,
    /// When it was handed in, such as `2025-10-10 22:05`, if the download says.
    pub(crate) handed_in: Option<String>,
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
        Ok(Self {
            name: file.clone(),
            key: file.clone(),
            parts: vec![(real, file)],
            ..Self::default()
        })
    }

    /// A hash of what was handed in.
    pub(crate) fn digest(&self) -> Result<String> {
        let mut digest = Digest::default();
        for (part, name) in &self.parts {
            digest.add(name);
            for path in if part.is_dir() { files::walk(part)? } else { vec![part.clone()] } {
                digest.add(path.strip_prefix(part)?.as_os_str().as_encoded_bytes());
                digest.add(std::fs::read(path).unwrap_or_default());
            }
        }
        Ok(digest.finish())
    }

    /// Copies it into a new or empty folder, with its archives opened and without bulk. Of a
    /// submission that is refused, it copies what it can.
    pub(crate) fn copy_to(&self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder)?;
        let _ = unpack(self, folder);
        Ok(())
    }
}
