//! A program's own copy of its submission, which is put back before each run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::data_files::Quoted;
use crate::source::Project;
use tictactoe_common::{files, interrupt};
use tictactoe_process::os;

pub(crate) const CANNOT_WRITE: &str =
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

pub(crate) struct Workspace {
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
    /// Another name for this path.
    Link(PathBuf),
}

/// Differs once a file has been changed.
#[derive(PartialEq)]
struct Stamp {
    /// `None` for a folder.
    size_and_date: Option<(u64, Option<SystemTime>)>,
    permissions: Permissions,
}

impl Workspace {
    /// The submission where it lies. Nothing is put back, so a command may keep what it builds.
    pub fn in_place(folder: PathBuf, dirs: ScratchDirs) -> Self {
        Self {
            folder,
            home: dirs.scratch.into(),
            build: dirs.scratch.into(),
            copy: dirs.copy.into(),
            originals: BTreeMap::new(),
            stamps: Mutex::default(),
        }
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
        let own = root.join("own");
        let mut workspace = Self {
            home: own.join("home"),
            build: root.join("build"),
            copy: own.join("submission"),
            ..Self::in_place(PathBuf::new(), dirs)
        };
        let handed_in = everything_in(dirs.copy)?;
        let quoted = Quoted::of(project);
        let start = quoted.starting_folder(project, &handed_in, dirs.copy);
        workspace.folder = workspace.moved(start, dirs);

        let mut originals = BTreeMap::new();
        for path in &handed_in {
            let original = if path.is_dir() {
                Original::Folder
            } else {
                quoted.as_utf8(path).map_or_else(|| Original::File(path.clone()), Original::Text)
            };
            originals.insert(workspace.moved(path, dirs), original);
        }
        for (path, text) in texts {
            originals.insert(workspace.moved(path, dirs), Original::Text(text));
        }
        originals.insert(workspace.home.clone(), Original::Folder);
        // The system itself may ignore case, as macOS usually does. Windows needs no help at all.
        if cfg!(unix) {
            let paths: Vec<PathBuf> =
                handed_in[1..].iter().map(|path| workspace.moved(path, dirs)).collect();
            let entry = workspace.moved(&project.entry().path, dirs);
            let folders = [&workspace.folder, entry.parent().unwrap_or(&workspace.copy)];
            for (spelling, path) in quoted.other_spellings(&paths, folders) {
                let is_found = spelling
                    .strip_prefix(&workspace.copy)
                    .is_ok_and(|inside| dirs.copy.join(inside).exists());
                if !is_found {
                    originals.insert(spelling, Original::Link(path));
                }
            }
        }
        originals.insert(own, Original::Folder);
        workspace.originals = originals;
        workspace.restore().context(CANNOT_WRITE)?;
        Ok(workspace)
    }

    /// Where the program finds a file of the submission.
    pub fn moved(&self, path: &Path, dirs: ScratchDirs) -> PathBuf {
        let inside = path.strip_prefix(dirs.copy).unwrap_or(Path::new(""));
        // Unlike `join`, this leaves no separator at the end.
        self.copy.components().chain(inside.components()).collect()
    }

    /// Writes a file under `build`, and returns its path.
    pub fn add(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.build.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.build)).context(CANNOT_WRITE)?;
        fs::write(&path, contents).context(CANNOT_WRITE)?;
        Ok(path)
    }

    /// Undoes what a run did to its files. Tells whether every folder was still there.
    pub fn restore(&self) -> Result<bool> {
        let Some(top) = self.originals.keys().next() else { return Ok(true) };
        let mut stamps = self.stamps.lock().unwrap_or_else(PoisonError::into_inner);
        let mut unchanged = BTreeSet::new();
        let mut changed = Vec::new();
        let mut walk = WalkDir::new(top).follow_root_links(false).into_iter();
        while let Some(entry) = walk.next() {
            // What cannot be read counts as missing.
            let Ok(entry) = entry else { continue };
            let Ok(metadata) = entry.metadata() else { continue };
            if stamps.get(entry.path()) == Some(&Stamp::of(&metadata)) {
                unchanged.insert(entry.into_path());
                continue;
            }
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            changed.push(entry.into_path());
        }
        for path in changed {
            remove(&path)?;
        }
        let mut has_its_folders = true;
        for (path, original) in &self.originals {
            if !unchanged.contains(path) {
                interrupt::check()?;
                original.create(path)?;
                stamps.insert(path.clone(), Stamp::of(&path.symlink_metadata()?));
                has_its_folders &= !matches!(original, Original::Folder);
            }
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
            Self::Link(target) => return os::link(target, path),
            Self::File(source) => {
                let mut source = File::open(source)?;
                let mut file = File::create_new(path)?;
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
        Self {
            size_and_date: (!metadata.is_dir()).then(|| (metadata.len(), metadata.modified().ok())),
            permissions: metadata.permissions(),
        }
    }
}

pub(crate) fn tells_of_a_full_disk(output: &str) -> bool {
    let signs = ["No space left on device", "Disk quota exceeded", "not enough space on the disk"];
    signs.iter().any(|sign| output.contains(sign))
}

/// A folder, and then every folder and file under it, hidden ones too.
pub(crate) fn everything_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| Ok(entry?.into_path())).collect()
}

/// Unlike `remove_dir_all`, this also removes a folder that the program has locked.
fn remove(path: &Path) -> Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return Ok(fs::remove_file(path)?);
    }
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    for inner in files::all_entries(path)? {
        remove(&inner)?;
    }
    Ok(fs::remove_dir(path)?)
}
