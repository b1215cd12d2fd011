//! The results, which every output is a view of. All text in them is safe to print.

mod course;
mod graded;
mod gradescope;
pub mod html;
mod mark;
mod sheets;
mod terminal;

use std::collections::HashMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::score::Role;
pub use course::Roster;
pub use graded::Graded;
pub use mark::Mark;
pub use mark::Outcome;
use tictactoe_assignment::Status;
use tictactoe_common::text;
use tictactoe_intake::Class;

/// The results of one run of the grader.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The assignment, as the rubric names it.
    pub title: String,
    /// Such as "a Canvas download".
    pub download: Option<String>,
    /// The ignored files with their reasons, those that look like a program first.
    pub strays: Vec<Stray>,
    /// Who is in the course's roster and handed in nothing.
    pub missing: Vec<String>,
    /// For the instructor.
    pub warnings: Vec<String>,
    /// One result for each student.
    pub submissions: Vec<Graded>,
    /// The files of a class that are nobody's submission.
    pub ignored: Vec<String>,
}

/// A file of a class that is in no submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stray {
    pub name: String,
    pub reason: String,
    pub looks_like_a_program: bool,
}

impl Stray {
    pub fn all_of(class: &Class) -> Vec<Self> {
        let strays = class.ignored().iter().map(|stray| Self {
            name: text::one_line(&stray.name),
            reason: text::one_line(&stray.reason),
            looks_like_a_program: stray.looks_like_a_program,
        });
        strays.collect()
    }
}

impl Report {
    pub fn new(title: &str, submissions: Vec<Graded>) -> Self {
        let mut report = Self {
            title: text::one_line(title),
            download: None,
            strays: Vec::new(),
            missing: Vec::new(),
            warnings: Vec::new(),
            submissions,
            ignored: Vec::new(),
        };
        let mut same_as: HashMap<String, Vec<String>> = HashMap::new();
        for group in report.same_programs() {
            for one in &group {
                let others = group.iter().filter(|other| other.key != one.key);
                same_as.insert(one.key.clone(), others.map(|it| it.name.clone()).collect());
            }
        }
        for graded in &mut report.submissions {
            graded.same_as = same_as.remove(&graded.key).unwrap_or_default();
        }
        report
    }

    pub fn with_strays(self, mut strays: Vec<Stray>) -> Self {
        strays.sort_by_key(|stray| !stray.looks_like_a_program);
        Self { ignored: strays.iter().map(|stray| stray.name.clone()).collect(), strays, ..self }
    }

    /// Whether nothing failed and nothing needs a review.
    pub fn passed(&self) -> bool {
        self.submissions.iter().all(|graded| {
            let is_settled = graded.total.decision.is_some();
            let stands_out = |mark: &Mark| match mark.status {
                Status::Fail => mark.role != Role::Manual || mark.score == 0.0,
                Status::Review => !is_settled,
                Status::Pass | Status::Skip => false,
            };
            graded.is_final && !graded.checks.iter().any(stands_out)
        })
    }

    /// The report as JSON.
    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// The name and bytes of each file that `--out` gets.
    pub fn outputs(&self, roster: Option<&Roster>) -> Result<Vec<(String, Vec<u8>)>> {
        let mut outputs = vec![("results.json".to_owned(), self.json()?.into_bytes())];
        html::pages(self, |name, page| {
            outputs.push((name.into(), page.into()));
            Ok(())
        })?;
        outputs.push(("gradebook.csv".into(), sheets::gradebook(self)?));
        outputs.extend(course::canvas_import(self, roster)?.map(|it| ("canvas.csv".into(), it)));
        if let Some(roster) = roster {
            outputs.extend(roster.moodle_files(self, &outputs)?);
        }
        Ok(outputs)
    }

    /// Each check that anyone has, in order.
    pub fn columns(&self) -> Vec<&Mark> {
        let mut columns: Vec<&Mark> = Vec::new();
        for mark in self.submissions.iter().flat_map(|it| &it.checks) {
            if !columns.iter().any(|known| known.id == mark.id) {
                columns.push(mark);
            }
        }
        columns
    }

    /// The checks that were failed, with who failed them, the commonest first.
    pub fn most_failed(&self) -> Vec<(&Mark, Vec<&Graded>)> {
        let failing = |id| {
            let all = self.submissions.iter();
            all.filter(|it| it.check(id).is_some_and(Mark::is_failure)).collect::<Vec<_>>()
        };
        let counted = self.columns().into_iter().map(|mark| (mark, failing(&mark.id)));
        let mut failed: Vec<_> = counted.filter(|(_, students)| !students.is_empty()).collect();
        failed.sort_by_key(|(_, students)| std::cmp::Reverse(students.len()));
        failed
    }

    /// The groups of students whose programs are the same apart from names, comments and layout.
    pub fn same_programs(&self) -> Vec<Vec<&Graded>> {
        let mut groups: HashMap<&str, Vec<&Graded>> = HashMap::new();
        for graded in &self.submissions {
            if let Some(shape) = &graded.shape {
                groups.entry(shape).or_default().push(graded);
            }
        }
        let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
        groups.sort_by_key(|group| &group[0].page);
        groups
    }
}
