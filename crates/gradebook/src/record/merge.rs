//! Taking in a second marker's decisions, from their copy of the folder or from their sheet.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tictactoe_common::{files, text};

use super::book::Book;
use super::changes::Published;
use super::folder::{Folder, STORE, make_folder};
use super::form::Source;
use super::history::{self, Entry};
use super::student::Student;
use super::{Memory, Record, migrate};
use crate::course::Given;
use crate::sheet;

impl Record {
    /// Adds the decisions of another folder or sheet, which is only read. Edits in a sheet are
    /// taken to be `marker`'s. What the two decided differently is open again.
    ///
    /// Gives the number of decisions that were new.
    pub fn merge(&self, other: &Path, marker: &str) -> Result<usize> {
        let theirs = other.is_dir().then(|| read_a_copy(other, marker)).transpose()?;
        let locked = self.folder.lock()?;
        let mut memory = self.memory();
        let mut book = Book::of(self.state(&locked)?)?;
        let sheets = memory.read_sheets(&locked, &mut book, &self.marker)?;
        let own = book.state.history.unsaved().len();
        match theirs {
            Some((theirs, given)) => {
                add_the_history(&mut book, &theirs, other, &mut memory)?;
                // The other marker may have imported their grades.
                let mut published = Published::load(&locked)?;
                published.given.merge(&given);
                published.save(&locked)?;
            }
            None => {
                let bytes = sheet::read(other)
                    .with_context(|| format!("cannot read {}", other.display()))?;
                let published = Published::load(&locked)?;
                let last_shown = |slug: &str| published.grades.get(slug)?.version.clone();
                let source = Source {
                    path: other,
                    bytes: &bytes,
                    by: marker,
                    at: &history::now(),
                    last_shown: &last_shown,
                };
                let edits = book.read_form(&source)?.without_mistakes()?;
                edits.warning.into_iter().for_each(|warning| memory.note(warning));
                for entry in edits.entries {
                    book.add(entry);
                }
            }
        }
        let new = book.state.history.unsaved().len() - own;
        book.save_decisions(&locked)?;
        sheets.keep_copies(&locked)?;
        Ok(new)
    }
}

/// Reads a folder with the edits in its sheet. That may migrate it, so it is done on a copy.
fn read_a_copy(other: &Path, marker: &str) -> Result<(Book, Given)> {
    let copy = Folder::temporary()?;
    let store = other.join(STORE);
    let mut paths = if store.is_dir() { files::walk(&store)? } else { Vec::new() };
    let is_needed =
        |path: &Path| path.is_file() && matches!(files::extension(path).as_str(), "csv" | "json");
    paths.extend(files::entries(other)?);
    for path in paths.iter().filter(|path| is_needed(path)) {
        let target = copy.path().join(path.strip_prefix(other)?);
        make_folder(&target.with_file_name(""))?;
        fs::write(
            target,
            fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        )?;
    }
    let read = || {
        let locked = copy.lock()?;
        let state = migrate::load(&locked, marker)?;
        let mut book = Book::of(state.with_context(|| format!("{} holds no graded work; give a copy of the folder that `grade --out` wrote, or its decisions.csv", other.display()))?)?;
        Memory::default().read_sheets(&locked, &mut book, marker)?;
        anyhow::Ok((book, Published::load(&locked)?.given))
    };
    let (from, to) = (copy.path().display().to_string(), other.display().to_string());
    read().map_err(|error| anyhow::anyhow!(format!("{error:#}").replace(&from, &to)))
}

fn add_the_history(
    ours: &mut Book,
    theirs: &Book,
    other: &Path,
    memory: &mut Memory,
) -> Result<()> {
    let (rubric, their_rubric) = (&ours.state.rubric, &theirs.state.rubric);
    ensure!(
        rubric.assignment == their_rubric.assignment,
        "{} is the record of {}, and this is of {}; nothing was merged",
        other.display(),
        their_rubric.assignment,
        rubric.assignment
    );
    if rubric.lines != their_rubric.lines {
        memory.note(format!("{} has another rubric; this folder's counts", other.display()));
    }
    let mut strangers = Vec::new();
    for student in theirs.state.students.values() {
        for entry in theirs.state.history.of_student(&student.slug) {
            let owner = entry
                .owner
                .as_ref()
                .map(|slug| counterpart(ours, theirs.state.students.get(slug)?));
            match (counterpart(ours, student), owner) {
                (Some(slug), owner @ (None | Some(Some(_)))) => {
                    let version = same_work(ours, &slug, student, entry).or(entry.version.clone());
                    ours.add_as_it_is(Entry {
                        student: slug,
                        owner: owner.flatten(),
                        version,
                        ..entry.clone()
                    });
                }
                _ if strangers.contains(&student.name.as_str()) => {}
                _ => strangers.push(&student.name),
            }
        }
    }
    if !strangers.is_empty() {
        memory.note(format!(
            "the decisions on {} were left out, since this folder lacks them; grade their work into it, and merge again",
            text::clip(&strangers.join(", "), 600)
        ));
    }
    Ok(())
}

/// Our version of the work, if it has the files that their decision judged. The two records may
/// differ in other files, or know the same ones by another name.
fn same_work(ours: &Book, slug: &str, theirs: &Student, entry: &Entry) -> Option<String> {
    let own = &ours.state.students.get(slug)?.work;
    let name = entry.version.as_ref().filter(|name| own.named(name).is_none())?;
    let (now, judged) = (own.current()?, ours.item(&entry.item)?.judges()?);
    theirs
        .work
        .named(name)?
        .still_holds(now, judged, entry.gives_nothing())
        .then(|| now.name.clone())
}

/// The slug of our student who is the same as theirs: by id, or by name and work.
fn counterpart(ours: &Book, theirs: &Student) -> Option<String> {
    let is_the_same = |own: &&Student| {
        let shares_work =
            || own.work.versions.iter().any(|version| theirs.work.named(&version.name).is_some());
        match (&own.id, &theirs.id) {
            (Some(_), Some(_)) => {
                (&own.id, own.system, own.handed_in_nothing())
                    == (&theirs.id, theirs.system, theirs.handed_in_nothing())
            }
            (None, None) => {
                own.key == theirs.key
                    && (shares_work() || own.work.versions.is_empty() && own.name == theirs.name)
            }
            _ => false,
        }
    };
    let all = || ours.state.students.values().chain(ours.roll.unstored.values());
    let with_the_slug = ours.roll.student(&ours.state, &theirs.slug).filter(is_the_same);
    with_the_slug.or_else(|| all().find(is_the_same)).map(|own| own.slug.clone())
}
