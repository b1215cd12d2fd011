//! Bringing one student's result up to date.

use std::fs;

use anyhow::{Context, Result};

use super::decisions::Decisions;
use super::folder::{Folder, Locked, STORE, UNPACKED};
use super::state::{State, Student};
use crate::{Grader, grader};
use tictactoe_common::interrupt;
use tictactoe_gradebook::work::Finding;
use tictactoe_intake::Submission;

pub(super) struct Task {
    pub slug: String,
    pub submission: Submission,
    pub origin: Origin,
}

#[derive(PartialEq)]
pub(super) enum Origin {
    Class,
    /// The class's own entry for a student, graded by itself.
    Entry,
    /// Other work, at this path.
    Alone(String),
}

/// What became of a submission.
#[derive(PartialEq)]
pub(super) enum Step {
    Played,
    Kept,
    /// Kept, though a library that has been installed since might change it.
    KeptForWantOfATool,
}

impl Task {
    /// Marks a result whose work has changed, in case the run does not get to play it.
    pub fn note_newer_work(&self, folder: &Folder) -> Result<()> {
        let has_no_result = self.student(&folder.lock()?)?.work.version().is_none();
        if has_no_result {
            return Ok(());
        }
        let digest = grader::digest_of(&self.submission)?;
        let locked = folder.lock()?;
        let mut student = self.student(&locked)?;
        if student.digest() != digest.as_ref() && !self.gives_way(&student, &digest) {
            student.work.unfinished = Some("their newer work has not been played yet".into());
        }
        student.save(&locked)
    }

    /// Plays the submission unless the record has its result.
    pub fn run(&self, folder: &Folder, grader: &Grader, afresh: bool) -> Result<Step> {
        let digest = grader::digest_of(&self.submission)?;
        let student = self.student(&folder.lock()?)?;
        if self.gives_way(&student, &digest) {
            return Ok(Step::Kept);
        }
        let stored = student.work.finding.filter(|it| !afresh && grader.would_repeat(it, &digest));
        let step = match &stored {
            None => Step::Played,
            Some(finding) if finding.lacking_tools.is_some() => Step::KeptForWantOfATool,
            Some(_) => Step::Kept,
        };
        let finding =
            stored.map_or_else(|| grader.examine(&self.submission, digest.clone()), Ok)?;
        self.store(&folder.lock()?, finding)?;
        let place = folder.join(&self.copy());
        self.unpack(folder, &digest)
            .with_context(|| format!("cannot write {}", place.display()))?;
        Ok(step)
    }

    /// Says in the record why there is no new result. An earlier one stays.
    pub fn give_up(&self, locked: &Locked, reason: String, was_stopped: bool) -> Result<()> {
        let mut student = self.student(locked)?;
        if !was_stopped || student.work.finding.is_none() {
            student.work.unfinished = Some(reason);
        }
        student.save(locked)
    }

    /// Work that was graded by itself counts until the class has newer work of that student.
    fn gives_way(&self, student: &Student, digest: &Option<String>) -> bool {
        self.origin == Origin::Class
            && student.graded_alone.is_some()
            && student.enrolled.as_ref().is_some_and(|it| digest.is_some() && it.digest == *digest)
    }

    fn student(&self, locked: &Locked) -> Result<Student> {
        let student = Student::load(locked, &self.slug)?;
        student.with_context(|| format!("{} was taken out of the record; grade again", self.slug))
    }

    fn store(&self, locked: &Locked, finding: Finding) -> Result<()> {
        let mut student = self.student(locked)?;
        if student.digest() != finding.digest.as_ref() {
            self.put_away_the_earlier_work(locked, &mut student)?;
        }
        student.graded_alone = match (&self.origin, &mut student.enrolled) {
            (Origin::Alone(_), Some(enrolled)) if enrolled.digest == finding.digest => None,
            (Origin::Alone(path), _) => Some(path.clone()),
            (_, enrolled) => {
                enrolled.iter_mut().for_each(|it| it.digest.clone_from(&finding.digest));
                None
            }
        };
        (student.work.finding, student.work.unfinished) = (Some(finding), None);
        student.save(locked)
    }

    fn put_away_the_earlier_work(&self, locked: &Locked, student: &mut Student) -> Result<()> {
        if let Some(version) = student.work.version() {
            // What was decided while this run was playing is about the earlier work. A mistake in
            // that file is reported at the end of the run, and must not cost this result.
            if let Some(state) = State::load(locked)? {
                let _ = Decisions::read(locked, &state).and_then(|it| it.save(locked));
            }
            locked.store(&format!("{STORE}/earlier/{}-{version}.json", self.slug), student)?;
            student.work.earlier_versions.push(version);
        }
        let copy = self.copy();
        if locked.folder.join(&copy).exists() { locked.move_aside(&copy) } else { Ok(()) }
    }

    fn copy(&self) -> String {
        format!("{UNPACKED}/{}", self.slug)
    }

    /// The copy appears whole or not at all, and only beside the result of the same work.
    fn unpack(&self, folder: &Folder, digest: &Option<String>) -> Result<()> {
        let place = folder.join(&self.copy());
        if place.exists() {
            return Ok(());
        }
        let draft = tempfile::Builder::new().prefix(".draft").tempdir_in(folder.join(STORE))?;
        let copy = draft.path().join("copy");
        self.submission.copy_to(&copy)?;
        interrupt::check()?;
        let locked = folder.lock()?;
        if !place.exists() && self.student(&locked)?.digest() == digest.as_ref() {
            fs::create_dir_all(folder.join(UNPACKED))?;
            fs::rename(copy, place)?;
        }
        Ok(())
    }
}
