//! The results, which every output is a view of. All text in them is safe to print.

mod change;
mod check;
mod gradescope;
pub mod html;
mod json;
mod sheets;
mod student;
mod summary;
mod terminal;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tictactoe_assignment::Assignment;
use tictactoe_common::text;
use tictactoe_intake::Class;

use crate::course::Export;
use crate::score::rubric::Rubric;
pub use change::{Cause, Change};
pub use check::{CheckResult, Outcome};
pub use student::{Choice, Group, Overall, StudentResult};
pub use terminal::TextOptions;

/// The results of a class, or of one submission.
#[derive(Clone, Debug)]
pub struct Report {
    /// Which handout the work follows.
    pub assignment: Assignment,
    /// The assignment, as the rubric names it.
    pub title: String,
    /// Such as "a Canvas download".
    pub download: Option<String>,
    /// The ignored files with their reasons, those that look like a program first.
    pub strays: Vec<Stray>,
    /// The names of those who are in the course's roster and handed in nothing.
    pub missing: Vec<String>,
    /// Those who handed in nothing, and about whom nothing has been decided.
    pub absent: Vec<StudentResult>,
    /// For the instructor.
    pub warnings: Vec<String>,
    /// The grades that were final, and are different or open again.
    pub changes: Vec<Change>,
    /// [`Self::changes`], or if there are none those of the last run that had any.
    pub last_changes: Vec<Change>,
    /// The files for the course, as of the last time that the outputs were written.
    pub export: Export,
    /// One result for each student, in the order of their names. Those who handed in nothing come last.
    pub submissions: Vec<StudentResult>,
}

/// A file of a class that is in no submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stray {
    /// Its name in the class.
    pub name: String,
    /// Why it is nobody's, as a clause.
    pub reason: String,
    /// Whether it may be somebody's work, which then has no grade.
    pub looks_like_a_program: bool,
}

impl Stray {
    /// The strays of a class.
    pub(crate) fn all_of(class: &Class) -> Vec<Self> {
        let strays = class.ignored().iter().map(|stray| Self {
            name: text::one_line(&stray.name),
            reason: text::one_line(&stray.reason),
            looks_like_a_program: stray.looks_like_a_program,
        });
        strays.collect()
    }
}

impl Report {
    /// A report of these students alone.
    pub(crate) fn new(rubric: &Rubric, submissions: Vec<StudentResult>) -> Self {
        let mut report = Self {
            assignment: rubric.assignment,
            title: text::one_line(&rubric.title),
            download: None,
            strays: Vec::new(),
            missing: Vec::new(),
            absent: Vec::new(),
            warnings: Vec::new(),
            changes: Vec::new(),
            last_changes: Vec::new(),
            export: Export::default(),
            submissions,
        };
        let mut same_as: HashMap<String, Vec<String>> = HashMap::new();
        for group in report.same_programs() {
            for one in &group {
                let others = group.iter().filter(|other| other.key != one.key);
                same_as.insert(one.key.clone(), others.map(|other| other.name.clone()).collect());
            }
        }
        for student in &mut report.submissions {
            student.same_as = same_as.remove(&student.key).unwrap_or_default();
        }
        report
    }

    /// Adds the files that are nobody's.
    pub(crate) fn with_strays(self, mut strays: Vec<Stray>) -> Self {
        strays.sort_by_key(|stray| !stray.looks_like_a_program);
        Self { strays, ..self }
    }

    /// The student with this key, who may be one of the [`Self::absent`].
    pub fn student(&self, key: &str) -> Option<&StudentResult> {
        self.submissions.iter().chain(&self.absent).find(|student| student.key == key)
    }

    /// Whether nothing failed and nothing needs a review.
    pub fn passed(&self) -> bool {
        self.submissions.iter().all(StudentResult::passed)
    }

    /// One student's report as they may be sent it, without colours.
    pub(crate) fn plain_text_for(&self, student: &StudentResult) -> String {
        let options = TextOptions { width: 100, verbose: false, play_command: None };
        let text = text::without_escapes(&terminal::student_text(student, &options));
        format!("{}\n\n{text}", self.title)
    }

    /// One result of each check and manual item, in order. Every student has the same ones.
    pub fn columns(&self) -> Vec<&CheckResult> {
        self.submissions.first().into_iter().flat_map(|student| &student.checks).collect()
    }

    /// The checks that were failed, with who failed them, the commonest first.
    pub fn most_failed(&self) -> Vec<(&CheckResult, Vec<&StudentResult>)> {
        let mut failed = Vec::new();
        for column in self.columns() {
            let has_failed = |student: &&StudentResult| {
                student.check(&column.id).is_some_and(CheckResult::is_failure)
            };
            let students: Vec<_> = self.submissions.iter().filter(has_failed).collect();
            if !students.is_empty() {
                failed.push((column, students));
            }
        }
        failed.sort_by_key(|(_, students)| std::cmp::Reverse(students.len()));
        failed
    }

    /// The groups of students whose programs are the same apart from names, comments and layout.
    pub fn same_programs(&self) -> Vec<Vec<&StudentResult>> {
        let mut groups: HashMap<&str, Vec<&StudentResult>> = HashMap::new();
        for student in &self.submissions {
            if let Some(shape) = &student.shape {
                groups.entry(shape).or_default().push(student);
            }
        }
        let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
        groups.sort_by_key(|group| &group[0].page);
        groups
    }
}
