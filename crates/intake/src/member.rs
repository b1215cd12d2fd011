//! The things in a folder or an archive, which are read alike.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::bulk;
use super::shared_file::SharedFile;
use tictactoe_common::refusal::Refusal;
use tictactoe_common::{files, interrupt};
use tictactoe_process::os;

/// Enough of a file to tell an archive by.
pub(super) const HEAD: u64 = 512;

pub(super) struct Member {
    /// Relative, and without any part that leads elsewhere.
    pub path: PathBuf,
    pub size: u64,
    /// Its Unix permissions.
    pub mode: u32,
    pub content: Content,
}

pub(super) enum Content {
    OnDisk(PathBuf),
    /// At this index.
    Zipped(ZipArchive<SharedFile>, usize),
    /// At this offset.
    Tarred(Arc<File>, u64),
    Folder,
    /// A link that stays inside, a device or the like. None is followed or copied.
    Special,
    /// Left out, with all that it holds.
    Bulk,
    /// With the reason for refusing the whole submission.
    Refused(String),
}

impl Content {
    pub fn link(path: &Path, target: &Path) -> Self {
        let ups = target.components().filter(|part| part.as_os_str() == "..").count();
        if target.has_root() || ups >= path.components().count() {
            let name = files::name(path);
            return Self::Refused(format!("{name} is a link that leaves the submission"));
        }
        Self::Special
    }
}

impl Member {
    /// `path` is what it is called in the submission.
    pub fn on_disk(place: &Path, path: PathBuf) -> Self {
        let describe = |metadata: Metadata| {
            let content = match metadata.file_type() {
                kind if kind.is_symlink() => Content::link(&path, &place.read_link()?),
                kind if kind.is_dir() => Content::Folder,
                kind if kind.is_file() => Content::OnDisk(place.into()),
                _ => Content::Special,
            };
            Ok((if metadata.is_file() { metadata.len() } else { 0 }, os::mode(&metadata), content))
        };
        let described = place.symlink_metadata().and_then(describe);
        let (size, mode, content) =
            described.unwrap_or_else(|error| (0, 0, Content::Refused(unreadable(&path, &error).0)));
        Self { path, size, mode, content }
    }

    /// All that is in and under a folder, without bulk, in a fixed order.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let (mut members, mut folders) = (Vec::new(), vec![(folder.to_owned(), PathBuf::new())]);
        while let Some((folder, inside)) = folders.pop() {
            let places = files::entries(&folder).map_err(|error| {
                Refusal(format!("{} cannot be read: {}", files::name(&folder), error.root_cause()))
            })?;
            for place in places.into_iter().filter(|it| !bulk::is_bulk(it, Path::exists)) {
                interrupt::check()?;
                let member = Self::on_disk(&place, inside.join(files::name(&place)));
                if matches!(member.content, Content::Folder) {
                    folders.push((place, member.path.clone()));
                }
                members.push(member);
            }
        }
        Ok(members)
    }

    pub fn is_a_file(&self) -> bool {
        matches!(self.content, Content::OnDisk(_) | Content::Zipped(..) | Content::Tarred(..))
    }

    /// Its first bytes, or none if it cannot be read.
    pub fn head(&self) -> Vec<u8> {
        let mut head = Vec::new();
        let _ = self.read(|reader| Ok(reader.take(HEAD).read_to_end(&mut head)?));
        head
    }

    /// Hands over its contents piece by piece. What cannot be read is a [`Refusal`].
    pub fn pour(&self, mut into: impl FnMut(&[u8]) -> io::Result<()>) -> Result<()> {
        // The size that an entry declares may be a lie.
        let mut left = self.size;
        self.read(|reader| {
            pour(reader, &self.path, |piece| {
                let too_large = || unreadable(&self.path, &"it is larger than it says");
                left = left.checked_sub(piece.len() as u64).ok_or_else(too_large)?;
                into(piece).context(NO_ROOM)
            })
        })
    }

    fn read<T>(&self, with: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let refusal = |error: io::Error| unreadable(&self.path, &error);
        match &self.content {
            Content::OnDisk(place) => with(&mut File::open(place).map_err(refusal)?),
            Content::Zipped(archive, index) => {
                let mut archive = archive.clone();
                if archive
                    .by_index_raw(*index)
                    .is_ok_and(|it| it.compression() == CompressionMethod::ZSTD)
                {
                    return Err(unreadable(
                        &self.path,
                        &"it is packed with Zstandard; unpack it by hand",
                    )
                    .into());
                }
                let entry = archive.by_index(*index);
                with(&mut entry.map_err(|error| unreadable(&self.path, &cause(error)))?)
            }
            Content::Tarred(file, offset) => {
                (&**file).seek(SeekFrom::Start(*offset))?;
                with(&mut (&**file).take(self.size))
            }
            _ => with(&mut io::empty()),
        }
    }

    /// Makes it as a folder, or as an empty file.
    pub fn create(&self, path: &Path) -> Result<Option<File>> {
        let create = || {
            if !self.is_a_file() {
                return fs::create_dir_all(path).map(|()| None);
            }
            fs::create_dir_all(path.with_file_name(""))?;
            let file = File::create_new(path)?;
            os::keep_executable(&file, self.mode).map(|()| Some(file))
        };
        create().or_else(|error| match error.kind() {
            ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput
            | ErrorKind::NotADirectory
            | ErrorKind::AlreadyExists => {
                Err(unreadable(&self.path, &"no file can have that name here").into())
            }
            _ => Err(error).context(NO_ROOM),
        })
    }
}

pub(super) const NO_ROOM: &str =
    "cannot write a copy of the submission; make room on that disk, or set TMPDIR to another";

/// The path itself, or else the first free one such as `game (2).py`.
pub(super) fn unused(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| files::with_remark(path, number));
    [path.to_owned()].into_iter().chain(numbered).find(|it| !it.exists()).unwrap_or_default()
}

/// Copies in pieces, so that Ctrl-C is heard, and tells errors of reading from those of writing.
pub(super) fn pour(
    from: &mut dyn Read,
    path: &Path,
    mut into: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut piece = vec![0; 1 << 16];
    loop {
        interrupt::check()?;
        match from.read(&mut piece) {
            Ok(0) => return Ok(()),
            Ok(length) => into(&piece[..length])?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(unreadable(path, &error).into()),
        }
    }
}

fn unreadable(path: &Path, why: &dyn std::fmt::Display) -> Refusal {
    Refusal(format!("{} cannot be read: {why}", files::name(path)))
}

fn cause(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            "it is protected by a password".into()
        }
        error => error.to_string(),
    }
}
