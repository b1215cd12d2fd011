//! One interface to a file or folder, whether it is on disk or in an archive.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};
use tictactoe_common::refusal::Refusal;
use tictactoe_common::{files, interrupt};
use tictactoe_process::os;
use walkdir::WalkDir;
use zip::{CompressionMethod, ZipArchive};

use crate::file_type::is_clutter;

/// Enough of a file to recognise an archive by.
pub(crate) const HEAD_LENGTH: u64 = 512;

pub(crate) const NO_ROOM: &str =
    "cannot write a copy of the submission; make room on that disk, or set TMPDIR to another";

/// Something in a folder or an archive.
pub(crate) struct Member {
    /// Relative, and without `..`.
    pub path: PathBuf,
    pub size: u64,
    /// Its Unix permissions.
    pub mode: u32,
    pub modified: Option<SystemTime>,
    pub data: Data,
}

/// Where a member's bytes are, if it has any.
pub(crate) enum Data {
    OnDisk(PathBuf),
    InZip {
        archive: ZipArchive<SharedFile>,
        index: usize,
    },
    /// Uncompressed, as in a tar.
    InFile {
        file: Arc<File>,
        offset: u64,
    },
    Folder,
    /// What a tool left in an archive. Only its name is kept.
    Clutter,
    /// A device, or a link that stays in the submission. None is followed or copied.
    Skipped,
    /// The reason why the whole submission cannot be graded.
    Refused(String),
}

/// The file of a zip, which all its members read from. It fails on Ctrl-C, since the zip library
/// reads a long directory in one call.
#[derive(Clone)]
pub(crate) struct SharedFile(pub Arc<File>);

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        self.0.read(buffer)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

impl Data {
    pub fn link(path: &Path, target: &Path) -> Self {
        let steps_up = target.components().filter(|part| part.as_os_str() == "..").count();
        if target.has_root() || steps_up >= path.components().count() {
            let name = files::name(path);
            return Self::Refused(format!("{name} is a link that leaves the submission"));
        }
        Self::Skipped
    }
}

impl Member {
    /// `location` is where it is, and `path` what it is called in the submission.
    pub fn on_disk(location: &Path, path: PathBuf) -> Self {
        let mut member = Self { path, size: 0, mode: 0, modified: None, data: Data::Skipped };
        let described = location.symlink_metadata().and_then(|found| member.fill(location, &found));
        if let Err(error) = described {
            member.data = Data::Refused(unreadable(&member.path, error).0);
        }
        member
    }

    fn fill(&mut self, location: &Path, metadata: &Metadata) -> io::Result<()> {
        self.mode = os::mode(metadata);
        self.modified = metadata.modified().ok();
        if metadata.is_symlink() {
            self.data = Data::link(&self.path, &location.read_link()?);
        } else if metadata.is_dir() {
            self.data = Data::Folder;
        } else if metadata.is_file() {
            self.size = metadata.len();
            self.data = Data::OnDisk(location.into());
        }
        Ok(())
    }

    /// Everything in and under a folder apart from clutter, sorted by name.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let mut members = Vec::new();
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !is_clutter(entry.path(), Path::exists)) {
            interrupt::check()?;
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                unreadable(error.path().unwrap_or(folder), cause)
            })?;
            let parts = entry.path().strip_prefix(folder)?.iter();
            let path = parts.map(|part| files::decode_name(part.as_encoded_bytes())).collect();
            members.push(Self::on_disk(entry.path(), path));
        }
        Ok(members)
    }

    pub fn is_a_file(&self) -> bool {
        matches!(self.data, Data::OnDisk(_) | Data::InZip { .. } | Data::InFile { .. })
    }

    /// Its first bytes, or none if it cannot be read.
    pub fn head(&self) -> Vec<u8> {
        let mut head = Vec::new();
        let _ = self.with_reader(|reader| Ok(reader.take(HEAD_LENGTH).read_to_end(&mut head)?));
        head
    }

    /// Passes its contents to `write` in chunks. A file that cannot be read is a [`Refusal`].
    pub fn copy(&self, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> Result<()> {
        // An archive may understate a size, to get past the limits.
        let mut left = self.size;
        self.with_reader(|reader| {
            copy_in_chunks(reader, &self.path, |chunk| {
                let too_large = || unreadable(&self.path, "it is larger than it says");
                left = left.checked_sub(chunk.len() as u64).ok_or_else(too_large)?;
                write(chunk).context(NO_ROOM)
            })
        })
    }

    fn with_reader<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let path = &self.path;
        match &self.data {
            Data::OnDisk(location) => {
                read(&mut File::open(location).map_err(|error| unreadable(path, error))?)
            }
            Data::InZip { archive, index } => {
                let entry = archive.by_index_data(*index)?;
                if entry.encrypted() {
                    return Err(unreadable(path, "it is protected by a password").into());
                }
                if entry.compression() == CompressionMethod::ZSTD {
                    let why = "it is packed with Zstandard; unpack it by hand";
                    return Err(unreadable(path, why).into());
                }
                read(
                    &mut archive
                        .clone()
                        .by_index(*index)
                        .map_err(|error| unreadable(path, error))?,
                )
            }
            Data::InFile { file, offset } => {
                let mut file = file.as_ref();
                file.seek(SeekFrom::Start(*offset))?;
                read(&mut file.take(self.size))
            }
            _ => read(&mut io::empty()),
        }
    }

    pub fn create_folder(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(path).map_err(|error| self.cannot_create(error))
    }

    /// Makes an empty file, which may be run if this member may.
    pub fn create_file(&self, path: &Path) -> Result<File> {
        self.create_folder(&path.with_file_name(""))?;
        let file = File::create_new(path).map_err(|error| self.cannot_create(error))?;
        os::keep_executable(&file, self.mode).context(NO_ROOM)?;
        Ok(file)
    }

    /// A bad name is the submission's fault, and anything else is this machine's.
    fn cannot_create(&self, error: io::Error) -> anyhow::Error {
        match error.kind() {
            ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput
            | ErrorKind::NotADirectory
            | ErrorKind::AlreadyExists => {
                unreadable(&self.path, "no file can have that name here").into()
            }
            _ => anyhow::Error::new(error).context(NO_ROOM),
        }
    }
}

/// The path itself if it is not taken, or else the first free one such as `game (2).py`.
pub(crate) fn free_path(path: &Path, is_taken: impl Fn(&Path) -> bool) -> PathBuf {
    let mut free = path.to_owned();
    let mut number = 1;
    while is_taken(&free) {
        number += 1;
        free = files::with_remark(path, number);
    }
    free
}

/// Unlike `io::copy`, this stops on Ctrl-C, and turns only an error in reading into a [`Refusal`].
pub(crate) fn copy_in_chunks(
    reader: &mut dyn Read,
    path: &Path,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut chunk = vec![0; 1 << 16];
    loop {
        interrupt::check()?;
        match reader.read(&mut chunk) {
            Ok(0) => return Ok(()),
            Ok(length) => write(&chunk[..length])?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(unreadable(path, error).into()),
        }
    }
}

fn unreadable(path: &Path, why: impl std::fmt::Display) -> Refusal {
    Refusal(format!("{} cannot be read: {why}", files::name(path)))
}
