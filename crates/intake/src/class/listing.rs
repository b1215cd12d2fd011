//! Finding the level of a folder at which the students are.

use std::path::Path;
use std::slice;

use anyhow::Result;

use super::entry::{Entry, Stray};
use super::extract::Problem;
use super::kind::Kind;
use super::names;
use super::reports::{self, Reports};
use crate::role::Role;
use tictactoe_common::{files, interrupt};

#[derive(Default)]
pub(super) struct Listing {
    pub entries: Vec<Entry>,
    pub strays: Vec<Stray>,
}

impl Listing {
    /// Passes through folders that only wrap the class. In a plain folder such a one could be a
    /// student's, so it takes the names of a download inside, unless the class came zipped.
    pub fn of(folder: &Path, was_zipped: bool, reports: &Reports) -> Result<Self> {
        let mut listing = Self::flat(folder, reports)?;
        if names::kind_of(&listing.entries) != Kind::Plain {
            return Ok(listing);
        }
        let is_a_wrapper = |entry: &Entry| entry.is_a_folder && !entry.path.is_symlink();
        let work = listing.entries.iter().filter(|it| it.may_be_work).count();
        let mut inner = Self::default();
        for wrapper in listing.entries.iter().filter(|it| is_a_wrapper(it)) {
            // A folder that cannot be read is its student's problem.
            let Ok(inside) = Self::of(&wrapper.path, false, reports) else { return Ok(listing) };
            let has_work = inside.entries.iter().any(|it| it.may_be_work);
            let is_the_class = was_zipped && work == 1 && has_work;
            if !is_the_class && names::kind_of(&inside.entries) == Kind::Plain {
                return Ok(listing);
            }
            inner.entries.extend(inside.entries);
            inner.strays.extend(inside.strays);
        }
        let loose_work = listing.entries.iter().filter(|it| it.may_be_work && !is_a_wrapper(it));
        if inner.entries.len() > loose_work.count() {
            listing.entries.retain(|entry| !is_a_wrapper(entry));
            listing.entries.extend(inner.entries);
            listing.strays.extend(inner.strays);
        }
        Ok(listing)
    }

    fn flat(folder: &Path, reports: &Reports) -> Result<Self> {
        let mut listing = Self::default();
        for path in files::all_entries(folder)? {
            interrupt::check()?;
            if files::is_left_by_the_system(&files::name(&path)) || reports.is_only(&path) {
                continue;
            }
            let mut entry = Entry::at(path);
            if entry.name.starts_with('.') {
                entry.may_be_work = matches!(Role::of(&entry.path), Role::Source | Role::Archive);
                listing.strays.push(entry.stray("it is hidden"));
            } else if reports::is_a_folder_of_reports(&entry.path) {
                listing.strays.push(entry.stray("it holds the grader's reports").harmless());
            } else {
                listing.entries.push(entry);
            }
        }
        Ok(listing)
    }

    /// Makes what was left in the zip the problem of its owner, and of nobody else.
    pub fn with(mut self, problems: Vec<Problem>, top: &Path) -> Self {
        let first = self.entries.iter().max_by_key(|entry| entry.path.iter().count());
        let level = first.map_or(top.to_owned(), |entry| entry.path.with_file_name(""));
        for Problem { path, why } in problems {
            if let Some(owner) = self.entries.iter_mut().find(|it| path.starts_with(&it.path)) {
                owner.problem.get_or_insert(why);
                continue;
            }
            let is_at_the_level =
                |it: &&Path| it.parent().is_some_and(|it| it == level || it == top);
            let owner = path.ancestors().find(is_at_the_level).unwrap_or(&path);
            let entry = Entry { problem: Some(why), ..Entry::at(owner.to_owned()) };
            if owner == path && names::kind_of(slice::from_ref(&entry)) == Kind::Plain {
                self.strays.push(entry.stray("it was left in the archive"));
            } else {
                self.entries.push(entry);
            }
        }
        self
    }
}
