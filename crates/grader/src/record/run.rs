//! A run of `grade` into the record: taking in its students, and bringing them up to date.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Result, ensure};

use super::Record;
use super::decisions::Decisions;
use super::state::{CLASS, State, Student};
use super::task::{Step, Task};
use crate::{Grader, batch};
use tictactoe_common::{Interrupted, text};
use tictactoe_gradebook::report::Report;
use tictactoe_gradebook::work::Slugs;
use tictactoe_intake::{Class, Submission};

pub(crate) struct Settings<'a> {
    pub grader: &'a Grader,
    /// Whether a rubric that the record already has counts instead of the grader's.
    pub keeps_the_rubric: bool,
    /// The bytes of a new roster.
    pub roster: Option<&'a [u8]>,
    pub jobs: NonZeroUsize,
    /// Whether to play what has not changed, too.
    pub afresh: bool,
}

pub(crate) struct Finished {
    /// Of the whole class.
    pub report: Report,
    pub played: usize,
    /// Who was not played again, though this machine lacked something for them last time.
    pub waiting: Vec<String>,
    /// The first reason why some could not be played.
    pub unfinished: Option<anyhow::Error>,
}

/// What taking in a run's students comes to.
#[derive(Default)]
struct Enrolment {
    tasks: Vec<Task>,
    taken_out: Vec<Student>,
    notes: Vec<String>,
}

impl Record {
    /// Grades the class that was read from `path`, calling `progress` after each student.
    pub fn grade_class(
        &self,
        class: &Class,
        path: &Path,
        settings: &Settings,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Finished> {
        let enrolment = self.enrol(settings, |state, slugs| {
            let taken_out = state.take_misread(class, path);
            let note = |student: &Student| {
                let name = &student.work.name;
                format!("{name} came from reading the class as another kind, and was moved to kept")
            };
            let notes = taken_out.iter().map(note).chain(state.new_names(class)).collect();
            Enrolment { tasks: state.enrol_class(class, path, slugs), taken_out, notes }
        })?;
        self.update(enrolment, settings, progress)
    }

    /// Grades the submission at `path` as the work of the student whose it is, and reports on
    /// that student alone. The outputs keep the whole class.
    pub fn grade_one(
        &self,
        submission: &Submission,
        path: &Path,
        settings: &Settings,
    ) -> Result<Report> {
        let mut enrolment = self.enrol(settings, |state, slugs| {
            let size = state.students.len();
            let tasks = vec![state.enrol_one(submission, path, slugs)];
            let is_a_stranger = state.download.is_some() && state.students.len() > size;
            let note = format!(
                "{} is named after nobody in the class, and was added as a student",
                submission.name
            );
            Enrolment {
                tasks,
                notes: Vec::from_iter(is_a_stranger.then_some(note)),
                ..Enrolment::default()
            }
        })?;
        enrolment.tasks[0].submission.private.extend(self.0.private_places());
        let slug = enrolment.tasks[0].slug.clone();
        let Finished { mut report, unfinished, .. } = self.update(enrolment, settings, &|| ())?;
        report.submissions.retain(|graded| graded.key == slug);
        unfinished.map_or(Ok(report), Err)
    }

    fn enrol(
        &self,
        settings: &Settings,
        change: impl FnOnce(&mut State, &mut Slugs) -> Enrolment,
    ) -> Result<Enrolment> {
        let (locked, rubric) = (self.0.lock()?, &settings.grader.rubric);
        let mut state = match self.stored(&locked)? {
            Some(state) => state,
            None => State { students: Student::load_all(&locked)?, ..State::new(rubric.clone()) },
        };
        ensure!(
            state.rubric.assignment == rubric.assignment,
            "{} is the record of {}; give another folder with --out",
            self.folder().display(),
            state.rubric.assignment
        );
        let own = state.students.iter().map(|student| student.work.slug.clone());
        let mut slugs = Slugs(own.chain(locked.page_names()?).collect());
        let mut enrolment = change(&mut state, &mut slugs);
        if !settings.keeps_the_rubric {
            if state.rubric.lines != rubric.lines && self.0.join(CLASS).exists() {
                enrolment.notes.push(
                    "the rubric differs from the last run's, and all scores follow it".into(),
                );
            }
            state.rubric = rubric.clone();
        }
        state.roster = settings.roster.map(Vec::from).or(state.roster);

        // A mistake in the decisions stops the run before it has changed anything.
        let decisions = Decisions::read(&locked, &state)?;
        enrolment.notes.extend(decisions.rescues.clone());
        decisions.save(&locked)?;
        for student in &enrolment.taken_out {
            locked.move_aside(&Student::file_of(&student.work.slug))?;
        }
        state.save(&locked)?;
        Ok(enrolment)
    }

    /// Stores each result as it comes, and publishes at the end, however far it got.
    fn update(
        &self,
        enrolment: Enrolment,
        settings: &Settings,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Finished> {
        let (Enrolment { tasks, notes, .. }, jobs) = (enrolment, settings.jobs);
        // What goes wrong here goes wrong again below, and is reported then.
        batch::side_by_side(&tasks, jobs, &|| (), |task| task.note_newer_work(&self.0));
        let results = batch::side_by_side(&tasks, jobs, progress, |task| {
            task.run(&self.0, settings.grader, settings.afresh)
        });
        for (task, result) in tasks.iter().zip(&results) {
            if let Err(error) = result {
                task.give_up(&self.0.lock()?, batch::reason(error), error.is::<Interrupted>())?;
            }
        }
        let mut report = self.publish()?;
        report.warnings.extend(notes);
        let waiting =
            tasks.iter().zip(&results).filter(|(_, it)| matches!(it, Ok(Step::KeptForWantOfATool)));
        let waiting = waiting.map(|(task, _)| text::one_line(&task.submission.name)).collect();
        let played = results.iter().flatten().filter(|step| **step == Step::Played).count();
        Ok(Finished { report, played, waiting, unfinished: batch::first_error(results) })
    }
}
