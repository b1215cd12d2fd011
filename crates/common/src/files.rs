//! Reading and writing files with care.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::text;

/// The largest transcript, rubric or source file that is read.
pub const LARGEST_TEXT: u64 = 1 << 20;

/// Reads a text file of up to 1 MiB, however an editor saved it.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_TEXT + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= LARGEST_TEXT,
        "{} is over the limit of 1 MiB for a text file; check that it is the right file",
        path.display()
    );
    Ok(text::decode(&bytes))
}

/// Replaces a file in one step, so that a reader sees the old contents or the new.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let folder = path.parent().context("it is not a file name")?;
        fs::create_dir_all(folder)?;
        // Unlike a plain temporary file, this one gets the usual permissions.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(contents)?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| {
        format!("cannot write {}; close it if it is open, or use another folder", path.display())
    })
}

/// What is in a folder, in a fixed order, without what operating systems and editors leave there.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = all_entries(folder)?;
    paths.retain(|path| !is_litter(&name(path)));
    Ok(paths)
}

/// All that is in a folder, in a fixed order.
pub fn all_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let listed: std::io::Result<Vec<PathBuf>> = list();
    let mut paths =
        listed.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// Whether a file of this name is hidden, or left by an operating system or an editor.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || is_left_by_the_system(name)
}

/// Unlike other hidden files, these are never a person's work.
pub fn is_left_by_the_system(name: &str) -> bool {
    const NAMES: [&str; 5] = [".DS_Store", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
    name.starts_with("._")
        || name.starts_with("~$")
        || NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a file begins with these bytes.
pub fn starts_with(path: &Path, magic: &[u8]) -> bool {
    let mut start = vec![0; magic.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == magic
}

/// The last part of a path.
pub fn name(path: &Path) -> String {
    decode_name(path.file_name().unwrap_or_default().as_encoded_bytes())
}

/// The last part of a path, without its extension.
pub fn stem(path: &Path) -> String {
    decode_name(path.file_stem().unwrap_or_default().as_encoded_bytes())
}

/// A name that is no UTF-8 is read as Windows-1252, which keeps different names apart.
pub fn decode_name(bytes: &[u8]) -> String {
    let legacy = || encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    str::from_utf8(bytes).map_or_else(|_| legacy(), str::to_owned)
}

/// From `game.py` to `game (remark).py`.
pub fn with_remark(path: &Path, remark: impl Display) -> PathBuf {
    let remarked = path.with_file_name(format!("{} ({remark})", stem(path)));
    remarked.with_added_extension(path.extension().unwrap_or_default())
}

/// A path's extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The line, counted from 1, on which a span of a text starts.
pub fn line_of(span: Option<Range<usize>>, text: &str) -> usize {
    let before = span.and_then(|span| text.get(..span.start)).unwrap_or_default();
    before.matches('\n').count() + 1
}

/// Every file in and under a folder, in a fixed order.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_litter(&name(entry.path()));
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let entry =
            entry.with_context(|| format!("cannot read the folder {}", folder.display()))?;
        if !entry.path().is_dir() {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

/// Passes down through folders that hold nothing but one more folder.
pub fn innermost(folder: &Path) -> Result<PathBuf> {
    match &entries(folder)?[..] {
        [only] if only.is_dir() => innermost(only),
        _ => Ok(folder.to_owned()),
    }
}
