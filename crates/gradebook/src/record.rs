//! The `--out` folder: a class's work, verdicts and decisions, and the outputs that are made of them.
//!
//! One rule holds: a final grade changes only through a decision, newer work, a setting that was
//! named, or a newer grader, and the report that first has the change lists it.
//!
//! Each step locks the folder, reads what it needs, and replaces files one at a time, each in one
//! step. So any number of runs may share a folder, and any of them may be killed at any moment.

mod book;
mod changes;
mod edit;
mod enrol;
mod folder;
mod form;
mod history;
mod items;
mod job;
mod join;
mod merge;
mod migrate;
mod names;
mod publish;
mod roll;
mod run;
mod settings;
mod sheets;
mod state;
mod student;
#[cfg(test)]
mod tests;
mod work;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use tictactoe_common::text;

use crate::{Decision, OVERWRITE_GRADE, Report, StudentResult, WHOSE_WORK};
use book::Book;
use changes::{Grades, Published};
pub use edit::{Edit, NotSaved, Why};
use folder::{DECISIONS, Folder, Locked, Stamp, UNPACKED};
pub use job::Job;
pub use run::Plan;
pub use settings::{PlaySettings, Setting, Settings};
use sheets::Sheets;
use state::State;
pub use student::Finding;

/// A class's folder. Every call sees what other threads and processes have done to it.
pub struct Record {
    folder: Folder,
    /// Who makes the decisions that are saved through this value.
    marker: String,
    memory: Mutex<Memory>,
}

/// What one [`Record`] keeps between calls.
#[derive(Default)]
struct Memory {
    loaded: Option<Loaded>,
    /// The grades when the record was first read, which changes are measured against.
    baseline: Option<Grades>,
    /// Warnings about what has happened since then.
    notes: Vec<String>,
}

/// The record as it was last read.
struct Loaded {
    book: Book,
    published: Published,
    report: Arc<Report>,
    /// The sheets, or the mistakes in them.
    sheets: Result<Sheets, String>,
    stamp_of_the_store: Stamp,
    stamp_of_the_sheets: Stamp,
}

/// The name that decisions are signed with unless another is given: `TICTACTOE_MARKER`, or else
/// the name that the user logged in with.
pub fn default_marker() -> String {
    let variables = ["TICTACTOE_MARKER", "USER", "USERNAME", "LOGNAME"];
    let mut names = variables.into_iter().filter_map(|variable| env::var(variable).ok());
    names.find(|name| !name.trim().is_empty()).unwrap_or("the instructor".into())
}

impl Record {
    /// Opens the folder of an earlier run, by this release or an earlier one.
    pub fn open(path: &Path, marker: &str) -> Result<Self> {
        let folder = Folder::at(path);
        ensure!(
            folder.is_a_record() || migrate::holds_students(&folder),
            "{} holds no graded work; give the folder that `grade --out` wrote",
            path.display()
        );
        folder.claim(&[], true)?;
        let record = Self::in_folder(folder, marker);
        record.report()?;
        Ok(record)
    }

    /// Opens or makes a folder to grade into. It writes nothing if that could harm a single
    /// `submission`, the other `inputs`, or any other file of the user's.
    pub fn create(
        path: &Path,
        submission: Option<&Path>,
        inputs: &[&Path],
        marker: &str,
    ) -> Result<Self> {
        let folder = Folder::at(path);
        if let Some(submission) = submission {
            folder.keep_out_of(submission)?;
        }
        let inputs = [inputs, submission.as_slice()].concat();
        folder.claim(&inputs, !folder.is_a_record() && migrate::holds_a_report(&folder))?;
        Ok(Self::in_folder(folder, marker))
    }

    /// A record for a run without `--out`. It has no outputs, and is deleted when it is dropped.
    pub fn temporary() -> Result<Self> {
        Ok(Self::in_folder(Folder::temporary()?, ""))
    }

    fn in_folder(folder: Folder, marker: &str) -> Self {
        Self { folder, marker: marker.trim().to_owned(), memory: Mutex::default() }
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Where the copy of a student's work is. There is none if they handed in nothing, or if the
    /// first release graded them.
    pub fn files_of(&self, student: &StudentResult) -> PathBuf {
        self.folder.join(UNPACKED).join(&student.key)
    }

    /// The class as it stands, with any edits in `decisions.csv` taken in. A mistake in that file
    /// is a warning. This costs almost nothing while the folder has not changed.
    pub fn report(&self) -> Result<Arc<Report>> {
        let locked = self.folder.lock()?;
        Ok(Arc::clone(&self.load(&locked, &mut self.memory())?.report))
    }

    /// Saves all of the edits or none. They are on disk when this returns, and reach the outputs
    /// with the next [`Self::publish`]. Its cost does not grow with the class.
    pub fn decide(&self, edits: &[Edit]) -> Result<(), NotSaved> {
        let locked = self.folder.lock()?;
        let mut memory = self.memory();
        let book = &self.load(&locked, &mut memory)?.book;
        for (index, edit) in edits.iter().enumerate() {
            book.check_seen(edit).map_err(|why| NotSaved { edit: Some(index), why })?;
        }
        // It goes back only if it still matches the disk.
        let mut loaded = memory.loaded.take().context("the record was not read")?;
        let saved = loaded.book.decide(edits, &self.marker);
        if saved.is_ok() {
            loaded.book.save_decisions(&locked)?;
        }
        let changes_the_roll = edits.iter().any(|edit| edit.item == WHOSE_WORK);
        if loaded.book.state.history.unsaved().is_empty() && !changes_the_roll {
            let baseline = memory.baseline.get_or_insert_default();
            if saved.is_err() || loaded.update_results(edits, baseline)? {
                loaded.stamp_of_the_store = self.folder.stamp_of_the_store();
                memory.loaded = Some(loaded);
            }
        }
        saved
    }

    /// Every decision that was ever made on an item of a student, the earliest first.
    pub fn history(&self, student: &str, item: &str) -> Result<Vec<Decision>> {
        let locked = self.folder.lock()?;
        let mut memory = self.memory();
        let book = &self.load(&locked, &mut memory)?.book;
        let mut entries = book.entries_on(book.student(student)?, item);
        entries.sort_by_key(|entry| &entry.at);
        Ok(entries.iter().map(|entry| entry.shown()).collect())
    }

    /// The file lock is always taken first.
    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn state(&self, locked: &Locked) -> Result<State> {
        let state = migrate::load(locked, &self.marker)?;
        state.with_context(|| {
            format!("{} holds no graded work; grade a class into it first", self.folder().display())
        })
    }

    /// Reads whatever has changed on disk, and takes in the sheets.
    fn load<'a>(&self, locked: &Locked, memory: &'a mut Memory) -> Result<&'a mut Loaded> {
        let stamp_of_the_sheets = self.folder.stamp(&["", DECISIONS]);
        let stored = memory
            .loaded
            .take()
            .filter(|loaded| loaded.stamp_of_the_store == self.folder.stamp_of_the_store());
        let mut book = match stored {
            Some(loaded) if loaded.stamp_of_the_sheets == stamp_of_the_sheets => {
                return Ok(memory.loaded.insert(loaded));
            }
            Some(loaded) => loaded.book,
            None => Book::of(self.state(locked)?)?,
        };
        for student in book.state.students.values() {
            job::put_the_copy_in_place(locked, student)?;
        }
        let sheets = memory
            .read_sheets(locked, &mut book, &self.marker)
            .map_err(|error| format!("{error:#}"));
        if !book.state.history.unsaved().is_empty() {
            book.save_decisions(locked)?;
            book.call_the_roll()?;
        }
        if let Ok(sheets) = &sheets {
            sheets.keep_copies(locked)?;
        }
        book.join_students(locked)?;

        let published = Published::load(locked)?;
        let baseline = memory.baseline.get_or_insert_with(|| published.grades.clone());
        let mut report = book.full_report(baseline, &published, !self.folder.is_temporary())?;
        if let Err(mistakes) = &sheets {
            report.warnings.extend(mistakes.lines().map(text::one_line));
            report.warnings.push(format!("no edit in {DECISIONS} counts until that is mended"));
        }
        report.warnings.extend(memory.notes.iter().cloned());
        let (report, stamp_of_the_store) = (Arc::new(report), self.folder.stamp_of_the_store());
        Ok(memory.loaded.insert(Loaded {
            book,
            published,
            report,
            sheets,
            stamp_of_the_store,
            stamp_of_the_sheets,
        }))
    }
}

impl Memory {
    fn note(&mut self, note: String) {
        let note = text::one_line(&note);
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

impl Loaded {
    /// Scores only the students who were edited. False if the whole report has to be made again,
    /// because someone who handed in nothing joins or leaves the results.
    fn update_results(&mut self, edits: &[Edit], baseline: &Grades) -> Result<bool> {
        let report = Arc::make_mut(&mut self.report);
        for edit in edits {
            let mut result = self.book.result(self.book.student(&edit.student)?);
            let place = report.submissions.iter_mut().find(|old| old.key == result.key);
            let Some(place) = place else { return Ok(false) };
            if book::is_absent(&result) {
                return Ok(false);
            }
            report.changes.retain(|change| change.key != result.key);
            if let Some(then) = baseline.get(&result.key) {
                report.changes.extend(self.book.change(&result.key, then, Some(&result))?);
            }
            if place.overall_item(OVERWRITE_GRADE).is_some() {
                result.offer_to_overwrite(
                    self.book.decided(self.book.student(&result.key)?, OVERWRITE_GRADE),
                );
            }
            result.same_as = std::mem::take(&mut place.same_as);
            *place = result;
        }
        Ok(true)
    }
}
