//! A program's own copy of its submission, which is put back before each run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use crate::source::Project;
use tictactoe_common::{files, interrupt};
use tictactoe_process::os;

pub(super) const CANNOT_WRITE: &str =
    "cannot write in the scratch folder; free some space there, or set TMPDIR to another folder";
/// Every file is given this date, so that even a write straight afterwards changes it.
const HANDED_IN: Duration = Duration::from_secs(1_600_000_000);

/// Where a program is built and run.
#[derive(Clone, Copy)]
pub struct ScratchDirs<'a> {
    /// The only folder that it may write in.
    pub scratch: &'a Path,
    /// The copy of the submission, inside `scratch`.
    pub copy: &'a Path,
    /// What it must not read.
    pub private: &'a [PathBuf],
}

pub(super) struct Workspace {
    /// Where the program starts.
    pub folder: PathBuf,
    pub home: PathBuf,
    /// For launchers and what compilers make.
    pub build: PathBuf,
    /// The submission, as the program sees it.
    copy: PathBuf,
    /// All that belongs in the folder above `copy` and `home`, that folder first.
    originals: BTreeMap<PathBuf, Original>,
    stamps: Mutex<BTreeMap<PathBuf, Stamp>>,
}

enum Original {
    Folder,
    File(PathBuf),
    Text(String),
}

/// Differs once a file has been changed.
#[derive(PartialEq)]
struct Stamp(Option<(u64, Option<SystemTime>)>, Permissions);

impl Workspace {
    /// The submission where it lies. Nothing is put back, so a command may keep what it builds.
    pub fn in_place(folder: PathBuf, dirs: ScratchDirs) -> Self {
        let (home, build, copy) = (dirs.scratch.into(), dirs.scratch.into(), dirs.copy.into());
        Self { folder, home, build, copy, originals: BTreeMap::new(), stamps: Mutex::default() }
    }

    /// A new copy, in which each of `texts` takes the place of the file at its path.
    pub fn copied(
        project: &Project,
        texts: Vec<(&Path, String)>,
        dirs: ScratchDirs,
    ) -> Result<Self> {
        let made = tempfile::Builder::new().prefix("program-").tempdir_in(dirs.scratch);
        let root = made.context(CANNOT_WRITE)?.keep();
        // A program sees its folder without links, such as macOS's `/var`.
        let root = if cfg!(unix) { root.canonicalize()? } else { root };
        let (own, build) = (root.join("own"), root.join("build"));
        let (copy, home) = (own.join("submission"), own.join("home"));
        let mut workspace = Self { home, build, copy, ..Self::in_place(PathBuf::new(), dirs) };
        let handed_in = everything_in(dirs.copy)?;
        workspace.folder = workspace.moved(starting_folder(project, &handed_in, dirs), dirs);
        let found = handed_in.iter().map(|path| {
            (
                path.as_path(),
                if path.is_dir() { Original::Folder } else { Original::File(path.clone()) },
            )
        });
        let all = found.chain(texts.into_iter().map(|(path, text)| (path, Original::Text(text))));
        let mut originals: BTreeMap<_, _> =
            all.map(|(path, it)| (workspace.moved(path, dirs), it)).collect();
        originals.extend([own, workspace.home.clone()].map(|path| (path, Original::Folder)));
        workspace.originals = originals;
        workspace.restore().context(CANNOT_WRITE)?;
        Ok(workspace)
    }

    /// Where the program finds a file of the submission.
    pub fn moved(&self, path: &Path, dirs: ScratchDirs) -> PathBuf {
        self.copy
            .components()
            .chain(path.strip_prefix(dirs.copy).iter().flat_map(|it| it.components()))
            .collect()
    }

    /// Writes a file under `build`, and returns its path.
    pub fn add(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.build.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.build))
            .and_then(|()| fs::write(&path, contents))
            .context(CANNOT_WRITE)?;
        Ok(path)
    }

    /// Undoes what a run did to its files. Tells whether every folder was still there.
    pub fn restore(&self) -> Result<bool> {
        let mut stamps = self.stamps.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut unchanged, mut has_its_folders) = (BTreeSet::new(), true);
        let mut unseen: Vec<PathBuf> = self.originals.keys().take(1).cloned().collect();
        while let Some(path) = unseen.pop() {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            if stamps.get(&path) != Some(&Stamp::of(&metadata)) {
                remove(&path, &metadata)?;
                continue;
            }
            if metadata.is_dir() {
                unseen.extend(listing(&path)?);
            }
            unchanged.insert(path);
        }
        for (path, original) in self.originals.iter().filter(|(path, _)| !unchanged.contains(*path))
        {
            interrupt::check()?;
            original.create(path)?;
            stamps.insert(path.clone(), Stamp::of(&path.metadata()?));
            has_its_folders &= !matches!(original, Original::Folder);
        }
        Ok(has_its_folders)
    }

    /// Whether [`tidy`](Self::tidy) has anything to do.
    pub fn is_named_in(&self, output: &str) -> bool {
        let folders = [&self.copy, &self.home, &self.build];
        folders.iter().any(|folder| output.contains(&*folder.to_string_lossy()))
    }

    /// Output without this machine's paths.
    pub fn tidy(&self, output: &str) -> String {
        let mut tidy = output.to_owned();
        for folder in [&self.folder, &self.copy, &self.home, &self.build] {
            let folder = folder.to_string_lossy();
            if tidy.contains(&*folder) {
                tidy =
                    tidy.replace(&format!("{folder}{MAIN_SEPARATOR}"), "").replace(&*folder, ".");
            }
        }
        tidy
    }
}

impl Original {
    fn create(&self, path: &Path) -> io::Result<()> {
        let file = match self {
            Self::Folder => return fs::create_dir(path),
            Self::File(source) => {
                let (mut source, mut file) = (File::open(source)?, File::create_new(path)?);
                io::copy(&mut source, &mut file)?;
                os::keep_executable(&file, os::mode(&source.metadata()?))?;
                file
            }
            Self::Text(text) => {
                let mut file = File::create_new(path)?;
                file.write_all(text.as_bytes())?;
                file
            }
        };
        file.set_modified(SystemTime::UNIX_EPOCH + HANDED_IN)
    }
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        let contents = (!metadata.is_dir()).then(|| (metadata.len(), metadata.modified().ok()));
        Self(contents, metadata.permissions())
    }
}

pub(super) fn tells_of_a_full_disk(output: &str) -> bool {
    let words = ["No space left on device", "Disk quota exceeded", "not enough space on the disk"];
    words.iter().any(|it| output.contains(it))
}

/// IDEs differ, so the folder from which the source names most files wins over the usual one.
fn starting_folder<'a>(project: &'a Project, handed_in: &[PathBuf], dirs: ScratchDirs) -> &'a Path {
    let pieces = project.files.iter().flat_map(|file| file.text.split(['"', '\'']));
    let quoted: BTreeSet<&Path> =
        pieces.map(|piece| Path::new(piece.trim_start_matches("./"))).collect();
    let named_from = |folder: &&Path| {
        let names = handed_in.iter().filter_map(|path| path.strip_prefix(folder).ok());
        names.filter(|name| !files::extension(name).is_empty() && quoted.contains(name)).count()
    };
    let above = project.entry().path.ancestors().skip(1).take_while(|it| it.starts_with(dirs.copy));
    above.chain([project.root.as_path()]).max_by_key(named_from).unwrap_or(&project.root)
}

/// A folder, and every folder and file under it.
pub(super) fn everything_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut found, mut next) = (vec![folder.to_owned()], 0);
    while let Some(path) = found.get(next) {
        if path.symlink_metadata()?.is_dir() {
            found.extend(listing(path)?);
        }
        next += 1;
    }
    Ok(found)
}

fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

fn remove(path: &Path, metadata: &Metadata) -> io::Result<()> {
    if !metadata.is_dir() {
        return fs::remove_file(path);
    }
    // The program may have locked itself out.
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    listing(path)?.iter().try_for_each(|inner| remove(inner, &inner.symlink_metadata()?))?;
    fs::remove_dir(path)
}
