//! Grading a class side by side.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::{Result, anyhow};

use crate::report::{Graded, Report};
use crate::{Class, Grader, Interrupted, Submission, interrupt, text};

impl Class {
    /// Grades `jobs` students at a time, calling `progress` after each. Every student gets a
    /// result. If the grader could not finish some, the first reason comes back with the report.
    pub fn grade(
        &self,
        grader: &Grader,
        jobs: NonZeroUsize,
        progress: &(dyn Fn() + Sync),
    ) -> (Report, Option<anyhow::Error>) {
        let submissions = self.submissions();
        let results: Vec<OnceLock<Result<Graded>>> =
            submissions.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let at = next.fetch_add(1, Ordering::Relaxed)
                && at < submissions.len()
            {
                results[at].get_or_init(|| grade_one(grader, &submissions[at]));
                progress();
            }
        };
        thread::scope(|scope| {
            (0..jobs.get().min(self.size())).for_each(|_| drop(scope.spawn(work)))
        });

        let mut errors = Vec::new();
        let results = submissions.iter().zip(results.into_iter().filter_map(OnceLock::into_inner));
        let graded = results.map(|(submission, result)| {
            result.unwrap_or_else(|error| {
                let reason = if error.is::<Interrupted>() {
                    "grading was interrupted".into()
                } else {
                    format!("{error:#}")
                };
                errors.push(error);
                grader.undecided(submission, &reason)
            })
        });
        let mut report = grader.report(graded.collect());
        report.ignored = self.ignored().iter().map(|stray| text::one_line(&stray.name)).collect();
        report.is_from_canvas = self.is_from_canvas();
        (report, errors.into_iter().min_by_key(|error| !error.is::<Interrupted>()))
    }
}

/// A bug that one student's program sets off must not cost the others their results.
fn grade_one(grader: &Grader, submission: &Submission) -> Result<Graded> {
    interrupt::check()?;
    let graded = panic::catch_unwind(panic::AssertUnwindSafe(|| grader.mark(submission)));
    graded.unwrap_or_else(|_| Err(anyhow!("the grader itself failed on {}", submission.name)))
}
