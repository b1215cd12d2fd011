//! Grading what students hand in.

use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use crate::{Assignment, Class, Grader, Report, Submission};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::Options;

pub fn grade_one(assignment: Assignment, path: &Path, options: &Options) -> Result<Report> {
    let submission = Submission::at(path)?;
    grader(assignment, options)?.grade(&submission)
}

pub fn grade_class(
    assignment: Assignment,
    path: &Path,
    options: &Options,
) -> Result<(Report, Option<anyhow::Error>)> {
    let grader = grader(assignment, options)?;
    let class = Class::read_as(options.kind, path, options.out.as_deref())?;
    let jobs = options.jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    // The bar draws itself on a terminal only.
    let style = ProgressStyle::with_template("Grading {bar:40} {pos}/{len}, {elapsed}")?;
    let bar = ProgressBar::new(class.size() as u64).with_style(style);
    bar.tick();
    let graded = class.grade(&grader, jobs, &|| bar.inc(1));
    bar.finish_and_clear();
    Ok(graded)
}

fn grader(assignment: Assignment, options: &Options) -> Result<Grader> {
    let mut grader = Grader::new(assignment, &options.transcripts()?, options.timeout)?;
    if let Some(rubric) = &options.rubric {
        grader.use_rubric(rubric)?;
    }
    if let Some(command) = &options.run {
        grader.use_command(command);
    }
    if let Some(shortfall) = Grader::shortfall() {
        crate::cli::note(&format!("warning: {shortfall}"));
    }
    Ok(grader)
}
