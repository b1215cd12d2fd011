//! Grading what students hand in.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Options, Run};
use crate::Grader;
use crate::cli::note;
use crate::record::{Record, Settings};
use tictactoe_assignment::Assignment;
use tictactoe_common::text;
use tictactoe_gradebook::report::Roster;
use tictactoe_gradebook::sheet;
use tictactoe_intake::{Class, Submission};

pub fn grade_one(assignment: Assignment, path: &Path, options: &Options) -> Result<Run> {
    let submission = Submission::at(path)?;
    let grader = grader(assignment, options)?;
    let Some(out) = &options.out else {
        return Ok(Run { report: grader.grade(&submission)?, unfinished: None });
    };
    let path = path.canonicalize()?;
    ensure!(
        !resolved(out)?.starts_with(&path),
        "--out {} is in the submission, and would become part of it; give a folder outside it",
        out.display()
    );
    // One student's run must not change the others' scores unasked.
    let keeps_the_rubric = options.rubric.is_none();
    let settings = Settings { keeps_the_rubric, ..settings(&grader, options) };
    let report = Record::create(out, &[&path])?.grade_one(&submission, &path, &settings)?;
    Ok(Run { report, unfinished: None })
}

pub fn grade_class(assignment: Assignment, path: &Path, options: &Options) -> Result<Run> {
    let grader = grader(assignment, options)?;
    let (roster, bytes) = options.roster.as_deref().map(read_roster).transpose()?.unzip();
    let class = Class::read_as(options.kind, path, options.out.as_deref())?;
    let settings = Settings { roster: bytes.as_deref(), ..settings(&grader, options) };
    let bar = progress_bar(&class)?;
    let Some(out) = &options.out else {
        let (mut report, unfinished) = grader.grade_class(&class, settings.jobs, &|| bar.inc(1));
        roster.iter().for_each(|roster| roster.compare(&mut report));
        return Ok(Run { report, unfinished });
    };

    let inputs: Vec<&Path> = [path].into_iter().chain(options.roster.as_deref()).collect();
    let record = Record::create(out, &inputs)?;
    let finished = record.grade_class(&class, &path.canonicalize()?, &settings, &|| bar.inc(1))?;
    drop(bar);
    let rest = match finished.unfinished {
        Some(_) => "; earlier results are kept, and the same command goes on from here",
        None if finished.played < class.size() => "; the rest had not changed",
        None => "",
    };
    note(&format!(
        "Played {} of {}{rest}",
        finished.played,
        text::count(class.size(), "submission")
    ));
    if !finished.waiting.is_empty() {
        let names = finished.waiting.join(", ");
        note(&format!("If you have installed what was lacking for {names}, add --afresh"));
    }
    Ok(Run { report: finished.report, unfinished: finished.unfinished })
}

fn settings<'a>(grader: &'a Grader, options: &Options) -> Settings<'a> {
    let jobs = options.jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    Settings { grader, keeps_the_rubric: false, roster: None, jobs, afresh: options.afresh }
}

/// It draws itself on a terminal only.
fn progress_bar(class: &Class) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("Grading {bar:40} {pos}/{len}, {elapsed}")?;
    let bar = ProgressBar::new(class.size() as u64).with_style(style);
    bar.tick();
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

fn read_roster(path: &Path) -> Result<(Roster, Vec<u8>)> {
    let bytes = sheet::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok((Roster::parse(&bytes).map_err(|error| anyhow!("{}:{error}", path.display()))?, bytes))
}

/// Where a folder is or will be, with links followed.
fn resolved(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    Ok(path.ancestors().find_map(real).unwrap_or(path.clone()))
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
        note(&format!("warning: {shortfall}"));
    }
    Ok(grader)
}
