//! Listing what is in a zip or a tar.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use zip::ZipArchive;

use super::allowance::Allowance;
use super::bulk;
use super::member::{self, Content, HEAD, Member, NO_ROOM};
use super::shared_file::SharedFile;
use tictactoe_common::refusal::Refusal;
use tictactoe_common::{files, interrupt};

const MOST_FOLDERS_DEEP: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Zip,
    Tar,
    Gzip,
    Bzip2,
    Xz,
    /// One that is known only well enough to name it.
    Closed(&'static str),
}

impl Format {
    /// Goes by the first bytes, since students rename their archives.
    pub fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => Self::Zip,
            [0x1f, 0x8b, ..] => Self::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Self::Bzip2,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            [b'R', b'a', b'r', b'!', ..] => Self::Closed("RAR"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Closed("7-Zip"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Closed("Zstandard"),
            _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) => Self::Tar,
            _ => return None,
        })
    }
}

/// Lists an archive, with its bulk marked. One that does not open is a [`Refusal`].
pub(super) fn list(
    archive: &Member,
    format: Format,
    allowance: &mut Allowance,
) -> Result<Vec<Member>> {
    let path = &archive.path;
    let mut file = || seekable(archive, allowance);
    let mut members = match format {
        Format::Zip => list_zip(file()?, path)?,
        Format::Tar => list_tar(file()?, path)?,
        Format::Gzip => {
            let stream = flate2::read::MultiGzDecoder::new(file()?);
            list_tar(inflate(stream, path, allowance)?, path)?
        }
        Format::Bzip2 => {
            let stream = bzip2::read::MultiBzDecoder::new(file()?);
            list_tar(inflate(stream, path, allowance)?, path)?
        }
        Format::Xz => {
            let stream = lzma_rust2::XzReader::new(std::io::BufReader::new(file()?), true);
            list_tar(inflate(stream, path, allowance)?, path)?
        }
        Format::Closed(kind) => return Err(closed(path, &format!("a {kind} archive")).into()),
    };
    allowance.take(members.len(), 0)?;
    mark_bulk(&mut members)?;
    Ok(members)
}

fn closed(path: &Path, what: &str) -> Refusal {
    let name = files::name(path);
    Refusal(format!("{name} is {what}, which the grader does not open; unpack it by hand"))
}

fn corrupt(path: &Path, error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("{} is a corrupt archive ({error})", files::name(path)))
}

/// An archive inside another is taken out first.
fn seekable(archive: &Member, allowance: &mut Allowance) -> Result<File> {
    if let Content::OnDisk(place) = &archive.content {
        return File::open(place).with_context(|| format!("cannot read {}", place.display()));
    }
    allowance.take(0, archive.size)?;
    let mut file = tempfile::tempfile().context(NO_ROOM)?;
    archive.pour(|piece| file.write_all(piece))?;
    file.rewind()?;
    Ok(file)
}

/// Writes a compressed tar out as a plain one, whose members can be read in any order.
fn inflate(mut stream: impl Read, path: &Path, allowance: &mut Allowance) -> Result<File> {
    let mut head = Vec::new();
    stream.by_ref().take(HEAD).read_to_end(&mut head).map_err(|error| corrupt(path, error))?;
    if Format::of(&head) != Some(Format::Tar) {
        return Err(closed(path, "a compressed file that is no tar").into());
    }
    let mut file = tempfile::tempfile().context(NO_ROOM)?;
    member::pour(&mut head.as_slice().chain(stream), path, |piece| {
        allowance.take(0, piece.len() as u64)?;
        file.write_all(piece).context(NO_ROOM)
    })?;
    file.rewind()?;
    Ok(file)
}

fn list_zip(file: File, path: &Path) -> Result<Vec<Member>> {
    let opened = ZipArchive::new(SharedFile(Arc::new(file)));
    interrupt::check()?;
    let mut archive = opened.map_err(|error| corrupt(path, error))?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let zipped = Content::Zipped(archive.clone(), index);
        let entry = archive.by_index_raw(index);
        interrupt::check()?;
        let entry = entry.map_err(|error| corrupt(path, error))?;
        // macOS writes UTF-8 names without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(|error| corrupt(path, error))?.into(),
        };
        let content = if name.ends_with(['/', '\\']) { Content::Folder } else { zipped };
        let mut member = named(&name, entry.size(), entry.unix_mode().unwrap_or(0), content);
        if entry.is_symlink() && member.is_a_file() {
            let target = String::from_utf8_lossy(&member.head()).into_owned();
            member.content = Content::link(&member.path, Path::new(&target));
        }
        members.push(member);
    }
    Ok(members)
}

fn list_tar(file: File, path: &Path) -> Result<Vec<Member>> {
    let (length, file) = (file.metadata()?.len(), Arc::new(file));
    let (mut archive, mut members) = (tar::Archive::new(&*file), Vec::new());
    for entry in archive.entries_with_seek().map_err(|error| corrupt(path, error))? {
        interrupt::check()?;
        let entry = entry.map_err(|error| corrupt(path, error))?;
        let (kind, offset) = (entry.header().entry_type(), entry.raw_file_position());
        let content = match kind {
            _ if kind.is_dir() => Content::Folder,
            _ if !kind.is_file() => Content::Special,
            _ if offset.saturating_add(entry.size()) > length => {
                return Err(corrupt(path, "it is cut short").into());
            }
            _ => Content::Tarred(file.clone(), offset),
        };
        let name = files::decode_name(&entry.path_bytes());
        let mut member = named(&name, entry.size(), entry.header().mode().unwrap_or(0), content);
        if let Some(target) = entry.link_name_bytes().filter(|_| kind.is_symlink()) {
            member.content = Content::link(&member.path, Path::new(&files::decode_name(&target)));
        }
        members.push(member);
    }
    Ok(members)
}

fn named(name: &str, size: u64, mode: u32, content: Content) -> Member {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let leaves = name.starts_with(['/', '\\'])
        || matches!(name.get(1..3), Some(":/" | ":\\"))
        || parts.clone().any(|part| part == "..");
    let refused = |why: &str| Content::Refused(format!("the entry {name} was refused: {why}"));
    let content = match parts.clone().count() {
        _ if leaves => refused("it leaves the archive"),
        0 => Content::Special,
        1..=MOST_FOLDERS_DEEP => content,
        _ => refused(&format!("it is more than {MOST_FOLDERS_DEEP} folders deep")),
    };
    // A hidden folder on the way out must not get the entry passed over as bulk.
    let safe =
        parts.filter(|part| !(leaves && files::is_litter(part))).map(|part| part.replace(':', "_"));
    Member { path: safe.take(MOST_FOLDERS_DEEP).collect(), size, mode, content }
}

/// Each member that lies in bulk gives way to the outermost folder or file that is bulk.
fn mark_bulk(members: &mut Vec<Member>) -> Result<()> {
    let (mut paths, mut bulk) = (HashSet::<PathBuf>::new(), HashSet::new());
    for member in members.iter() {
        interrupt::check()?;
        for path in member.path.ancestors().filter(|it| it.file_name().is_some()) {
            if !paths.insert(path.to_owned()) {
                break;
            }
        }
    }
    for path in &paths {
        interrupt::check()?;
        bulk.extend(bulk::is_bulk(path, |it| paths.contains(it)).then_some(path.as_path()));
    }
    let mut seen = HashSet::new();
    members.retain_mut(|member| {
        let outermost = member.path.ancestors().filter_map(|it| bulk.get(it)).last();
        outermost.is_none_or(|&path| {
            *member = Member { path: path.into(), size: 0, mode: 0, content: Content::Bulk };
            seen.insert(path)
        })
    });
    Ok(())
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
        list(&archive, Format::Zip, &mut Allowance::for_archives()).unwrap().remove(0)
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
        assert!(matches!(member.content, Content::Refused(_)));
        assert!(member.path.is_relative() && !member.path.iter().any(|part| part == ".."));
    }
}
