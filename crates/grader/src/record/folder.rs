//! The `--out` folder as files: which are the grader's, and writing them without harm to others.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use tictactoe_common::Digest;
use tictactoe_common::{files, text};

pub(super) const DECISIONS: &str = "decisions.csv";
pub(super) const RESULTS: &str = "results.json";
pub(super) const PAGES: &str = "students";
pub(super) const UNPACKED: &str = "unpacked";
const INDEX: &str = "index.html";
const GRADEBOOK: &str = "gradebook.csv";
const KEPT: &str = "kept";
pub(super) const STORE: &str = "record";
const LOCK: &str = "record/lock";
const WRITTEN: &str = "record/written.json";
const REPLACED: [&str; 6] = [RESULTS, INDEX, GRADEBOOK, "canvas.csv", "moodle.csv", "feedback.zip"];

/// The digests that each output may have if nobody else has touched it.
type Written = BTreeMap<String, Vec<String>>;

#[derive(Debug)]
pub(super) struct Folder(PathBuf);

/// The folder, while no other thread or process of the grader uses it.
pub(super) struct Locked<'a> {
    pub folder: &'a Folder,
    lock: File,
}

impl Folder {
    pub fn at(path: &Path) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Where students' work and results are, which no program may read.
    pub fn private_places(&self) -> impl Iterator<Item = PathBuf> {
        [PAGES, UNPACKED, STORE, KEPT, DECISIONS]
            .into_iter()
            .chain(REPLACED)
            .map(|it| self.join(it))
    }

    /// Refuses something to read that lies where the grader writes.
    pub fn keep_clear_of(&self, input: &Path) -> Result<()> {
        let own = REPLACED.into_iter().chain([DECISIONS, PAGES, UNPACKED, STORE]);
        let mut own = own.filter_map(|name| self.join(name).canonicalize().ok());
        let input = input.canonicalize().unwrap_or(input.into());
        match own.find(|place| input.starts_with(place)) {
            Some(place) => bail!(
                "{} is to be read, but the grader writes {}; move it, or give another --out",
                input.display(),
                place.display()
            ),
            None => Ok(()),
        }
    }

    /// Makes the folder the grader's, unless something of the user's has a name that it needs.
    /// `holds_a_report` says that the outputs in it are those of an earlier grader.
    pub fn claim(&self, holds_a_report: bool) -> Result<()> {
        let is_taken = |name: &&str| match fs::read_dir(self.join(name)) {
            Ok(mut entries) => REPLACED.contains(name) || entries.next().is_some(),
            // A shell makes the file that it sends the JSON to before the grader starts.
            Err(_) => {
                self.join(name).symlink_metadata().is_ok_and(|it| it.len() > 0 || *name != RESULTS)
            }
        };
        let says = |name, words| {
            fs::read(self.join(name)).is_ok_and(|it| text::decode(&it).contains(words))
        };
        let (has_the_index, has_the_gradebook) =
            (says(INDEX, "default-src 'none'"), says(GRADEBOOK, "Undecided"));
        let is_an_earlier_output = |name: &&str| match *name {
            STORE => false,
            INDEX => has_the_index,
            UNPACKED => self.join(DECISIONS).exists(),
            _ => has_the_index || has_the_gradebook,
        };
        let names = REPLACED.into_iter().chain([PAGES, UNPACKED, STORE]).filter(is_taken);
        let theirs: Vec<&str> =
            names.filter(|name| !(holds_a_report && is_an_earlier_output(name))).collect();
        // Asked last, since another run may have claimed the folder meanwhile.
        ensure!(
            theirs.is_empty() || self.join(LOCK).exists(),
            "{} holds {} that the grader did not write, so nothing was done; give a new or empty folder with --out",
            self.0.display(),
            theirs.join(" and ")
        );
        fs::create_dir_all(self.join(STORE)).with_context(|| {
            format!("cannot make the folder {}; give another with --out", self.0.display())
        })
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
}

impl Locked<'_> {
    /// None if there is no such file.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.folder.join(name);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).context(format!("cannot read {}", path.display())),
            Ok(bytes) => serde_json::from_slice(&bytes).map(Some).with_context(|| {
                format!("{} is damaged; restore it, or delete it and grade again", path.display())
            }),
        }
    }

    pub fn store(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.put(name, &serde_json::to_vec_pretty(value)?)
    }

    /// Leaves a file alone if it has these contents.
    pub fn put(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        if fs::read(&path).is_ok_and(|old| old == contents) {
            return Ok(());
        }
        files::write_atomically(&path, contents)
    }

    /// The names of all pages that are, or ever were, in the folder.
    pub fn page_names(&self) -> Result<Vec<String>> {
        let written: Written = self.load(WRITTEN)?.unwrap_or_default();
        let once = written.into_keys().map(PathBuf::from).filter(|it| it.starts_with(PAGES));
        let present = files::entries(&self.folder.join(PAGES)).unwrap_or_default();
        Ok(once.chain(present).map(|path| files::stem(&path).to_lowercase()).collect())
    }

    /// Writes the outputs, and removes sheets that are no longer among them. What a person has
    /// put or changed in their places is moved aside first, which the answer says.
    pub fn replace_outputs(&self, outputs: &[(String, Vec<u8>)]) -> Result<Option<String>> {
        let mut written: Written = self.load(WRITTEN)?.unwrap_or_default();
        let on_disk = |name: &str| fs::read(self.folder.join(name)).ok().map(|it| digest(&it));
        let mut moved = Vec::new();
        for (name, contents) in outputs {
            let (new, own) = (digest(contents), written.entry(name.clone()).or_default());
            let old = on_disk(name).filter(|old| *old != new);
            if old.as_ref().is_some_and(|old| !own.contains(old)) {
                self.move_aside(name)?;
                moved.push(name.as_str());
            }
            // A run may be killed before it gets to this file, so the old one stays the grader's.
            *own = old.filter(|old| own.contains(old)).into_iter().chain([new]).collect();
        }
        self.store(WRITTEN, &written)?;
        for name in REPLACED.into_iter().filter(|name| outputs.iter().all(|it| it.0 != *name)) {
            if on_disk(name)
                .is_some_and(|old| written.get(name).is_some_and(|it| it.contains(&old)))
            {
                fs::remove_file(self.folder.join(name))?;
            }
        }
        // One file that a spreadsheet holds open must not leave the others out of date.
        let results: Vec<Result<()>> =
            outputs.iter().map(|(name, it)| self.put(name, it)).collect();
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
        let places = (1..).map(|count| self.folder.join(KEPT).join(count.to_string()).join(name));
        let mut free = places.filter(|place| place.symlink_metadata().is_err());
        let (old, new) = (self.folder.join(name), free.next().unwrap_or_default());
        let moved =
            fs::create_dir_all(new.with_file_name("")).and_then(|()| fs::rename(&old, &new));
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

fn digest(contents: &[u8]) -> String {
    let mut digest = Digest::default();
    digest.add(contents);
    digest.finish()
}
