//! Bringing one student's result up to date.

use std::fs;

use anyhow::{Context, Result};

use super::decisions::Decisions;
use super::enrol::Task;
use super::folder::{Folder, Locked, UNPACKED};
use super::state::{State, Student};
use crate::work::Finding;
use crate::{Grader, Submission, grader, interrupt};

impl Task {
    /// Plays the submission unless the record has its result, and says whether it did.
    pub(super) fn run(&self, folder: &Folder, grader: &Grader, afresh: bool) -> Result<bool> {
        let digest = grader::digest_of(&self.submission)?;
        let student = self.student(&folder.lock()?)?;
        let in_the_class = student.enrolled.as_ref().and_then(|it| it.digest.as_ref());
        let is_unchanged = digest.is_some() && digest.as_ref() == in_the_class;
        if self.is_from_a_class && is_unchanged && student.graded_alone.is_some() {
            return Ok(false);
        }
        let stored = student.work.finding.filter(|it| !afresh && grader.would_repeat(it, &digest));
        let is_played = stored.is_none();
        let finding = stored.map_or_else(|| grader.examine(&self.submission, digest), Ok)?;
        self.store(&folder.lock()?, finding)?;
        self.unpack(folder)?;
        Ok(is_played)
    }

    /// Says in the record why there is no new result. An earlier one stays.
    pub(super) fn give_up(&self, locked: &Locked, reason: String, was_stopped: bool) -> Result<()> {
        let mut student = self.student(locked)?;
        // A run that was stopped may not even have looked whether the work has changed.
        if was_stopped && student.work.finding.is_some() {
            return Ok(());
        }
        student.work.unfinished = Some(reason);
        student.save(locked)
    }

    fn student(&self, locked: &Locked) -> Result<Student> {
        let student = Student::load(locked, &self.slug)?;
        student.with_context(|| format!("{} was taken out of the record; grade again", self.slug))
    }

    fn store(&self, locked: &Locked, finding: Finding) -> Result<()> {
        let mut student = self.student(locked)?;
        let old_digest = student.work.finding.as_ref().and_then(|it| it.digest.as_deref());
        let new_digest = finding.digest.as_deref().unwrap_or_default();
        if old_digest.is_some_and(|old| !new_digest.starts_with(old)) {
            self.put_away_the_earlier_work(locked, &student)?;
        }
        if let (Some(enrolled), None) = (&mut student.enrolled, &self.alone) {
            enrolled.digest.clone_from(&finding.digest);
        }
        let in_the_class = student.enrolled.as_ref().and_then(|it| it.digest.as_ref());
        student.graded_alone = self
            .alone
            .clone()
            .filter(|_| in_the_class.is_none() || in_the_class != finding.digest.as_ref());
        (student.work.finding, student.work.unfinished) = (Some(finding), None);
        student.save(locked)
    }

    fn put_away_the_earlier_work(&self, locked: &Locked, student: &Student) -> Result<()> {
        // What was decided while this run was playing is about the earlier work. A mistake in
        // that file is reported at the end of the run, and must not cost this result.
        if let Some(state) = State::load(locked)? {
            let _ = Decisions::read(locked, &state).and_then(|it| it.save(locked));
        }
        let version = student.work.version().unwrap_or_default();
        locked.store(&format!("record/earlier/{}-{version}.json", self.slug), student)?;
        let copy = self.copy();
        if locked.folder.join(&copy).exists() { locked.move_aside(&copy) } else { Ok(()) }
    }

    fn copy(&self) -> String {
        format!("{UNPACKED}/{}", self.slug)
    }

    /// The copy appears whole or not at all.
    fn unpack(&self, folder: &Folder) -> Result<()> {
        let place = folder.join(&self.copy());
        if place.exists() {
            return Ok(());
        }
        let copy = |submission: &Submission| -> Result<()> {
            let draft =
                tempfile::Builder::new().prefix(".draft").tempdir_in(folder.join("record"))?;
            submission.copy_to(&draft.path().join("copy"))?;
            interrupt::check()?;
            let _locked = folder.lock()?;
            fs::create_dir_all(folder.join(UNPACKED))?;
            if !place.exists() {
                fs::rename(draft.path().join("copy"), &place)?;
            }
            Ok(())
        };
        copy(&self.submission).with_context(|| format!("cannot write {}", place.display()))
    }
}
