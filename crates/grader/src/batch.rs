//! Grading a class side by side.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::{Result, anyhow};

use crate::{Grader, grader};
use tictactoe_common::{Interrupted, interrupt};
use tictactoe_gradebook::report::{Report, Stray};
use tictactoe_gradebook::work::{Slugs, System, Work};
use tictactoe_intake::Class;

impl Grader {
    /// Grades `jobs` students at a time, calling `progress` after each. Every student gets a
    /// result. If the grader could not finish some, the first reason comes back with the report.
    pub fn grade_class(
        &self,
        class: &Class,
        jobs: NonZeroUsize,
        progress: &(dyn Fn() + Sync),
    ) -> (Report, Option<anyhow::Error>) {
        let results = side_by_side(class.submissions(), jobs, progress, |submission| {
            self.examine(submission, grader::digest_of(submission)?)
        });
        let mut slugs = Slugs::default();
        let works = class.submissions().iter().zip(&results).map(|(submission, result)| Work {
            system: System::of(class, submission),
            finding: result.as_ref().ok().cloned(),
            unfinished: result.as_ref().err().map(reason),
            ..Work::of(submission, slugs.take(&submission.name, &submission.key))
        });
        let mut report = self.report(works).with_strays(Stray::all_of(class));
        report.download = Some(class.kind().to_string());
        (report, first_error(results))
    }
}

/// Gives a result for each student, in order. A bug that one student's program sets off must not
/// cost the others theirs.
pub(crate) fn side_by_side<Student: Sync, Done: Send + Sync>(
    students: &[Student],
    jobs: NonZeroUsize,
    progress: &(dyn Fn() + Sync),
    grade: impl Fn(&Student) -> Result<Done> + Sync,
) -> Vec<Result<Done>> {
    let guarded = |student| {
        interrupt::check()?;
        let done = panic::catch_unwind(panic::AssertUnwindSafe(|| grade(student)));
        done.unwrap_or_else(|_| Err(anyhow!("the grader itself failed on a submission")))
    };
    let results: Vec<OnceLock<Result<Done>>> = students.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let at = next.fetch_add(1, Ordering::Relaxed)
            && at < students.len()
        {
            results[at].get_or_init(|| guarded(&students[at]));
            progress();
        }
    };
    thread::scope(|scope| {
        (0..jobs.get().min(students.len())).for_each(|_| drop(scope.spawn(work)))
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Why a student has no result, as a clause.
pub(crate) fn reason(error: &anyhow::Error) -> String {
    if error.is::<Interrupted>() { "grading was interrupted".into() } else { format!("{error:#}") }
}

/// An interruption goes before any other.
pub(crate) fn first_error<Done>(results: Vec<Result<Done>>) -> Option<anyhow::Error> {
    results.into_iter().filter_map(Result::err).min_by_key(|error| !error.is::<Interrupted>())
}
