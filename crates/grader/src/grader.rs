//! From a submission to its marks.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::check::Verdict;
use crate::examine::Examiner;
use crate::referee::Wording;
use crate::report::{Graded, Report};
use crate::run::os::Jail;
use crate::score::rubric::Rubric;
use crate::transcript::Transcript;
use crate::{Assignment, Submission};

/// Grades submissions for one assignment.
#[derive(Debug)]
pub struct Grader {
    examiner: Examiner,
    rubric: Rubric,
}

impl Grader {
    /// Holds wording to `transcripts`, and gives each answer of a program `timeout`.
    pub fn new(
        assignment: Assignment,
        transcripts: &[Transcript],
        timeout: Duration,
    ) -> Result<Self> {
        let wording = Wording::new(assignment, transcripts)?;
        let examiner = Examiner { assignment, wording, timeout, command: None };
        Ok(Self { examiner, rubric: Rubric::built_in(assignment) })
    }

    /// Replaces the built-in rubric.
    pub fn use_rubric(&mut self, path: &Path) -> Result<()> {
        Rubric::read(self.examiner.assignment, path).map(|rubric| self.rubric = rubric)
    }

    /// Starts every program with a command line, in the copy of its submission.
    pub fn use_command(&mut self, command: &str) {
        self.examiner.command = Some(command.to_owned());
    }

    /// What this machine cannot contain, if anything.
    pub fn shortfall() -> Option<&'static str> {
        Jail::shortfall()
    }

    /// Grades one submission. Whatever is wrong with it is in the report; an error is the
    /// grader's own, such as a missing `javac`.
    pub fn grade(&self, submission: &Submission) -> Result<Report> {
        Ok(self.report(vec![self.mark(submission)?]))
    }

    pub(crate) fn report(&self, submissions: Vec<Graded>) -> Report {
        Report::new(&self.rubric.title, submissions)
    }

    pub(crate) fn mark(&self, submission: &Submission) -> Result<Graded> {
        Ok(self.graded(submission, self.examiner.examine(submission)?.verdicts))
    }

    /// A result that leaves every check to a person.
    pub(crate) fn undecided(&self, submission: &Submission, reason: &str) -> Graded {
        self.graded(submission, self.examiner.all_for_review(reason))
    }

    fn graded(&self, submission: &Submission, verdicts: Vec<Verdict>) -> Graded {
        let marks = verdicts.into_iter().map(|verdict| self.rubric.mark(verdict)).collect();
        Graded::of(submission, marks)
    }
}
