//! Listing what is in a zip or a tar.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use tictactoe_common::refusal::Refusal;
use tictactoe_common::{files, interrupt};
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{ZipArchive, ZipReadOptions};

use crate::budget::Budget;
use crate::file_type::is_clutter;
use crate::member::{self, Data, HEAD_LENGTH, Member, NO_ROOM, SharedFile};

const MOST_FOLDERS_DEEP: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Zip,
    Tar,
    Gzip,
    Bzip2,
    Xz,
    /// A format that is recognised only so that it can be named.
    Unsupported(&'static str),
}

impl Format {
    /// Goes by the first bytes, since students rename their archives.
    pub fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => Self::Zip,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            [b'R', b'a', b'r', b'!', ..] => Self::Unsupported("RAR"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Unsupported("7-Zip"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Unsupported("Zstandard"),
            _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) => Self::Tar,
            _ => return None,
        })
    }
}

/// Lists an archive's members. One that does not open is a [`Refusal`].
pub(crate) fn list(archive: &Member, format: Format, budget: &mut Budget) -> Result<Vec<Member>> {
    let path = &archive.path;
    let mut members = match format {
        Format::Zip => list_zip(open(archive, budget)?, path, budget)?,
        Format::Tar => list_tar(open(archive, budget)?, path, budget)?,
        Format::Gzip => {
            let stream = flate2::read::MultiGzDecoder::new(open(archive, budget)?);
            list_tar(decompress_tar(stream, path, budget)?, path, budget)?
        }
        Format::Bzip2 => {
            let stream = bzip2::read::MultiBzDecoder::new(open(archive, budget)?);
            list_tar(decompress_tar(stream, path, budget)?, path, budget)?
        }
        Format::Xz => {
            let stream = lzma_rust2::XzReader::new(BufReader::new(open(archive, budget)?), true);
            list_tar(decompress_tar(stream, path, budget)?, path, budget)?
        }
        Format::Unsupported(name) => {
            return Err(unsupported(path, &format!("a {name} archive")).into());
        }
    };
    skip_clutter(&mut members)?;
    number_repeated_names(&mut members);
    Ok(members)
}

fn unsupported(path: &Path, what: &str) -> Refusal {
    let name = files::name(path);
    Refusal(format!("{name} is {what}, which the grader does not open; unpack it by hand"))
}

fn corrupt(path: &Path, error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("{} is a corrupt archive ({error})", files::name(path)))
}

/// An archive inside another is copied to a temporary file first, since listing it needs to seek.
fn open(archive: &Member, budget: &mut Budget) -> Result<File> {
    if let Data::OnDisk(location) = &archive.data {
        return File::open(location).with_context(|| format!("cannot read {}", location.display()));
    }
    budget.spend(0, archive.size)?;
    let mut file = tempfile::tempfile().context(NO_ROOM)?;
    archive.copy(|chunk| file.write_all(chunk))?;
    file.rewind()?;
    Ok(file)
}

/// Writes a compressed tar out as a plain one, whose members can be read in any order.
fn decompress_tar(mut stream: impl Read, path: &Path, budget: &mut Budget) -> Result<File> {
    let mut head = Vec::new();
    let mut start = stream.by_ref().take(HEAD_LENGTH);
    start.read_to_end(&mut head).map_err(|error| corrupt(path, error))?;
    if Format::of(&head) != Some(Format::Tar) {
        return Err(unsupported(path, "a compressed file that is no tar").into());
    }
    let mut file = tempfile::tempfile().context(NO_ROOM)?;
    member::copy_in_chunks(&mut head.as_slice().chain(stream), path, |chunk| {
        budget.spend(0, chunk.len() as u64)?;
        file.write_all(chunk).context(NO_ROOM)
    })?;
    file.rewind()?;
    Ok(file)
}

fn list_zip(file: File, path: &Path, budget: &mut Budget) -> Result<Vec<Member>> {
    let file = SharedFile(Arc::new(file));
    let archive = ZipArchive::new(file.clone()).map_err(|error| corrupt(path, error))?;
    budget.spend(archive.len(), 0)?;
    let mut members = Vec::new();
    if archive.has_duplicate_names() {
        members = shadowed_members(&archive, file, path, budget)?;
    }
    for index in 0..archive.len() {
        interrupt::check()?;
        let entry = archive.by_index_data(index).map_err(|error| corrupt(path, error))?;
        let (name, mut member) = describe(&entry, path)?;
        if !name.ends_with(['/', '\\']) {
            member.data = Data::InZip { archive: archive.clone(), index };
        }
        if entry.is_symlink() && member.is_a_file() {
            let target = String::from_utf8_lossy(&member.head()).into_owned();
            member.data = Data::link(&member.path, Path::new(&target));
        }
        members.push(check_name(member, &name));
    }
    Ok(members)
}

/// Of the entries that share a name, `ZipArchive` shows only the last. This copies the others to a
/// temporary file.
fn shadowed_members(
    archive: &ZipArchive<SharedFile>,
    mut file: SharedFile,
    path: &Path,
    budget: &mut Budget,
) -> Result<Vec<Member>> {
    let corrupt = |error: ZipError| corrupt(path, error);
    let mut copies = Arc::new(tempfile::tempfile().context(NO_ROOM)?);
    let mut members = Vec::new();
    let mut directory = ZipIterable::try_new(file.clone(), Config::default()).map_err(corrupt)?;
    for entry in directory.files().map_err(corrupt)? {
        let entry = entry.map_err(corrupt)?;
        let shown = archive.index_for_name_raw(entry.name_raw());
        let shown = shown.and_then(|index| archive.by_index_data(index).ok());
        if !entry.is_file()
            || shown.is_none_or(|shown| shown.header_start() == entry.header_start())
        {
            continue;
        }
        let (name, mut member) = describe(&entry, path)?;
        budget.spend(1, member.size)?;
        member.data = Data::InFile { file: copies.clone(), offset: copies.stream_position()? };
        let reader = entry.with_reader(&mut file, ZipReadOptions::new()).map_err(corrupt)?;
        member::copy_in_chunks(&mut reader.take(member.size), path, |chunk| {
            copies.write_all(chunk).context(NO_ROOM)
        })?;
        members.push(check_name(member, &name));
    }
    Ok(members)
}

/// The name of a zip's entry, and a member for it that has no data yet.
fn describe(entry: &ZipFileEntry, archive: &Path) -> Result<(String, Member), Refusal> {
    // macOS writes UTF-8 names without saying so.
    let name = match str::from_utf8(entry.name_raw()) {
        Ok(name) => name.to_owned(),
        Err(_) => entry.name().map_err(|error| corrupt(archive, error))?.into(),
    };
    let member = Member {
        path: safe_path(&name),
        size: entry.size(),
        mode: entry.unix_mode().unwrap_or(0),
        modified: entry.last_modified().and_then(zip_time),
        data: Data::Folder,
    };
    Ok((name, member))
}

/// A zip's times have no zone, so they are read as UTC.
fn zip_time(time: zip::DateTime) -> Option<SystemTime> {
    humantime::parse_rfc3339_weak(&time.to_string()).ok()
}

fn list_tar(file: File, path: &Path, budget: &mut Budget) -> Result<Vec<Member>> {
    let length = file.metadata()?.len();
    let archive = Arc::new(file);
    let mut tar = tar::Archive::new(archive.as_ref());
    let mut members = Vec::new();
    for entry in tar.entries_with_seek().map_err(|error| corrupt(path, error))? {
        interrupt::check()?;
        budget.spend(1, 0)?;
        let entry = entry.map_err(|error| corrupt(path, error))?;
        let (header, offset) = (entry.header(), entry.raw_file_position());
        let name = files::decode_name(&entry.path_bytes());
        let inside = safe_path(&name);
        let data = if header.entry_type().is_dir() {
            Data::Folder
        } else if header.entry_type().is_symlink() {
            let target = files::decode_name(&entry.link_name_bytes().unwrap_or_default());
            Data::link(&inside, Path::new(&target))
        } else if !header.entry_type().is_file() {
            Data::Skipped
        } else if offset.saturating_add(entry.size()) > length {
            return Err(corrupt(path, "it is cut short").into());
        } else {
            Data::InFile { file: archive.clone(), offset }
        };
        let seconds = header.mtime().map(Duration::from_secs).ok();
        let modified = seconds.and_then(|seconds| SystemTime::UNIX_EPOCH.checked_add(seconds));
        let mode = header.mode().unwrap_or(0);
        let member = Member { path: inside, size: entry.size(), mode, modified, data };
        members.push(check_name(member, &name));
    }
    Ok(members)
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

fn leaves_the_archive(name: &str) -> bool {
    name.starts_with(['/', '\\'])
        || matches!(name.get(1..3), Some(":/" | ":\\"))
        || parts(name).any(|part| part == "..")
}

/// A relative path for an entry, whatever it is called.
fn safe_path(name: &str) -> PathBuf {
    // Dropping hidden parts drops `..`, and keeps such an entry from being skipped as clutter
    // before it can be refused.
    let drops_hidden_parts = leaves_the_archive(name);
    let kept = parts(name).filter(|part| !(drops_hidden_parts && files::is_litter(part)));
    kept.take(MOST_FOLDERS_DEEP).map(|part| part.replace(':', "_")).collect()
}

/// Refuses a member whose name in the archive is not safe to use.
fn check_name(mut member: Member, name: &str) -> Member {
    let refused = |why: &str| Data::Refused(format!("the entry {name} was refused: {why}"));
    let depth = parts(name).count();
    if leaves_the_archive(name) {
        member.data = refused("it leaves the archive");
    } else if depth > MOST_FOLDERS_DEEP {
        member.data = refused(&format!("it is more than {MOST_FOLDERS_DEEP} folders deep"));
    } else if depth == 0 {
        member.data = Data::Skipped;
    }
    member
}

/// Replaces all that lies in clutter by its outermost folder or file, marked as clutter.
fn skip_clutter(members: &mut Vec<Member>) -> Result<()> {
    let mut paths = HashSet::<PathBuf>::new();
    for member in members.iter() {
        interrupt::check()?;
        for path in member.path.ancestors().filter(|path| path.file_name().is_some()) {
            if !paths.insert(path.to_owned()) {
                break;
            }
        }
    }
    let mut clutter = HashSet::new();
    for path in &paths {
        interrupt::check()?;
        if is_clutter(path, |other| paths.contains(other)) {
            clutter.insert(path.as_path());
        }
    }
    let mut seen = HashSet::new();
    members.retain_mut(|member| {
        let outermost = member.path.ancestors().filter_map(|path| clutter.get(path)).last();
        let Some(&path) = outermost else { return true };
        *member =
            Member { path: path.into(), size: 0, mode: 0, modified: None, data: Data::Clutter };
        seen.insert(path)
    });
    Ok(())
}

/// Of the files that share a name, the last keeps it, as it would with `unzip`. The others are
/// numbered, so that none is lost.
fn number_repeated_names(members: &mut [Member]) {
    let mut counts: HashMap<PathBuf, usize> = HashMap::new();
    for member in members.iter_mut().rev().filter(|member| member.is_a_file()) {
        let count = counts.entry(member.path.clone()).or_default();
        *count += 1;
        if *count > 1 {
            member.path = files::with_remark(&member.path, count);
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use zip::CompressionMethod;
    use zip::write::{SimpleFileOptions, ZipWriter};

    use super::*;

    fn only_member(name: &str, method: CompressionMethod) -> Member {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut zip = ZipWriter::new(file.as_file());
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(b"input()").unwrap();
        zip.finish().unwrap();
        let archive = Member::on_disk(file.path(), "a.zip".into());
        list(&archive, Format::Zip, &mut Budget::for_archives()).unwrap().remove(0)
    }

    #[rstest]
    fn methods_that_python_cannot_write_open_too(
        #[values(CompressionMethod::Xz, CompressionMethod::Ppmd)] method: CompressionMethod,
    ) {
        assert_eq!(only_member("a.py", method).head(), b"input()");
    }

    #[rstest]
    fn an_entry_that_leads_out_is_refused(
        #[values("../a.py", "/a.py", "C:\\a.py", "b/../../.hidden/a.py")] name: &str,
    ) {
        let member = only_member(name, CompressionMethod::Stored);
        assert!(matches!(member.data, Data::Refused(_)));
        assert!(member.path.is_relative() && !member.path.iter().any(|part| part == ".."));
    }
}
