//! Extracting a zip file within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zip::ZipArchive;
use zip::read::ZipFile;

use crate::{files, interrupt};

const LARGEST_FILE: u64 = 64 << 20;
const LONGEST_PATH: usize = 32;

/// What may still be written. One allowance covers an archive and all archives inside it.
pub(crate) struct Allowance {
    bytes: u64,
    entries: usize,
    limits: &'static str,
}

/// An entry that was left in its archive.
pub(crate) struct Refused {
    /// Its path, without any part that leads elsewhere.
    pub path: PathBuf,
    pub why: String,
}

impl Allowance {
    pub fn for_a_submission() -> Self {
        Self { bytes: LARGEST_FILE, entries: 5000, limits: "64 MiB and 5,000 files" }
    }

    pub fn for_a_class() -> Self {
        Self { bytes: 4 << 30, entries: 100_000, limits: "4 GiB and 100,000 files" }
    }

    pub fn take(&mut self, entries: usize, bytes: u64) -> Result<()> {
        let left = self.entries.checked_sub(entries).zip(self.bytes.checked_sub(bytes));
        (self.entries, self.bytes) =
            left.with_context(|| format!("it is over the limit of {}", self.limits))?;
        Ok(())
    }
}

/// Goes by the first bytes, since students rename their zips.
pub(crate) fn is_zip(path: &Path) -> bool {
    [b"PK\x03\x04", b"PK\x05\x06"].iter().any(|magic| files::starts_with(path, *magic))
}

pub(crate) fn open(path: &Path) -> Result<ZipArchive<File>> {
    ZipArchive::new(File::open(path)?).map_err(|error| anyhow!("it is a corrupt archive ({error})"))
}

/// What tools leave in a project, and no grader needs.
pub(crate) fn is_baggage(name: &str) -> bool {
    files::is_litter(name) || ["venv", "site-packages", "node_modules"].contains(&name)
}

/// Extracts what is safe to extract, and lists the rest. Passing the allowance is an error.
pub(crate) fn extract(
    mut archive: ZipArchive<File>,
    into: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<Refused>> {
    let mut refused = Vec::new();
    for index in 0..archive.len() {
        interrupt::check()?;
        let entry = archive.by_index_raw(index)?;
        // macOS writes UTF-8 names without saying so.
        let name = str::from_utf8(entry.name_raw())
            .map_or_else(|_| entry.name().map(Into::into), |name| Ok(name.to_owned()))?;
        let (size, parts) =
            (entry.size(), name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")));
        drop(entry);
        let leaves = name.starts_with(['/', '\\'])
            || name.get(1..2) == Some(":")
            || parts.clone().any(|part| part == "..");
        let path: PathBuf =
            parts.clone().filter(|part| *part != "..").map(|part| part.replace(':', "_")).collect();
        if !leaves && parts.clone().any(is_baggage) {
            continue;
        }
        let written = if leaves {
            Err(anyhow!("it leaves the archive"))
        } else if parts.count() > LONGEST_PATH {
            Err(anyhow!("it is more than {LONGEST_PATH} folders deep"))
        } else if size > LARGEST_FILE {
            Err(anyhow!("it is over the limit of 64 MiB"))
        } else {
            allowance.take(1, size)?;
            let entry = archive.by_index(index).map_err(anyhow::Error::from);
            entry.and_then(|entry| write(entry, into, &path, name.ends_with(['/', '\\'])))
        };
        refused.extend(
            written
                .err()
                .map(|why| Refused { path, why: format!("the entry {name} was refused: {why}") }),
        );
    }
    Ok(refused)
}

fn write(entry: ZipFile<File>, into: &Path, path: &Path, is_folder: bool) -> Result<()> {
    let (size, is_link, mode) = (entry.size(), entry.is_symlink(), entry.unix_mode());
    // The size that an entry declares may be a lie.
    let mut contents = entry.take(size + 1);
    if is_link {
        let target = io::read_to_string(contents.take(4096))?;
        return check_link(path, Path::new(&target));
    }
    let path = into.join(path);
    if is_folder {
        return Ok(fs::create_dir_all(path)?);
    }
    fs::create_dir_all(path.parent().unwrap_or(into))?;
    let mut file = File::create(&path)?;
    let copied =
        io::copy(&mut contents, &mut file).map_err(|error| anyhow!("it is corrupt ({error})"))?;
    ensure!(copied <= size, "it is larger than the archive says");
    Ok(crate::run::os::keep_executable(&file, mode.unwrap_or(0))?)
}

/// No link is followed or copied. One that points out of the submission is an error.
pub(crate) fn check_link(link: &Path, target: &Path) -> Result<()> {
    let ups = target.components().filter(|part| part.as_os_str() == "..").count();
    if target.has_root() || ups >= link.components().count() {
        bail!("it is a link that leaves the submission");
    }
    Ok(())
}
