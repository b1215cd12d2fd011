//! The `grade` command.

mod for_a_student;
mod options;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tictactoe_assignment::shell_word;
use tictactoe_common::{exit, interrupt, text};
use tictactoe_gradebook::{
    PlaySettings, Record, Report, Rubric, Settings, WHOSE_WORK, default_marker,
};
use tictactoe_intake::Class;
use tictactoe_process::os;

use crate::cli::note;
use crate::pipeline::{Pipeline, Tally};
pub use for_a_student::use_kit;
use options::Format;
pub use options::Options;

pub fn run(options: &Options) -> Result<ExitCode> {
    ctrlc::set_handler(interrupt::interrupt)?;
    let (report, unfinished) = grade(options).inspect_err(|error| {
        if options.format == Format::Gradescope {
            let _ = print(&Report::gradescope_error(error));
        }
    })?;
    let is_a_summary = options.format == Format::Text && options.class.is_some();
    print(&match options.format {
        Format::Text if is_a_summary => report.summary(),
        Format::Text => report.text(&for_a_student::text_options(options)),
        Format::Json => report.json()?,
        Format::Gradescope => report.gradescope(),
    })?;
    // A student's report may be sent on to them, and must not name anyone else.
    if let Some(changes) = report.changed_grades()
        && !is_a_summary
    {
        anstream::eprint!("{changes}");
    }
    for student in &report.submissions {
        if options.class.is_none() && student.open_items().contains(&WHOSE_WORK) {
            note(&format!("warning: {}", student.why_open(WHOSE_WORK)));
        }
    }
    for warning in &report.warnings {
        note(&format!("warning: {warning}"));
    }
    if let Some(folder) = &options.out {
        note(&format!(
            "Wrote the gradebook and the pages; open {}",
            folder.join("index.html").display()
        ));
        if unfinished.is_none() {
            say_what_comes_next(&report, folder, options.class.is_some());
        }
    }
    unfinished.map_or(Ok(exit::of_result(report.passed())), Err)
}

/// Gives the report, and the reason why some of it is missing if some is.
fn grade(options: &Options) -> Result<(Arc<Report>, Option<anyhow::Error>)> {
    options.check()?;
    let (Some(assignment), Some(path)) =
        (options.assignment, options.path.as_ref().or(options.class.as_ref()))
    else {
        bail!(
            "say what to grade, as in `tictactoe-grader grade project3 TicTacToe.java`; \
             the two model games are graded with `cargo xtask grade` in their checkout"
        );
    };
    let settings = options.settings(assignment)?;
    if let Some(shortfall) = os::shortfall() {
        note(&format!("warning: {shortfall}"));
    }
    if options.class.is_some() {
        grade_a_class(path, &settings, options)
    } else {
        grade_one(path, &settings, options)
    }
}

fn grade_a_class(
    path: &Path,
    settings: &Settings,
    options: &Options,
) -> Result<(Arc<Report>, Option<anyhow::Error>)> {
    let mut class = Class::read_as(options.kind, path, options.out.as_deref())?;
    let inputs: Vec<&Path> = [path].into_iter().chain(options.roster.as_deref()).collect();
    let record = record(options, None, &inputs)?;
    class.adopt_documents(record.knows()?);
    let pipeline = Pipeline::new(options.jobs, options.checkout.as_deref(), options.afresh)?;
    let plan = record.add_class(&class, path, pipeline.contents(&class)?, settings)?;
    say_what_is_remembered(settings, &plan.rubric, &plan.settings);
    let tally = pipeline.run(&record, &plan, &progress_bar(plan.jobs.len())?)?;
    if options.out.is_some() {
        say_what_was_played(&tally);
    }
    Ok((record.publish()?, tally.unfinished))
}

/// Reports on that student alone. The outputs keep the whole class.
fn grade_one(
    path: &Path,
    settings: &Settings,
    options: &Options,
) -> Result<(Arc<Report>, Option<anyhow::Error>)> {
    let record = record(options, Some(path), &[])?;
    let plan = record.add_submission(path, options.student.as_deref(), settings)?;
    for job in &plan.jobs {
        say_what_is_remembered(settings, &plan.rubric, &job.settings);
    }
    let pipeline =
        Pipeline::new(Some(NonZeroUsize::MIN), options.checkout.as_deref(), options.afresh)?;
    let tally = pipeline.run(&record, &plan, &ProgressBar::hidden())?;
    let mut report = Arc::unwrap_or_clone(record.publish()?);
    report.submissions.retain(|student| plan.jobs.iter().any(|job| job.key == student.key));
    tally.unfinished.map_or(Ok((Arc::new(report), None)), Err)
}

fn record(options: &Options, submission: Option<&Path>, inputs: &[&Path]) -> Result<Record> {
    let marker = options.marker.clone().unwrap_or_else(default_marker);
    match &options.out {
        Some(folder) => Record::create(folder, submission, inputs, &marker),
        None => Record::temporary(),
    }
}

/// It draws itself on a terminal only.
fn progress_bar(length: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("Grading {bar:40} {pos}/{len}, {elapsed}")?;
    let bar = ProgressBar::new(length as u64).with_style(style);
    bar.tick();
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

/// Names the settings that come from the folder, and not from the command line or the defaults.
fn say_what_is_remembered(named: &Settings, rubric: &Rubric, play: &PlaySettings) {
    let mut flags = Vec::new();
    if named.rubric.is_remembered() && rubric.text != Rubric::built_in(named.assignment).text {
        flags.push("--rubric".to_owned());
    }
    if named.transcripts.is_remembered() && play.transcripts.is_some() {
        flags.push("--transcripts".to_owned());
    }
    if let (true, Some(timeout)) = (named.timeout.is_remembered(), play.timeout) {
        flags.push(format!("--timeout {}", timeout.as_secs_f64()));
    }
    if let (true, Some(command)) = (named.command.is_remembered(), &play.command) {
        flags.push(format!("--run {}", text::one_line(&shell_word(command))));
    }
    if !flags.is_empty() {
        note(&format!("Using what the folder remembers: {}", flags.join(", ")));
    }
}

fn say_what_was_played(tally: &Tally) {
    let rest = match tally.unfinished {
        Some(_) => "; earlier results are kept, and the same command goes on from here",
        None if tally.played < tally.total => "; the rest had not changed",
        None => "",
    };
    note(&format!("Played {} of {}{rest}", tally.played, text::count(tally.total, "submission")));
    if !tally.waiting.is_empty() {
        let names = text::one_line(&tally.waiting.join(", "));
        note(&format!("If you have installed what was lacking for {names}, add --afresh"));
    }
}

fn say_what_comes_next(report: &Report, folder: &Path, is_for_a_class: bool) {
    if report.submissions.iter().any(|student| !student.is_final) {
        note(&format!(
            "Decide what is open with `review {}`, or fill in {} and run this again",
            folder.display(),
            folder.join("decisions.csv").display()
        ));
    } else if is_for_a_class {
        for file in report.export.files.iter().filter(|file| file.contents.is_ok()) {
            let students = text::count(file.students, "student");
            note(&format!(
                "{} is for {students}. {}",
                folder.join(file.name).display(),
                file.steps.join(" ")
            ));
        }
    }
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
