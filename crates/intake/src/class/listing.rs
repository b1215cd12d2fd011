//! Finding the level of a folder at which the students are.

use std::path::Path;
use std::slice;

use anyhow::Result;
use tictactoe_common::{files, interrupt};

use super::entry::{Entry, Stray};
use super::extract::Failure;
use super::names::{self, Kind};
use super::out_folder::{self, OutFolder};
use super::sections;
use crate::file_type::FileType;

/// The entries that may be students' work, and those that are known not to be.
#[derive(Default)]
pub(super) struct Listing {
    pub entries: Vec<Entry>,
    pub strays: Vec<Stray>,
}

impl Listing {
    /// Lists a class, and looks inside folders that only wrap it or one of its sections.
    pub fn of(folder: &Path, was_an_archive: bool, out: &OutFolder) -> Result<Self> {
        let mut listing = Self::with_wrappers_opened(folder, was_an_archive, out)?;
        if names::kind_of(&listing.entries) == Kind::Plain {
            listing.open_sections(out)?;
        }
        Ok(listing)
    }

    /// A folder is a wrapper if it holds a download, or if it is all that a class's archive holds.
    /// Any other could be a student's.
    fn with_wrappers_opened(folder: &Path, was_an_archive: bool, out: &OutFolder) -> Result<Self> {
        let mut listing = Self::flat(folder, out)?;
        if names::kind_of(&listing.entries) != Kind::Plain {
            return Ok(listing);
        }
        let programs = listing.entries.iter().filter(|entry| entry.may_be_a_program).count();
        let (mut inner, mut wrappers) = (Self::default(), 0);
        for wrapper in listing.entries.iter().filter(|entry| is_a_real_folder(entry)) {
            // A folder that cannot be read is its student's problem.
            let Ok(inside) = Self::with_wrappers_opened(&wrapper.path, false, out) else {
                return Ok(listing);
            };
            let is_the_class = was_an_archive && programs == 1 && inside.may_be_a_class();
            if !is_the_class && names::kind_of(&inside.entries) == Kind::Plain {
                return Ok(listing);
            }
            inner.append(inside);
            wrappers += 1;
        }
        if inner.entries.len() > programs - wrappers {
            listing.entries.retain(|entry| !is_a_real_folder(entry));
            listing.append(inner);
        }
        Ok(listing)
    }

    fn may_be_a_class(&self) -> bool {
        self.entries.len() > 1 || self.entries.iter().any(|entry| entry.may_be_a_program)
    }

    fn open_sections(&mut self, out: &OutFolder) -> Result<()> {
        let sections: Vec<Entry> =
            self.entries.extract_if(.., |entry| sections::is_a_section(entry)).collect();
        for section in sections {
            let mut inside = Self::flat(&section.path, out)?;
            for entry in &mut inside.entries {
                entry.section = Some(section.name.clone());
            }
            self.append(inside);
        }
        Ok(())
    }

    fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.strays.extend(other.strays);
    }

    fn flat(folder: &Path, out: &OutFolder) -> Result<Self> {
        let mut listing = Self::default();
        for path in files::all_entries(folder)? {
            interrupt::check()?;
            if files::is_left_by_the_system(&files::name(&path)) || out.is_all_of(&path) {
                continue;
            }
            let mut entry = Entry::at(path);
            if entry.name.starts_with('.') {
                entry.may_be_a_program =
                    matches!(FileType::of(&entry.path), FileType::Source | FileType::Archive);
                listing.strays.push(entry.stray("it is hidden"));
            } else if out_folder::holds_only_results(&entry.path) {
                listing.strays.push(entry.harmless_stray("it holds the grader's reports"));
            } else {
                listing.entries.push(entry);
            }
        }
        Ok(listing)
    }

    /// Makes each member that could not be extracted to `top` a problem of its owner alone.
    pub fn add_failures(&mut self, failures: Vec<Failure>, top: &Path) {
        let deepest = self.entries.iter().max_by_key(|entry| entry.path.iter().count());
        let level = deepest.map_or(top.to_owned(), |entry| entry.path.with_file_name(""));
        for Failure { path, why } in failures {
            if let Some(owner) = self.entries.iter_mut().find(|entry| path.starts_with(&entry.path))
            {
                owner.problem.get_or_insert(why);
                continue;
            }
            // Nothing of this student's was extracted, so they have no entry yet.
            let is_an_entry = |ancestor: &&Path| {
                ancestor.parent().is_some_and(|parent| parent == level || parent == top)
            };
            let owner = path.ancestors().find(is_an_entry).unwrap_or(&path);
            let entry = Entry { problem: Some(why), ..Entry::at(owner.to_owned()) };
            if owner == path && names::kind_of(slice::from_ref(&entry)) == Kind::Plain {
                self.strays.push(entry.stray("it was left in the archive"));
            } else {
                self.entries.push(entry);
            }
        }
    }
}

fn is_a_real_folder(entry: &Entry) -> bool {
    entry.is_a_folder && !entry.path.is_symlink()
}
