//! The `--out` folder as files: which are the grader's, who may read them, and how they are written.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::{NamedTempFile, TempDir};
use tictactoe_common::{Digest, files, text};

pub(super) const DECISIONS: &str = "decisions.csv";
pub(super) const RESULTS: &str = "results.json";
pub(super) const PAGES: &str = "students";
pub(super) const UNPACKED: &str = "unpacked";
pub(super) const STORE: &str = "record";
pub(super) const CLASS: &str = "record/class.json";
pub(super) const STUDENTS: &str = "record/students";
pub(super) const HISTORY: &str = "record/history";
const INDEX: &str = "index.html";
pub(super) const GRADEBOOK: &str = "gradebook.csv";
/// Every page that a grader has written states a content security policy.
const POLICY: &str = "default-src ";
const KEPT: &str = "kept";
const LOCK: &str = "record/lock";
const WRITTEN: &str = "record/written.json";
const OUTPUTS: [&str; 6] = [RESULTS, INDEX, GRADEBOOK, "canvas.csv", "moodle.csv", "feedback.zip"];

/// The digests that each output may have if nobody else has touched it.
type Written = BTreeMap<String, Vec<String>>;

#[derive(Debug)]
pub(super) struct Folder {
    path: PathBuf,
    /// Set for a folder that lasts only as long as this value.
    temporary: Option<TempDir>,
}

/// The folder, while no other thread or process of the grader uses it.
pub(super) struct Locked<'a> {
    pub folder: &'a Folder,
    lock: File,
}

/// The length and time of some files, which tell cheaply that they have changed.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Stamp(Vec<Option<(u64, SystemTime)>>);

impl Folder {
    pub fn at(path: &Path) -> Self {
        Self { path: path.into(), temporary: None }
    }

    pub fn temporary() -> Result<Self> {
        let made = tempfile::Builder::new().prefix("tictactoe-").tempdir();
        let made =
            made.context("cannot make a scratch folder; make room on its disk, or set TMPDIR")?;
        let folder = Self { path: made.path().into(), temporary: Some(made) };
        make_folder(&folder.join(STORE))?;
        Ok(folder)
    }

    pub fn is_temporary(&self) -> bool {
        self.temporary.is_some()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Everything that the grader keeps here, which is students' work and results.
    pub fn own_places(&self) -> impl Iterator<Item = PathBuf> {
        let names = [PAGES, UNPACKED, STORE, KEPT, DECISIONS].into_iter().chain(OUTPUTS);
        names.map(|name| self.join(name))
    }

    /// Whether a run has begun to keep a record here. A backup may lack the lock, which is empty.
    pub fn is_a_record(&self) -> bool {
        [LOCK, CLASS, WRITTEN, &spare_of(CLASS)].iter().any(|name| self.join(name).is_file())
    }

    /// Makes the folder the grader's, unless that could harm the `inputs` or a file of the user's.
    /// `holds_a_report` says that `results.json` is a grader's.
    pub fn claim(&self, inputs: &[&Path], holds_a_report: bool) -> Result<()> {
        for input in inputs {
            self.keep_clear_of(input)?;
        }
        let theirs = self.users_files(holds_a_report);
        // Asked last, since another run may have claimed the folder meanwhile.
        ensure!(
            theirs.is_empty() || self.is_a_record(),
            "{} holds {} that the grader did not write, so nothing was done; give a new or empty folder with --out",
            self.path.display(),
            theirs.join(" and ")
        );
        make_folder(&self.join(STORE)).with_context(|| {
            format!("cannot make the folder {}; give another with --out", self.path.display())
        })?;
        self.shut_others_out();
        Ok(())
    }

    /// Refuses a folder inside a single submission, where it would become part of the work.
    pub fn keep_out_of(&self, submission: &Path) -> Result<()> {
        let path = std::path::absolute(&self.path)?;
        let real =
            |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
        ensure!(
            !path
                .ancestors()
                .find_map(real)
                .unwrap_or(path.clone())
                .starts_with(submission.canonicalize()?),
            "--out {} is in the submission, and would become part of it; give a folder outside it",
            self.path.display()
        );
        Ok(())
    }

    fn keep_clear_of(&self, input: &Path) -> Result<()> {
        let input = input.canonicalize().unwrap_or(input.into());
        for place in self.own_places().filter(|place| *place != self.join(KEPT)) {
            if let Ok(place) = place.canonicalize()
                && input.starts_with(&place)
            {
                bail!(
                    "{} is to be read, but the grader writes {}; move it, or give another --out",
                    input.display(),
                    place.display()
                );
            }
        }
        Ok(())
    }

    /// The names that the grader needs, and that something else has.
    fn users_files(&self, holds_a_report: bool) -> Vec<&'static str> {
        let is_taken = |name: &str| match fs::read_dir(self.join(name)) {
            Ok(mut entries) => OUTPUTS.contains(&name) || entries.next().is_some(),
            // A shell makes the file that it sends the JSON to before the grader starts.
            Err(_) => self
                .join(name)
                .symlink_metadata()
                .is_ok_and(|file| file.len() > 0 || name != RESULTS),
        };
        let says = |name, words| {
            fs::read(self.join(name)).is_ok_and(|bytes| text::decode(&bytes).contains(words))
        };
        let is_an_earlier_output = |name: &str| match name {
            STORE => false,
            INDEX => says(INDEX, POLICY),
            UNPACKED => self.join(DECISIONS).exists(),
            _ => says(INDEX, POLICY) || says(GRADEBOOK, "Undecided"),
        };
        let names = OUTPUTS.into_iter().chain([PAGES, UNPACKED, STORE]);
        names
            .filter(|name| is_taken(name) && !(holds_a_report && is_an_earlier_output(name)))
            .collect()
    }

    /// Lets only the owner read what the grader keeps. The folder itself is left as it is if the
    /// user keeps other things in it, since it may be a home folder or one that is shared.
    fn shut_others_out(&self) {
        let own: Vec<PathBuf> = self.own_places().collect();
        own.iter().for_each(|place| make_private(place));
        if files::entries(&self.path).is_ok_and(|all| all.iter().all(|entry| own.contains(entry))) {
            make_private(&self.path);
        }
    }

    /// The system lets go of the lock when a process dies.
    pub fn lock(&self) -> Result<Locked<'_>> {
        let path = self.join(LOCK);
        let opened = File::options().append(true).create(true).open(&path);
        let lock = opened.and_then(|file| file.lock().map(|()| file)).with_context(|| {
            format!(
                "cannot lock {}; use a folder that you may write to, on a local disk",
                path.display()
            )
        })?;
        Ok(Locked { folder: self, lock })
    }

    pub fn stamp(&self, names: &[&str]) -> Stamp {
        let of = |name: &&str| {
            let metadata = self.join(name).metadata().ok()?;
            Some((metadata.len(), metadata.modified().ok()?))
        };
        Stamp(names.iter().map(of).collect())
    }

    /// Changes whenever anything is stored: by a grader, which lengthens the lock file first, or by
    /// a person or a syncing tool, which changes the time of a folder.
    pub fn stamp_of_the_store(&self) -> Stamp {
        self.stamp(&[LOCK, CLASS, STUDENTS, HISTORY])
    }
}

impl Locked<'_> {
    /// Reads what [`Self::store`] wrote, from the spare copy if the file is damaged. None if there
    /// is no such file.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.folder.join(name);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        match serde_json::from_slice(&bytes) {
            Ok(value) => Ok(Some(value)),
            Err(error) => match self.restore(name)? {
                Some(value) => Ok(Some(value)),
                None => Err(error).context(format!(
                    "{} is damaged; restore it from a backup, or delete it and grade again",
                    path.display()
                )),
            },
        }
    }

    /// Puts a file's spare copy in its place, if there is a sound one.
    pub fn restore<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let bytes = fs::read(self.folder.join(&spare_of(name))).unwrap_or_default();
        let Ok(value) = serde_json::from_slice(&bytes) else { return Ok(None) };
        if self.folder.join(name).exists() {
            self.move_aside(name)?;
        }
        self.put_durably(name, &bytes)?;
        Ok(Some(value))
    }

    /// The names of the JSON files in one of the store's folders.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let path = self.folder.join(folder);
        let entries = if path.exists() { files::entries(&path)? } else { Vec::new() };
        let own = entries.iter().filter(|entry| files::extension(entry) == "json");
        Ok(own.map(|entry| format!("{folder}/{}", files::name(entry))).collect())
    }

    /// Writes a part of the record, which is on disk when this returns, and a spare copy of it.
    pub fn store(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let bytes = serde_json::to_vec_pretty(value)?;
        if self.folder.is_temporary() {
            return self.put_durably(name, &bytes);
        }
        self.put_durably(name, &bytes)?;
        self.put(&spare_of(name), &bytes)
    }

    pub fn put_durably(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        if holds(&path, contents) {
            return Ok(());
        }
        (&self.lock)
            .write_all(b".")
            .context("cannot write in the record; make room on its disk")?;
        write(&path, contents, !self.folder.is_temporary())
    }

    /// Replaces a file in one step, unless it has these contents.
    pub fn put(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        if holds(&path, contents) { Ok(()) } else { write(&path, contents, false) }
    }

    /// The names of all pages that are, or ever were, in the folder.
    pub fn page_names(&self) -> Vec<String> {
        let once =
            self.written().into_keys().map(PathBuf::from).filter(|path| path.starts_with(PAGES));
        let present = files::entries(&self.folder.join(PAGES)).unwrap_or_default();
        once.chain(present).map(|path| files::stem(&path).to_lowercase()).collect()
    }

    /// Without this list, outputs are only moved aside where they could have been replaced.
    fn written(&self) -> Written {
        self.load(WRITTEN).ok().flatten().unwrap_or_default()
    }

    /// Writes the outputs, and removes sheets that are no longer among them. What a person has
    /// put or changed in their places is moved aside first, and a warning that says so is returned.
    pub fn replace_outputs(&self, outputs: &[(String, Vec<u8>)]) -> Result<Option<String>> {
        let mut written = self.written();
        let on_disk =
            |name: &str| fs::read(self.folder.join(name)).ok().map(|bytes| digest(&bytes));
        let mut moved = Vec::new();
        for (name, contents) in outputs {
            let (new, own) = (digest(contents), written.entry(name.clone()).or_default());
            match on_disk(name) {
                // A run may be killed before it gets to this file, so the old one stays the grader's.
                Some(old) if old != new && own.contains(&old) => *own = vec![old, new],
                Some(old) if old != new => {
                    self.move_aside(name)?;
                    moved.push(name.as_str());
                    *own = vec![new];
                }
                _ => *own = vec![new],
            }
        }
        self.put(WRITTEN, &serde_json::to_vec_pretty(&written)?)?;
        for name in
            OUTPUTS.into_iter().filter(|name| outputs.iter().all(|output| output.0 != *name))
        {
            match (on_disk(name), written.get(name)) {
                (Some(old), Some(own)) if own.contains(&old) => {
                    fs::remove_file(self.folder.join(name))?
                }
                // An import file that is out of date must not lie where the current one would.
                (Some(_), Some(_)) => {
                    self.move_aside(name)?;
                    moved.push(name);
                }
                _ => {}
            }
        }
        // One file that a spreadsheet holds open must not leave the others out of date.
        let results: Vec<Result<()>> =
            outputs.iter().map(|(name, bytes)| self.put(name, bytes)).collect();
        results.into_iter().collect::<Result<()>>()?;
        Ok((!moved.is_empty()).then(|| {
            let (names, kept) = (text::clip(&moved.join(", "), 120), self.folder.join(KEPT));
            format!(
                "what this grader had not written itself was moved to {}: {names}",
                kept.display()
            )
        }))
    }

    /// Moves a file or folder into `kept`, under a name that is free.
    pub fn move_aside(&self, name: &str) -> Result<()> {
        let mut places =
            (1..).map(|count| self.folder.join(KEPT).join(count.to_string()).join(name));
        let new = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
        let old = self.folder.join(name);
        let moved = make_folder(&new.with_file_name("")).and_then(|()| fs::rename(&old, &new));
        moved.with_context(|| {
            format!("cannot move {} to {}; close it if it is open", old.display(), new.display())
        })
    }
}

impl Drop for Locked<'_> {
    /// A program that is being started shares the file for a moment, so closing it is not enough.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

/// Where the second copy of a file of the store is.
pub(super) fn spare_of(name: &str) -> String {
    name.replacen(STORE, "record/spare", 1)
}

fn holds(path: &Path, contents: &[u8]) -> bool {
    fs::read(path).is_ok_and(|old| old == contents)
}

/// Replaces a file in one step. Like any temporary file, the new one is its owner's alone.
pub(super) fn write(path: &Path, contents: &[u8], is_durable: bool) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.with_file_name("");
        let is_new = !folder.exists();
        make_folder(&folder)?;
        let mut draft = NamedTempFile::new_in(&folder)?;
        draft.write_all(contents)?;
        if is_durable {
            draft.as_file().sync_all()?;
        }
        draft.persist(path)?;
        // A file's name is on disk only once its folder is. Windows cannot open a folder.
        if is_durable && cfg!(unix) {
            for folder in path.ancestors().skip(1).take(if is_new { 2 } else { 1 }) {
                File::open(folder)?.sync_all()?;
            }
        }
        Ok(())
    };
    write().with_context(|| {
        format!("cannot write {}; close it if it is open, or make room on its disk", path.display())
    })
}

pub(super) fn make_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// A link is left alone, and so is a file on a disk that has no permissions.
#[cfg(unix)]
fn make_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;
    if let Ok(metadata) = path.symlink_metadata()
        && !metadata.is_symlink()
    {
        let _ = fs::set_permissions(
            path,
            fs::Permissions::from_mode(metadata.permissions().mode() & 0o700),
        );
    }
}

/// On Windows a folder inherits who may read it, which in a user's profile is that user.
#[cfg(not(unix))]
fn make_private(_: &Path) {}

pub(super) fn digest(contents: impl AsRef<[u8]>) -> String {
    let mut digest = Digest::default();
    digest.add(contents);
    digest.finish()
}
