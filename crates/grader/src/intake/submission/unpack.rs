//! Copying a submission into a scratch folder, with its archives opened.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Submission;
use super::archive::{self, Allowance};
use crate::files;
use crate::run::os;

const DEEPEST_NESTING: usize = 4;
/// Write-ups and pictures, which are not worth copying.
const DOCUMENTS: [&str; 16] = [
    "pdf", "doc", "docx", "odt", "pages", "rtf", "xls", "xlsx", "ods", "ppt", "pptx", "png", "jpg",
    "jpeg", "mov", "mp4",
];
const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

pub(crate) fn is_document(path: &Path) -> bool {
    DOCUMENTS.contains(&files::extension(path).as_str())
}

struct Unpacker {
    allowance: Allowance,
    unread: Vec<String>,
}

/// Returns what could not be opened, which matters only if no program is found in the rest.
/// An error means that the submission is refused, and says why.
pub(crate) fn unpack(submission: &Submission, into: &Path) -> Result<Vec<String>> {
    if let Some(problem) = &submission.problem {
        bail!("{problem}");
    }
    fs::create_dir_all(into)?;
    let mut unpacker = Unpacker { allowance: Allowance::for_a_submission(), unread: Vec::new() };
    for (path, name) in &submission.parts {
        ensure!(!path.is_symlink(), "{name} is a link, and links are not followed");
        unpacker.copy(path, &into.join(name), Path::new(""))?;
    }
    unpacker.open_archives(into, 0)?;
    Ok(unpacker.unread)
}

impl Unpacker {
    /// `inside` is the path within the part that is being copied.
    fn copy(&mut self, from: &Path, to: &Path, inside: &Path) -> Result<()> {
        let name = files::name(to);
        let metadata = from.symlink_metadata().with_context(|| format!("{name} cannot be read"))?;
        if metadata.is_symlink() {
            return archive::check_link(inside, &from.read_link()?)
                .with_context(|| format!("{name} was refused"));
        }
        if metadata.is_dir() {
            self.allowance.take(1, 0)?;
            fs::create_dir_all(to)?;
            let is_needed = |path: &Path| {
                !archive::is_baggage(&files::name(path))
                    && ["pyvenv.cfg", "CACHEDIR.TAG"].iter().all(|tag| !path.join(tag).exists())
            };
            for entry in files::entries(from)?.iter().filter(|path| is_needed(path)) {
                let name = entry.file_name().unwrap_or_default();
                self.copy(entry, &to.join(name), &inside.join(name))?;
            }
        } else if metadata.is_file() && !is_document(to) || archive_in_disguise(from, &metadata) {
            self.allowance.take(1, metadata.len())?;
            let mut original =
                File::open(from).with_context(|| format!("{name} cannot be read"))?;
            let mut copy = File::create(to)?;
            io::copy(&mut original, &mut copy)?;
            os::keep_executable(&copy, os::mode(&metadata))?;
        } else {
            self.unread.push(format!("{name} is no program"));
        }
        Ok(())
    }

    /// Replaces each archive under `folder` with a folder of its contents.
    fn open_archives(&mut self, folder: &Path, depth: usize) -> Result<()> {
        for path in files::walk(folder)? {
            let (name, extension) = (files::name(&path), files::extension(&path));
            if OTHER_ARCHIVES.contains(&extension.as_str()) && !archive::is_zip(&path) {
                self.unread.push(format!("{name} is an archive, but no zip; unpack it by hand"));
            } else if extension != "jar"
                && (archive::is_zip(&path) || ["zip", "117"].contains(&extension.as_str()))
            {
                ensure!(
                    depth < DEEPEST_NESTING,
                    "its archives are nested more than {DEEPEST_NESTING} deep"
                );
                self.open_archive(&path, depth).with_context(|| format!("in {name}"))?;
            }
        }
        Ok(())
    }

    fn open_archive(&mut self, path: &Path, depth: usize) -> Result<()> {
        let contents = path.with_added_extension("contents");
        match archive::open(path) {
            Err(error) => {
                self.unread.push(format!("{} cannot be opened: {error}", files::name(path)));
                fs::remove_file(path)?;
            }
            // Office documents are zips too.
            Ok(archive)
                if ["[Content_Types].xml", "mimetype"]
                    .iter()
                    .any(|it| archive.index_for_name(it).is_some()) => {}
            Ok(archive) => {
                fs::create_dir_all(&contents)?;
                if let Some(refused) =
                    archive::extract(archive, &contents, &mut self.allowance)?.first()
                {
                    bail!("{}", refused.why);
                }
                fs::remove_file(path)?;
                fs::rename(contents, path)?;
                self.open_archives(path, depth + 1)?;
            }
        }
        Ok(())
    }
}

/// A zip that was renamed to look like a document.
fn archive_in_disguise(path: &Path, metadata: &fs::Metadata) -> bool {
    metadata.is_file() && archive::is_zip(path)
}
